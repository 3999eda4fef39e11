#pragma once

#include "ui/window/actions.h"

namespace hitscope {

// Shows every key and mouse gesture.
void showShortcutSheet(const Actions& actions, QWidget* parent);

} // namespace hitscope
