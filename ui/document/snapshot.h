// Everything that the views paint from: one scene's numbers, edited and unedited, less those that are hidden.
#pragma once

#include "core/analysis/comparison.h"
#include "core/explanation/explanation.h"
#include "ui/document/probabilities.h"
#include "ui/document/view_state.h"

namespace lab {

Arithmetic arithmeticOf(const Scene& scene, const View& view);

/// What an evaluation has made ready, hidden or not.
struct Numbers {
    Sheet now;
    std::optional<Sheet> unedited; ///< present when the scene has edits
    QStringList remarks;           ///< about the head in view
    Probabilities probabilities;   ///< until the logits are ready, those of an earlier edit of the same text, if any
    Probabilities uneditedProbabilities;
};

/// This is where hidden numbers are taken out: nothing that it returns holds one, but for `withHiddenNumbers`.
/// Each thread needs its own copy.
class Snapshot {
public:
    Snapshot(Numbers numbers, View view) : view(std::move(view)), m_numbers(std::move(numbers)) {}

    View view; ///< that these numbers were made ready for
    Focus focus;

    const Plan& plan() const { return m_numbers.now.plan(); }
    const PlanPtr& sharedPlan() const { return m_numbers.now.trace().sharedPlan(); }
    MatrixId operator[](Stage stage) const { return view.head[stage]; }
    bool has(Stage stage) const { return plan().catalog.has(view.head[stage]); }
    /// The form of the head's matrix that later steps read, such as Q rotated.
    MatrixId lastForm(Stage stage) const { return plan().catalog.lastFormOf(view.head[stage]); }
    /// How many tokens at the start the pictures fold away.
    int folded() const { return foldedTokens(plan(), view); }
    /// The row and the column in focus, kept within these numbers, which may lag behind the scene.
    int reader() const;
    int source() const;

    Arithmetic arithmetic() const { return m_numbers.now.arithmetic(); }
    NumberStyle styleOf(const MatrixId& id) const { return m_numbers.now.styleOf(id); }
    bool isReady(const MatrixId& id) const { return m_numbers.now.isReady(id); }
    bool isComplete() const { return m_numbers.now.trace().isComplete(); }
    bool hasUnedited() const { return m_numbers.unedited.has_value(); }

    const HiddenCells& hidden() const { return m_hidden; }
    void setHidden(HiddenCells hidden);
    /// Whether any cell of the head's matrix is hidden.
    bool hides(Stage stage) const { return m_hidden.hides(view.head[stage]); }

    /// Null for a matrix that isn't ready. A hidden cell holds 0, or in a mask 1.
    Grid grid(const MatrixId& id) const;
    /// 1 for each hidden cell of a matrix that is ready; null if it has none.
    Grid hiddenIn(const MatrixId& id) const;
    /// Without the edits; null if there are none, or if any of it is hidden.
    Grid before(const MatrixId& id) const;
    /// Nothing for a hidden cell. A weight needn't be ready.
    std::optional<double> value(const Cell& cell) const;
    /// As the cell's picture has it, or "?".
    QString text(const Cell& cell) const;
    /// As its explanation would have it without the edits; empty where `before` is null.
    QString textBefore(const Cell& cell) const;

    /// The matrices of `neededToExplain` have to be ready.
    Explanation explain(const Cell& cell, int mostAddends) const;
    /// A lesson's text with its numbers, and "?" for those that are hidden.
    QString filledIn(const QString& text, bool markdown) const;
    QStringList remarks() const { return hides(Stage::Shares) ? QStringList() : m_numbers.remarks; }
    /// These have no rows while the logits are hidden.
    const Probabilities& probabilities() const;
    const Probabilities& uneditedProbabilities() const;

    /// For work that needs more of the pass than is ready. It has to name the stages whose numbers its result could
    /// tell, and gets null while a matrix of any of them is hidden, in any head.
    const Trace* traceToTell(const QList<Stage>& stages) const;
    /// The same for work on the matrices that are ready, where only those of the head in view count.
    const Sheet* sheetToTell(const QList<Stage>& stages) const;
    /// For a result that tells every number, such as a script. Throws an Error while any is hidden.
    const Trace& wholeTrace() const;

    /// Evaluates another scene with this one's arithmetic and hidden cells, and with its weights if the model is the
    /// same.
    Snapshot ofOther(const Scene& scene, const QList<Stage>& wanted, const Job& job) const;
    /// Nothing until both sides are ready, or while either is hidden.
    std::optional<Comparison> comparedWith(const Snapshot& pinned, Stage stage) const;

    /// For judging answers and working out edits. No number of it may be shown.
    const Sheet& withHiddenNumbers() const { return m_numbers.now; }

private:
    struct Blanked {
        Grid numbers;
        Grid hidden;
    };

    const Blanked& blanked(const MatrixId& id) const;

    Numbers m_numbers;
    HiddenCells m_hidden;
    mutable std::map<MatrixId, Blanked> m_blanked;
};

} // namespace lab
