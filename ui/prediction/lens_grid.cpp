#include "ui/prediction/lens_grid.h"

#include "core/analysis/effects_report.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/theme/theme.h"

namespace lab {

LensGrid::LensGrid() : LayerGrid("lens", tr("What each layer would predict"))
{
    connect(this, &LayerGrid::picked, this, [this](int layer, int col) { m_selected = {col, layer}; });
}

void LensGrid::presentGuesses(const LensRun::Guesses& guesses, Span tokens, int token, bool stale)
{
    const Plan& plan = *guesses.plan;
    const Prediction kind = plan.architecture().prediction;
    const auto layers = static_cast<int>(guesses.ids.rows());
    if (std::exchange(m_tokens, tokens) != tokens || m_selected.y() >= layers)
        m_selected = {token - tokens.first, layers - 1};
    m_guesses = guesses;

    Cells shown{.rowLabels = layerLabels(layers),
                .colLabels = plan.architecture().pooling == Pooling::Mean
                    ? QStringList{tr("all tokens")}
                    : tokenLabels(plan, plan.predictingStack()).mid(tokens.first, tokens.count),
                .litCols = {token - tokens.first},
                .leastWidth = px(60),
                .numbers = guesses.probabilities.middleCols(tokens.first, tokens.count),
                .shading = kind == Prediction::Score ? Shading::Signed : Shading::Shares};
    if (kind == Prediction::Score)
        shown.range = std::max(Grid(shown.numbers).largest(), 0.01);
    shown.texts = [this, kind](int layer, int col) {
        const QString word = m_guesses.labelAt(layer, m_tokens.first + col);
        QStringList texts{word};
        if (m_tokens.count == 1)
            texts.prepend(word + "  " + probabilityText(cells().numbers(layer, col), kind));
        const QString bare = word.size() > 1 && word.startsWith(u'␣') ? word.sliced(1) : word;
        for (qsizetype length = bare.size(); length > 0; --length)
            texts << bare.left(length) + (length < bare.size() ? "…" : "");
        return texts;
    };
    shown.tip = [this, kind](int layer, int col) {
        const QString place = tr("%1 at %2").arg(cells().rowLabels[layer], inQuotes(cells().colLabels[col]));
        return !m_guesses.has(layer, m_tokens.first + col)
            ? place
            : place + ": " + inQuotes(m_guesses.labelAt(layer, m_tokens.first + col)) + ", "
                + probabilityText(cells().numbers(layer, col), kind);
    };
    present(shown, tokens.count > 1 ? std::optional(m_selected) : std::nullopt, stale);
}

QString LensGrid::reading() const
{
    return accessibleDescription();
}

OutgoingTable LensGrid::tableWithWords() const
{
    OutgoingTable all = table(tr("logit lens"));
    for (int layer = 0; layer < all.numbers.rows(); ++layer) {
        QStringList& words = all.words.emplace_back();
        for (int token = m_tokens.first; token < m_tokens.end(); ++token)
            words << m_guesses.labelAt(layer, token);
    }
    return all;
}

} // namespace lab
