// What a matrix view shows, and how that becomes a Figure.
#pragma once

#include "ui/document/snapshot.h"
#include "ui/matrix/figure.h"

namespace lab {

struct Source {
    enum Kind : std::uint8_t {
        Numbers,
        WholeWords,    ///< shares; `rows` and `cols` hold each word's first token
        Mean,          ///< of several heads' shares; its cells lead to those of the head in view
        Contributions, ///< of an output: each value times the reader's share of it
    };

    MatrixId id;
    QString title;   ///< empty: the matrix's own
    QList<int> rows; ///< empty: all. For contributions, which values.
    QList<int> cols;
    bool transposed = false;
    Kind kind = Numbers;
    int reader = 0; ///< of contributions
    Grid mean;
    Grid meanMask;
    bool weighted = false;    ///< `mean` holds shares times the lengths of their values
    bool ofOneHead = false;   ///< those of the head in view
    std::set<int> hiddenCols; ///< `cols` leaves these out, and the colours spread over the rest
    bool narrowed = false; ///< `rows` and `cols` leave out coordinates from the picture, but not from an exported table
    bool folded = false;   ///< they leave out a chat's system turn, likewise; by whole words, it is one word
    double leastRange = 0; ///< of signed colours, so that two matrices can be on one scale
    std::optional<Arrival> arrival; ///< by the figure's rows; a lone newest one is framed in place of those in focus

    QString tag; ///< a hint beside the title

    /// The cell behind a place in the figure, where x is the column.
    Cell cellAt(QPoint place) const;
    std::optional<QPoint> placeOf(const Cell& cell) const;
    bool operator==(const Source&) const = default;
};

/// "Scores × 10"
QString rescaledTitle(const Snapshot& snapshot);
/// What makes scores of the dots, such as "÷ √6" or "+ bias". It may be empty.
QString scalingText(const Snapshot& snapshot);

/// The cell of a matrix that is about the tokens in focus.
Cell cellInFocus(const Plan& plan, const Focus& focus, const MatrixId& id);

/// The Scores heatmap shows the rescaled scores, and says so when the scale isn't 1.
Source scoresSource(const Snapshot& snapshot, bool withFormula);

Source sharesSource(const Snapshot& snapshot);
/// "1st column hidden"
QString hiddenColumnsText(const std::set<int>& cols);

/// Leaves the tokens that are folded away out of a source that would show them all.
void foldSystemTurn(Source& source, const Snapshot& snapshot);

/// Marks the cells of the source's figure that these edits set.
void markEdits(Figure& figure, const std::vector<Edit>& edits, const Source& source);

/// Its grid is null if the numbers aren't ready.
Figure figureOf(const Snapshot& snapshot, const Source& source);

} // namespace lab
