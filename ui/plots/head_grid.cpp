#include "ui/plots/head_grid.h"

#include "core/analysis/effects_report.h"
#include "core/analysis/prediction.h"
#include "core/explanation/words.h"
#include "ui/matrix/matrix_painter.h"
#include "ui/theme/paint_target.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dimming.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lab {
namespace {

bool isOff(const Plan& plan, const HeadId& head)
{
    return plan.catalog.has(head) && isSwitchedOff(plan, head);
}

} // namespace

HeadGrid::HeadGrid(ViewState& view) : m_view(view)
{
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("All heads"));
}

void HeadGrid::present(const std::shared_ptr<const HeadSurvey>& survey, const QList<HeadId>& found, bool stale,
                       bool hidden)
{
    m_hidden = hidden;
    m_survey = survey;
    m_found = found;
    m_stale = stale;
    fitScrollBars();
    const HeadId head = m_view->head;
    if (head.layer < layers() && head.head < heads() && std::exchange(m_scrolledTo, head) != head) {
        const QRect target = rectOf(head.layer, head.head).adjusted(-4, -4, 4, 4);
        const auto reveal = [](QScrollBar* bar, int low, int high) {
            bar->setValue(bar->value() + std::min(low, std::max(high, 0)));
        };
        reveal(horizontalScrollBar(), target.left() - corner().x(), target.right() - viewport()->width());
        reveal(verticalScrollBar(), target.top() - corner().y(), target.bottom() - viewport()->height());
    }
    viewport()->update();
}

int HeadGrid::layers() const
{
    if (m_colouring)
        return m_colouring->layers;
    if (m_survey)
        return static_cast<int>(m_survey->layers.size());
    return m_hidden ? m_view.plan().architecture().layersOf(m_view->head.stack) : 0;
}

int HeadGrid::heads() const
{
    if (m_colouring)
        return m_colouring->heads;
    return m_survey ? static_cast<int>(m_survey->layers.front().heads.size()) : m_view.plan().architecture().heads;
}

QPoint HeadGrid::corner()
{
    return {px(58), px(19)};
}

QSize HeadGrid::pitch() const
{
    const int across = std::max((width() - corner().x() - px(10)) / std::max(heads(), 1), px(30));
    const int least = px(m_colouring ? 17 : 24);
    return {across, std::clamp((height() - corner().y() - 2) / std::max(layers(), 1), least, across)};
}

QRect HeadGrid::rectOf(int layer, int head) const
{
    const QSize step = pitch();
    const QSize size = m_colouring
        ? step - QSize(px(2), px(2))
        : QSize(std::min(step.width() - px(6), (step.height() - px(5)) * 7 / 4), step.height() - px(5));
    const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
    return {corner()
                + QPoint((head * step.width()) + ((step.width() - size.width()) / 2), (layer * step.height()) + px(3))
                - scrolled,
            size};
}

void HeadGrid::fitScrollBars()
{
    horizontalScrollBar()->setRange(0, std::max(corner().x() + (heads() * pitch().width()) - viewport()->width(), 0));
    verticalScrollBar()->setRange(0, std::max(corner().y() + (layers() * pitch().height()) - viewport()->height(), 0));
    horizontalScrollBar()->setPageStep(width());
    verticalScrollBar()->setPageStep(height());
    verticalScrollBar()->setSingleStep(pitch().height() / 2);
}

void HeadGrid::resizeEvent(QResizeEvent*)
{
    fitScrollBars();
}

void HeadGrid::paintThumbnail(QPainter& painter, const HeadId& head, const QRect& rect)
{
    painter.fillRect(rect, theme().border); // too small to hatch
    if (!m_survey) {
        writeText(painter, rect, Qt::AlignCenter, "?");
        return;
    }
    const HeadSummary& summary = m_survey->layers[head.layer].heads[head.head];
    const bool partial = m_survey->options.hideFirst || m_survey->options.folded > 0;
    const double range = std::min(shareRange(summary.shares), partial ? std::max(summary.shares.largest(), 1e-6) : 1);
    const Figure figure{.grid = summary.shares, .mask = summary.mask, .shading = Shading::Shares, .range = range};
    const QSize pool(((figure.cols() - 1) / rect.width()) + 1, ((figure.rows() - 1) / rect.height()) + 1);

    const QImage& image = m_images[head].of(figure, pool);
    paintPixels(painter, rect, image, image.rect());
}

void HeadGrid::paintEffect(QPainter& painter, const HeadId& head, const QRect& rect) const
{
    const std::optional<double> effect = m_colouring->latest.at(head.layer, head.head);
    if (!effect) {
        painter.setPen(QPen(theme().border, 1, Qt::DotLine));
        painter.drawRect(rect.adjusted(0, 0, -1, -1));
        return;
    }
    const double range = m_colouring->range;
    const QColor colour = shadeOf(Shading::Signed, std::clamp(*effect, -range, range), range);

    painter.fillRect(rect, colour);
    painter.setPen(textOn(colour));
    painter.setFont(fontOf(std::clamp(std::min(rect.height() * 2 / 3, rect.width() / 4), px(12), px(16)),
                           std::abs(*effect) >= range / 2 ? QFont::DemiBold : QFont::Normal));
    for (int decimals = range < 0.1 ? 3 : 2; decimals > 0; --decimals) {
        const QString text = isOff(m_view.plan(), head) ? tr("off") : effectText(*effect, decimals);
        if (textWidth(painter.font(), text) <= rect.width()) {
            writeText(painter, rect, Qt::AlignCenter, text);
            break;
        }
    }
    if (!m_colouring->current.at(head.layer, head.head))
        dim(painter, rect);
}

