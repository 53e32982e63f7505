// One row of attention worked a block of keys at a time (online softmax, the idea of FlashAttention). Between blocks
// it keeps only the largest score so far, a total and a weighted sum.
#pragma once

#include "core/explanation/explanation.h"

namespace lab {

class OnlineSoftmax {
    Q_DECLARE_TR_FUNCTIONS(lab::OnlineSoftmax)

public:
    /// What is kept after a block.
    struct Running {
        Span keys;
        std::optional<double> largest; ///< none until some cell is allowed
        double factor = 1;             ///< e^(the old largest − the new), by which the old total and sum shrink
        Eigen::RowVectorXd powers;     ///< e^(score − largest) of its own keys; 0 where excluded
        double total = 0;
        Eigen::RowVectorXd sum;
    };

    /// One of those numbers, or a coordinate of the output, which needs all blocks.
    struct Number {
        enum Kind : std::uint8_t { Largest, Total, Sum, Output };
        Kind kind = Total;
        int block = 0;
        int col = 0;

        bool operator==(const Number&) const = default;
    };

    /// The ways of going wrong that a learner may take.
    enum class Slip : std::uint8_t { None, NoShrinking, NoSubtracting };

    /// The sheet has the head's rescaled scores, mask and values ready. On paper, each kept number is rounded.
    OnlineSoftmax(Sheet sheet, const HeadId& head, int row, int blockSize, Slip slip = Slip::None);

    /// A size that cuts that many keys into a few blocks, unless the view has its own.
    static int blockSizeIn(const View& view, int keys);

    const std::vector<Running>& blocks() const { return m_blocks; }
    /// Nothing for a largest score while none is allowed.
    std::optional<double> value(const Number& number) const;
    Explanation explain(const Number& number, int mostAddends) const;

private:
    double rounded(double value) const;
    Running after(const Running& before, Span keys, Slip slip) const;
    Term termOf(double value) const;
    Section largestSection(int block) const;
    Section powersSection(int block, int mostAddends) const;
    Section sumSection(const Number& number, int mostAddends) const;

    Sheet m_sheet;
    HeadId m_head;
    int m_row;
    std::vector<Running> m_blocks;
};

} // namespace lab
