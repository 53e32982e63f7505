// A query and a key as pairs of coordinates, which rotary positions turn: what each pair adds to their dot product,
// and what their score would be at other distances.
#pragma once

#include "core/explanation/sheet.h"

#include <QPointF>

namespace lab {

class PairedVectors {
public:
    /// The sheet has the head's matrices ready, with its input and positions. `dots` is a cell of the head's dots.
    PairedVectors(Sheet sheet, const Cell& dots);

    /// Pair i is the coordinates i and i + this. Without rotary positions they are paired in the same way.
    int pairs() const { return m_pairs; }
    /// In radians a position; 0 without rotary positions.
    double frequency(int pair) const;
    /// The reader's position less the source's.
    int distance() const { return m_dots.row - m_dots.col; }

    struct Arrow {
        Cell x; ///< before turning
        Cell y;
        QPointF before;
        QPointF after;
        int position = 0;
    };
    /// `stage` is Q or K.
    Arrow arrow(Stage stage, int pair) const;

    /// Each pair's dot product after turning, and then that of any coordinates that are in no pair.
    Eigen::RowVectorXd products() const { return productsWith(m_query); }
    /// What each of those would add to the score if the reader stood that far after the source.
    Eigen::RowVectorXd scorePartsAt(int distance) const;

private:
    Eigen::RowVectorXd productsWith(const Eigen::RowVectorXd& query) const;
    Eigen::RowVectorXd queryAt(int distance) const;

    Sheet m_sheet;
    Cell m_dots;
    std::vector<float> m_frequencies;
    int m_pairs;
    Eigen::RowVectorXd m_query; ///< as the dots read them
    Eigen::RowVectorXd m_key;
};

} // namespace lab
