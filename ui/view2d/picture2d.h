#pragma once

#include "ui/paint/picture.h"

namespace hitscope {

// Paints with QPainter alone, so it also writes SVG.
class Picture2d final : public Picture {
protected:
    bool paintScene(QPainter& painter, const DrawList& list, const Viewport& viewport, double scale) override;

private:
    using StillKey =
        std::tuple<std::shared_ptr<const DrawLayer>, std::shared_ptr<const Raster>, Viewport, double, Theme>;

    std::optional<StillKey> stillKey_;
    QImage still_; // The backdrop and the raster.
};

} // namespace hitscope
