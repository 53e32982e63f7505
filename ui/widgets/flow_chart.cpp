#include "ui/widgets/flow_chart.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/demand.h"

#include <QKeyEvent>
#include <QPainter>

namespace lab {
namespace {

constexpr int rowGap = 24;

QFont titleFont(bool tight)
{
    return fontOf(px(tight ? 13 : 14), QFont::DemiBold);
}

/// A line through these points, with a head at the last.
void drawArrow(QPainter& painter, const QPolygonF& points, const QColor& colour)
{
    const QPointF tip = points.last();
    const QLineF back = QLineF(tip, points[points.size() - 2]).unitVector();
    const QPointF along = (back.p2() - tip) * px(6);
    const QPointF aside = along.transposed() * 0.6;
    QPolygonF shaft = points;
    shaft.last() += along;
    painter.setPen(QPen(colour, 1.5 * themeZoom(), Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    painter.drawPolyline(shaft);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, tip + along + aside, tip + along - aside}));
}

} // namespace

class FlowBox : public QAbstractButton {
public:
    using QAbstractButton::QAbstractButton;

    void present(const FlowChart::Node& node, bool tight)
    {
        m_node = node;
        m_tight = tight;
        setObjectName(node.name);
        setAccessibleName(node.title);
        setToolTip(plainTip(node.tip));
        setCheckable(true);
        setChecked(node.current);
        update();
    }

protected:
    void nextCheckState() override {} // the document says which box is open

    void paintEvent(QPaintEvent*) override
    {
        const Theme& t = theme();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(t.selection, 2) : QPen(isChecked() ? t.accent : t.control));
        painter.setBrush(isChecked() ? t.accent : underMouse() ? t.accentSoft : t.neutral);
        const int radius = px(m_node.joined ? 4 : 7);
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), radius, radius);

        const auto fits = [&](const QString& text) { return textWidth(painter.font(), text) <= width() - 3; };
        painter.setFont(titleFont(m_tight));
        const QString title = m_node.brief.isEmpty() || (!m_tight && fits(m_node.title)) ? m_node.title : m_node.brief;
        const bool titleFits = fits(title);
        const int lift = m_node.caption.isEmpty() ? 0 : px(8);
        painter.setPen(isChecked() ? textOn(t.accent) : t.text);
        if (titleFits)
            writeText(painter, rect().translated(0, -lift), Qt::AlignCenter, title);
        painter.setFont(fontOf(px(13)));
        painter.setPen(isChecked() ? textOn(t.accent) : t.muted);
        if (fits(m_node.caption))
            writeText(painter, rect().translated(0, px(9)), Qt::AlignCenter, m_node.caption);
    }

private:
    FlowChart::Node m_node;
    bool m_tight = false;
};

FlowChart::FlowChart(const QString& name, const QString& spokenName)
{
    setObjectName(name);
    setAccessibleName(spokenName);
}

void FlowChart::present(const QList<Node>& nodes)
{
    m_nodes = nodes;
    while (m_boxes.size() < nodes.size()) {
        auto* box = new FlowBox(this);
        box->setAttribute(Qt::WA_Hover);
        box->installEventFilter(this);
        connect(box, &QAbstractButton::clicked, this,
                [this, index = static_cast<int>(m_boxes.size())] { Q_EMIT picked(index); });
        m_boxes << box;
    }
    // Tab stops once in a chart, and the keyboard stays with the box that is open.
    const auto current = std::ranges::find(nodes, true, &Node::current);
    const qsizetype stop = current == nodes.end() ? 0 : current - nodes.begin();
    const bool follows = current != nodes.end() && isAncestorOf(window()->focusWidget());
    if (follows) {
        m_boxes[stop]->show();
        m_boxes[stop]->setFocus();
    }
    for (qsizetype index = 0; index < m_boxes.size(); ++index) {
        m_boxes[index]->setVisible(index < nodes.size());
        m_boxes[index]->setFocusPolicy(index == stop ? Qt::StrongFocus : Qt::ClickFocus);
    }
    arrange();
}

int FlowChart::boxHeight() const
{
    return px(std::ranges::all_of(m_nodes, &QString::isEmpty, &Node::caption) ? 28 : 44);
}

int FlowChart::headroom() const
{
    return std::ranges::any_of(m_nodes, [](const Node& node) { return node.skipFrom >= 0; }) ? px(20) : 0;
}

int FlowChart::footroom() const
{
    return std::ranges::any_of(m_nodes, [](const Node& node) { return node.readsFrom >= 0; }) ? px(20) : px(4);
}

int FlowChart::neededHeight() const
{
    const int rows = m_nodes.isEmpty() ? 1 : m_nodes.last().row + 1;
    return headroom() + (rows * boxHeight()) + ((rows - 1) * px(rowGap)) + footroom();
}

void FlowChart::arrange()
{
    for (int row = 0; !m_nodes.isEmpty() && row <= m_nodes.last().row; ++row)
        arrangeRow(row);
    update();
}

