// Numbers that move smoothly to their new values, so that the eye can follow a change.
#pragma once

#include "core/base/matrix.h"

#include <QVariantAnimation>

class QWidget;

namespace lab {

/// Whether things move. It is the user's setting, and lasts.
bool isAnimated();
void setAnimated(bool animated);

class Glide {
public:
    /// The widget is repainted for as long as the numbers move.
    explicit Glide(QWidget& widget);

    /// Where the numbers are now, on their way to `target`; call it while painting. They jump there if asked to, if
    /// their shape changes, and in an exported picture.
    Table towards(const Table& target, bool jump = false);
    bool isMoving() const { return m_clock.state() == QAbstractAnimation::Running; }

private:
    Table now() const;

    const QWidget& m_widget;
    Table m_from;
    Table m_to;
    QVariantAnimation m_clock;
};

} // namespace lab
