// What the forward pass calls at every named matrix: a step applies that matrix's edits and records it.
#pragma once

#include "core/engine/plan.h"

#include <QVarLengthArray>

namespace lab {

using Record = std::map<MatrixId, MatrixPtr>;

/// A model's weights as a scene has them, with its edits laid over them.
class EditedWeights {
public:
    EditedWeights(const Plan& plan, const Parameters& parameters) : m_plan(plan), m_parameters(parameters) {}

    const Parameters& parameters() const { return m_parameters; }
    Matrix block(const MatrixId& id, Span rows, Span cols) const;
    Matrix whole(const MatrixId& id) const;
    /// The model's own numbers, without the scene's.
    Matrix original(const MatrixId& id, Span rows, Span cols) const;

    /// x · W, plus a bias if there is one. For a head's weights, that of all the layer's heads, side by side.
    Matrix multiply(const Matrix& x, const MatrixId& id, const Job& job, const Matrix& bias = {}) const;
    /// x · Wᵀ
    Matrix multiplyRows(const Matrix& x, const MatrixId& id, const Job& job) const;

private:
    const Weights& stored(MatrixId id) const;

    const Plan& m_plan;
    const Parameters& m_parameters;
};

class Steps {
public:
    enum class Keep : std::uint8_t {
        Lean,   ///< only what a trace holds; the rest is derived when someone asks
        Detail, ///< everything
        Nothing,
        Aside, ///< nothing, and only the edits of weights apply: the rows aren't those of the named matrices
    };

    /// Variants of a scene can go through the pass together: each matrix then has the rows of one after another.
    struct Lane {
        const Overlay* overlay = nullptr;
        Record* record = nullptr;
        const Record* earlier = nullptr; ///< holds the rows before `firstRow`, which need no work
    };
    using Lanes = QVarLengthArray<Lane, 1>;

    Steps(const Plan& plan, const Parameters& parameters, const Job& job, Lanes lanes, Keep keep, int firstRow = 0)
        : plan(plan)
        , model(plan.architecture())
        , weights(plan, parameters)
        , job(job)
        , m_lanes(std::move(lanes))
        , m_keep(keep)
        , m_firstRow(firstRow)
    {
    }

    int lanes() const { return static_cast<int>(m_lanes.size()); }
    int firstRow() const { return m_firstRow; }
    bool keepsDetail() const { return m_keep == Keep::Detail; }
    const Overlay& overlay() const { return *m_lanes.front().overlay; }

    Steps inLane(int lane) const;

    /// The steps of another head or layer.
    Steps at(HeadId other) const;
    /// The steps for a block of one lane's rows that begins at `firstRow`. They record all in `detail`, or nothing.
    Steps forRows(int firstRow, Record* detail) const;

    /// Applies the edits of this stage's matrix, refuses an overflow, records the result and passes it on.
    Matrix operator()(Stage stage, Matrix numbers) const;

    /// x · W, plus the bias if the model has it.
    Matrix linear(const Matrix& x, Stage weight, Stage bias) const;
    Matrix norm(Matrix x, Stage gain, Stage shift) const;
    /// Adds a learned row to each row, if the model has it.
    Matrix plusBias(Matrix x, Stage bias) const;

    /// A matrix that an earlier step of this head or layer has kept.
    const Matrix& kept(Stage stage) const { return *m_lanes.front().record->at(model.canonical(place[stage])); }
    bool has(Stage stage) const { return plan.catalog.has(place[stage]); }

    const Plan& plan;
    const Architecture& model;
    const EditedWeights weights;
    const Job& job;
    HeadId place;

private:
    void keep(const MatrixId& id, const Lane& lane, const MatrixRef& rows) const;
    Matrix weightsOr(Stage stage, Matrix absent) const;

    Lanes m_lanes;
    Keep m_keep;
    int m_firstRow;
};

} // namespace lab
