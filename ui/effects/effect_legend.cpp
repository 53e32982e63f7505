#include "ui/effects/effect_legend.h"

#include "ui/matrix/figure.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace lab {

EffectLegend::EffectLegend()
{
    setAccessibleName(tr("Colours of the effects"));
}

void EffectLegend::present(double range, bool exceeded)
{
    m_range = range;
    m_exceeded = exceeded;
    setFixedHeight(px(32));
    update();
}

void EffectLegend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setFont(fontOf(px(12)));
    painter.setPen(theme().muted);
    const QString end = formatNumber(m_range, {.trim = true});
    const QString low = (m_exceeded ? "≤−" : "−") + end;
    const QString high = (m_exceeded ? "≥+" : "+") + end;
    const QRectF scale(0, 0, width(), height() / 2.0);
    const double inset = textWidth(painter.font(), high) + px(6);
    const QRectF bar = scale.adjusted(inset, px(4), -inset, -px(4));
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (const double value : {-1.0, 0.0, 1.0})
        gradient.setColorAt((value + 1) / 2, shadeOf(Shading::Signed, value, 1));
    painter.fillRect(bar, gradient);
    writeText(painter, scale, Qt::AlignLeft, low);
    writeText(painter, scale, Qt::AlignRight, high);
    const QRectF words = scale.translated(0, scale.height());
    writeText(painter, words, Qt::AlignLeft, tr("less likely without it"));
    writeText(painter, words, Qt::AlignRight, tr("more likely"));
}

} // namespace lab
