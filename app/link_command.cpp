// attention-lab link: a scene or a lesson as a link.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/editing/attention_file.h"
#include "core/files/link.h"
#include "core/files/report.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "ui/pages/pages.h"
#include "ui/teaching/teaching.h"
#include "ui/window/sharing.h"

namespace lab {
namespace {

/// The file's own JSON, once it is known to open. A pretrained model needn't be on this computer for that.
JsonValue jsonToSend(const CommandLine& line)
{
    const QString path = line.scenePath();
    if (path.isEmpty() || isAttentionPath(path) || line.overridesScene()) {
        const Change scene = line.scene();
        std::ranges::for_each(scene.notices, tell);
        within(tr("the scene"), [&] { checkFitsInLink(scene.plan->scene); });
        return parseJson(sceneText(scene.plan->scene));
    }
    if (isLessonPath(path)) {
        const Lesson lesson = loadLesson(path, allPages());
        within(sourceName(path), [&] { checkFitsInLink(lesson); });
    } else if (const Scene scene = loadScene(path); scene.isPretrained()) {
        within(sourceName(path), [&] {
            checkPage(allPages(), scene);
            checkFitsInLink(scene);
        });
    } else {
        within(sourceName(path), [&] { checkFitsInLink(scene); });
        line.scene();
    }
    const JsonValue json = linkKindOf(path) ? jsonInLink(path) : readJsonFile(path);
    return isLessonPath(path) ? withoutNotes(json) : json;
}

} // namespace

void runLink(const QStringList& arguments)
{
    const CommandLine line(
        arguments, tr("attention-lab link: prints a link that holds a whole scene or lesson."),
        {{"base", tr("The address of the site that opens it. Default: the one set in the window."), "URL"}});
    const bool lesson = isLessonPath(line.scenePath());
    if (lesson && line.overridesScene())
        throw UsageError(tr("--model, --text and the other options that override a scene don’t go with a lesson."));
    QString base = savedSiteAddress().value_or(QString());
    if (const QString fault
        = failureOf([&] { base = line.parser().isSet("base") ? siteAddress(line.parser().value("base")) : base; });
        !fault.isEmpty())
        throw UsageError("--base: " + fault + u'.');

    const JsonValue json = jsonToSend(line);
    const QString link = within(lesson ? tr("the lesson") : tr("the scene"),
                                [&] { return makeLink(base, lesson ? LinkKind::Lesson : LinkKind::Scene, json); });
    if (link.size() > longestSafeLink)
        tell(tr("This link has %L1 characters, and may not arrive whole. The file is safer.").arg(link.size()));
    writeResult(standardOutput(), link.toUtf8() + '\n');
}

} // namespace lab
