#include "ui/plots/share_bars.h"

#include "core/explanation/words.h"
#include "ui/matrix/figure.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace lab {
namespace {

void paintBar(QPainter& painter, const Snapshot& snapshot, const Grid& shares, const QRectF& bar, bool faded)
{
    const MatrixId id = snapshot[Stage::Shares];
    const Axis sources = snapshot.plan().catalog.at(id).cols;
    const int row = snapshot.reader();
    const double total = shares.row(row).roughTable().sum();
    painter.setFont(fontOf(px(15), QFont::DemiBold));
    if (total == 0) {
        painter.fillRect(bar, theme().neutral);
        painter.setPen(theme().text);
        painter.drawText(bar, Qt::AlignCenter, ShareBars::tr("everything is excluded, so there is nothing to share"));
        return;
    }

    double left = bar.left();
    for (int col = 0; col < shares.cols(); ++col) {
        const double share = shares.at(row, col);
        const double wide = bar.width() * share / total;
        const QRectF piece(left, bar.top(), wide > 4 ? wide - 2 : wide, bar.height());
        left += wide;
        const QColor colour = shadeOf(Shading::Shares, (0.2 + (0.8 * share)) * (faded ? 0.55 : 1), 1);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(piece, 4, 4);
        if (wide < px(14))
            continue;

        const QString label = labelAt(snapshot.plan(), sources, col);
        painter.setPen(textOn(colour));
        for (const QString& text : {QString(label + u' ' + formatNumber(share, snapshot.styleOf(id))), label}) {
            if (painter.fontMetrics().horizontalAdvance(text) + 4 <= piece.width()) {
                painter.drawText(piece, Qt::AlignCenter, text);
                break;
            }
        }
    }
}

} // namespace

void ShareBars::paint(QPainter& painter, const Snapshot& snapshot)
{
    const MatrixId id = snapshot[Stage::Shares];
    const Grid before = snapshot.view.compare ? snapshot.before(id) : Grid();
    const int bars = before.isNull() ? 1 : 2;
    const double gap = px(6);
    const double tall = std::min((height() - (gap * bars)) / bars, 1.0 * px(40));
    const double labels = px(62);

    QRectF bar(labels, (height() - (bars * tall) - ((bars - 1) * gap)) / 2, width() - labels - px(4), tall);
    for (const bool faded : {false, true}) {
        if (faded && before.isNull())
            break;
        const QString own = labelAt(snapshot.plan(), snapshot.plan().catalog.at(id).rows, snapshot.reader());
        const QString label = faded ? tr("before") : bars == 2 ? tr("now") : own;
        painter.setFont(fontOf(px(14)));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, bar.top(), labels - px(10), tall), Qt::AlignRight | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(label, Qt::ElideRight, px(52)));
        paintBar(painter, snapshot, faded ? before : snapshot.grid(id), bar, faded);
        bar.translate(0, tall + gap);
    }
}

} // namespace lab
