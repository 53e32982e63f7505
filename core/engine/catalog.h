// Which matrices a model has, their shapes, and what each one is made from, as core/scene/stage_list.h says.
#pragma once

#include "core/engine/architecture.h"

#include <QCoreApplication>

namespace lab {

/// What the rows or the columns of a matrix stand for.
struct Axis {
    enum class Kind : std::uint8_t {
        First,     ///< the tokens of the text; in given numbers, the positions that are read
        Second,    ///< the tokens of the second text; in given numbers, the readers
        Predicted, ///< the tokens for which a prediction is made
        Vocabulary,
        Classes, ///< a classifier's labels
        Coordinates,
        Single,
    };
    using enum Kind;

    Kind kind = Single;
    int size = 1;

    bool isTokens() const { return kind <= Predicted; }
    bool isOutcomes() const { return kind == Vocabulary || kind == Classes; }
    bool operator==(const Axis&) const = default;
};

/// How a matrix is made. The comments list the operands; those in brackets may be missing.
/// Each has a Recipe in core/explanation.
enum class Operation : std::uint8_t {
    Learned,
    Given,
    Constant, ///< 0 for positions, 1 for the scale
    OwnMask,
    Wave,
    Lookup,      ///< table
    Bucket,      ///< table
    Copy,        ///< source
    Pick,        ///< source
    Mean,        ///< source
    Enlarge,     ///< source
    Concat,      ///< each head's output
    Sum,         ///< two or more addends
    Product,     ///< left, right, [bias]
    RowProducts, ///< left, right (which is transposed), [bias]
    Rotation,    ///< source
    Divide,      ///< dots, [position bias]
    Rescale,     ///< scale, scores
    Exponential, ///< rescaled, mask
    Total,       ///< exponentials
    Share,       ///< exponentials, totals, mask
    Norm,        ///< source, gain, [shift]
    Activate,    ///< source, [factor]
    Cap,         ///< source
};

struct Entry {
    Axis rows;
    Axis cols;
    Operation operation = Operation::Learned;
    std::vector<MatrixId> operands;
};

class Catalog {
    Q_DECLARE_TR_FUNCTIONS(lab::Catalog)

public:
    struct Counts {
        int first = 0;
        int second = 0;
        int predicted = 0;
    };

    Catalog(Architecture architecture, Counts counts) : m_architecture(std::move(architecture)), m_counts(counts) {}

    const Architecture& architecture() const { return m_architecture; }

    bool has(const MatrixId& id) const;
    bool has(const HeadId& head) const;
    /// Throws an Error that says why, if the model has no such matrix.
    Entry at(const MatrixId& id) const;

    /// A matrix and then the steps that rework it in this model, such as Q and Q rotated; empty if it has no such
    /// matrix.
    std::vector<MatrixId> formsOf(const MatrixId& id) const;
    /// The one of them that later steps read.
    MatrixId lastFormOf(const MatrixId& id) const { return formsOf(id).back(); }

    /// The matrices that a name with "*" stands for.
    std::vector<MatrixId> matching(const MatrixId& name) const;
    /// The same, but throws an Error that says why if there are none.
    std::vector<MatrixId> expand(const MatrixId& name) const;
    /// The keys of this model's Parameters.
    std::vector<MatrixId> learned() const;

    /// What a layer is given; for layer = the number of layers, what the last one passes on.
    MatrixId inputOf(Stack stack, int layer) const;
    /// What a whole stack passes on.
    MatrixId endOf(Stack stack) const;
    /// What the keys and values of cross-attention are made from.
    MatrixId memory() const;
    /// The matrix whose rows the logits are matched with.
    MatrixId unembedding() const;

private:
    Architecture m_architecture;
    Counts m_counts;
};

} // namespace lab
