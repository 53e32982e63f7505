#include "ui/inspector/steps_view.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace lab {

using Action = StepsLayout::Action;

StepsView::StepsView()
{
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("How this number was made"));
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
}

void StepsView::present(const Explanation& explanation, bool sameCell)
{
    m_explanation = explanation;
    if (!sameCell) {
        m_current = -1;
        verticalScrollBar()->setValue(0);
    }
    arrange();
}

void StepsView::arrange()
{
    m_layout = StepsLayout::of(m_explanation, m_unfolded, std::max(width() - px(10), px(100))); // beside a scroll bar
    m_current = m_current < std::ssize(m_layout.words) ? m_current : -1;
    horizontalScrollBar()->setRange(0, std::max(qCeil(m_layout.size.width()) - viewport()->width(), 0));
    horizontalScrollBar()->setPageStep(width());
    verticalScrollBar()->setRange(0, std::max(qCeil(m_layout.size.height()) - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(height());
    verticalScrollBar()->setSingleStep(px(18));
    setAccessibleDescription(m_layout.plainText());
    viewport()->update();
}

void StepsView::resizeEvent(QResizeEvent*)
{
    arrange();
}

QRectF StepsView::rectOf(const StepsLayout::Word& word) const
{
    return word.rect.translated(-horizontalScrollBar()->value(), -verticalScrollBar()->value());
}

bool StepsView::isShown(const StepsLayout::Word& word) const
{
    return QRectF(viewport()->rect()).adjusted(-1, -px(2), 1, px(2)).contains(rectOf(word));
}

void StepsView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().card);
    for (const auto& [rect, colour] : m_layout.fills)
        painter.fillRect(rectOf({.rect = rect}), colour);
    for (const StepsLayout::Word& word : m_layout.words) {
        if (!isShown(word))
            continue;
        painter.setFont(StepsLayout::fontFor(word));
        painter.setPen(word.colour);
        writeText(painter, rectOf(word), Qt::AlignLeft, word.text, true);
    }
    if (hasFocus()) {
        painter.setPen(theme().accentText);
        painter.drawRect(m_current >= 0 ? rectOf(m_layout.words[m_current])
                                        : QRectF(viewport()->rect().adjusted(0, 0, -1, -1)));
    }
}

int StepsView::linkAt(QPointF point) const
{
    const auto found = std::ranges::find_if(m_layout.words, [&](const StepsLayout::Word& word) {
        return word.action != Action::None && isShown(word) && rectOf(word).contains(point);
    });
    return found == m_layout.words.end() ? -1 : static_cast<int>(found - m_layout.words.begin());
}

void StepsView::activate(int index)
{
    if (index < 0)
        return;
    const StepsLayout::Word word = m_layout.words[index]; // following a link sets the words anew
    if (word.cell) {
        Q_EMIT followed(*word.cell);
    } else if (word.action == Action::ShowMore) {
        Q_EMIT moreWanted();
    } else if (word.action == Action::Unfold) {
        m_unfolded = !m_unfolded;
        arrange();
    }
}

void StepsView::mousePressEvent(QMouseEvent* event)
{
    clearFocus(); // the frame is for the keyboard
    activate(linkAt(event->position()));
}

void StepsView::mouseMoveEvent(QMouseEvent* event)
{
    viewport()->setCursor(linkAt(event->position()) >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void StepsView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const int step = key == Qt::Key_Right || key == Qt::Key_Down ? 1
        : key == Qt::Key_Left || key == Qt::Key_Up               ? -1
                                                                 : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        activate(m_current);
        return;
    }
    for (int next = m_current + step; step != 0 && next >= 0 && next < std::ssize(m_layout.words); next += step) {
        if (m_layout.words[next].action != Action::None) {
            m_current = next;
            verticalScrollBar()->setValue(qRound(m_layout.words[next].rect.center().y()) - (height() / 2));
            viewport()->update();
            return;
        }
    }
    QAbstractScrollArea::keyPressEvent(event);
}

} // namespace lab
