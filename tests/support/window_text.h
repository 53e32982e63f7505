// All the text that a window puts before a user, however it gets there.
#pragma once

#include <QStringList>
#include <QWidget>

namespace lab::test {

/// What is painted, piece by piece.
QStringList paintedText(QWidget& widget);
QStringList textUnder13Pixels(QWidget& widget);

struct PlacedText {
    QString text;
    QRectF ink;
};
QList<PlacedText> placedText(QWidget& widget);
/// What the widget's edge or the painter's clip shows only a part of.
QStringList cutText(QWidget& widget);

/// What a screen reader is told, and the tooltips of the widgets.
QStringList spokenText(QWidget& widget);

} // namespace lab::test
