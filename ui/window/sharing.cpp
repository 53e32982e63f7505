#include "ui/window/sharing.h"

#include "core/base/file.h"
#include "core/files/link.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "ui/export/lesson_slides.h"
#include "ui/files/document_saver.h"
#include "ui/files/model_loader.h"
#include "ui/platform/platform.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/lesson_panel.h"
#include "ui/teaching/teaching.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/main_window.h"

#include <QInputDialog>
#include <QProgressBar>
#include <QProgressDialog>
#include <QSettings>

namespace lab {
namespace {

QString linkTo(const std::optional<Lesson>& lesson, const Scene& scene)
{
    const QString base = savedSiteAddress().value_or(QString());
    if (!lesson) {
        checkFitsInLink(scene);
        return makeLink(base, LinkKind::Scene, parseJson(sceneText(scene)));
    }
    const QByteArray text = lessonText(*lesson);
    checkFitsInLink(parseLesson(text)); // whatever is sent can be opened
    return makeLink(base, LinkKind::Lesson, withoutNotes(parseJson(text)));
}

void saveForSending(MainWindow& window, const std::optional<Lesson>& lesson)
{
    if (!lesson || window.teaching().editor().isOpen()) {
        window.saver().saveAs();
        return;
    }
    platform::save(&window, {tr("Save the lesson"), tr("Attention Lab lessons (*.lesson)"), "lesson"}, {},
                   [&window, lesson](const QString& path) {
                       window.workspace().messages.attempt([&] { saveLesson(*lesson, path); });
                   });
}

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
                                            window.workspace().messages.attempt(
                                                [&] { within(path, [&] { writeFile(path, pdf); }); });
                                        });
                     });
    openDialog(progress);
}

void copyLink(MainWindow& window, const QString& link, LinkKind kind)
{
    auto data = std::make_unique<QMimeData>();
    data->setText(link);
    platform::share(std::move(data));
    QString notice = kind == LinkKind::Lesson ? tr("A link to this lesson has been copied.")
                                              : tr("A link to this scene has been copied.");
    if (link.startsWith(u'#'))
        notice += u' ' + tr("It names no site, so it opens only in the program, under File → Open a link.");
    window.workspace().messages.tell(notice);
}

} // namespace

std::optional<QString> savedSiteAddress()
{
    const QVariant saved = QSettings().value("site");
    if (saved.isValid())
        return saved.toString();
    const QString own = platform::facts().site;
    return own.isEmpty() ? std::nullopt : std::optional(own);
}

void askForSiteAddress(QWidget& window, const std::function<void()>& then)
{
    auto* dialog = new QInputDialog(&window);
    dialog->setWindowTitle(tr("The site for links"));
    dialog->setLabelText(
        tr("At which address does your class find Attention Lab?\nWithout one, your links open only in the program."));
    dialog->setTextValue(savedSiteAddress().value_or(QString()));
    QObject::connect(dialog, &QInputDialog::textValueSelected, &window, [&window, then](const QString& typed) {
        if (const QString fault = failureOf([&] { QSettings().setValue("site", siteAddress(typed)); });
            !fault.isEmpty())
            showWarning(&window, fault);
        else if (then)
            then();
    });
    openDialog(dialog);
}

void exportSlides(MainWindow& window)
{
    const Lesson lesson = window.teaching().lessonInView().value_or(Lesson());
    if (lesson.steps.empty())
        showNote(&window, tr("Slides"), tr("Open a lesson first, or write one. Each of its reveals becomes a slide."));
    else if (!window.teaching().editor().isOpen() && lesson.assignment)
        showNote(&window, tr("Slides"),
                 tr("Slides show the answers, so an assignment gives them only from the editor."));
    else if (const QList<Scene> missing = missingModels(lesson); !missing.isEmpty())
        window.loader().downloadThen(missing, [&window, lesson] { makeSlides(window, lesson); });
    else
        makeSlides(window, lesson);
}

void shareLink(MainWindow& window)
{
    if (!savedSiteAddress()) {
        askForSiteAddress(window, [&window] { shareLink(window); });
        return;
    }
    const std::optional<Lesson> lesson = window.teaching().lessonInView();
    const LinkKind kind = lesson ? LinkKind::Lesson : LinkKind::Scene;
    QString link;
    const QString fault = failureOf([&] { link = linkTo(lesson, window.workspace().sceneAsShown()); });
    const Answer save{QMessageBox::Save, [&window, lesson] { saveForSending(window, lesson); }, tr("Save the file…")};
    if (!fault.isEmpty())
        ask(&window, tr("Share"), tr("No link can be made: %1.").arg(fault), {save, {QMessageBox::Cancel}});
    else if (link.size() > longestSafeLink)
        ask(&window, tr("Share"),
            tr("This link has %L1 characters, and may not arrive whole. The file is safer.").arg(link.size()),
            {save,
             {QMessageBox::Yes, [&window, link, kind] { copyLink(window, link, kind); }, tr("Copy the link")},
             {QMessageBox::Cancel}});
    else
        copyLink(window, link, kind);
}

} // namespace lab
