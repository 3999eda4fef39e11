#include "ui/view3d/picture3d.h"

#include "core/draw/ground_grid.h"
#include "ui/view3d/renderer.h"

namespace hitscope {

Picture3d::Picture3d() : largestSide_(Renderer::probeOpenGl()), surface_(std::make_unique<QOffscreenSurface>()) {
    if (largestSide_) {
        surface_->create();
    }
}

Picture3d::~Picture3d() = default;

QString Picture3d::obstacle() const {
    return largestSide_
               ? ""
               : "The 3D view needs OpenGL 3.3 or OpenGL ES 3.0, and neither is usable here. Everything else works.";
}

void Picture3d::moveToThread(QThread& thread) {
    renderer_.reset();
    uploaded_.reset();
    surface_->moveToThread(&thread);
}

bool Picture3d::paintScene(QPainter& painter, const DrawList& list, const Viewport& viewport, double scale) {
    const QRectF area(QPointF(), toQt(viewport.size()));
    QString trouble = obstacle();
    if (largestSide_) {
        if (!renderer_) {
            renderer_ = std::make_unique<Renderer>(*surface_, *largestSide_);
        }
        const BackdropKey key{list.backdrop, list.grid ? std::optional(viewport.camera()) : std::nullopt,
                              viewport.worldUp(), currentTheme()};
        const bool redraw = uploaded_ != key || drawnFrom_ != std::pair(viewport, scale);
        if (uploaded_ != key && list.backdrop) {
            renderer_->setBackdrop(*list.backdrop);
        } else if (uploaded_ != key) {
            renderer_->setBackdrop(list.grid ? groundGrid(viewport.camera(), viewport.worldUp()) : DrawLayer());
        }
        uploaded_ = key;
        drawnFrom_.emplace(viewport, scale);
        backdropsDrawn_ += redraw ? 1 : 0;
        const QImage image = renderer_->render(list, viewport, scale, redraw);
        if (!image.isNull()) {
            painter.drawImage(area, image);
            return true;
        }
        trouble = "OpenGL gave no picture.";
    }
    painter.fillRect(area, colorOf(Role::Canvas));
    painter.setPen(colorOf(Role::Muted));
    painter.drawText(area.adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, trouble);
    return false;
}

} // namespace hitscope
