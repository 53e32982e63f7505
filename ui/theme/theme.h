// The look: colours for light and dark, the font, and lengths that grow with the window.
#pragma once

#include "core/scene/names.h"

#include <QColor>
#include <QFont>

namespace lab {

struct Theme {
    QColor window, card, border, control, neutral;
    QColor text, muted, faint;
    QColor accent, accentText, accentSoft;
    QColor highlight, selection, editMark, error, errorSoft, success, successSoft;
    QColor query, key, value, output;
    QColor zero, negative, positive, fullShare; ///< the ends of the heatmaps' scales

    QColor titleColour(Stage stage) const;
};

const Theme& theme();
bool isDark();

/// Sets the application's palette, font and style sheet. `zoom` enlarges everything, for large windows.
void applyTheme(bool dark, double zoom = 1);
double themeZoom();

/// In pixels. What has no room at this size is left out or cut short, since the back of a room can't read it.
constexpr int smallestText = 13;

/// A length at the current zoom.
int px(double length);
/// The program's font, whose figures are all equally wide, at a size in pixels.
QFont fontOf(int pixels, QFont::Weight weight = QFont::Normal);

QColor mix(const QColor& from, const QColor& to, double amount);
/// As WCAG 2 defines it: from 1 to 21.
double contrast(const QColor& a, const QColor& b);
/// A colour for text with a contrast of at least 4.5 on that background.
QColor textOn(const QColor& background);

} // namespace lab
