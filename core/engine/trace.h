// A Trace is the result of evaluating a scene: immutable parts, one a layer, which successive traces share.
#pragma once

#include "core/engine/steps.h"

#include <span>

namespace lab {

class Trace {
    Q_DECLARE_TR_FUNCTIONS(lab::Trace)

public:
    using Part = std::shared_ptr<const Kept>;
    using Listener = std::function<void(const Trace&)>;
    /// The earlier part that holds most of a part, and how many rows that is.
    struct Reuse {
        Part part;
        int rows = 0;
    };

    /// Evaluates a plan, taking from the `earlier` traces whichever parts and rows it leaves unchanged. The numbers are
    /// the very same as without them. `onPart` is shown the partial trace after each new part. Throws Cancelled if the
    /// job is stopped, and an Error on overflow.
    static Trace evaluate(PlanPtr plan, std::span<const Trace> earlier, const Job& job = {},
                          const Listener& onPart = {});
    static Trace evaluate(PlanPtr plan, const Trace* previous = nullptr, const Job& job = {},
                          const Listener& onPart = {});

    /// Evaluates variants of the complete trace `base` side by side, so that each weight is read once for all of them.
    /// They may differ from it only in edits of the layers' computed matrices.
    static std::vector<Trace> evaluateTogether(std::span<const PlanPtr> variants, const Trace& base,
                                               const Job& job = {});

    /// A partial trace that has one head, without the rest of its layer. It is nothing unless the `earlier` traces
    /// hold all that comes before that layer, so it is always quick.
    static std::optional<Trace> ofHead(PlanPtr plan, const HeadId& head, std::span<const Trace> earlier,
                                       const Job& job = {});

    const Plan& plan() const { return *m_plan; }
    const PlanPtr& sharedPlan() const { return m_plan; }
    EditedWeights weights() const { return {*m_plan, *m_parameters}; }
    const Parameters& parameters() const { return *m_parameters; }

    bool isComplete() const;
    /// The part that a matrix belongs to, or null if evaluation hasn't reached it. The same part means the same
    /// numbers. Where the pass needed only the last rows of a matrix, the part holds only those.
    Part partOf(const MatrixId& id) const;

    /// A matrix, together with any others that had to be derived along with it. Exponentials and totals are only for
    /// showing, and come from a Sheet.
    Record fetch(const MatrixId& id, const Job& job = {}) const;
    Matrix matrix(const MatrixId& id) const;

private:
    Trace(PlanPtr plan, std::span<const Trace> earlier);
    /// Runs the compared text, if the plan's patches still lack any of its numbers.
    void fetchPatches(std::span<const Trace> earlier, const Job& job) const;
    /// Shares the parts at the front that need no work, and returns what there is for each part.
    std::vector<Reuse> shareParts(std::span<const Trace> earlier);

    MatrixPtr kept(const MatrixId& id) const;

    PlanPtr m_plan;
    std::shared_ptr<const Parameters> m_parameters;
    std::vector<Part> m_parts;
    Part m_loneHead; ///< of the layer after the last part
    HeadId m_loneHeadId;
};

} // namespace lab
