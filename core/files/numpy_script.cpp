#include "core/files/numpy_script.h"

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/explanation/caption.h"
#include "core/explanation/recipe.h"
#include "core/explanation/words.h"
#include "core/files/table_writers.h"

namespace lab {
namespace {

using enum Stage;

QString sliceOf(Range range, bool keepsAxis)
{
    return range.isAll()                 ? ":"
        : range.isSingle() && !keepsAxis ? num(range.first)
                                         : num(range.first) + u':' + num(range.last + 1);
}

QString allowedBy(const Edit& edit)
{
    if (edit.pattern == Pattern::NoSelf)
        return "col != row";
    const QString allowed = edit.pattern == Pattern::Window ? "abs(col - row) <= " + num(edit.radius) : "col <= row";
    return edit.firstColumns == 0 ? allowed : QString("(%1) | (col < %2)").arg(allowed, num(edit.firstColumns));
}

/// Writes a head's matrices in the order of the catalog, each by its operation's recipe.
class ScriptWriter {
    Q_DECLARE_TR_FUNCTIONS(lab::ScriptWriter)

public:
    ScriptWriter(const Trace& trace, const HeadId& head) : m_sheet(trace, {}), m_plan(trace.plan()), m_head(head) {}

    QString write()
    {
        const Entry shares = m_plan.catalog.at(m_head[Shares]);
        if (shares.rows.size == 0 || shares.cols.size == 0)
            throw Error(tr("This scene has no tokens."));
        m_lines << "import numpy as np" << "";
        for (const QString& line : captionOf(m_plan, {}, m_head[Shares], {}))
            m_lines << "# " + line;
        addLabels("readers", shares.rows);
        addLabels("sources", shares.cols);
        m_lines << "";

        if (!has(Dots))
            add(m_head[Scores]); // what the head starts from comes first
        if (startsFromWeights()) {
            add(m_plan.catalog.at(m_head[Q]).operands.front());
            add(m_plan.catalog.at(m_head[K]).operands.front());
        }
        for (const StageInfo& info : allStages()) {
            if (info.scope == Scope::Head && info.nature != Nature::Learned && has(info.stage))
                add(m_head[info.stage]);
            if ((info.stage == V && has(Q)) || info.stage == Scale)
                m_lines << "";
            if (info.stage == Scale) // the mask is set before softmax begins
                add(m_head[Mask]);
        }

        m_lines << "" << R"(print("shares", shares.round(6), sep="\n"))";
        if (has(Output))
            m_lines << R"(print("output", output.round(6), sep="\n"))";
        return m_lines.join(u'\n') + u'\n';
    }

private:
    bool has(Stage stage) const { return m_plan.catalog.has(m_head[stage]); }

    bool startsFromWeights() const
    {
        constexpr int mostWeights = 512; // in one matrix
        return has(Wq) && m_plan.architecture().width * m_plan.architecture().headSize <= mostWeights;
    }

    QString nameOf(const MatrixId& id) const
    {
        if (m_head.stack == Stack::Cross && id == m_plan.catalog.memory())
            return "memory";
        return id.stage == AttentionInput ? "x" : infoOf(id.stage).name;
    }

    Grid gridOf(const MatrixId& id) const
    {
        Grid grid = m_sheet.grid(id);
        if (grid.isNull())
            throw Error(tr("The numbers are still being worked out. Try again in a moment."));
        return grid;
    }

    void addLabels(const QString& name, Axis axis)
    {
        QStringList labels;
        for (int index = 0; index < axis.size; ++index) {
            QString label = withVisibleControls(uniqueLabelAt(m_plan, axis, index));
            labels << u'"' + label.replace(u'\\', "\\\\").replace(u'"', "\\\"") + u'"';
        }
        m_lines << name + " = [" + labels.join(", ") + u']';
    }

    /// The matrix as it is, with any edits in it.
    void addNumbers(const MatrixId& id)
    {
        const Grid grid = gridOf(id);
        if (id.stage == Scale) {
            m_lines << nameOf(id) + " = " + everyDigitOf(grid.at(0, 0));
            return;
        }
        m_lines << nameOf(id) + " = np.array([  # " + num(grid.rows()) + " x " + num(grid.cols());
        for (int row = 0; row < grid.rows(); ++row) {
            QStringList cells;
            for (int col = 0; col < grid.cols(); ++col)
                cells << everyDigitOf(grid.at(row, col));
            m_lines << "    [" + cells.join(", ") + "],";
        }
        m_lines << (id.stage == Mask ? "], dtype=bool)" : "], dtype=float)");
    }

    /// Writes a matrix once, after its operands. What comes from outside the head is listed as numbers.
    void add(const MatrixId& id)
    {
        if (!m_written.insert(id).second)
            return;
        const Entry entry = m_plan.catalog.at(id);
        const auto inNumpy = recipeOf(entry.operation).inNumpy;
        const bool tooLong = !startsFromWeights() && (id.stage == Q || id.stage == K || id.stage == V);
        if (!inNumpy || id.scope() != Scope::Head || tooLong) {
            addNumbers(id);
            return;
        }

        NumpyStep step{m_plan.architecture(), id};
        for (const MatrixId& operand : entry.operands) {
            add(operand);
            step.operands << nameOf(operand);
        }
        const NumpyText text = inNumpy(step);
        if (m_preambles.insert(text.preamble.join(u'\n')).second)
            m_lines << text.preamble;
        if (m_plan.overlay.supplied(id) || std::ranges::any_of(m_plan.overlay.editsOn(id), &Edit::compared)) {
            addNumbers(id);
        } else {
            m_lines << nameOf(id) + " = " + text.formula;
            addEdits(id);
        }
    }

    void addEdits(const MatrixId& id)
    {
        bool indexed = false;
        for (const Edit& edit : m_plan.overlay.editsOn(id)) {
            const bool isBlock(edit.block);
            const QString cells = u'[' + sliceOf(edit.rows, isBlock) + ", " + sliceOf(edit.cols, isBlock) + u']';
            const bool excludes = edit.pattern && (!edit.mayAllow() || edit.pattern == Pattern::Prefix);
            if (excludes && !std::exchange(indexed, true))
                m_lines << "row, col = np.indices(mask.shape)";
            const QString change = excludes       ? " &= (" + allowedBy(edit) + u')' + cells
                : edit.pattern == Pattern::Invert ? " ^= True"
                : edit.block                      ? " = " + QString::fromUtf8(jsonText(*edit.block.numbers))
                : id.stage != Mask                ? " = " + everyDigitOf(edit.value)
                : edit.mayAllow()                 ? " = True"
                                                  : " = False";
            m_lines << nameOf(id) + cells + change + "  # " + tr("edit");
            if (edit.pattern == Pattern::Prefix)
                m_lines << nameOf(id) + cells + " |= (col < " + num(edit.firstColumns) + u')' + cells;
        }
    }

    Sheet m_sheet;
    const Plan& m_plan;
    HeadId m_head;
    QStringList m_lines;
    std::set<MatrixId> m_written;
    std::set<QString> m_preambles;
};

} // namespace

QString numpyScript(const Trace& trace, const HeadId& head)
{
    return ScriptWriter(trace, head).write();
}

} // namespace lab
