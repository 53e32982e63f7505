#include "ui/widgets/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QGraphicsOpacityEffect>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QStyle>

namespace lab {
namespace {

class WheelFilter : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel)
            return false;
        event->ignore();
        return true;
    }
};

} // namespace

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace(u'\n', "<br>") + "</qt>";
}

QString menuText(QString text)
{
    return text.replace(u'&', "&&");
}

void restyle(QWidget* widget, const char* property, const QVariant& value)
{
    if (widget->property(property) == value)
        return;
    widget->setProperty(property, value);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

void setRole(QWidget* widget, const char* role)
{
    restyle(widget, "role", QString(role));
}

QLabel* makeLabel(const QString& text, const char* role, bool wraps)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(wraps);
    setRole(label, role);
    return label;
}

QPushButton* makeButton(const QString& text, const QString& name, const char* role)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    setRole(button, role);
    return button;
}

QPushButton* makeMenuButton(const QString& text, const QString& name, QMenu* menu)
{
    QPushButton* button = makeButton(text, name, "menu");
    button->setMenu(menu);
    QObject::disconnect(button, &QPushButton::pressed, button, nullptr);
    QObject::connect(button, &QPushButton::pressed, menu, [=] {
        button->setDown(false);
        menu->popup(button->mapToGlobal(QPoint(0, button->height())));
    });
    menu->setAttribute(Qt::WA_NoMouseReplay); // or a click on the button would close it and open it again
    return button;
}

QComboBox* makeCombo(const QString& name, const QString& spokenName, const QStringList& items)
{
    auto* combo = new QComboBox;
    combo->setObjectName(name);
    combo->setAccessibleName(spokenName);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    combo->setMaxVisibleItems(24);
    combo->addItems(items);
    ignoreWheel(combo);
    return combo;
}

void setItems(QComboBox* combo, const QStringList& items, int current)
{
    bool same = combo->count() == items.size();
    for (int index = 0; same && index < items.size(); ++index)
        same = combo->itemText(index) == items[index];
    if (!same) {
        combo->clear();
        combo->addItems(items);
        QEvent change(QEvent::StyleChange); // nothing else makes it forget the least width of its old items
        QCoreApplication::sendEvent(combo, &change);
    }
    combo->setCurrentIndex(current);
}

QSlider* makeSlider(const QString& name, const QString& spokenName)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(name);
    slider->setAccessibleName(spokenName);
    ignoreWheel(slider);
    return slider;
}

void followSlider(QSlider* slider, int least, int most, int value)
{
    const QSignalBlocker quiet(slider);
    slider->setRange(least, most);
    if (!slider->isSliderDown())
        slider->setValue(value);
}

QLineEdit* makeNumberField(const QString& name, const QString& spokenName, const std::function<void(QString)>& enter)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(spokenName);
    field->setAlignment(Qt::AlignCenter);
    setRole(field, "number");
    const auto restore = [field] { field->setText(field->property("sceneText").toString()); };
    QObject::connect(field, &QLineEdit::editingFinished, field, [=] {
        const QString typed = field->text();
        const bool modified = field->isModified();
        restore();
        if (modified)
            enter(typed);
    });
    field->addAction(QString(), QKeySequence(Qt::Key_Escape), field, restore)->setShortcutContext(Qt::WidgetShortcut);
    return field;
}

void followNumber(QLineEdit* field, const QString& text)
{
    field->setProperty("sceneText", text);
    if (!field->isModified() && field->text() != text) {
        field->setText(text);
        field->setCursorPosition(0);
    }
}

QWidget* makeRule()
{
    auto* rule = new QFrame;
    rule->setObjectName("rule");
    rule->setFixedHeight(1);
    return rule;
}

QBoxLayout* inRow(std::initializer_list<QWidget*> widgets, int stretched)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(7);
    for (QWidget* widget : widgets)
        row->addWidget(widget, row->count() == stretched ? 1 : 0);
    return row;
}

QWidget* together(std::initializer_list<QWidget*> widgets)
{
    auto* all = new QWidget;
    all->setLayout(inRow(widgets));
    all->layout()->setContentsMargins({});
    return all;
}

void makeBar(QWidget* widget, const char* edge)
{
    widget->setObjectName("bar");
    widget->setAttribute(Qt::WA_StyledBackground);
    widget->setProperty("edge", QString(edge));
}

void setDimmed(QWidget* widget, bool dimmed)
{
    if (dimmed == (widget->graphicsEffect() != nullptr))
        return;
    auto* effect = dimmed ? new QGraphicsOpacityEffect : nullptr;
    if (effect)
        effect->setOpacity(staleOpacity);
    widget->setGraphicsEffect(effect);
}

void setInPicture(QWidget& widget, bool inPicture)
{
    widget.setProperty("inPicture", inPicture);
}

void keepInPictures(QWidget* control)
{
    control->setProperty("keptInPictures", true);
}

bool isKeptInPictures(const QWidget& control)
{
    return control.property("keptInPictures").toBool() || control.property("role") == "finding";
}

bool isInPicture(const QWidget& widget)
{
    const QWidget* part = &widget;
    while (part && !part->property("inPicture").toBool())
        part = part->parentWidget();
    return part != nullptr;
}

void ignoreWheel(QWidget* widget)
{
    widget->installEventFilter(new WheelFilter(widget));
    if (widget->focusPolicy() == Qt::WheelFocus)
        widget->setFocusPolicy(Qt::StrongFocus);
}

} // namespace lab
