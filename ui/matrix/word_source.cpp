#include "ui/matrix/word_source.h"

#include "core/base/text.h"
#include "core/explanation/caption.h"
#include "ui/theme/theme.h"

namespace lab {
namespace {

QList<int> firstTokensOf(const Words& words)
{
    QList<int> tokens;
    for (const Word& word : words)
        tokens << word.tokens.first;
    return tokens;
}

QStringList labelsOfWords(const Words& words, bool unique)
{
    QStringList labels = uniqueLabelsOf(words);
    for (qsizetype index = 0; index < words.size(); ++index)
        labels[index] = unique ? withVisibleControls(labels[index]) : words[index].label;
    return labels;
}

Words withoutHiddenWords(Words words, const Source& source)
{
    words.removeIf([&](const Word& word) { return source.hiddenCols.contains(word.tokens.first); });
    return words;
}

} // namespace

Words wordsInView(const Snapshot& snapshot, Axis tokens)
{
    return withSystemTurnFolded((snapshot.view.words ? wholeWordsOf : tokensAsWords)(snapshot.plan(), tokens),
                                snapshot.folded());
}

bool offersWholeWords(const Snapshot& snapshot)
{
    const Entry shares = snapshot.plan().catalog.at(snapshot[Stage::Shares]);
    return snapshot.view.words || snapshot.plan().scene.isPretrained()
        || wholeWordsOf(snapshot.plan(), shares.cols).size() < shares.cols.size;
}

Source sharesByWordsIfAsked(const Snapshot& snapshot)
{
    Source source = sharesSource(snapshot);
    if (!snapshot.view.words)
        return source;
    const Entry entry = snapshot.plan().catalog.at(source.id);
    source.kind = Source::WholeWords;
    source.rows = firstTokensOf(wordsInView(snapshot, entry.rows));
    source.folded = snapshot.folded() > 0;
    const std::set<int> hiddenTokens = std::exchange(source.hiddenCols, {});
    const Words cols = wordsInView(snapshot, entry.cols);
    for (const Word& word : cols) {
        if (hiddenTokens.lower_bound(word.tokens.first) != hiddenTokens.lower_bound(word.tokens.end()))
            source.hiddenCols.insert(word.tokens.first);
    }
    if (std::ssize(source.hiddenCols) == cols.size())
        source.hiddenCols.clear();
    source.cols = firstTokensOf(withoutHiddenWords(cols, source));
    return source;
}

Figure figureByWords(const Snapshot& snapshot, const Source& source, bool unique)
{
    const MatrixId id = source.id;
    const Grid shares = snapshot.grid(id);
    if (shares.isNull())
        return {};
    const Entry entry = snapshot.plan().catalog.at(id);
    const int folded = source.folded ? snapshot.folded() : 0;
    const Words rows = withSystemTurnFolded(wholeWordsOf(snapshot.plan(), entry.rows), folded);
    const Words cols
        = withoutHiddenWords(withSystemTurnFolded(wholeWordsOf(snapshot.plan(), entry.cols), folded), source);
    const bool partial = !source.hiddenCols.empty();

    Figure figure{.title = tr("Shares by words") + (partial ? ", " + hiddenColumnsText(source.hiddenCols) : QString()),
                  .titleColour = theme().titleColour(id.stage),
                  .shape = shapeText(rows.size(), cols.size()),
                  .grid = sharesByWords(shares, rows, cols, snapshot.arithmetic()),
                  .mask = anyByWords(snapshot.grid(id.place[Stage::Mask]), rows, cols),
                  .hidden = anyByWords(snapshot.hiddenIn(id), rows, cols),
                  .shading = Shading::Shares,
                  .style = snapshot.styleOf(id),
                  .mayDropDecimals = !snapshot.arithmetic().paper,
                  .rowLabels = labelsOfWords(rows, unique),
                  .colLabels = labelsOfWords(cols, unique),
                  .rowsAreWords = true,
                  .colsAreWords = true};
    if (!figure.hidden.isNull())
        figure.grid = figure.grid.filled(figure.hidden, 0);
    figure.style.fractions = false;
    figure.range = std::min(shareRange(figure.grid), partial ? std::max(figure.grid.largest(), 0.01) : 1);
    if (const Grid before = snapshot.before(id); snapshot.view.compare && !before.isNull())
        figure.before = sharesByWords(before, rows, cols, snapshot.arithmetic());
    if (snapshot.view.selection)
        figure.selected = source.placeOf(*snapshot.view.selection);
    if (figure.selected)
        figure.litRows = {figure.selected->y()};
    return figure;
}

} // namespace lab
