#include "ui/widgets/dialogs.h"

#include "core/base/text.h"

#include <QAbstractButton>
#include <QApplication>
#include <QTimer>

namespace lab {

namespace {

constexpr const char* outlasts = "outlastsTheWork";

QMessageBox* makeBox(QWidget* window, QMessageBox::Icon icon, const QString& title, const QString& text)
{
    auto* box = new QMessageBox(icon, title, text, QMessageBox::NoButton, window);
    box->setTextFormat(Qt::PlainText);
    return box;
}

void showMessage(QWidget* window, QMessageBox::Icon icon, const QString& title, const QString& text)
{
    QMessageBox* box = makeBox(window, icon, title, text);
    box->addButton(QMessageBox::Ok);
    letOutlastTheWork(*box);
    openDialog(box);
}

bool isPopup(const QWidget* widget)
{
    return widget->windowType() == Qt::Popup;
}

} // namespace

void openDialog(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void letOutlastTheWork(QDialog& dialog)
{
    dialog.setProperty(outlasts, true);
}

void closeDialogsOf(QWidget& window)
{
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isWindow() || !widget->isVisible() || widget->property(outlasts).toBool())
            continue;
        if (auto* dialog = qobject_cast<QDialog*>(widget))
            dialog->reject();
        else if (isPopup(widget))
            widget->close();
    }
}

void whenNoDialog(QWidget& window, QObject* owner, const std::function<void()>& action)
{
    constexpr int lookAgain = 50; // ms; a popup has no signal for its end
    const bool held = std::ranges::any_of(window.findChildren<QWidget*>(), [](const QWidget* widget) {
        return widget->isVisible() && widget->isWindow() && (widget->isModal() || isPopup(widget));
    });
    if (held)
        QTimer::singleShot(lookAgain, owner, [=, &window] { whenNoDialog(window, owner, action); });
    else
        action();
}

void showWarning(QWidget* window, const QString& text)
{
    showMessage(window, QMessageBox::Warning, tr("Attention Lab"), text);
}

void showNote(QWidget* window, const QString& title, const QString& text)
{
    showMessage(window, QMessageBox::Information, title, text);
}

QDialog* ask(QWidget* window, const QString& title, const QString& question, const QList<Answer>& answers)
{
    QMessageBox* box = makeBox(window, QMessageBox::Question, title, question);
    for (const Answer& answer : answers) {
        box->addButton(answer.button);
        if (!answer.text.isEmpty())
            box->button(answer.button)->setText(answer.text);
    }
    box->setDefaultButton(answers.first().button);
    box->setEscapeButton(answers.last().button);
    QObject::connect(box, &QDialog::finished, window, [box, answers] {
        const auto given = std::ranges::find(answers, box->standardButton(box->clickedButton()), &Answer::button);
        if (given != answers.end() && given->action)
            given->action();
    });
    openDialog(box);
    return box;
}

} // namespace lab
