#pragma once

#include "core/draw/draw_list.h"
#include "core/draw/viewport.h"

namespace hitscope {

// A round number (1, 2 or 5 times a power of ten) that is at most `limit`.
double roundNumberBelow(double limit);

double gridSpacing(const Camera& camera);

// A grid under the camera's target that fades toward its rim. It lies at height 0 when that is in view.
DrawLayer groundGrid(const Camera& camera, UpAxis up);

} // namespace hitscope
