#include "ui/document/snapshot.h"

#include "core/explanation/formulas.h"
#include "core/explanation/without_hidden.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_text.h"

namespace lab {

Arithmetic arithmeticOf(const Scene& scene, const View& view)
{
    return {view.paper, view.decimals.value_or(view.paper || scene.isGiven() ? 3 : 2)};
}

int Snapshot::reader() const
{
    return std::min(focus.reader, plan().catalog.at(view.head[Stage::Shares]).rows.size - 1);
}

int Snapshot::source() const
{
    return std::min(focus.source, plan().catalog.at(view.head[Stage::Shares]).cols.size - 1);
}

void Snapshot::setHidden(HiddenCells hidden)
{
    const Architecture& model = plan().architecture();
    for (const auto& [id, entry] : std::map(hidden.matrices)) { // heads that share keys and values show the same ones
        for (int head = 0; model.headsPerKey > 1 && head < model.heads; ++head) {
            MatrixId other = id;
            other.place.head = head;
            if (model.canonical(other) == model.canonical(id))
                hidden.matrices.emplace(other, entry);
        }
    }
    if (hidden == m_hidden)
        return;
    m_hidden = std::move(hidden);
    m_blanked.clear();
}

const Snapshot::Blanked& Snapshot::blanked(const MatrixId& id) const
{
    Blanked& kept = m_blanked[id];
    if (kept.numbers.isNull()) {
        const Grid all = m_numbers.now.grid(id);
        kept.hidden = Grid(
            std::make_shared<const Matrix>(Matrix::NullaryExpr(all.rows(), all.cols(), [&](Index row, Index col) {
                return m_hidden.hides(Cell{id, static_cast<int>(row), static_cast<int>(col)}) ? 1.0F : 0.0F;
            })));
        kept.numbers = all.filled(kept.hidden, id.stage == Stage::Mask ? 1 : 0);
    }
    return kept;
}

Grid Snapshot::grid(const MatrixId& id) const
{
    return !isReady(id) ? Grid() : m_hidden.hides(id) ? blanked(id).numbers : m_numbers.now.grid(id);
}

Grid Snapshot::hiddenIn(const MatrixId& id) const
{
    return isReady(id) && m_hidden.hides(id) ? blanked(id).hidden : Grid();
}

Grid Snapshot::before(const MatrixId& id) const
{
    const std::optional<Sheet>& unedited = m_numbers.unedited;
    return unedited && unedited->isReady(id) && !m_hidden.hides(id) ? unedited->grid(id) : Grid();
}

std::optional<double> Snapshot::value(const Cell& cell) const
{
    return m_hidden.hides(cell) ? std::nullopt : std::optional(m_numbers.now.value(cell));
}

QString Snapshot::text(const Cell& cell) const
{
    const std::optional<double> number = value(cell);
    return number ? formatNumber(*number, styleOf(cell.matrix)) : "?";
}

QString Snapshot::textBefore(const Cell& cell) const
{
    return before(cell.matrix).isNull() ? QString() : Formulas(*m_numbers.unedited, usualAddends).shown(cell).text;
}

QString Snapshot::filledIn(const QString& text, bool markdown) const
{
    return lab::filledIn(text, m_numbers.now, m_hidden, markdown);
}

Explanation Snapshot::explain(const Cell& cell, int mostAddends) const
{
    return withoutHidden(lab::explain(m_numbers.now, cell, mostAddends), cell, m_hidden);
}

const Probabilities& Snapshot::probabilities() const
{
    static const Probabilities none;
    return hides(Stage::Logits) ? none : m_numbers.probabilities;
}

const Probabilities& Snapshot::uneditedProbabilities() const
{
    return hides(Stage::Logits) ? probabilities() : m_numbers.uneditedProbabilities;
}

const Trace* Snapshot::traceToTell(const QList<Stage>& stages) const
{
    const bool tells
        = std::ranges::any_of(m_hidden.matrices, [&](const auto& entry) { return stages.contains(entry.first.stage); });
    return tells ? nullptr : &m_numbers.now.trace();
}

const Sheet* Snapshot::sheetToTell(const QList<Stage>& stages) const
{
    return std::ranges::any_of(stages, [this](Stage stage) { return hides(stage); }) ? nullptr : &m_numbers.now;
}

const Trace& Snapshot::wholeTrace() const
{
    checkNothingIsHidden(m_hidden);
    return m_numbers.now.trace();
}

Snapshot Snapshot::ofOther(const Scene& scene, const QList<Stage>& wanted, const Job& job) const
{
    const PlanPtr other = prepare(scene, &plan());
    other->catalog.at(scene.view.head[Stage::Shares]);
    Snapshot snapshot({Sheet(Trace::evaluate(other, &m_numbers.now.trace(), job), arithmetic())},
                      {.head = scene.view.head});
    snapshot.m_hidden = m_hidden;
    for (const Stage stage : wanted) {
        if (snapshot.has(stage))
            snapshot.m_numbers.now.grid(snapshot[stage], job);
    }
    return snapshot;
}

std::optional<Comparison> Snapshot::comparedWith(const Snapshot& pinned, Stage stage) const
{
    const bool ready = isReady(view.head[stage]) && pinned.arithmetic() == arithmetic()
        && (!pinned.has(stage) || pinned.isReady(pinned[stage]));
    if (!ready || hides(stage) || m_hidden.hides(pinned[stage]))
        return std::nullopt;
    return Comparison::of(pinned.m_numbers.now, pinned.view.head, m_numbers.now, view.head, stage);
}

} // namespace lab
