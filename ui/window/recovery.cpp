#include "ui/window/recovery.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "ui/files/scene_files.h"
#include "ui/platform/platform.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/main_window.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>

namespace lab {

namespace {

QString placeFile()
{
    return platform::keptFolder().filePath("place.json");
}

/// The scene as it is shown, while none of it is unsaved work.
QString shownFile()
{
    return platform::keptFolder().filePath("shown.attn");
}

void discardFor(const Orphan& orphan, QObject& owner)
{
    orphan.discard();
    platform::keep(&owner, [](const QString&) {}); // at worst, it is offered once more
}

/// The orphan goes only once the window has a copy of its own.
void restore(const Orphan& orphan, MainWindow& window)
{
    const auto adopt = [orphan, &window](DocumentSaver& saver) {
        saver.autosave().keepThen([orphan, &window] { discardFor(orphan, window); });
    };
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

/// Reopens what the tab showed when it was left, and removes the copies that it uses from `orphans`.
void returnTo(const QJsonValue& place, QList<Orphan>& orphans, MainWindow& window)
{
    const auto restoreCopy = [&](const char* key) {
        const auto found = std::ranges::find(orphans, place[key].toString(), &Orphan::copy);
        if (found == orphans.end())
            return false;
        restore(orphans.takeAt(found - orphans.begin()), window);
        return true;
    };
    if (const QString edited = place["edited"].toString(); !restoreCopy("lessonCopy") && !edited.isEmpty())
        window.teaching().editor().edit(loadLesson(edited), FileVersion::at(edited));
    if (restoreCopy("sceneCopy"))
        return;
    if (place["practice"].toBool()) {
        window.teaching().player().startPractice(
            {}, place["ofCache"].toBool() ? Practice::CacheAndBlocks : Practice::Attention);
    } else if (const QString played = place["played"].toString(); !played.isEmpty()) {
        window.files().open(played);
    } else if (place["scene"].isString()) {
        const FileVersion file = FileVersion::at(place["scene"].toString());
        window.loader().prepareThen(loadScene(shownFile()), {}, [&window, file](const PlanPtr& plan) {
            window.files().saver().askBeforeLosing([=, &window] { window.workspace().document.open({plan}, file); });
        });
    }
}

} // namespace

void rememberPlace(MainWindow& window)
{
    LessonEditor& editor = window.teaching().editor();
    const LessonPlayer& player = window.teaching().player();
    const Document& scene = window.workspace().document;
    QJsonObject place{{"sceneCopy", window.files().saver().autosave().keepNow()},
                      {"lessonCopy", editor.saver().autosave().keepNow()}};
    if (editor.isOpen())
        place["edited"] = editor.document().file().path;
    if (player.isPlaying()) {
        place["practice"] = player.isPractice();
        place["ofCache"] = player.practice() == Practice::CacheAndBlocks;
        place["played"] = player.source();
    } else if (!editor.isOpen() && !scene.isModified()) {
        saveScene(window.workspace().sceneAsShown(), shownFile());
        place["scene"] = scene.file().path;
    }
    writeFile(placeFile(), jsonText(place));
}

void offerRecovery(MainWindow& window, bool free)
{
    QList<Orphan> orphans = findOrphans();
    if (QFile::exists(placeFile())) {
        window.workspace().messages.attempt([&] { returnTo(readJsonFile(placeFile()).raw(), orphans, window); });
        QFile::remove(placeFile());
    }
    if (orphans.isEmpty())
        return;

    QStringList names;
    for (const Orphan& orphan : orphans) {
        const QString untitled = isLessonPath(orphan.copy) ? tr("An untitled lesson") : tr("An untitled scene");
        names << (orphan.origin.path.isEmpty() ? untitled : QFileInfo(orphan.origin.path).fileName()) + ", "
                + QLocale().toString(QFileInfo(orphan.copy).lastModified(), QLocale::ShortFormat);
    }
    const auto bringBack = [&window, orphans, free] {
        if (!platform::facts().inTab) {
            for (const Orphan& orphan : orphans)
                restore(orphan, free && &orphan == orphans.constData() ? window : MainWindow::openAnother());
            return;
        }
        // One window holds a lesson and a scene. Any others wait for the next visit.
        for (const bool lesson : {true, false}) {
            const auto isOfKind = [lesson](const Orphan& orphan) { return isLessonPath(orphan.copy) == lesson; };
            if (const auto newest = std::ranges::find_if(orphans, isOfKind); newest != orphans.end())
                restore(*newest, window);
        }
    };
    const auto discard = [&window, orphans] {
        for (const Orphan& orphan : orphans)
            discardFor(orphan, window);
    };
    ask(&window, tr("Unsaved work"),
        tr("Attention Lab stopped before this work was saved. Bring it back?") + "\n\n" + names.join(u'\n'),
        {{QMessageBox::Yes, bringBack, tr("Bring it back")},
         {QMessageBox::Discard, discard},
         {QMessageBox::Cancel, {}, tr("Ask next time")}});
}

} // namespace lab
