#pragma once

#include "core/present/common/presentation.h"

#include <QPainter>

namespace hitscope {

// The part of `area` that the plots take, beside their titles.
QRectF plotArea(const QRectF& area);
void paintTimeline(QPainter& painter, const Timeline& timeline, const QRectF& area);

} // namespace hitscope
