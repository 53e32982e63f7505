// Pieces that appear on more than one page.
#pragma once

#include "ui/matrix/matrix_group.h"
#include "ui/plots/bar_list.h"

#include <QCoreApplication>

class QPushButton;

namespace lab {

/// `Scrolls` for a matrix with many rows whose numbers fit across: a few rows that can be read beat many that can't.
int scrollsIfLong(const Snapshot& snapshot, Stage stage, int mostRows);

/// Whether a model's vectors are too long for their numbers to be read side by side.
bool isWide(const Plan& plan);

/// Of many rows, a run of at most `most` that ends with `last` once there are that many, and never begins before
/// `first`.
QList<int> rowsUpTo(int last, int first, int count, int most);

QPushButton* makeWholeWordsSwitch(ViewState& view);

/// The tokens that the reader gives most to, with their scores and shares. A click selects one.
class ReaderBars : public BarList {
    Q_OBJECT

public:
    explicit ReaderBars(Workspace& workspace);

    void follow(const Snapshot& snapshot, int height);

private:
    Workspace& m_workspace;
    std::vector<int> m_cols;
};

/// The classroom model's positions, in the order of `Positions`.
QStringList positionChoices();
/// Whether the shares may be the given ones, which rounded exponentials needn't give back to the last digit.
bool sharesAreGiven(const Snapshot& snapshot);

/// A matrix after its operands, without the tables that have a row for every word or position.
std::vector<MatrixId> shownToMake(const Plan& plan, const MatrixId& id);

/// The input itself, for a matrix that is an unedited copy of it.
MatrixId throughCopy(const Plan& plan, const MatrixId& id);

/// embedding + position = input
MatrixItems inputItems(const Snapshot& snapshot, int show);

/// A matrix as an equation of its operands, such as X · Wq + b = Q. They have to be ready: see `shownToMake`.
MatrixItems equationItems(const Snapshot& snapshot, const MatrixId& id);

/// The few words with the largest logits in a row, likeliest first. While they are hidden or not ready, the first
/// words.
QList<int> likeliestColumns(const Snapshot& snapshot, const MatrixId& logits, int row);

/// Each value times the reader's share of it, and their sum. Of many values, those with the largest shares.
class Mixture {
    Q_DECLARE_TR_FUNCTIONS(lab::Mixture)

public:
    /// Returns a hint for the card. The choice of values holds still during a drag.
    QString present(MatrixGroup& matrices, const Results& results);

private:
    QList<int> m_values;
};

} // namespace lab
