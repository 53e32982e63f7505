#include "ui/window/tab_order.h"

#include <QWidget>

namespace lab {
namespace {

bool canTakeFocus(const QWidget* widget)
{
    return widget->isVisible() && widget->isEnabled();
}

/// The widgets that Tab stops at, in the order in which they were added to their parents.
void collectStops(QWidget* widget, const QWidget* focus, QList<QWidget*>& stops)
{
    // The widget in focus keeps its place when it has just been hidden, so that the focus moves on from there.
    const bool holdsFocus = widget == focus || widget->isAncestorOf(focus);
    if (widget->isWindow() || (!holdsFocus && !canTakeFocus(widget)))
        return;
    if ((widget->focusPolicy() & Qt::TabFocus) != 0) {
        stops << widget;
        return;
    }
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        collectStops(child, focus, stops);
}

} // namespace

bool moveFocus(const QList<QWidget*>& regions, bool forward)
{
    const QWidget* focus = regions.first()->window()->focusWidget();
    QList<QWidget*> stops;
    for (QWidget* region : regions)
        collectStops(region, focus, stops);
    if (!forward)
        std::ranges::reverse(stops);
    std::ranges::rotate(stops, stops.begin() + (stops.indexOf(focus) + 1));
    const auto target = std::ranges::find_if(stops, canTakeFocus);
    if (target == stops.end())
        return false;
    // Only a real Tab may select a cell of the matrix that it arrives in.
    const bool pushedOut = focus && !canTakeFocus(focus);
    (*target)->setFocus(pushedOut ? Qt::OtherFocusReason : forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

} // namespace lab