void HeadGrid::paintHead(QPainter& painter, const HeadId& head)
{
    const QRect rect = rectOf(head.layer, head.head);
    if (!rect.intersects(viewport()->rect()))
        return;
    painter.save();
    if (m_colouring)
        paintEffect(painter, head, rect);
    else
        paintThumbnail(painter, head, rect);

    painter.setRenderHint(QPainter::Antialiasing);
    if (isOff(m_view.plan(), head)) {
        painter.setPen(QPen(theme().editMark, 2));
        if (m_colouring)
            painter.drawRect(rect.adjusted(1, 1, -1, -1));
        else
            painter.drawLine(rect.bottomLeft(), rect.topRight());
    }
    if (head == m_view->head) {
        painter.setPen(m_colouring ? QPen(theme().text, 2) : QPen(theme().selection, 3)); // amber is lost on orange
        painter.drawRoundedRect(rect.adjusted(-1, -1, 1, 1), 3, 3);
    }
    if (const qsizetype rank = m_found.indexOf(head); rank >= 0) {
        const bool beside = pitch().width() - rect.width() >= px(22);
        const QRect badge(rect.right() + px(beside ? 3 : -13), rect.top() - px(2), px(17), px(17));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().text);
        painter.drawEllipse(badge);
        painter.setPen(theme().card);
        painter.setFont(fontOf(px(13), QFont::Bold));
        writeText(painter, badge, Qt::AlignCenter, QString::number(rank + 1));
    }
    painter.restore();
}

void HeadGrid::paintLabels(QPainter& painter) const
{
    painter.setFont(fontOf(px(13)));
    painter.setPen(theme().muted);
    const bool roomy = pitch().width() >= px(52);
    if (!roomy)
        writeText(painter, QRect(0, 0, corner().x() - px(6), corner().y()), Qt::AlignRight, tr("head"));
    painter.setClipRect(0, corner().y(), width(), height());
    for (int layer = 0; layer < layers(); ++layer) {
        const QRect rect = rectOf(layer, 0);
        writeText(painter, QRect(0, rect.top(), corner().x() - px(6), rect.height()), Qt::AlignRight,
                  tr("layer %1").arg(layer));
    }
    painter.setClipRect(corner().x(), 0, width(), height());
    for (int head = 0; head < heads(); ++head) {
        const QRect rect = rectOf(0, head);
        writeText(painter, QRect(rect.left(), 0, rect.width(), corner().y()), Qt::AlignCenter,
                  roomy ? tr("head %1").arg(head) : QString::number(head));
    }
}

void HeadGrid::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    paintLabels(painter);
    painter.setClipRect(QRect(corner(), size()));

    for (int layer = 0; layer < layers(); ++layer) {
        for (int head = 0; head < heads(); ++head)
            paintHead(painter,
                      {m_colouring    ? m_colouring->stack
                           : m_survey ? m_survey->options.stack
                                      : m_view->head.stack,
                       layer, head});
    }
    if (m_stale)
        dim(painter, viewport()->rect());
}

std::optional<HeadId> HeadGrid::headAt(QPoint point) const
{
    const QPoint inside = point - corner() + QPoint(horizontalScrollBar()->value(), verticalScrollBar()->value());
    const HeadId head{m_view->head.stack, inside.y() / pitch().height(), inside.x() / pitch().width()};
    if (!QRect(corner(), size()).contains(point) || !m_view.plan().catalog.has(head))
        return std::nullopt;
    return head;
}

QString HeadGrid::tipOf(const HeadId& head) const
{
    QString place = placeName(m_view.plan(), head[Stage::Shares]);
    if (!m_colouring)
        return place;
    if (isOff(m_view.plan(), head))
        return tr("%1: switched off already").arg(place);
    const Effects& effects = m_colouring->current;
    const std::optional<double> effect = effects.at(head.layer, head.head);
    if (!effect)
        return tr("%1: not measured yet").arg(place);
    return tr("Without %1, %2 goes from %3 to %4.\nln P goes from %5 to %6: an effect of %7.")
        .arg(place, m_colouring->token, percentText(effects.probabilityWith(0)),
             percentText(effects.probabilityWith(*effect)), effectText(effects.before, 3),
             effectText(effects.before + *effect, 3), effectText(*effect, 3));
}

bool HeadGrid::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto& help = dynamic_cast<const QHelpEvent&>(*event);
    if (const std::optional<HeadId> head = headAt(help.pos()))
        QToolTip::showText(help.globalPos(), plainTip(tipOf(*head)), viewport(), rectOf(head->layer, head->head));
    return true;
}

void HeadGrid::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<HeadId> head = headAt(event->pos()))
        m_view.showHead(*head);
}

void HeadGrid::keyPressEvent(QKeyEvent* event)
{
    HeadId head = m_view->head;
    head.head += event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    head.layer += event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    if (head == m_view->head)
        QAbstractScrollArea::keyPressEvent(event);
    else if (m_view.plan().catalog.has(head))
        m_view.showHead(head);
}

} // namespace lab
