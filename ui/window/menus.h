// The window's menu bar.
#pragma once

class QMenu;

namespace lab {

class Inspector;
class MainWindow;
class TopBar;

void addMenus(MainWindow& window, TopBar& top, Inspector& inspector);

} // namespace lab
