// What the forward pass runs its parts through. A part is the input, a layer, the final norm or the prediction; one
// that an earlier trace holds is not run again, and one that has changed only from some row on is run from there.
#pragma once

#include "core/engine/trace.h"

namespace lab {

class Pass {
public:
    /// Is given a part's numbers, one record for each trace. The traces must hold them before the next part runs.
    using Receiver = std::function<void(std::vector<Kept>)>;

    /// Runs some `parts` (see `PartOrder`) of several traces at once, which are variants of one scene and hold all
    /// earlier parts. `reuse` has an item for every part, or none.
    static void run(std::span<const Trace> traces, Span parts, std::span<const Trace::Reuse> reuse, Steps::Keep keep,
                    const Job& job, const Receiver& receiver);

    // Each part is given the names of the matrices that it reads, and returns the name of the one that it passes on.
    // The numbers stay in the traces.

    MatrixId input(Stack stack, Matrix (*embed)(const Steps&));
    MatrixId layer(Stack stack, int layer, Matrix (*block)(Matrix, const Matrix*, const Steps&), const MatrixId& x,
                   const std::optional<MatrixId>& memory);
    MatrixId end(Stack stack, Matrix (*finalNorm)(Matrix, const Steps&), const MatrixId& x);
    void prediction(Matrix (*predict)(const Matrix&, const Steps&), const MatrixId& x);

    const Plan& plan;

private:
    Pass(std::span<const Trace> traces, Span parts, std::span<const Trace::Reuse> reuse, Steps::Keep keep,
         const Job& job, const Receiver& receiver);

    /// Runs the next part, if it is among those asked for.
    void next(HeadId place, const std::function<void(const Steps&)>& work);
    int firstNeededRow(int part) const;
    /// Some rows of a matrix, from each trace in turn.
    template <class Rows>
    Matrix gather(const MatrixId& id, const Rows& rows) const;
    Matrix rowsFor(const Steps& step, const MatrixId& id) const;

    std::span<const Trace> m_traces;
    Span m_parts;
    std::span<const Trace::Reuse> m_reuse;
    Steps::Keep m_keep;
    const Job& m_job;
    const Receiver& m_receiver;
    int m_next = 0;
};

} // namespace lab
