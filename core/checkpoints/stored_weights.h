// A model's learned matrices in its files: finds each, checks its shape, and lays it out for the kernels.
#pragma once

#include "core/checkpoints/family.h"
#include "core/engine/packed.h"

namespace lab {

class StoredWeights {
    Q_DECLARE_TR_FUNCTIONS(lab::StoredWeights)

public:
    /// Throws an Error if a tensor is missing or has another shape. The checkpoint's tensors must outlive this.
    StoredWeights(const Checkpoint& checkpoint, const Family& family);

    qint64 bytesInMemory() const;
    std::shared_ptr<const Parameters> read(const Job& job) const;

private:
    template <class Number>
    using Reader = MatrixOf<Number> (Tensor::*)(Span rows, Span cols) const;

    struct Located {
        MatrixId id;
        const Tensor* tensor;
        Stored stored;
        int rows; ///< as in the tensor, without its other parts
        int cols;

        bool isTableOfOutcomes() const;
        /// Whether its columns in the file are its rows in memory.
        bool isTurned() const { return (stored.layout == Stored::Transposed) != isTableOfOutcomes(); }
        Packed::Shape shape() const;
        template <class Number>
        MatrixOf<Number> read(Span wanted, Reader<Number> reader) const;
        void fill(Packed& weights, const Job& job) const;
    };

    std::vector<Located> m_all;
};

} // namespace lab
