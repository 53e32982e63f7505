// What one word reads from the others: the numbers behind the arcs.
#pragma once

#include "core/analysis/head_survey.h"
#include "core/explanation/whole_words.h"
#include "ui/document/workspace.h"
#include "ui/plots/token_chips.h"

namespace lab {

struct Reading {
    Q_DECLARE_TR_FUNCTIONS(lab::Reading)

public:
    enum Link : std::uint8_t {
        Open,
        Cut,      ///< by an edit of this very link
        Excluded, ///< by the model, or by a pattern
        None,     ///< its share is hidden or not ready, or it is a word of the text that reads
    };

    struct Item {
        Word word;
        Link link = None;
        double share = 0;
        QString caption;
        bool reads = true; ///< in cross-attention a word either reads or is read
        bool isRead = true;
        bool rests = false;   ///< a resting place, whose share in a mean would dwarf all others
        bool unknown = false; ///< to the vocabulary

        bool hasArc() const { return link == Open || link == Cut; }
    };

    /// In cross-attention, the words that are read and then those that read.
    QList<Item> items;
    int reader = 0;
    double range = 1; ///< the share at which arcs are thickest and colours strongest

    /// Where the arcs show a mean, `survey` has it; until then it is null.
    static Reading of(const Snapshot& snapshot, const HeadSurvey* survey);

    /// A word's share as a part of the range; 0 for a resting place.
    double strengthOf(qsizetype index) const { return items[index].rests ? 0 : items[index].share / range; }
    /// The link most worth a click: the first that is cut, or else the largest to another word. −1 if there is none.
    int mainLink() const;
};

/// The same as shaded words, which can wrap.
QList<TokenChips::Chip> shadedChipsOf(const Reading& reading);

/// Whether the arcs show the mean of several heads.
bool showsMean(const Snapshot& snapshot);

/// Cuts the link in as many heads as the arcs show, or restores it.
void toggleLink(Workspace& workspace, const Reading& reading, int index);

} // namespace lab
