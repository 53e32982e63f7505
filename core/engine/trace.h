// A Trace is the result of evaluating a scene: immutable parts, one a layer, which successive traces share.
#pragma once

#include "core/engine/steps.h"

namespace lab {

class Trace {
public:
    using Part = std::shared_ptr<const Record>;
    using Listener = std::function<void(const Trace&)>;

    /// Evaluates a plan, sharing the parts of `previous` that it leaves unchanged. `onPart` is shown the partial trace
    /// after each new part. Throws Cancelled if the job is stopped, and an Error on overflow.
    static Trace evaluate(PlanPtr plan, const Trace* previous = nullptr, const Job& job = {},
                          const Listener& onPart = {});

    const Plan& plan() const { return *m_plan; }
    const PlanPtr& sharedPlan() const { return m_plan; }
    EditedWeights weights() const { return {*m_plan, *m_parameters}; }
    const Parameters& parameters() const { return *m_parameters; }
    bool isComplete() const;

    /// The part that a matrix belongs to, or null if evaluation hasn't reached it. The same part means the same
    /// numbers.
    Part partOf(const MatrixId& id) const;

    /// A matrix, together with any others that had to be derived along with it. Exponentials and totals are only for
    /// showing, and come from a Sheet.
    Record fetch(const MatrixId& id, const Job& job = {}) const;
    Matrix matrix(const MatrixId& id) const;

private:
    Trace() = default;

    Record run(int part, Steps::Keep keep, const Job& job) const;
    Record deriveHead(const HeadId& place, const Job& job) const;
    const Matrix& kept(const MatrixId& id) const;
    void shareParts(const Trace& previous);

    PlanPtr m_plan;
    std::shared_ptr<const Parameters> m_parameters;
    std::vector<Part> m_parts;
};

} // namespace lab
