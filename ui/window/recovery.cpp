#include "ui/window/recovery.h"

#include "core/base/text.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/scene_files.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/main_window.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>

namespace lab {

namespace {

/// The orphan goes only once the window has a copy of its own.
void restore(const Orphan& orphan, MainWindow& window)
{
    const auto adopt = [orphan](DocumentSaver& saver) { saver.autosave().keepThen([orphan] { orphan.discard(); }); };
    const QString cause = failureOf([&] {
        if (isLessonPath(orphan.copy)) {
            LessonEditor& editor = window.teaching().editor();
            editor.edit(loadLesson(orphan.copy), orphan.origin, Document::Unsaved,
                        [=, &editor] { adopt(editor.saver()); });
            return;
        }
        window.loader().prepareThen(loadScene(orphan.copy), orphan.copy, [=, &window](const PlanPtr& plan) {
            window.files().saver().askBeforeLosing([=, &window] { // work may have begun while the model was on its way
                window.workspace().document.open({plan}, orphan.origin, Document::Unsaved);
                adopt(window.files().saver());
            });
        });
    });
    if (!cause.isEmpty())
        showWarning(&window, tr("This work can’t be brought back. Its copy is left where it is.") + "\n\n" + cause);
}

} // namespace

void offerRecovery(MainWindow& window, bool free)
{
    const QList<Orphan> orphans = findOrphans();
    if (orphans.isEmpty())
        return;

    QStringList names;
    for (const Orphan& orphan : orphans) {
        const QString untitled = isLessonPath(orphan.copy) ? tr("An untitled lesson") : tr("An untitled scene");
        names << (orphan.origin.path.isEmpty() ? untitled : QFileInfo(orphan.origin.path).fileName()) + ", "
                + QLocale().toString(QFileInfo(orphan.copy).lastModified(), QLocale::ShortFormat);
    }
    const auto bringBack = [&window, orphans, free] {
        for (const Orphan& orphan : orphans)
            restore(orphan, free && &orphan == orphans.constData() ? window : MainWindow::openAnother());
    };
    ask(&window, tr("Unsaved work"),
        tr("Attention Lab stopped before this work was saved. Bring it back?") + "\n\n" + names.join(u'\n'),
        {{QMessageBox::Yes, bringBack, tr("Bring it back")},
         {QMessageBox::Discard, [orphans] { std::ranges::for_each(orphans, &Orphan::discard); }},
         {QMessageBox::Cancel, {}, tr("Ask next time")}});
}

} // namespace lab
