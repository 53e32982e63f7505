#include "ui/plots/key_sharing.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace lab {

KeySharing::KeySharing(const Results& results, ViewState& view)
    : Plot(results, tr("Which heads share their keys and values"))
    , m_view(view)
{
    setObjectName("keySharing");
    setFocusPolicy(Qt::StrongFocus);
}

QRectF KeySharing::queryRect(int head) const
{
    const int heads = ready()->plan().architecture().heads;
    const double pitch = std::min(1.0 * width() / heads, 1.0 * px(90));
    return {((width() - (pitch * heads)) / 2) + (head * pitch), 1, pitch, 0.36 * height()};
}

void KeySharing::paint(QPainter& painter, const Snapshot& snapshot)
{
    const Theme& t = theme();
    const Architecture& model = snapshot.plan().architecture();
    painter.setFont(fontOf(px(13), QFont::DemiBold));
    const auto box = [&](const QRectF& whole, const QColor& colour, bool current, const QStringList& texts) {
        const double gap = std::min(whole.width() / 10, 2.0);
        const QRectF rect = whole.adjusted(gap, 0, -gap, 0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(current ? colour : mix(t.card, colour, 0.1));
        painter.drawRoundedRect(rect, px(5), px(5));
        painter.setPen(current ? textOn(colour) : colour);
        const auto fitting = std::ranges::find_if(
            texts, [&](const QString& text) { return textWidth(painter.font(), text) < rect.width(); });
        if (fitting != texts.end())
            writeText(painter, rect, Qt::AlignCenter, *fitting);
    };
    for (int group = 0; group < model.keyHeads(); ++group) {
        const int first = group * model.headsPerKey;
        QRectF keys = queryRect(first) | queryRect(first + model.headsPerKey - 1);
        keys.moveBottom(height() - 1);
        for (int head = first; head < first + model.headsPerKey; ++head) {
            const QRectF query = queryRect(head);
            const bool current = head == snapshot.view.head.head;
            painter.setPen(QPen(current ? t.text : t.faint, current ? 2 : 1));
            painter.drawLine(QLineF(query.center().x(), query.bottom(), keys.center().x(), keys.top()));
            box(query, t.query, current, {"Q" + QString::number(head), QString::number(head)});
        }
        box(keys, t.key, group == snapshot.view.head.head / model.headsPerKey,
            {"K, V " + QString::number(group), QString::number(group)});
    }
}

void KeySharing::showHead(int head)
{
    m_view.showHeadIfAny({m_view->head.stack, m_view->head.layer, head});
}

void KeySharing::mousePressEvent(QMouseEvent* event)
{
    if (ready())
        showHead(qFloor((event->position().x() - queryRect(0).left()) / queryRect(0).width()));
}

void KeySharing::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        showHead(m_view->head.head + (event->key() == Qt::Key_Left ? -1 : 1));
    else
        Plot::keyPressEvent(event);
}

} // namespace lab
