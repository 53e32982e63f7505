#include "ui/plots/bar_list.h"

#include "core/base/decimal.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dimming.h"

#include <QKeyEvent>
#include <QPainter>

namespace lab {
namespace {

/// The bar's own column has no text.
QStringList textsOf(const BarList::Row& row)
{
    return QStringList{row.label} + row.leading + QStringList{QString()} + row.trailing;
}

} // namespace

BarList::BarList(const QString& name, const QString& spokenName)
{
    setObjectName(name);
    setAccessibleName(spokenName);
    setFocusPolicy(Qt::StrongFocus);
}

void BarList::present(const QList<Row>& rows, const QStringList& headings)
{
    if (rows == m_rows && headings == m_headings)
        return;
    m_rows = rows;
    m_headings = headings;
    update();
}

void BarList::setStale(bool stale)
{
    if (std::exchange(m_stale, stale) != stale)
        update();
}

QRectF BarList::rowRect(int row) const
{
    const double top = m_headings.isEmpty() ? 0 : px(22);
    const double tall = std::min((height() - top) / std::max<int>(m_rows.size(), 1), 1.0 * px(84));
    return {0, top + (row * tall), 1.0 * width(), tall};
}

QList<double> BarList::columnEdges(const QFont& font) const
{
    const qsizetype bar = 1 + m_rows.first().leading.size();
    QList<double> widths(textsOf(m_rows.first()).size());
    for (const Row& row : m_rows) {
        const QStringList texts = textsOf(row);
        for (qsizetype column = 0; column < texts.size(); ++column)
            widths[column] = std::max({widths[column], textWidth(font, texts[column]) + px(12),
                                       textWidth(fontOf(px(13)), m_headings.value(column)) + px(12)});
    }
    widths[0] = std::clamp(widths[0], width() * 0.14, width() * (m_rows.last().total ? 0.5 : 0.36));
    widths[bar] = 0;
    widths[bar] = std::max(width() - std::reduce(widths.begin(), widths.end()) - 4, 1.0);
    QList<double> edges{0};
    for (const double wide : widths)
        edges << edges.last() + wide;
    return edges;
}

void BarList::paintEvent(QPaintEvent*)
{
    if (m_rows.isEmpty())
        return;
    const Theme& t = theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);

    const QFont font = fontOf(std::clamp(qRound(rowRect(0).height() * 0.5), px(13), px(16)));
    const QList<double> edges = columnEdges(font);
    const qsizetype bar = 1 + m_rows.first().leading.size();
    const auto cell = [&](const QRectF& line, qsizetype column) {
        return QRectF(edges[column], line.top(), edges[column + 1] - edges[column], line.height());
    };
    double reach = m_leastReach;
    double least = 0;
    for (const Row& row : m_rows) {
        reach = std::max({reach, row.value, row.before.value_or(0)});
        least = std::min({least, row.value, row.before.value_or(0)});
    }

    painter.setFont(fontOf(px(13)));
    painter.setPen(t.muted);
    for (qsizetype column = 0; column < m_headings.size(); ++column)
        writeText(painter, cell({0, 0, 0, 1.0 * px(20)}, column), column == bar ? Qt::AlignHCenter : Qt::AlignRight,
                  m_headings[column], true);
    for (int index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        const QRectF line = rowRect(index);
        const double inset = std::max(line.height() * 0.17, (line.height() - px(26)) / 2);
        const QRectF track = cell(line, bar).adjusted(px(10), inset, -px(2), -inset);
        painter.setPen(Qt::NoPen);
        painter.setBrush(t.highlight);
        if (row.current)
            painter.drawRoundedRect(line, px(5), px(5));
        painter.setBrush(row.cut ? t.control : row.colour.value_or(mix(t.zero, t.fullShare, 0.7)));
        const auto xOf
            = [&](double value) { return track.left() + (track.width() * (value - least) / (reach - least)); };
        const double left = xOf(std::min(row.value, 0.0));
        if (row.total)
            painter.fillRect(QRectF(line.topLeft(), QSizeF(line.width(), 1.5)), t.control);
        else
            painter.drawRoundedRect(
                QRectF(left, track.top(), std::max(xOf(std::max(row.value, 0.0)) - left, 1.0), track.height()), 3, 3);
        if (least < 0 && !row.total)
            painter.fillRect(QRectF(xOf(0) - 0.5, line.top(), 1, line.height()), t.control);
        if (row.before)
            painter.fillRect(QRectF(xOf(*row.before) - 1, track.top() - 2, 2.5, track.height() + 4), t.text);

        painter.setFont(fontOf(font.pixelSize(), row.total ? QFont::Bold : QFont::Normal));
        painter.setPen(row.cut ? t.muted : t.text);
        const QStringList texts = textsOf(row);
        for (qsizetype column = 0; column < texts.size(); ++column)
            writeText(painter, cell(line, column), Qt::AlignRight, texts[column], true);
    }
    if (m_stale)
        dim(painter, rect());
}

void BarList::mousePressEvent(QMouseEvent* event)
{
    for (int row = 0; row < m_rows.size(); ++row) {
        if (rowRect(row).contains(event->position())) {
            Q_EMIT picked(row);
            return;
        }
    }
}

void BarList::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    const auto current = std::ranges::find_if(m_rows, &Row::current);
    if (step == 0 || m_rows.isEmpty())
        QWidget::keyPressEvent(event);
    else
        Q_EMIT picked(current == m_rows.end() ? 0
                                              : std::clamp<int>(current - m_rows.begin() + step, 0, m_rows.size() - 1));
}

} // namespace lab
