// A Figure is a matrix ready to be painted: numbers, labels, colours and marks.
#pragma once

#include "core/explanation/grid.h"
#include "core/scene/edit.h"

#include <QColor>
#include <QPoint>
#include <QStringList>

namespace lab {

enum class Shading : std::uint8_t {
    Signed, ///< orange, white, blue
    Shares, ///< white to violet
    Plain,
    Mask,
    Grey, ///< by size alone, for rows that step back
};

/// The colour of a value, for scales that run from −range to range.
QColor shadeOf(Shading shading, double value, double range);

/// Where the colours of shares end: at 1, or lower in a long text that spreads them so thin that all would be white.
double shareRange(const Grid& shares);

/// Up to this many words, every row and column keeps its label: a matrix scrolls before it would skip one.
constexpr int mostAlwaysLabelled = 24;

/// The rows of a matrix that fills up a step at a time.
struct Arrival {
    int earlier = 0;     ///< so many came before this step, and are grey
    int soFar = INT_MAX; ///< the rest haven't come, and are blank
    QList<int> untrue;   ///< these are struck through

    bool operator==(const Arrival&) const = default;
};

struct Figure {
    QString title;
    QColor titleColour;
    QString tag;   ///< a word beside the title, such as "untrained"
    QString shape; ///< "4×6"
    QString note;  ///< written over cells that are all alike and too small to show it, such as "all allowed"
    bool learned = false;

    Grid grid;
    Grid mask;   ///< where present, its zeros are hatched
    Grid before; ///< where present, changed cells also show their unedited number
    Grid hidden; ///< where present, its ones show "?"; `grid` holds no number for them
    Shading shading = Shading::Signed;
    double range = 1;
    NumberStyle style;
    bool mayDropDecimals = false; ///< on paper every digit counts; exact numbers may be cut to fit

    QStringList rowLabels;
    QStringList colLabels;
    bool rowsAreWords = false; ///< tokens or named coordinates, whose labels can't be guessed from their neighbours
    bool colsAreWords = false;

    std::function<bool(int row, int col)> isEdited;
    std::optional<QPoint> selected; ///< x is the column
    QList<int> litRows;
    QList<int> litCols;
    Arrival arrival;

    Shading shadingIn(int row) const { return row < arrival.earlier ? Shading::Grey : shading; }
    int rows() const { return grid.rows(); }
    int cols() const { return grid.cols(); }
    bool isExcluded(int row, int col) const { return !mask.isNull() && mask.rough(row, col) == 0; }
    bool isHidden(int row, int col) const { return !hidden.isNull() && hidden.rough(row, col) != 0; }
    /// What a cell says, for a tooltip or a screen reader.
    QString textAt(int row, int col) const;
};

} // namespace lab
