// What the forward pass calls at every named matrix: a step applies that matrix's edits and records it.
#pragma once

#include "core/engine/edited_weights.h"
#include "core/engine/kept_rows.h"

#include <QVarLengthArray>

namespace lab {

using Record = std::map<MatrixId, MatrixPtr>;

class Steps {
    Q_DECLARE_TR_FUNCTIONS(lab::Steps)

public:
    enum class Keep : std::uint8_t {
        Lean,   ///< only what a trace holds; the rest is derived when someone asks
        Detail, ///< everything
        Nothing,
        NothingEditingOnlyWeights, ///< for rows that aren't those of the named matrices
    };

    /// Variants of a scene can go through the pass together: each matrix then has the rows of one after another.
    struct Variant {
        const Overlay* overlay = nullptr;
        Kept* record = nullptr;
        const Kept* earlier = nullptr; ///< holds the rows before `firstRow`, which need no work
    };
    using Variants = QVarLengthArray<Variant, 1>;

    Steps(const Plan& plan, const Parameters& parameters, const Job& job, Variants variants, Keep keep,
          int firstRow = 0, int firstNeededRow = 0)
        : plan(plan)
        , model(plan.architecture())
        , weights(plan, parameters)
        , job(job)
        , m_variants(std::move(variants))
        , m_keep(keep)
        , m_firstRow(firstRow)
        , m_firstNeededRow(firstNeededRow)
    {
    }

    int variants() const { return static_cast<int>(m_variants.size()); }
    int firstRow() const { return m_firstRow; }

    const Overlay& overlay() const { return *m_variants.front().overlay; }

    Steps inVariant(int variant) const;

    /// The steps of another head or layer.
    Steps at(HeadId other) const;
    Steps inHead(int head) const { return at({place.stack, place.layer, head}); }
    /// The steps of this head without the rest of its layer: products leave out the other heads' columns.
    Steps alone() const;
    /// How many heads' matrices of this stage lie side by side in a product.
    int headsIn(Stage stage) const { return m_alone ? 1 : model.slotsOf(stage); }

    /// The rows of `x` that the rest of the pass reads, and the steps for them, which record only those rows.
    Matrix neededRows(Matrix x) const;
    Steps forNeededRows() const;
    /// The steps for a block of one variant's rows that begins at `firstRow`. They record all in `detail`, or nothing.
    Steps forRows(int firstRow, Kept* detail) const;

    /// Applies the edits of this stage's matrix, refuses an overflow, records the result and passes it on.
    Matrix operator()(Stage stage, Matrix numbers) const;

    Matrix times(const MatrixRef& left, const Packed& right) const { return right.multiply(left, job); }
    /// x · W, plus the bias if the model has it. For a head's weights, that of the layer's heads, side by side.
    Matrix linear(const Matrix& x, Stage weight, Stage bias) const;
    /// x · Wᵀ, plus the bias if the model has it.
    Matrix matchRows(const Matrix& x, Stage table, Stage bias) const;
    Matrix norm(Matrix x, Stage gain, std::optional<Stage> shift = {}) const;
    /// With the activation that makes this stage.
    Matrix activate(Matrix x, Stage stage) const;

    /// A matrix that an earlier step of this head or layer has kept, or null.
    const KeptRows* kept(Stage stage) const;
    bool has(Stage stage) const { return plan.catalog.has(place[stage]); }

    const Plan& plan;
    const Architecture& model;
    const EditedWeights weights;
    const Job& job;
    HeadId place;

private:
    void keep(const MatrixId& id, const Variant& variant, const MatrixRef& rows) const;
    /// Empty if the model has none.
    Matrix biasOf(Stage stage) const;

    Variants m_variants;
    Keep m_keep;
    int m_firstRow;
    int m_firstNeededRow; ///< 0 if all are needed, and else at least `m_firstRow`
    bool m_alone = false;
};

} // namespace lab
