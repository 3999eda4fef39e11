#pragma once

namespace hitscope {

class MainWindow;

// Declares every action of the window.
void addMenus(MainWindow& window);

} // namespace hitscope
