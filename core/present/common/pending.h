#pragma once

#include "core/draw/draw_list.h"

namespace hitscope {

// Outlines of what has moved from the scene that is shown to the one whose analysis is not yet ready. It takes no
// query.
DrawLayer drawPendingEdits(const Scene& shown, const Scene& edited);

} // namespace hitscope
