// Dialogs that never block: each opens at once, and calls back with its answer.
#pragma once

#include <QMessageBox>
#include <functional>

namespace lab {

/// Opens a dialog over its window, and deletes it once it has closed.
void openDialog(QDialog* dialog);

/// A dialog is about the work that was open when it appeared, unless it is marked with this.
void letOutlastTheWork(QDialog& dialog);
/// Cancels the others, and closes any popup. For when other work has been opened.
void closeDialogsOf(QWidget& window);

/// Calls `action` now, or as soon as no dialog or popup holds the window. Nothing is called if `owner` has gone by
/// then.
void whenNoDialog(QWidget& window, QObject* owner, const std::function<void()>& action);

/// These never read their text as markup.
void showWarning(QWidget* window, const QString& text);
void showNote(QWidget* window, const QString& title, const QString& text);

struct Answer {
    QMessageBox::StandardButton button;
    std::function<void()> action; ///< may be empty
    QString text;                 ///< in place of the button's usual one
};
/// The first answer is the default, and Esc gives the last. Rejecting the dialog withdraws the question.
QDialog* ask(QWidget* window, const QString& title, const QString& question, const QList<Answer>& answers);

} // namespace lab
