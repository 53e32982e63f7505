#include "ui/widgets/drag_slider.h"

#include "ui/document/scene_document.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QStyle>

namespace lab {

DragSlider::DragSlider(SceneDocument& document, const QString& name, const QString& spokenName)
    : QSlider(Qt::Horizontal)
    , m_document(document)
{
    setObjectName(name);
    setAccessibleName(spokenName);
    setFocusPolicy(Qt::StrongFocus);
    ignoreWheel(this);
}

void DragSlider::follow(int value)
{
    const QSignalBlocker quiet(this);
    if (!m_held)
        setValue(value);
}

void DragSlider::follow(int least, int most, int value)
{
    if (!m_held)
        followSlider(this, std::min(least, value), std::max(most, value), value);
}

void DragSlider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_held = true;
    m_document.beginDrag();
    const int handle = px(18);
    const int at = QStyle::sliderPositionFromValue(minimum(), maximum(), value(), width() - handle) + (handle / 2);
    if (std::abs(event->pos().x() - at) > handle / 2) // taking hold of the handle changes nothing yet
        mouseMoveEvent(event);
}

void DragSlider::mouseMoveEvent(QMouseEvent* event)
{
    const int handle = px(18);
    if (m_held)
        setValue(
            QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - (handle / 2), width() - handle));
}

void DragSlider::mouseReleaseEvent(QMouseEvent*)
{
    if (std::exchange(m_held, false))
        m_document.endDrag();
}

void DragSlider::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && std::exchange(m_held, false))
        m_document.cancelDrag();
    else
        QSlider::keyPressEvent(event);
}

} // namespace lab
