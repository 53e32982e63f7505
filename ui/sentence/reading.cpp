#include "ui/sentence/reading.h"

#include "core/base/text.h"
#include "core/editing/cells.h"
#include "core/explanation/origins.h"
#include "ui/matrix/word_source.h"
#include "ui/theme/text.h"

namespace lab {
namespace {

/// The reader's row, by words.
struct RowOfShares {
    Grid shares;
    Grid mask;
    Grid hidden;
};

RowOfShares rowInView(const Snapshot& snapshot, const HeadSurvey* survey, const Word& reader, const Words& sources)
{
    RowOfShares all{snapshot.grid(snapshot[Stage::Shares]), snapshot.grid(snapshot[Stage::Mask]),
                    snapshot.hiddenIn(snapshot[Stage::Shares])};
    if (showsMean(snapshot) && !survey)
        return {};
    if (showsMean(snapshot)) {
        const HeadSurvey::Layer& layer = survey->layers[snapshot.view.head.layer];
        all = snapshot.view.arcs == Reach::Model ? RowOfShares{survey->mean, survey->mask}
                                                 : RowOfShares{layer.mean, layer.mask};
    }
    const Arithmetic arithmetic
        = reader.tokens.count > 1 || sources.size() < all.shares.cols() ? snapshot.arithmetic() : Arithmetic();
    return {sharesByWords(all.shares, {reader}, sources, arithmetic), anyByWords(all.mask, {reader}, sources),
            anyByWords(all.hidden, {reader}, sources)};
}

bool isCutByHand(const Plan& plan, const Cell& mask)
{
    const std::optional<int> edit = plan.overlay.editAt(mask);
    return edit && !plan.scene.edits[*edit].pattern && modelAllows(plan.architecture(), mask);
}

} // namespace

bool showsMean(const Snapshot& snapshot)
{
    const Architecture& model = snapshot.plan().architecture();
    return snapshot.view.arcs != Reach::Head && model.heads * model.layersOf(snapshot.view.head.stack) > 1;
}

Reading Reading::of(const Snapshot& snapshot, const HeadSurvey* survey)
{
    const Plan& plan = snapshot.plan();
    const Entry entry = plan.catalog.at(snapshot[Stage::Shares]);
    const bool cross = entry.rows != entry.cols;
    const Words sources = wordsInView(snapshot, entry.cols);
    const Words readers = cross ? wordsInView(snapshot, entry.rows) : sources;
    Reading reading{.reader = wordWith(readers, snapshot.reader())};
    const Word& reader = readers[reading.reader];
    const RowOfShares row = rowInView(snapshot, survey, reader, sources);
    NumberStyle style = snapshot.styleOf(snapshot[Stage::Shares]);
    style.fractions = style.fractions && !showsMean(snapshot);

    double largest = 0;
    for (int col = 0; col < sources.size(); ++col) {
        const int token = sources[col].tokens.first;
        Item item{.word = sources[col],
                  .reads = !cross,
                  .rests = showsMean(snapshot) && isAttentionSink(plan, entry.cols, token),
                  .unknown = plan.tokenAt(entry.cols, token).id == unknownId};
        if (row.shares.isNull()) {
            item.caption = snapshot.hidden().isEmpty() ? "…" : "?";
        } else if (row.mask.rough(0, col) == 0) {
            item.link = isCutByHand(plan, {snapshot[Stage::Mask], snapshot.reader(), token}) ? Cut : Excluded;
            item.caption = item.link == Cut ? tr("cut") : "0";
        } else if (!row.hidden.isNull() && row.hidden.rough(0, col) != 0) {
            item.caption = "?";
        } else {
            item.link = Open;
            item.share = row.shares.at(0, col);
            item.caption = formatNumber(item.share, style);
        }
        largest = std::max(largest, item.rests ? 0 : item.share);
        reading.items << item;
    }
    for (const Word& word : cross ? readers : Words())
        reading.items.append(
            {.word = word, .isRead = false, .unknown = plan.tokenAt(entry.rows, word.tokens.first).id == unknownId});
    reading.reader += cross ? static_cast<int>(sources.size()) : 0;
    if ((showsMean(snapshot) || sources.size() > 16) && largest > 0) // spread so thin that all would be white
        reading.range = std::min(niceStep(1.2 * largest), 1.0);
    return reading;
}

int Reading::mainLink() const
{
    int best = -1;
    for (int index = 0; index < items.size(); ++index) {
        const Item& item = items[index];
        if (item.link == Cut)
            return index;
        if (item.link == Open && index != reader && !item.rests && (best < 0 || item.share > items[best].share))
            best = index;
    }
    return best;
}

QList<TokenChips::Chip> shadedChipsOf(const Reading& reading)
{
    QList<TokenChips::Chip> chips;
    for (const Reading::Item& item : reading.items)
        chips.append({.text = item.word.label,
                      .captions = {item.caption},
                      .share = reading.strengthOf(chips.size()),
                      .excluded = item.link == Reading::Cut || item.link == Reading::Excluded,
                      .current = chips.size() == reading.reader,
                      .special = item.unknown || item.rests});
    return chips;
}

void toggleLink(Workspace& workspace, const Reading& reading, int index)
{
    const Plan& plan = workspace.document.plan();
    const Snapshot* snapshot = workspace.results.snapshot();
    if (!reading.items.value(index).hasArc() || snapshot->plan().first != plan.first
        || snapshot->plan().second != plan.second)
        return;
    const auto rangeOf = [&](int item) {
        return Range{reading.items[item].word.tokens.first, reading.items[item].word.tokens.end() - 1};
    };
    Edit cut{workspace.view.reached(workspace.view->head[Stage::Mask]), rangeOf(reading.reader), rangeOf(index)};
    if (const qsizetype earlier = plan.scene.edits.indexOf(cut);
        earlier >= 0 && !isAllowed(plan, {workspace.view->head[Stage::Mask], cut.rows.first, cut.cols.first})) {
        workspace.document.removeEdit(static_cast<int>(earlier));
        return;
    }
    cut.value = reading.items[index].link == Reading::Cut ? 1 : 0;
    workspace.edit({cut});
}

} // namespace lab
