// Where a teacher makes a lesson from what the window shows, without code.
#pragma once

#include "core/teaching/lesson.h"
#include "ui/document/document.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace lab {

class ModelLoader;

class LessonEditor : public QFrame {
    Q_OBJECT

public:
    LessonEditor(Document& document, ModelLoader& loader);

    /// Takes the place of the draft, if the teacher lets that go.
    bool edit(const Lesson& lesson, const QString& path, bool unsaved = false);
    bool isModified() const { return m_modified && !m_draft.steps.empty(); }
    const QString& path() const { return m_path; }
    bool isOpen() const { return m_open; }
    const Lesson& draft() const { return m_draft; }
    void addView();
    bool saveTo(const QString& path);
    /// Asks about an unsaved draft, and returns whether it may go.
    bool mayDiscard();

Q_SIGNALS:
    void draftChanged();
    void opened();
    void closed();
    void tryWanted(int step);

private:
    QWidget* makeForm();
    Step* current();
    void setModified(bool modified);
    /// Changes the step that is picked.
    void change(const std::function<void(Step&)>& adjust);
    void move(int by);
    void takeView(Step& step);
    void askSelected(bool wholeRow);
    void showScene();
    void list(int picked);
    void refreshForm();
    bool save();

    Document& m_document;
    ModelLoader& m_loader;
    Lesson m_draft;
    QString m_path;
    bool m_open = false;
    bool m_modified = false;
    QLineEdit* m_name;
    QListWidget* m_steps;
    QWidget* m_form = nullptr;
    QLineEdit* m_title;
    QPlainTextEdit* m_text;
    QLineEdit* m_prompt;
    QLabel* m_asked;
    QPushButton* m_unask;
    QList<QPushButton*> m_needStep;
};

} // namespace lab
