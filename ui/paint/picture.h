#pragma once

#include "ui/paint/layer_painter.h"

class QThread;

namespace hitscope {

// Paints a draw list. Widgets and exports use the same pictures.
class Picture {
public:
    virtual ~Picture() = default;

    // `extras` goes over the overlay: handles, for instance. `lit` are the items to highlight.
    void paint(QPainter& painter, const DrawList& list, const Viewport& viewport, const DrawLayer& extras = {},
               std::span<const Item> lit = {});

    // Empty unless it cannot paint at all here.
    [[nodiscard]] virtual QString obstacle() const { return {}; }
    // A picture is made on the window's thread. The thread that has it may hand it to another.
    virtual void moveToThread(QThread& /*thread*/) {}

protected:
    // The backdrop, the raster and the bodies. `scale` is device pixels a logical one. False if it cannot.
    virtual bool paintScene(QPainter& painter, const DrawList& list, const Viewport& viewport, double scale) = 0;
};

// Lays the entries out from the bottom left of `area`, and returns what they cover.
QRectF paintLegend(QPainter& painter, std::span<const LegendEntry> legend, const QRectF& area);
void paintSwatch(QPainter& painter, const LegendEntry& entry, QPointF center);

// A diagram frames its subject. Any other list is seen by `camera`, and frames its subject only if that is unset.
Viewport viewportFor(const DrawList& list, const std::optional<Camera>& camera, QSizeF size);

} // namespace hitscope