void FlowChart::arrangeRow(int row)
{
    QList<int> members;
    for (int index = 0; index < m_nodes.size(); ++index) {
        if (m_nodes[index].row == row)
            members << index;
    }
    // Boxes and the arrows between them, in turn. What room is left over goes to both.
    QList<Demand> demands;
    const auto measure = [&](bool tight) {
        demands.clear();
        Demand total;
        for (const int index : members) {
            const Node& node = m_nodes[index];
            const double text = textWidth(titleFont(tight), tight && !node.brief.isEmpty() ? node.brief : node.title);
            const double least = std::max(textWidth(fontOf(px(13)), node.caption), textWidth(titleFont(tight), "00"));
            const Demand gap
                = index == members.first() || node.joined ? Demand() : Demand{1.0 * px(tight ? 9 : 16), 0.6};
            const Demand box{std::max(text, least) + px(tight ? 3 : 14), 1};
            demands << gap << box;
            total = total + gap + box;
        }
        return total;
    };
    const bool tight = measure(false).at(1) > width();
    const Demand total = measure(tight);
    const double unit = std::min(total.unitIn(width()), 1.0 * px(60));
    const double squeeze = std::min(width() / total.at(unit), 1.0);

    const int top = headroom() + (row * (boxHeight() + px(rowGap)));
    double left = (width() - (total.at(unit) * squeeze)) / 2;
    for (qsizetype place = 0; place < members.size(); ++place) {
        left += demands[2 * place].at(unit) * squeeze;
        const double right = left + (demands[(2 * place) + 1].at(unit) * squeeze);
        FlowBox* box = m_boxes[members[place]];
        box->setGeometry(qRound(left), top, qRound(right) - qRound(left), boxHeight());
        box->present(m_nodes[members[place]], tight);
        left = right;
    }
}

void FlowChart::paintEvent(QPaintEvent*)
{
    const Theme& t = theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(px(13)));
    const auto label = [&](double x, double y, const QString& text, const QColor& colour) {
        QRectF rect(0, 0, textWidth(painter.font(), text) + px(10), px(14));
        rect.moveCenter({x, y});
        painter.fillRect(rect, t.card);
        painter.setPen(colour);
        writeText(painter, rect, Qt::AlignCenter, text);
    };

    QRectF fed;
    for (int index = 1; index < m_nodes.size(); ++index) {
        const Node& node = m_nodes[index];
        const QRectF box = m_boxes[index]->geometry();
        const double x = box.center().x();
        if (node.readsFrom >= 0) {
            const double start = QRectF(m_boxes[node.readsFrom]->geometry()).center().x();
            const double y = box.bottom() + px(12);
            drawArrow(painter, QList<QPointF>{{start, box.bottom()}, {start, y}, {x, y}, {x, box.bottom()}},
                      t.accentText);
            label((start + x) / 2, y, tr("in parallel"), t.accentText);
        } else if (!node.joined && m_nodes[index - 1].row == node.row) {
            const double start = QRectF(m_boxes[index - 1]->geometry()).right();
            drawArrow(painter, QList<QPointF>{{start, box.center().y()}, {box.left(), box.center().y()}}, t.muted);
        }
        if (node.skipFrom >= 0) {
            const QRectF from = m_boxes[node.skipFrom]->geometry();
            const double start = from.center().x() + (from.width() / 4);
            const double y = box.top() - px(13);
            const QColor colour = node.current ? t.accentText : t.muted;
            drawArrow(painter, QList<QPointF>{{start, box.top()}, {start, y}, {x, y}, {x, box.top()}}, colour);
            label((start + x) / 2, y, tr("skip"), colour);
        }
        if (node.fedBy >= 0) {
            const QRectF from = m_boxes[node.fedBy]->geometry();
            const double start = from.center().x();
            const double y = from.bottom() + px(10);
            drawArrow(painter, QList<QPointF>{{start, from.bottom()}, {start, y}, {x, y}, {x, box.top()}}, t.key);
            fed |= QRectF(QPointF(start, y - 1), QPointF(x, y + 1)).normalized();
        }
    }
    if (const QString text = tr("keys and values"); !fed.isNull())
        label(fed.left() - (textWidth(painter.font(), text) / 2) - px(9), fed.center().y() + px(2), text, t.key);
}

void FlowChart::resizeEvent(QResizeEvent*)
{
    arrange();
}

bool FlowChart::eventFilter(QObject* watched, QEvent* event)
{
    const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (!key || key->modifiers().testFlag(Qt::AltModifier))
        return false;
    qsizetype index = std::ranges::find(m_boxes, watched) - m_boxes.begin();
    switch (key->key()) {
    case Qt::Key_Left: --index; break;
    case Qt::Key_Right: ++index; break;
    case Qt::Key_Home: index = 0; break;
    case Qt::Key_End: index = m_nodes.size() - 1; break;
    case Qt::Key_Return:
    case Qt::Key_Enter: break;
    default: return false;
    }
    if (index >= 0 && index < m_nodes.size()) {
        m_boxes[index]->setFocus();
        Q_EMIT picked(static_cast<int>(index));
    }
    return true;
}

} // namespace lab
