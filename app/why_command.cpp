// attention-lab why: prints why a model gives one token and not another.
#include "app/command_line.h"
#include "app/commands.h"
#include "core/analysis/why_report.h"
#include "core/files/report.h"

namespace lab {
namespace {

QByteArray reportOnText(const PlanPtr& plan, bool json, QStringList& notices)
{
    for (const QString& name : {plan->scene.target.token, plan->scene.target.versus})
        notices += noticesOnToken(*plan, name);
    checkTarget(*plan);
    return whyReport(answerWhy(Trace::evaluate(plan)), json);
}

QByteArray reportOnPairs(const Plan& plan, bool json, QStringList& notices)
{
    const PreparedPairs pairs = preparePairs(plan);
    if (!pairs.notice.isEmpty())
        notices << pairs.notice;
    const Trace first = Trace::evaluate(pairs.plans.front());
    std::vector<Why> answers;
    answers.reserve(pairs.plans.size());
    for (std::size_t index = 0; index < pairs.plans.size(); ++index)
        answers.push_back(answerPair(pairs, index, first));
    return pairsReport(answers, json);
}

} // namespace

void runWhy(const QStringList& arguments)
{
    const CommandLine line(
        arguments,
        tr("attention-lab why: explains the difference of two logits, by the words that matter, by what each part "
           "adds, and with a compared text by patching."),
        {{"json", tr("Print JSON instead of tables.")},
         {"token", tr("Ask why this token or label; a leading space counts. Default: the first choice."), "TEXT"},
         {"versus", tr("And why not this one. Default: the second choice."), "TEXT"},
         {"pairs", tr("Take the mean over a table with the columns text, compared_text, token and versus."), "FILE"}});
    const QCommandLineParser& parser = line.parser();
    const bool asksOne = std::ranges::any_of(std::array{"text", "compared-text", "token", "versus"},
                                             [&](const char* option) { return parser.isSet(option); });
    if (asksOne && parser.isSet("pairs"))
        throw UsageError(tr("The table of --pairs takes the place of --text, --compared-text, --token and --versus."));

    const Change opened = line.scene();
    Scene scene = opened.plan->scene;
    if (parser.isSet("token"))
        scene.target.token = parser.value("token");
    if (parser.isSet("versus"))
        scene.target.versus = parser.value("versus");
    if (parser.isSet("pairs"))
        scene.pairs = loadPairs(parser.value("pairs"));
    const PlanPtr plan = withScene(*opened.plan, scene).plan;
    checkHasAnswer(*plan);

    QStringList notices = opened.notices + plan->notices;
    const bool json = parser.isSet("json");
    const QByteArray report
        = asksOne || scene.pairs.isEmpty() ? reportOnText(plan, json, notices) : reportOnPairs(*plan, json, notices);
    for (const QString& notice : std::as_const(notices))
        tell(notice);
    writeResult(standardOutput(), report);
}

} // namespace lab
