#include "ui/widgets/card.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QLayout>
#include <QPaintEvent>
#include <QPainter>

namespace lab {
namespace {

constexpr int padding = 11;
constexpr int footing = 6;

} // namespace

Card::Card(QWidget* body, QWidget* parent) : QWidget(parent), m_body(body)
{
    body->setParent(this);
}

void Card::setHeading(int number, const QString& title, const QString& hint, const QString& howTo)
{
    if (std::tie(m_number, m_title, m_hint, m_howTo) == std::tie(number, title, hint, howTo))
        return;
    m_number = number;
    m_title = title;
    m_hint = hint;
    m_howTo = howTo;
    setAccessibleName(title);
    setAccessibleDescription(wholeHint());
    update(0, 0, width(), headingHeight());
}

QString Card::wholeHint() const
{
    const QString howTo = isInPicture(*this) ? QString() : m_howTo;
    return m_hint.isEmpty() || howTo.isEmpty() ? m_hint + howTo : m_hint + " · " + howTo;
}

void Card::setControl(QWidget* control)
{
    m_control = control;
    control->setParent(this);
}

int Card::headingHeight() const
{
    return px(m_control && !m_control->isHidden() ? 46 : 37);
}

Demand Card::aroundWidth()
{
    return {2.0 * px(padding)};
}

Demand Card::aroundHeight() const
{
    return {1.0 * (headingHeight() + px(footing))};
}

void Card::place(const QRect& rect)
{
    setVisible(!rect.isEmpty());
    setGeometry(rect);
    m_body->setGeometry(px(padding), headingHeight(), bodyWidth(width()), height() - qRound(aroundHeight().pixels));
    if (m_control) {
        m_control->ensurePolished();
        if (QLayout* parts = m_control->layout())
            parts->invalidate(); // it would learn of a part's new size only from a later event
        const QSize size = m_control->sizeHint();
        if (m_control->size() != size)
            update();
        m_control->setGeometry({QPoint(width() - px(padding) - size.width(), px(24) - (size.height() / 2)), size});
    }
}

void Card::paintEvent(QPaintEvent* event)
{
    const Theme& t = theme();
    QPainter painter(this);
    if (m_body->geometry().contains(event->rect())) {
        painter.fillRect(event->rect(), t.card);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(t.border);
    painter.setBrush(t.card);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(10), px(10));

    const int right
        = m_control && !m_control->isHidden() && !isInPicture(*this) ? m_control->x() - px(8) : width() - px(15);
    QRect line(QPoint(px(15), px(10)), QPoint(right, px(32)));
    if (m_number > 0) {
        const QRect badge(line.topLeft(), QSize(px(22), px(22)));
        painter.setPen(Qt::NoPen);
        painter.setBrush(t.text);
        painter.drawEllipse(badge);
        painter.setPen(t.card);
        painter.setFont(fontOf(px(13), QFont::Bold));
        painter.drawText(badge, Qt::AlignCenter, QString::number(m_number));
        line.setLeft(badge.right() + px(9));
    }
    painter.setPen(t.text);
    painter.setFont(fontOf(px(15), QFont::DemiBold));
    painter.drawText(line, Qt::AlignVCenter, painter.fontMetrics().elidedText(m_title, Qt::ElideRight, line.width()));
    line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(m_title) + px(16));

    // A hint loses its last clauses before it would be cut.
    painter.setPen(t.muted);
    painter.setFont(fontOf(px(13)));
    QString hint = wholeHint();
    while (!hint.isEmpty() && painter.fontMetrics().horizontalAdvance(hint) > line.width())
        hint.truncate(std::max<qsizetype>(hint.lastIndexOf(" · "), 0));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, hint);
}

} // namespace lab
