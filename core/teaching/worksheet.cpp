#include "core/teaching/worksheet.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/explanation/caption.h"
#include "core/explanation/formulas.h"
#include "core/explanation/words.h"
#include "core/teaching/cache_and_block_worksheets.h"
#include "core/teaching/quantities.h"

namespace lab {
namespace {

using enum Stage;

constexpr int mostSources = 16;
constexpr int longestVector = 8; // that anyone multiplies out by hand
constexpr int mostBlanks = 200;
constexpr int mostProducts = 170; // to make Q, K and V
constexpr int someCoordinates = 4;
constexpr int mostEdits = 12;

/// The matrices to fill in, from the earliest start that is fair to ask of one row.
std::vector<Stage> stagesToWork(const Sheet& sheet, const HeadId& head)
{
    const Plan& plan = sheet.plan();
    const Architecture& model = plan.architecture();
    const int sources = plan.catalog.at(head[Shares]).cols.size;
    const bool multiplied = sheet.value({head[Scale]}) != 1;
    if (plan.scene.supplied(Shares) && plan.scene.edits.isEmpty() && !multiplied && model.valueSize > 0)
        return {Output};

    std::vector<Stage> stages;
    if (plan.catalog.has(head[Dots]) && model.headSize <= longestVector) {
        const int products = model.width * (model.headSize + (sources * (model.headSize + model.valueSize)));
        if (plan.catalog.has(head[Wq]) && plan.catalog.at(head[Dots]).operands == std::vector{head[Q], head[K]}
            && model.width <= longestVector && products <= mostProducts)
            stages = {Q, K, V};
        stages.insert(stages.end(), {Dots, Scores});
    }
    if (multiplied)
        stages.push_back(Rescaled);
    stages.insert(stages.end(), {Exponentials, Totals, Shares, Output});
    std::erase_if(stages, [&](Stage one) { return !plan.catalog.has(head[one]) || plan.overlay.supplied(head[one]); });
    return stages;
}

class WorksheetWriter {
    Q_DECLARE_TR_FUNCTIONS(lab::WorksheetWriter)

public:
    WorksheetWriter(const Trace& trace, const WorksheetPart& part, bool byBlocks)
        : m_sheet(trace, {.paper = true, .decimals = part.decimals})
        , m_plan(trace.plan())
        , m_formulas(m_sheet, INT_MAX)
        , m_head(part.view.head)
        , m_readers(m_plan.catalog.at(part.view.head[Shares]).rows)
        , m_rows{0, m_readers.size}
        , m_stages(byBlocks ? std::vector{Exponentials, Totals, Shares, Output} : stagesToWork(m_sheet, part.view.head))
    {
        if (byBlocks)
            m_blockSize = OnlineSoftmax::blockSizeIn(part.view, m_plan.catalog.at(m_head[V]).rows.size);
        int blanks = 0;
        for (const Stage stage : m_stages)
            blanks += rowsOf(m_head[stage]).count * colsOf(m_head[stage]);
        if (part.oneRow || byBlocks || blanks > mostBlanks || m_readers.size > mostSources) {
            int fullest = 0;
            m_sheet.grid(m_head[Mask]).roughTable().rowwise().sum().maxCoeff(&fullest);
            m_rows = {part.row.value_or(fullest), 1};
        }
    }

    Worksheet write() const
    {
        Worksheet sheet{.title = m_plan.scene.text.simplified(), .conditions = conditions()};
        if (!m_plan.scene.isGiven())
            sheet.title = tr("“%1”").arg(sheet.title);
        else if (sheet.title.isEmpty())
            sheet.title = tr("Given numbers");
        sheet.introduction = tr("Work with a calculator. Round each result to %n decimals, and go on with the rounded "
                                "numbers. In each grid of scores or shares, the row reads from the column.",
                                nullptr, m_sheet.arithmetic().decimals);
        for (const MatrixId& id : givenMatrices())
            sheet.given.push_back(gridOf(id));
        sheet.results = m_blockSize ? resultsOfBlocks() : resultsOfRow();
        if (m_blockSize) {
            sheet.steps = blockSteps({m_sheet, m_head, m_rows.first, *m_blockSize}, sheet.given.front().colLabels,
                                     colsOf(m_head[V]));
            return sheet;
        }
        for (const Stage stage : m_stages)
            sheet.steps.push_back(step(stage));
        return sheet;
    }

private:
    /// The shares and the output of the first row that is worked.
    std::vector<SheetResult> resultsOfRow() const
    {
        std::vector<SheetResult> results;
        const QString reader = nameAt(m_plan, m_readers, m_rows.first);
        for (const Stage stage : {Shares, Output}) {
            for (int col = 0; works(stage) && col < colsOf(m_head[stage]); ++col) {
                const Cell cell{m_head[stage], m_rows.first, col};
                if (stage == Shares && m_sheet.value({m_head[Mask], cell.row, col}) == 0)
                    continue;
                results.push_back(
                    {titleOf(stage),
                     stage == Shares
                         ? tr("the share of %1, in the row of %2")
                               .arg(nameAt(m_plan, m_plan.catalog.at(cell.matrix).cols, col), reader)
                         : tr("the %1 coordinate of the output, in the row of %2").arg(ordinal(col + 1), reader),
                     [trace = m_sheet.trace(), cell] { return AnswerKey::of(trace, {cell}); }});
            }
        }
        return results;
    }

