#include "ui/document/view_rules.h"

#include "core/analysis/block_map.h"
#include "core/analysis/comparison.h"
#include "core/explanation/explanation.h"
#include "core/training/next_word_task.h"

namespace lab {

using enum Stage;

namespace {

/// The Block page shows some heads side by side, or any step that makes or uses the selected matrix.
void addForBlock(const Plan& plan, const View& view, std::vector<MatrixId>& ids)
{
    const Span heads = headsBeside(plan.catalog, view.head);
    for (int head = heads.first; head < heads.end(); ++head) {
        for (const Stage stage : {Shares, Mask})
            ids.push_back(HeadId{view.head.stack, view.head.layer, head}[stage]);
    }
    if (!view.selection)
        return;
    for (const MatrixId& step : stepsAround(plan.catalog, view.head)) {
        if (const std::vector<MatrixId> shown = shownToMake(plan, step);
            std::ranges::count(shown, view.selection->matrix) > 0)
            ids.insert(ids.end(), shown.begin(), shown.end());
    }
}

} // namespace

Arithmetic arithmeticOf(const Scene& scene, const View& view)
{
    return {view.paper, view.decimals.value_or(view.paper || scene.isGiven() ? 3 : 2)};
}

std::vector<MatrixId> wantedFor(const Plan& plan, const View& view)
{
    std::vector<MatrixId> ids = neededToExplain(plan, view.head[Shares]);
    const auto want = [&](std::initializer_list<Stage> stages) {
        for (const Stage stage : stages) {
            if (plan.catalog.has(view.head[stage]))
                ids.push_back(view.head[stage]);
        }
    };
    want({Embedding, Position, TokenType, EmbeddingSum, Input, AttentionInput, Wq, Wk, Wv, Logits});
    if (view.head.stack == Stack::Cross)
        ids.push_back(plan.catalog.memory());
    if (view.page == Page::Embedding && showsWholeTable(plan))
        want({EmbeddingTable});
    if (const MatrixId bias = selfAttending(view.head)[PositionBias];
        view.page == Page::Embedding && plan.catalog.has(bias))
        ids.push_back(bias);
    if (view.page == Page::Train && predictsNextWord(plan))
        want({EmbeddingTable, Projected});
    if (view.page == Page::Output)
        want({Concat, Wo, Projected});
    if (view.page == Page::Slide && plan.catalog.has(view.head[view.slide]))
        std::ranges::copy(shownToMake(plan, view.head[view.slide]), std::back_inserter(ids));
    if (view.page == Page::Block && hasPage(plan, Page::Block))
        addForBlock(plan, view, ids);
    if (view.page == Page::SideBySide)
        want({comparedStage(plan, view)});
    if (view.selection) {
        std::ranges::copy(neededToExplain(plan, view.selection->matrix), std::back_inserter(ids));
        if (view.page == Page::Matrix)
            ids.push_back(view.selection->matrix);
        if (view.page == Page::Block)
            std::ranges::copy(shownToMake(plan, view.selection->matrix), std::back_inserter(ids));
    }
    return ids;
}

bool showsWholeTable(const Plan& plan)
{
    return plan.architecture().vocabulary <= 512 && plan.architecture().prediction == Prediction::None;
}

HeadId selfAttending(HeadId head)
{
    head.stack = head.stack == Stack::Cross ? Stack::Decoder : head.stack;
    return head;
}

std::vector<MatrixId> shownToMake(const Plan& plan, const MatrixId& id)
{
    const Entry entry = plan.catalog.at(id);
    std::vector<MatrixId> ids = entry.operands;
    if (entry.operation != Operation::Product && entry.operation != Operation::Norm) // these read no table
        std::erase_if(ids, [](const MatrixId& operand) {
            return operand.scope() == Scope::Model && operand.nature() == Nature::Learned;
        });
    ids.push_back(id);
    return ids;
}

bool hasPage(const Plan& plan, Page page)
{
    switch (page) {
    case Page::Block:
    case Page::Tokens:
    case Page::Embedding: return plan.catalog.has(HeadId{}[Embedding]);
    case Page::Qkv: return plan.catalog.has(HeadId{}[Q]);
    case Page::Output: return plan.catalog.has(HeadId{}[Output]);
    case Page::Heads: return plan.architecture().heads * plan.architecture().layers > 1;
    case Page::Train: return isTrainable(plan);
    case Page::Prediction: return plan.catalog.has(HeadId{}[Logits]);
    default: return true;
    }
}

View fitted(const Plan& plan, View view)
{
    if (!plan.catalog.has(view.head))
        view.head = {};
    if (!plan.catalog.has(view.head[view.slide]))
        view.slide = Shares;
    if (view.page == Page::SideBySide && view.selection && !plan.has(*view.selection))
        view.selection = Cell{view.selection->matrix}; // the selection says which matrix is compared
    if (view.selection && !plan.has(*view.selection))
        view.selection.reset();
    std::erase_if(view.veil.covers, [&](const auto& entry) { return !plan.catalog.has(entry.first); });
    if (!hasPage(plan, view.page) || (view.page == Page::Matrix && !view.selection)
        || (view.page == Page::SideBySide && !view.pinned))
        view.page = Page::Overview;
    return view;
}

MatrixId throughCopy(const Plan& plan, const MatrixId& id)
{
    if (!plan.catalog.has(id))
        return id;
    const Entry entry = plan.catalog.at(id);
    const bool copy = entry.operation == Operation::Copy && entry.operands.front().stage == Input;
    return copy && plan.overlay.touchedRows(id, entry.rows.size).count == 0 ? entry.operands.front() : id;
}

} // namespace lab
