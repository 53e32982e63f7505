// Where a teacher makes a lesson from what the window shows, without code.
#pragma once

#include "ui/document/lesson_document.h"
#include "ui/document/workspace.h"
#include "ui/files/document_saver.h"
#include "ui/platform/platform.h"

#include <QFrame>

class QComboBox;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace lab {

class ModelLoader;
class StepForm;

platform::FileKind lessonFiles(const QString& dialogTitle);

class LessonEditor : public QFrame {
    Q_OBJECT

public:
    LessonEditor(Workspace& workspace, ModelLoader& loader, QWidget* window);

    /// Takes the place of the draft, if the teacher lets that go, and then calls `then`.
    void edit(const Lesson& lesson, const FileVersion& file, Document::State state = Document::Saved,
              const std::function<void()>& then = {});
    bool isOpen() const { return m_open; }
    LessonDocument& document() { return m_document; }
    DocumentSaver& saver() { return m_saver; }

    void addView();

Q_SIGNALS:
    void opened();
    void closed();
    void tryWanted(int step);

private:
    QLayout* makeKindRow();
    const Step* current() const;
    /// Changes the step that is picked. Keystrokes in one `field` merge into one undo step.
    void change(const QString& label, const std::function<void(Step&)>& adjust, const QWidget* field = nullptr);
    int mergeKeyOf(const QWidget* field);
    void move(int by);
    void showScene();
    void pick(int row);
    void refresh();
    void refreshForm();

    Workspace& m_workspace;
    ModelLoader& m_loader;
    LessonDocument m_document;
    DocumentSaver m_saver; ///< its dialogs belong to the window, since the editor may be out of sight
    bool m_open = false;
    std::pair<const QWidget*, int> m_typingIn; ///< the field and the step
    int m_typingKey = Document::neverMerges;
    QLineEdit* m_name;
    QListWidget* m_steps;
    QComboBox* m_kind;
    QPushButton* m_markdown;
    StepForm* m_form;
    QList<QPushButton*> m_needStep;
};

} // namespace lab
