#include "ui/pages/cache_cost.h"

#include "core/analysis/kv_cache.h"
#include "core/base/text.h"
#include "ui/plots/bar_list.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QSlider>

#include <bit>

namespace lab {

CacheCost::CacheCost(ViewState& view)
    : m_bytes(makeCombo("cacheBytes", tr("Bytes a number"), {tr("4 bytes a number"), tr("2 bytes a number")}))
    , m_size(makeLabel({}, "long value"))
    , m_formula(makeLabel({}, "muted", true))
    , m_scores(new BarList("cacheScores", tr("The scores of this step")))
    , m_whatIf(makeLabel({}, "label", true))
    , m_length(makeSlider("cacheLength", tr("The length of the text")))
    , m_sizes(new BarList("cacheSizes", tr("The cache of a text of that length")))
{
    setObjectName("cacheCost");
    m_size->setObjectName("cacheSize");
    m_formula->setObjectName("cacheFormula");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 2);
    layout->setSpacing(2);
    layout->addWidget(m_size);
    layout->addWidget(m_formula);
    layout->addStretch(1);
    layout->addWidget(makeLabel(tr("Scores in this step, in this head"), "label"));
    layout->addWidget(m_scores);
    layout->addStretch(1);
    layout->addWidget(m_whatIf);
    layout->addWidget(m_length);
    layout->addWidget(m_sizes);
    for (BarList* list : {m_scores, m_sizes})
        list->setFocusPolicy(Qt::NoFocus);
    m_length->setPageStep(2);

    connect(m_bytes, &QComboBox::activated, this,
            [&view](int index) { view.change([index](View& changed) { changed.whatIf.bytes = index == 0 ? 4 : 2; }); });
    connect(m_length, &QSlider::valueChanged, this,
            [&view](int power) { view.change([power](View& changed) { changed.whatIf.tokens = 1 << power; }); });
}

void CacheCost::present(const Snapshot& snapshot, int tokens)
{
    constexpr int longestPower = 17; // 131,072 tokens
    const Architecture& model = snapshot.plan().architecture();
    const WhatIf& whatIf = snapshot.view.whatIf;
    const bool told = !snapshot.hidden().quantities;
    const CacheShape now = CacheShape::of(model, {tokens, whatIf.bytes});
    m_bytes->setCurrentIndex(whatIf.bytes == 4 ? 0 : 1);
    m_size->setText(told ? bytesText(now.size()) : "?");
    m_formula->setText(told ? now.formula() + " = " + groupedText(now.size()) : QString());

    const auto bar = [](const QString& label, qint64 value, const QString& text, bool own) {
        return BarList::Row{.label = label, .value = static_cast<double>(value), .trailing = {text}, .cut = !own};
    };
    qint64 again = 0;
    int newest = 0;
    for (int row = 0; row < tokens; ++row) {
        const Span read = model.readBy(row, row + 1, snapshot.view.head);
        newest = read.count;
        again += read.count;
    }
    m_scores->present({bar(tr("with the cache"), newest, groupedText(newest), true),
                       bar(tr("without"), again, groupedText(again), false)});

    const CacheShape then = CacheShape::of(model, whatIf);
    const QString length = groupedText(whatIf.tokens);
    m_whatIf->setText(whatIf.layers ? tr("With %n such layer(s), and %1 tokens", nullptr, *whatIf.layers).arg(length)
                                    : tr("If the text had %1 tokens").arg(length));
    followSlider(m_length, 0, longestPower, std::bit_width(static_cast<unsigned>(whatIf.tokens)) - 1);
    QList<BarList::Row> sizes;
    for (const int keyHeads : std::set<int, std::greater<>>{model.heads, model.keyHeads(), 1}) {
        const qint64 size = then.withKeyHeads(keyHeads).size();
        const bool own = keyHeads == model.keyHeads();
        sizes << bar(own ? tr("this cache") : tr("%n key head(s)", nullptr, keyHeads), told ? size : 0,
                     told ? bytesText(size) : "?", own);
    }
    m_sizes->present(sizes);
    for (BarList* list : {m_scores, m_sizes})
        list->setFixedHeight(static_cast<int>(list->rows().size()) * px(21));
}

} // namespace lab