    std::vector<SheetResult> resultsOfBlocks() const
    {
        const View view{.head = m_head, .selection = Cell{m_head[Output], m_rows.first}, .blockSize = m_blockSize};
        std::vector<SheetResult> results;
        for (int col = -1; col < colsOf(m_head[V]); ++col) {
            const Quantity quantity = col < 0 ? Quantity{Quantity::Total} : Quantity{Quantity::Sum, col};
            results.push_back(
                {tr("Blocks"),
                 col < 0 ? tr("the last total of e^(score − largest), by online softmax")
                         : tr("the %1 coordinate of the last sum of e^(score − largest) × value, by online softmax")
                               .arg(ordinal(col + 1)),
                 [trace = m_sheet.trace(), view, quantity] {
                     return AnswerKey::of(trace, view, {.quantities = {quantity}});
                 }});
        }
        return results;
    }

    bool works(Stage stage) const { return std::ranges::count(m_stages, stage) > 0; }

    /// Keys, values and what they are made from keep all their rows.
    Span rowsOf(const MatrixId& id) const
    {
        const bool ofReaders = id.nature() != Nature::Learned && !Architecture::isKeyOrValue(id.stage)
            && (id.scope() == Scope::Head || id.place.stack == Stack::Cross);
        return ofReaders ? m_rows : Span{0, m_plan.catalog.at(id).rows.size};
    }

    int colsOf(const MatrixId& id) const
    {
        const int size = m_plan.catalog.at(id).cols.size;
        const bool ofValues = id.stage == Wv || id.stage == Bv || id.stage == V || id.stage == Output;
        return ofValues && size > longestVector ? someCoordinates : size;
    }

    bool inSomeRow(const std::function<bool(int)>& holds) const
    {
        for (int row = m_rows.first; row < m_rows.end(); ++row) {
            if (holds(row))
                return true;
        }
        return false;
    }

    bool excludes() const
    {
        return inSomeRow([&](int row) { return m_sheet.grid(m_head[Mask]).row(row).table().minCoeff() == 0; });
    }

    /// What the steps read and don't make themselves.
    std::vector<MatrixId> givenMatrices() const
    {
        std::vector<MatrixId> ids;
        for (const Stage stage : m_stages) {
            for (MatrixId id : m_plan.catalog.at(m_head[stage]).operands) {
                if (id.stage == Rescaled && (!m_blockSize || m_sheet.value({m_head[Scale]}) == 1))
                    id.stage = Scores;
                const bool needless = id.stage == Scale || (id.stage == Mask && !excludes());
                if (!needless && !works(id.stage) && std::ranges::count(ids, id) == 0)
                    ids.push_back(id);
            }
        }
        return ids;
    }

    QString titleFor(const MatrixId& id) const
    {
        if (id.stage == Rescaled)
            return tr("Scores × %1").arg(m_formulas.term({m_head[Scale]}).text);
        return titleOf(id.stage);
    }

    PaperGrid gridOf(const MatrixId& id) const
    {
        const Entry entry = m_plan.catalog.at(id);
        const bool masked = id.stage == Mask || id.stage == Exponentials || id.stage == Shares;
        PaperGrid grid{.title = titleFor(id), .learned = id.nature() == Nature::Learned};
        const auto label = [&](Axis axis, int index) {
            return axis.kind == Axis::Coordinates ? ordinal(index + 1) : uniqueLabelAt(m_plan, axis, index);
        };
        for (int col = 0; col < colsOf(id); ++col)
            grid.colLabels << label(entry.cols, col);
        for (int row = rowsOf(id).first; row < rowsOf(id).end(); ++row) {
            grid.rowLabels << label(entry.rows, row);
            auto& boxes = grid.boxes.emplace_back();
            for (int col = 0; col < colsOf(id); ++col) {
                const Cell cell{id, row, col};
                boxes.push_back({.text = id.stage == Mask ? QString("•") : m_formulas.shown(cell).text,
                                 .excluded = masked && m_sheet.value({m_head[Mask], row, col}) == 0,
                                 .edited = id.stage != Mask && m_plan.overlay.editAt(cell)});
            }
        }
        return grid;
    }

