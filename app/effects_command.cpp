// attention-lab effects: prints what each head, or each cell of a row of a mask, does to the prediction.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/analysis/effects_report.h"
#include "core/analysis/target.h"
#include "core/explanation/words.h"
#include "core/files/report.h"

namespace lab {
namespace {

std::optional<int> indexOption(const CommandLine& line, const QString& option)
{
    return line.parser().isSet(option) ? std::optional(line.number(option, 0, 0, INT_MAX)) : std::nullopt;
}

HeadId headOfMask(const Plan& plan, const QString& name)
{
    const MatrixId mask = parseName(name);
    if (mask.stage != Stage::Mask || mask.hasWildcard())
        throw UsageError(tr("--cells takes one head’s mask, such as layer.0.head.1.mask, not %1.").arg(inQuotes(name)));
    plan.catalog.at(mask);
    return mask.place;
}

} // namespace

void runEffects(const QStringList& arguments)
{
    const CommandLine line(
        arguments,
        tr("attention-lab effects: switches each head off in turn, and prints the change in the natural logarithm of "
           "a token’s probability."),
        {{"json", tr("Print JSON instead of tables.")},
         {"token", tr("Watch this token; a leading space counts. Default: the top token."), "TEXT"},
         {"token-id", tr("Watch the token with this id."), "N"},
         {"cells", tr("Instead of the heads, exclude each cell of one row of this mask in turn."), "MASK"},
         {"row", tr("The row for --cells. Default: the one that the prediction is made from."), "N"}});
    const QCommandLineParser& parser = line.parser();
    const std::optional<int> row = indexOption(line, "row");
    std::optional<int> token = indexOption(line, "token-id");
    if (row && !parser.isSet("cells"))
        throw UsageError(tr("--row goes with --cells."));
    if (token && parser.isSet("token"))
        throw UsageError(tr("Give --token or --token-id, not both."));

    const Change scene = line.scene();
    checkPredicts(*scene.plan);
    QStringList notices = scene.notices + scene.plan->notices;
    if (parser.isSet("token")) {
        notices += noticesOnToken(*scene.plan, parser.value("token"));
        token = tokenNamed(*scene.plan, parser.value("token"));
    }
    const std::optional<HeadId> head
        = parser.isSet("cells") ? std::optional(headOfMask(*scene.plan, parser.value("cells"))) : std::nullopt;

    const Trace trace = Trace::evaluate(scene.plan);
    const EffectTarget target = token ? EffectTarget{*token} : topTarget(trace);
    const bool json = parser.isSet("json");
    const QByteArray report
        = head ? cellEffectsReport(trace, *head, row, target, json) : headEffectsReport(trace, target, json);
    for (const QString& notice : std::as_const(notices))
        tell(notice);
    if (scene.plan->lacksMask())
        tell(maskAdvice(*scene.plan->model));
    writeResult(standardOutput(), report);
}

} // namespace lab
