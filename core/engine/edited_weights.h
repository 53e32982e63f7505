// A model's weights as a scene has them, with its edits laid over them.
#pragma once

#include "core/engine/plan.h"

namespace lab {

class EditedWeights {
public:
    EditedWeights(const Plan& plan, const Parameters& parameters) : m_plan(plan), m_parameters(parameters) {}

    const Parameters& parameters() const { return m_parameters; }
    Matrix block(const MatrixId& id, Span rows, Span cols) const;
    Matrix whole(const MatrixId& id) const;
    /// For a head's weights, those of all the layer's heads, side by side.
    Matrix ofAllHeads(const MatrixId& id) const;
    /// The model's own numbers, without the scene's.
    Matrix original(const MatrixId& id, Span rows, Span cols) const;

    /// x · W, plus a bias if there is one. For a head's weights, that of all the layer's heads, side by side.
    Matrix multiply(const Matrix& x, const MatrixId& id, const Job& job, const Matrix& bias = {}) const;
    /// x · Wᵀ, plus a bias if there is one.
    Matrix multiplyRows(const Matrix& x, const MatrixId& id, const Job& job, const Matrix& bias = {}) const;

private:
    const Packed& stored(MatrixId id) const;

    const Plan& m_plan;
    const Parameters& m_parameters;
};

} // namespace lab