    std::pair<QString, QString> wordsFor(Stage stage) const
    {
        const auto projection = [&](Stage weights, Stage bias) {
            const QString read = titleOf(m_plan.catalog.at(m_head[stage]).operands.front().stage);
            return tr("Multiply a row of %1 by a column of %2, pair by pair, and add.").arg(read, titleOf(weights))
                + (m_plan.catalog.has(m_head[bias]) ? u' ' + tr("Then add the bias.") : QString());
        };
        const QString divisor = divisorText(m_plan.architecture(), m_head.layer);
        switch (stage) {
        case Q: return {tr("Make the queries"), projection(Wq, Bq)};
        case K: return {tr("Make the keys"), projection(Wk, Bk)};
        case V: return {tr("Make the values"), projection(Wv, Bv)};
        case Dots:
            return {tr("Match queries with keys"),
                    tr("Multiply the row’s query by the column’s key, pair by pair, and add.")};
        case Scores:
            return {tr("Find the scores"),
                    (divisor.isEmpty() ? tr("The dot products are not divided here.")
                                       : tr("Divide each dot product by %1.").arg(divisor))
                        + (m_plan.catalog.has(m_head[PositionBias]) ? u' ' + tr("Add the position bias.") : QString())};
        case Rescaled:
            return {tr("Multiply the scores"),
                    tr("Multiply each score by %1.").arg(m_formulas.term({m_head[Scale]}).text)};
        case Exponentials: {
            QString how = excludes() ? tr("Raise e to each allowed score, and cross out the excluded cells.")
                                     : tr("Raise e to each score.");
            if (inSomeRow([&](int row) { return m_sheet.shiftOf(m_head, row) != 0; }))
                how += u' '
                    + tr("Where a row’s largest allowed score is below 0 or above 20, subtract it from each first.");
            return {tr("Find the exponentials"), how};
        }
        case Totals: return {tr("Find the total"), tr("Add the exponentials along the row.")};
        case Shares:
            return {tr("Find the shares"),
                    tr("Divide each exponential by its row’s total. If all come out equal, keep them as fractions.")};
        default:
            return {tr("Mix the values"), tr("Multiply each value by its share, and add, one coordinate at a time.")};
        }
    }

    WorksheetStep step(Stage stage) const
    {
        const MatrixId id = m_head[stage];
        const auto [heading, instruction] = wordsFor(stage);
        WorksheetStep step{heading, instruction, gridOf(id)};
        for (int row = 0; row < step.grid.rowLabels.size(); ++row) {
            const int reader = rowsOf(id).first + row;
            for (int col = 0; col < step.grid.colLabels.size(); ++col) {
                const PaperGrid::Box& box = step.grid.boxes[row][col];
                QStringList place{step.grid.rowLabels[row], step.grid.colLabels[col]};
                place.removeAll(QString());
                if (step.grid.rowLabels.size() == 1)
                    place = {place.back()};
                const QString working = box.edited ? tr("set to %1").arg(box.text)
                    : box.excluded                 ? (stage == Shares ? tr("excluded, so exactly 0") : tr("excluded"))
                                                   : workingOf(m_formulas.derive({id, reader, col}).equations.front());
                step.lines.push_back({place.join(", "), working});
            }
            if (stage != Shares)
                continue;
            if (m_sheet.value({m_head[Totals], reader, 0}) == 0)
                step.remarks << tr("%1: Nothing is allowed in this row, so its shares and its output are 0.")
                                    .arg(step.grid.rowLabels[row]);
            for (const Section& section : explain(m_sheet, {id, reader, 0}).sections) {
                if (!section.table.empty() && !section.note.isEmpty())
                    step.remarks << tr("%1: %2").arg(step.grid.rowLabels[row], section.note);
            }
        }
        return step;
    }

