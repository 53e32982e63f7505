#include "core/training/link_task.h"

#include "core/base/error.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "core/models/classroom_weights.h"
#include "core/training/head_pass.h"

namespace lab {
namespace {

using enum Stage;

void checkLinks(const Plan& plan, const HeadId& head, const std::vector<Link>& links)
{
    if (!isTrainable(plan))
        throw Error(plan.scene.isGiven() ? tr("These given numbers have no weights to train. Start them from “input”, "
                                              "“wq” and “wk”, without “bq” or “bk”.")
                                         : tr("A pretrained model can’t be trained here. Use the classroom model."));
    if (links.empty())
        throw Error(tr("There is nothing to learn yet. Click a share to choose which token should read which."));
    if (scaleOf(plan, head) == 0)
        throw Error(tr("The scores are multiplied by 0, so no weight changes a share. Raise the multiplier first."));
    std::map<int, Link> ofRow;
    for (const Link& link : links) {
        checkLink(plan, head, link);
        if (const auto [other, isNew] = ofRow.emplace(link.row, link); !isNew)
            throw Error(tr("A row’s shares add up to 1, so it takes one link; row %1 has two: %2, and %3.")
                            .arg(num(link.row), describe(plan, head, other->second), describe(plan, head, link)));
    }
}

/// Removes what is set from the head's Wq and Wk up to its scores. What also covers other heads stays for them.
Change released(const Plan& plan, const HeadId& head)
{
    const auto isInTheWay = [&](const MatrixId& name) {
        return std::ranges::any_of(std::array{Wq, Wk, Q, K, Dots, Scores}, [&](Stage stage) {
            return firstFormOf(name.stage) == stage && name.covers(plan.architecture().canonical(head[name.stage]));
        });
    };
    const auto staysFor = [&](const MatrixId& name) {
        std::vector<MatrixId> ids = isInTheWay(name) ? plan.catalog.expand(name) : std::vector{name};
        std::erase_if(ids, isInTheWay);
        return ids;
    };

    Scene scene = plan.scene;
    QStringList gone;
    scene.edits.clear();
    for (Edit edit : plan.scene.edits) {
        if (isInTheWay(edit.at))
            gone << describe(plan, edit);
        for (const MatrixId& id : staysFor(edit.at)) {
            edit.at = id;
            scene.edits << edit;
        }
    }
    for (const auto& [name, numbers] : plan.scene.matrices) {
        if (!isInTheWay(name) || name.nature() == Nature::Learned)
            continue;
        gone << tr("the starting values of %1").arg(titleOf(name.stage));
        scene.matrices.erase(name);
        for (const MatrixId& id : staysFor(name))
            scene.matrices.emplace(id, numbers);
    }

    Change change = withScene(plan, scene);
    if (gone.size() == 1)
        change.notices << tr("Dropped an edit that would override the trained weights: %1.").arg(gone.first());
    else if (gone.size() > 1)
        change.notices << tr("Dropped %n edit(s) that would override the trained weights, such as: %1.", nullptr,
                             gone.size())
                              .arg(gone.first());
    return change;
}

/// A step moves a query by about rate × Σ|x|, and a score grows with the square of that, times the head size and the
/// factor. This rate, of one digit, moves the scores at the same pace whatever those are.
double suitableRate(const Table& x, int headSize, double factor)
{
    const double reach = x.cwiseAbs().sum() / static_cast<double>(x.rows()) * std::sqrt(headSize * std::abs(factor));
    return QString::number(std::clamp(0.03 / reach, 1e-9, 100.0), 'g', 1).toDouble();
}

} // namespace

void checkLink(const Plan& plan, const HeadId& head, const Link& link)
{
    const Entry shares = plan.catalog.at(head[Shares]);
    if (!plan.has({head[Shares], link.row, link.col}))
        throw Error(tr("The link %1:%2 is out of range: the shares are %3, and rows and columns count from 0.")
                        .arg(num(link.row), num(link.col), shapeText(shares.rows.size, shares.cols.size)));
    if (!isAllowed(plan, {head[Mask], link.row, link.col}))
        throw Error(tr("The mask excludes %1 from the row of %2, so that share is 0 whatever the weights. "
                       "Allow the cell first.")
                        .arg(nameAt(plan, shares.cols, link.col), nameAt(plan, shares.rows, link.row)));
}

QString describe(const Plan& plan, const HeadId& head, const Link& link)
{
    const Entry shares = plan.catalog.at(head[Shares]);
    return tr("%1 reads %2").arg(nameAt(plan, shares.rows, link.row), nameAt(plan, shares.cols, link.col));
}

Task linkTask(const Plan& plan, const HeadId& head, const std::vector<Link>& links, int seed, const Job& job)
{
    checkLinks(plan, head, links);
    const Architecture& model = plan.architecture();
    Task task{.setting = released(plan, head), .ids = {head[Wq], model.canonical(head[Wk])}};
    for (const MatrixId& id : task.ids)
        task.start.emplace_back(randomWeights(seed, id, model.width, model.headSize).cast<double>());

    const Trace trace = Trace::evaluate(task.setting.plan, nullptr, job);
    const Table x = trace.matrix(head[AttentionInput]).cast<double>();
    const Table memory = head.stack == Stack::Cross ? Table(trace.matrix(plan.catalog.memory()).cast<double>()) : x;
    HeadRules rules{.factor = scaleOf(plan, head) / model.divisor(head.layer)};
    for (const Link& link : links)
        rules.rows.push_back(link.row);
    rules.mask = Table(trace.matrix(head[Mask]).cast<double>())(rules.rows, Eigen::all);
    if (plan.catalog.has(head[QRotated]))
        rules.rotaryFrequencies = model.rotaryFrequencies;

    task.rate = suitableRate(x, model.headSize, rules.factor);
    task.loss = [x, memory, rules, links](const std::vector<Table>& weights) {
        const HeadPass pass(rules, x * weights[0], memory * weights[1]);
        const auto count = static_cast<double>(links.size());
        Loss loss;
        Table scoresGradient = pass.shares;
        for (Index row = 0; row < scoresGradient.rows(); ++row) {
            const int col = links[row].col;
            loss.value -= pass.logShares(row, col) / count;
            loss.reached.push_back(pass.shares(row, col));
            scoresGradient(row, col) -= 1;
        }
        const auto [qGradient, kGradient] = pass.back(scoresGradient / count);
        loss.gradients = {x.transpose() * qGradient, memory.transpose() * kGradient};
        return loss;
    };
    return task;
}

} // namespace lab
