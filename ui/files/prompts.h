// The questions that go with opening and saving any kind of file.
#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace lab {

/// These start in the folder that was last used. Each is empty if the user cancels.
QString askWhatToOpen(QWidget* window, const QString& title, const QString& filter);
QString askForFolder(QWidget* window, const QString& title);
QString askWhereToSave(QWidget* window, const QString& title, const QString& suggestion, const QString& filter,
                       const QString& suffix);

/// Offers to save, and returns whether the work may go.
bool askAboutUnsaved(QWidget* window, const QString& question, const std::function<bool()>& save);

} // namespace lab
