#include "ui/window/sharing.h"

#include "core/files/link.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/document_saver.h"
#include "ui/platform/platform.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/main_window.h"

#include <QInputDialog>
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
    if (!lesson || window.teaching().isDraftInView()) {
        window.saver().saveAs();
        return;
    }
    platform::save(&window, lessonFiles(tr("Save the lesson")), {}, [&window, lesson](const QString& path) {
        window.workspace().messages.attempt([&] { saveLesson(*lesson, path); });
    });
}

void copyLink(MainWindow& window, const QString& link, LinkKind kind)
{
    platform::shareText(link);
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
    dialog->setLabelText(tr("At which address does your class find Attention Lab in a browser?\n"
                            "Such as https://school.example/attention. The teacher’s guide says how to put it there.\n"
                            "Leave it empty, and your links open only in this program."));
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
    const bool hasNotes = lesson && !std::ranges::all_of(lesson->steps, &QString::isEmpty, &Step::notes);
    const Answer save{QMessageBox::Save, [&window, lesson] { saveForSending(window, lesson); },
                      hasNotes ? tr("Save the file, with your notes…") : tr("Save the file…")};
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
