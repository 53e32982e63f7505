// A lesson as a PDF, with a page for each step and for each thing that presenting it would reveal.
#pragma once

#include "core/teaching/lesson.h"
#include "ui/document/side_job.h"
#include "ui/export/unseen_page.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace lab {

/// It works in the event loop, from when it is made.
class LessonSlides : public QObject {
    Q_OBJECT

public:
    LessonSlides(Lesson lesson, QObject* parent);

Q_SIGNALS:
    void reached(int step);
    /// With the file, or else with what went wrong.
    void finished(const QByteArray& pdf, const QString& failure);

private:
    const Step& step() const { return m_lesson.steps[m_index]; }
    void openStep();
    void goOn();
    void fail(const QString& cause);
    /// Returns false if the step has no more to show.
    bool revealMore();
    QString wordsHtml();
    void paintSlide();

    Lesson m_lesson;
    int m_index = 0;
    bool m_solved = false;
    int m_slides = 0;
    UnseenPage m_page;
    SideJob m_job;
    QBuffer m_buffer;
    QPdfWriter m_writer;
    QPainter m_painter;
};

} // namespace lab
