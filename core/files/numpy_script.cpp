#include "core/files/numpy_script.h"

#include "core/base/error.h"
#include "core/explanation/caption.h"
#include "core/explanation/words.h"
#include "core/files/table_writers.h"

namespace lab {
namespace {

using enum Stage;

QString sliceOf(Range range)
{
    return range.isAll() ? ":" : range.isSingle() ? num(range.first) : num(range.first) + u':' + num(range.last + 1);
}

QString allowedBy(const Edit& edit)
{
    return edit.pattern == Pattern::Causal ? "col <= row"
        : edit.pattern == Pattern::NoSelf  ? "col != row"
                                           : "abs(col - row) <= " + num(edit.radius);
}

class ScriptWriter {
public:
    ScriptWriter(const Trace& trace, const HeadId& head) : m_sheet(trace, {}), m_plan(trace.plan()), m_head(head) {}

    QString write()
    {
        const Entry shares = m_plan.catalog.at(m_head[Shares]);
        if (shares.rows.size == 0 || shares.cols.size == 0)
            throw Error(tr("This scene has no tokens."));
        m_lines << "import numpy as np" << "";
        for (const QString& line : captionOf(m_sheet, m_head[Shares], {}))
            m_lines << "# " + line;
        addLabels("readers", shares.rows);
        addLabels("sources", shares.cols);
        m_lines << "";

        if (has(Q)) {
            addProjections();
            addScores();
        } else {
            addNumbers("scores", m_head[Scores]);
            if (has(V))
                addNumbers("v", m_head[V]);
        }
        m_lines << "scale = " + everyDigitOf(gridOf(m_head[Scale]).at(0, 0)) << "";
        addMask();
        addSoftmax();
        return m_lines.join(u'\n') + u'\n';
    }

private:
    bool has(Stage stage) const { return m_plan.catalog.has(m_head[stage]); }
    static QString nameOf(Stage stage) { return infoOf(stage).name; }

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
    void addNumbers(const QString& name, const MatrixId& id)
    {
        const Grid grid = gridOf(id);
        m_lines << name + " = np.array([  # " + num(grid.rows()) + " x " + num(grid.cols());
        for (int row = 0; row < grid.rows(); ++row) {
            QStringList cells;
            for (int col = 0; col < grid.cols(); ++col)
                cells << everyDigitOf(grid.at(row, col));
            m_lines << "    [" + cells.join(", ") + "],";
        }
        m_lines << (id.stage == Mask ? "], dtype=bool)" : "], dtype=float)");
    }

    /// A matrix from its formula, and then a line for each edit.
    void addStep(Stage stage, const QString& formula)
    {
        const QString name = nameOf(stage);
        if (m_plan.overlay.supplied(m_head[stage])) {
            addNumbers(name, m_head[stage]);
            return;
        }
        m_lines << name + " = " + formula;
        bool indexed = false;
        for (const Edit& edit : m_plan.overlay.editsOn(m_head[stage])) {
            const QString cells = u'[' + sliceOf(edit.rows) + ", " + sliceOf(edit.cols) + u']';
            const bool excludes = edit.pattern && edit.pattern != Pattern::None;
            if (excludes && !std::exchange(indexed, true))
                m_lines << "row, col = np.indices(mask.shape)";
            const QString change = excludes       ? " &= (" + allowedBy(edit) + u')' + cells
                : stage != Mask                   ? " = " + everyDigitOf(edit.value)
                : edit.pattern || edit.value != 0 ? " = True"
                                                  : " = False";
            m_lines << name + cells + change + "  # " + tr("edit");
        }
    }

    void addProjections()
    {
        constexpr int mostWeights = 512; // in one matrix
        const Architecture& model = m_plan.architecture();
        const bool fromWeights = has(Wq) && model.width * model.headSize <= mostWeights;
        const bool cross = m_head.stack == Stack::Cross;
        if (fromWeights)
            addNumbers("x", m_head[AttentionInput]);
        if (fromWeights && cross)
            addNumbers("memory", m_plan.catalog.memory());
        for (const auto& [product, weights, bias] : {std::tuple{Q, Wq, Bq}, {K, Wk, Bk}, {V, Wv, Bv}}) {
            if (!has(product))
                continue;
            if (!fromWeights) {
                addNumbers(nameOf(product), m_head[product]);
                continue;
            }
            addNumbers(nameOf(weights), m_head[weights]);
            if (has(bias))
                addNumbers(nameOf(bias), m_head[bias]);
            addStep(product,
                    (cross && product != Q ? "memory @ " : "x @ ") + nameOf(weights)
                        + (has(bias) ? " + " + nameOf(bias) : QString()));
        }
        m_lines << "";
    }

    void addRotation()
    {
        QStringList frequencies;
        for (const float frequency : m_plan.architecture().rotaryFrequencies)
            frequencies << everyDigitOf(shortestDecimal(frequency));
        m_lines
            << "def rotate(m):  # " + tr("turns coordinates i and i + size / 2 as a point in a plane")
            << "    frequencies = np.float32([" + frequencies.join(", ") + "])"
            << "    angle = np.outer(np.arange(len(m), dtype=np.float32), frequencies)"
            << "    a, b = np.hsplit(m, 2)"
            << "    return np.hstack([a * np.cos(angle) - b * np.sin(angle), b * np.cos(angle) + a * np.sin(angle)])"
            << "";
        addStep(QRotated, "rotate(q)");
        addStep(KRotated, "rotate(k)");
    }

    void addScores()
    {
        const Architecture& model = m_plan.architecture();
        if (has(QRotated))
            addRotation();
        addStep(Dots, has(QRotated) ? "q_rotated @ k_rotated.T" : "q @ k.T");
        QString formula;
        if (model.divideByRoot)
            formula += " / np.sqrt(" + num(model.headSize) + u')';
        if (model.divideByLayer)
            formula += " / " + num(m_head.layer + 1);
        if (has(PositionBias)) {
            addNumbers(nameOf(PositionBias), m_head[PositionBias]);
            formula += " + " + nameOf(PositionBias);
        }
        addStep(Scores, "dots" + (formula.isEmpty() ? ".copy()" : formula));
    }

    void addMask()
    {
        addStep(Mask,
                m_plan.architecture().isCausal(m_head.stack) ? "np.tri(*scores.shape, dtype=bool)"
                                                             : "np.ones(scores.shape, dtype=bool)");
    }

    void addSoftmax()
    {
        m_lines << "" << "# " + tr("Softmax over the allowed cells. A row with none gets shares of 0.")
                << "rescaled = scale * scores"
                << "largest = rescaled.max(axis=1, keepdims=True, where=mask, initial=-np.inf)"
                << "exponentials = np.exp(rescaled - largest, where=mask, out=np.zeros_like(rescaled))"
                << "totals = exponentials.sum(axis=1, keepdims=True)"
                << "shares = exponentials / np.where(totals > 0, totals, 1)";
        if (has(Output))
            addStep(Output, "shares @ v");
        m_lines << "" << R"(print("shares", shares.round(6), sep="\n"))";
        if (has(Output))
            m_lines << R"(print("output", output.round(6), sep="\n"))";
    }

    Sheet m_sheet;
    const Plan& m_plan;
    HeadId m_head;
    QStringList m_lines;
};

} // namespace

QString numpyScript(const Trace& trace, const HeadId& head, const Veil& veil)
{
    if (!veil.covers.empty())
        throw Error(veil.isLocked() ? tr("The script would give the answer away. Answer the question first.")
                                    : tr("The script would tell the hidden numbers. Reveal them first."));
    return ScriptWriter(trace, head).write();
}

} // namespace lab
