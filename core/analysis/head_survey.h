// A look at all the heads of a stack: small pictures of their shares, their means, and what each head seems to do.
#pragma once

#include "core/engine/trace.h"
#include "core/explanation/grid.h"

namespace lab {

/// Each is a mean over the rows that it applies to, from 0 to 1. All but Focus are shares.
enum class HeadTrait : std::uint8_t {
    PreviousToken,
    FirstToken,
    Induction, ///< of the tokens that followed earlier occurrences of the reader's own token
    Cell,
    Focus, ///< 1 − a row's entropy ÷ that of even shares over its allowed cells
};

/// A head, and what one row gives to one column in it.
struct HeadLink {
    HeadId head;
    int col = 0;
    double share = 0;
};

/// Whether this is a token on which the heads of a real model rest when they have nothing to read: one that the
/// tokenizer adds, or the first under a causal mask.
bool isAttentionSink(const Plan& plan, Axis tokens, int index);

/// The columns that pictures of shares show: those from `folded` on that aren't hidden, or else all of those.
QList<int> shownColumns(int count, const std::set<int>& hidden, int folded);

struct HeadSummary {
    Grid shares; ///< shrunk to the largest of each block of cells
    Grid mask;
    Matrix lengths;                     ///< 1 × sources, if it is weighted: of each value · Wo
    std::map<HeadTrait, double> traits; ///< without those that this text can't show
    std::vector<HeadLink> links;        ///< each row's largest, but for those to itself and to resting places
};

struct HeadSurvey {
    struct Options {
        Stack stack = Stack::Main;
        std::optional<std::pair<int, int>> cell; ///< row and column, for HeadTrait::Cell
        bool focus = false;                      ///< measures HeadTrait::Focus, which takes a logarithm of every share
        std::set<int> hiddenColumns;             ///< left out of the pictures
        int folded = 0;                          ///< how many first rows and columns are left out too
        bool weighted = false; ///< the pictures and the means are of each share times its value's length

        bool operator==(const Options&) const = default;
    };

    struct Layer {
        Trace::Part part;
        std::vector<HeadSummary> heads;
        Grid mean;
        Grid mask; ///< allowed in any of its heads
    };

    Options options;
    std::vector<Layer> layers;
    Grid mean; ///< of all heads of all layers
    Grid mask;

    /// Needs a complete trace. Takes the layers that haven't changed from `previous`.
    static HeadSurvey of(const Trace& trace, const Options& options, const HeadSurvey* previous = nullptr,
                         const Job& job = {});

    using Ranking = std::vector<std::pair<HeadId, double>>;
    /// The heads that have this trait, strongest first.
    Ranking ranking(HeadTrait trait) const;
    /// For each token that some head has as its largest link from this row, the head that reads it most sharply.
    /// The sharpest comes first.
    std::vector<HeadLink> sharpestFrom(int row) const;
};

} // namespace lab
