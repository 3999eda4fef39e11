#pragma once

#include "ui/paint/picture.h"

class QOffscreenSurface;

namespace hitscope {

class Renderer;

// Renders with Qt3D offscreen and paints the image, so that labels, grabs and exports work as in any widget.
class Picture3d final : public Picture {
public:
    Picture3d();
    ~Picture3d() override;

    [[nodiscard]] QString obstacle() const override;
    void moveToThread(QThread& thread) override;
    // How often the backdrop has been drawn. A drag must not add to it.
    [[nodiscard]] int backdropsDrawn() const { return backdropsDrawn_; }

protected:
    bool paintScene(QPainter& painter, const DrawList& list, const Viewport& viewport, double scale) override;

private:
    using BackdropKey = std::tuple<std::shared_ptr<const DrawLayer>, std::optional<Camera>, UpAxis, Theme>;

    std::optional<int> largestSide_;             // None without OpenGL.
    std::unique_ptr<QOffscreenSurface> surface_; // It can be made only on the window's thread.
    std::unique_ptr<Renderer> renderer_;
    std::optional<BackdropKey> uploaded_;
    std::optional<std::pair<Viewport, double>> drawnFrom_;
    int backdropsDrawn_ = 0;
};

} // namespace hitscope
