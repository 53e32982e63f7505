// The questions that go with saving any kind of file.
#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace lab {

/// Empty if the user cancels.
QString askWhereToSave(QWidget* window, const QString& title, const QString& suggestion, const QString& filter,
                       const QString& suffix);

/// Offers to save, and returns whether the work may go.
bool askAboutUnsaved(QWidget* window, const QString& question, const std::function<bool()>& save);

} // namespace lab
