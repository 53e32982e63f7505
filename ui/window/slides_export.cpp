#include "ui/window/slides_export.h"

#include "core/base/file.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "ui/export/lesson_slides.h"
#include "ui/files/model_loader.h"
#include "ui/platform/platform.h"
#include "ui/teaching/teaching.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/main_window.h"

#include <QProgressBar>
#include <QProgressDialog>

namespace lab {
namespace {

void makeSlides(MainWindow& window, const Lesson& lesson)
{
    auto* progress = new QProgressDialog(tr("Making the slides…"), tr("Cancel"), 0,
                                         static_cast<int>(lesson.steps.size()), &window);
    auto* slides = new LessonSlides(lesson, progress);
    QObject::connect(slides, &LessonSlides::reached, progress, [progress](int step) {
        progress->findChild<QProgressBar*>()->setValue(step); // the dialog's own would run an event loop
    });
    QObject::connect(progress, &QProgressDialog::canceled, progress, &QWidget::close);
    QObject::connect(slides, &LessonSlides::finished, progress,
                     [&window, progress](const QByteArray& pdf, const QString& failure) {
                         progress->close();
                         if (!failure.isEmpty()) {
                             showWarning(&window, tr("No slides were made.") + "\n\n" + failure);
                             return;
                         }
                         platform::save(&window, {tr("Save the slides"), tr("PDF files (*.pdf)"), "pdf"},
                                        tr("slides.pdf"), [&window, pdf](const QString& path) {
                                            window.workspace().messages.attempt([&] { saveFile(path, pdf); });
                                        });
                     });
    openDialog(progress);
}

} // namespace

void exportSlides(MainWindow& window)
{
    const Lesson lesson = window.teaching().lessonInView().value_or(Lesson());
    if (lesson.steps.empty())
        showNote(&window, tr("Slides"), tr("Open a lesson first, or write one. Each of its reveals becomes a slide."));
    else if (!window.teaching().isDraftInView() && lesson.assignment)
        showNote(&window, tr("Slides"),
                 tr("Slides show the answers, so an assignment gives them only from the editor."));
    else if (const QList<Scene> missing = missingModels(lesson); !missing.isEmpty())
        window.loader().downloadThen(missing, [&window, lesson] { makeSlides(window, lesson); });
    else
        makeSlides(window, lesson);
}

} // namespace lab
