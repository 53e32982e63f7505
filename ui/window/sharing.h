// Share: copies a link to the scene or the lesson that is open.
#pragma once

#include <QString>

#include <functional>
#include <optional>

class QWidget;

namespace lab {

class MainWindow;

/// Nothing until the user has been asked; empty if they have no site.
std::optional<QString> savedSiteAddress();
void askForSiteAddress(QWidget& window, const std::function<void()>& then = {});

/// Asks for the site's address the first time.
void shareLink(MainWindow& window);

} // namespace lab
