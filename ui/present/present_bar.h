// The presenter's strip: back and forward for the keys or a clicker, hiding and revealing, and Play.
#pragma once

#include "ui/matrix/hide_actions.h"
#include "ui/teaching/lesson_player.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace lab {

class RowPlay;

/// Its keys work for as long as it is visible.
class PresentBar : public QWidget {
    Q_OBJECT

public:
    PresentBar(Workspace& workspace, LessonPlayer& player);

    void begin();
    /// Ends the animation if there is one, and returns whether there was.
    bool stopPlaying();
    void end();

Q_SIGNALS:
    void exitWanted();

private:
    QPushButton* addButton(const QString& text, const QString& name, const QString& tip,
                           const QList<QKeySequence>& keys, const std::function<void()>& action);
    void refresh();
    /// It then comes before the slides.
    bool hasSentence() const;
    void forward();
    void back();
    void moveRow(int by);
    void revealNext(Reveal extent);
    void play();
    RowPlay* playing() const;
    /// The selected matrix, or else the slide's.
    MatrixId subject() const;

    Workspace& m_workspace;
    LessonPlayer& m_player;
    QString m_pageBefore = overviewPage;
    QLabel* m_title;
    QLabel* m_text;
    QLabel* m_count;
    QPushButton* m_hide = nullptr;
    QWidget* m_reveal = nullptr;
};

} // namespace lab
