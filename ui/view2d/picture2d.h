#pragma once

#include "ui/paint/picture.h"

namespace hitscope {

// Paints with QPainter alone, so it also writes SVG.
class Picture2d final : public Picture {
protected:
    bool paintScene(QPainter& painter, const DrawList& list, const Viewport& viewport, double scale) override;

private:
    using StillKey = std::tuple<std::shared_ptr<const DrawLayer>, std::shared_ptr<const Raster>, Vec2, double, Theme>;

    void renewStill(const QFont& font, const DrawList& list, const Viewport& viewport, double scale);

    QImage still_; // The backdrop and the raster.
    std::optional<StillKey> stillKey_;
    Camera stillCamera_;
};

} // namespace hitscope
