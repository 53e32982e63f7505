// Small standard controls in the program's look, and the ways in which a user's text is kept as text.
#pragma once

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

class QBoxLayout;
class QSlider;

namespace lab {

/// Numbers that are out of date are painted this faintly.
constexpr double staleOpacity = 0.35;
/// A press that moves this many pixels is a drag, and no longer a click.
constexpr int dragDistance = 5;

/// A tooltip that shows its text as it is, markup included.
QString plainTip(const QString& text);
/// The same for a menu or a button, where "&" would mark a shortcut.
QString menuText(QString text);

/// Roles choose a look in the style sheet.
void setRole(QWidget* widget, const char* role);
/// Sets a property that the style sheet looks at.
void restyle(QWidget* widget, const char* property, const QVariant& value);

/// Never reads its text as markup.
QLabel* makeLabel(const QString& text, const char* role = "", bool wraps = false);
QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
/// Opens its menu without the nested event loop that Qt would run.
QPushButton* makeMenuButton(const QString& text, const QString& name, QMenu* menu);
QComboBox* makeCombo(const QString& name, const QString& spokenName, const QStringList& items = {});
/// Replaces a combo box's items only if they differ, so that an open list stays open.
void setItems(QComboBox* combo, const QStringList& items, int current);

/// For a choice of the view. One that edits the scene is a DragSlider.
QSlider* makeSlider(const QString& name, const QString& spokenName);
/// Shows a value within a range, and sends no signal.
void followSlider(QSlider* slider, int least, int most, int value);

/// A short field that hands over what was typed on Enter or on leaving it. Esc takes the typing back.
QLineEdit* makeNumberField(const QString& name, const QString& spokenName, const std::function<void(QString)>& enter);
/// Shows the scene's number in such a field, unless the user is typing there.
void followNumber(QLineEdit* field, const QString& text);

/// A thin line across a panel.
QWidget* makeRule();
/// Widgets side by side; the one at `stretched` takes the spare room.
QBoxLayout* inRow(std::initializer_list<QWidget*> widgets, int stretched = -1);
/// The same as one widget.
QWidget* together(std::initializer_list<QWidget*> widgets);

/// Gives a widget the look of a bar, with a line at its "top" or "bottom" edge.
void makeBar(QWidget* widget, const char* edge);
void setDimmed(QWidget* widget, bool dimmed);

/// While a widget is painted into an exported picture, it and its children don't say what to click, and hold still.
void setInPicture(QWidget& widget, bool inPicture);
bool isInPicture(const QWidget& widget);
/// Pictures leave controls out, but not one that says what the picture is of.
void keepInPictures(QWidget* control);
bool isKeptInPictures(const QWidget& control);

/// The wheel scrolls and never edits.
void ignoreWheel(QWidget* widget);

} // namespace lab
