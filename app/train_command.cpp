// attention-lab train: trains weights from a small random start, and saves them in a scene.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/training/link_task.h"
#include "core/training/next_word_task.h"
#include "core/training/trainer.h"
#include "ui/pages/pages.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lab {
namespace {

std::vector<Link> linksOf(const QStringList& arguments)
{
    std::vector<Link> links;
    for (const QString& argument : arguments) {
        const QRegularExpressionMatch match = QRegularExpression("^(-?[0-9]{1,9}):(-?[0-9]{1,9})$").match(argument);
        if (!match.hasMatch())
            throw UsageError(tr("--link takes ROW:COL, such as 1:2, not %1.").arg(inQuotes(argument)));
        const Link link{match.captured(1).toInt(), match.captured(2).toInt()};
        if (std::ranges::count(links, link) == 0)
            links.push_back(link);
    }
    return links;
}

std::optional<double> rateOf(const QCommandLineParser& parser)
{
    try {
        return parser.isSet("rate") ? std::optional(parseRate(parser.value("rate"))) : std::nullopt;
    } catch (const Error& error) {
        throw UsageError("--rate: " + error.message());
    }
}

/// The head that was named, or else the one in view.
HeadId headOf(const Plan& plan, const QCommandLineParser& parser)
{
    if (!parser.isSet("head"))
        return plan.catalog.has(plan.scene.view.head) ? plan.scene.view.head : HeadId{};
    HeadId head;
    if (const QString cause = failureOf([&] { head = parseHead(parser.value("head")); }); !cause.isEmpty())
        throw UsageError("--head: " + cause);
    within("--head", [&] { plan.catalog.at(head[Stage::Shares]); });
    return head;
}

/// A slip such as --out in.csv must not cost the user that file.
void checkMayReplace(const QString& path)
{
    const QFileInfo old(path);
    if (!old.isFile() || old.size() == 0 || old.suffix().compare("attn", Qt::CaseInsensitive) == 0)
        return;
    if (!failureOf([&] { loadScene(path); }).isEmpty())
        throw UsageError(
            tr("--out would replace %1, which is not a scene. Choose a name that ends in .attn.").arg(inQuotes(path)));
}

} // namespace

void runTrain(const QStringList& arguments)
{
    const CommandLine line(
        arguments, tr("attention-lab train: trains weights from a small random start, and saves them in a scene."),
        {{"link", tr("The token of this row should read that of this column, counted from 0; may be repeated."),
          "ROW:COL"},
         {"next-word", tr("Instead of links, learn to predict the next word of the built-in corpus.")},
         {"head", tr("Train this head, such as layer.0.head.1 or cross.0.head.0. Default: the one in view."), "NAME"},
         {"steps", tr("Stop after at most N steps (default %1).").arg(Trainer::mostSteps), "N"},
         {"rate", tr("The learning rate. Default: one that suits the sizes."), "NUMBER"},
         {"seed", tr("The seed of the random start. Default: the scene’s."), "N"},
         {"out", tr("Save the trained scene here."), "SCENE"}});
    const QCommandLineParser& parser = line.parser();
    const std::vector<Link> links = linksOf(parser.values("link"));
    if (links.empty() != parser.isSet("next-word"))
        throw UsageError(tr("train takes either --link ROW:COL or --next-word."));
    if (links.empty() && parser.isSet("head"))
        throw UsageError(tr("--head goes with --link; --next-word trains a model of one head."));
    if (parser.value("out").isEmpty())
        throw UsageError(tr("train needs --out SCENE."));
    checkMayReplace(parser.value("out"));
    const int steps = line.number("steps", Trainer::mostSteps, 0, 1'000'000);
    const std::optional<double> rate = rateOf(parser);

    const Change scene = line.scene();
    const Plan& plan = *scene.plan;
    const int seed = line.number("seed", plan.scene.settings.seed, 0, INT_MAX);
    const HeadId head = headOf(plan, parser);
    Trainer trainer(links.empty() ? nextWordTask(plan, seed) : linkTask(plan, head, links, seed));
    trainer.runTo(steps, rate.value_or(trainer.task().rate));

    const Change& setting = trainer.task().setting;
    Scene trained = withWeights(setting.plan->scene, trainer.moment().weights);
    trained.view.head = links.empty() ? HeadId{} : head;
    trained.view = fitted(allPages(), *setting.plan, trained.view); // these may name what an overridden text had
    std::erase_if(trained.hidden.matrices, [&](const auto& entry) { return !setting.plan->catalog.has(entry.first); });
    checkView(*prepare(trained, setting.plan.get())); // whatever is saved has to open again
    saveScene(trained, parser.value("out"));

    const auto printed = [](double value) { return formatNumber(value, {}); };
    for (const QString& notice : scene.notices + setting.plan->notices + setting.notices)
        tell(notice);
    tell(tr("After step %1 the loss is %2; it began at %3.")
             .arg(num(trainer.steps()), printed(trainer.loss().value), printed(trainer.losses().front())));
    for (std::size_t index = 0; index < links.size(); ++index)
        tell(tr("%1 with a share of %2.")
                 .arg(describe(plan, head, links[index]), printed(trainer.loss().reached[index])));
    if (trainer.loss().weakest() <= Trainer::pass)
        tell(links.empty()
                 ? tr("Not every right word has a probability above 0.8. Try more steps or another rate.")
                 : tr("Not every link has passed 0.8. Try more steps or another rate; if tokens are too alike "
                      "to tell apart, positions or a larger embedding size help."));
}

} // namespace lab