    QStringList conditions() const
    {
        const Architecture& model = m_plan.architecture();
        QStringList said;
        if (!m_plan.scene.isGiven()) {
            QStringList origin{m_plan.scene.isClassroom() ? tr("the classroom model") : modelNameOf(m_plan.scene),
                               placeName(m_plan, m_head[Shares])};
            origin.removeAll(QString());
            said << tr("The numbers come from %1.").arg(origin.join(", "));
        }
        if (m_rows.count < m_readers.size)
            said << tr("Only the row of %1 is worked here.").arg(nameAt(m_plan, m_readers, m_rows.first));
        if (model.valueSize > longestVector)
            said << tr("Only the first %1 of the values’ %n coordinate(s) are used.", nullptr, model.valueSize)
                        .arg(someCoordinates);
        if (works(Exponentials) && !works(Scores))
            said << tr("The given scores are already scaled.");
        if (works(Exponentials))
            said << (excludes() ? tr("In the mask, a dot is allowed and a cross is excluded.")
                                : tr("Nothing is excluded."));
        if (works(Rescaled) && !m_plan.overlay.editAt({m_head[Scale]}))
            said << tr("Scores are multiplied by %1.").arg(m_formulas.term({m_head[Scale]}).text);

        const QList<Edit>& edits = m_plan.scene.edits;
        for (const Edit& edit : edits.mid(0, mostEdits)) {
            const QString place = placeName(m_plan, edit.at);
            said << (place.isEmpty() ? tr("Edit: %1.").arg(describe(m_plan, edit))
                                     : tr("Edit in %1: %2.").arg(place, describe(m_plan, edit)));
        }
        if (edits.size() > mostEdits)
            said << tr("The grids also show what %n more edits do.", nullptr, edits.size() - mostEdits);
        if (std::ranges::any_of(edits,
                                [](const Edit& edit) { return edit.at.stage != Mask && edit.at.stage != Scale; }))
            said << tr("A cell with a corner mark was set by an edit: use it as printed.")
                    + (m_plan.scene.isGiven() ? QString() : u' ' + tr("In an edit, coordinate 0 is the 1st."));
        return said;
    }

    Sheet m_sheet;
    const Plan& m_plan;
    Formulas m_formulas;
    HeadId m_head;
    Axis m_readers;
    Span m_rows;
    std::vector<Stage> m_stages;
    std::optional<int> m_blockSize; ///< of a row that is worked by blocks, from the same given numbers
};

} // namespace

QString workingOf(const Equation& equation)
{
    QStringList addends;
    for (const Addend& addend : equation.addends) {
        QStringList terms;
        for (const Term& term : addend.formula)
            terms << term.text;
        if (!addends.isEmpty() && terms.front().startsWith(u'−'))
            terms.front() = u'(' + terms.front() + u')';
        addends << terms.join(u' ').replace("( ", "(").replace(" )", ")");
    }
    return addends.join(" + ") + u' ' + equation.relation() + u' ' + equation.result.text;
}

QString Worksheet::label(bool ofKey) const
{
    if (variant.isEmpty())
        return tr("Sheet %1").arg(code);
    return ofKey && seed ? tr("%1, seed %2 · Sheet %3").arg(variant, num(*seed), code)
                         : tr("%1 · Sheet %2").arg(variant, code);
}

WorksheetPart WorksheetPart::inView(const Plan& plan, const View& view)
{
    return {.view = view, .row = selectedRow(plan, view), .decimals = std::max(view.decimals.value_or(3), 2)};
}

void checkFitsOnPaper(const Plan& plan, const HeadId& head)
{
    const Entry shares = plan.catalog.at(head[Shares]);
    if (shares.rows.size == 0 || shares.cols.size == 0)
        throw Error(tr("There is nothing to work out. Type a text first."));
    if (shares.cols.size > mostSources)
        throw Error(tr("A row of this scene reads from %n position(s), and a worksheet has room for %1. Use a shorter "
                       "text, or fewer given numbers.",
                       nullptr, shares.cols.size)
                        .arg(mostSources));
}

Worksheet makeWorksheet(const Trace& trace, const WorksheetPart& part)
{
    checkFitsOnPaper(trace.plan(), part.view.head);
    const bool ofCache = part.view.page == cachePage && trace.plan().architecture().start == Start::Tokens;
    const bool ofBlocks = part.view.page == blocksPage && trace.plan().catalog.has(part.view.head[V]);
    Worksheet sheet
        = ofCache ? cacheWorksheet(trace.plan(), part.view.whatIf) : WorksheetWriter(trace, part, ofBlocks).write();
    if (ofCache)
        sheet.results = {{tr("Cache"), tr("the size of the whole cache, in bytes"), [trace, view = part.view] {
                              return AnswerKey::of(trace, view, {.quantities = {Quantity()}});
                          }}};
    QString numbers;
    for (const WorksheetStep& step : sheet.steps) {
        for (const WorkedLine& line : step.lines)
            numbers += line.working;
    }
    sheet.code = QString::number(Random(0, numbers).next() | 1ULL << 63, 16).right(4).toUpper();
    return sheet;
}

} // namespace lab
