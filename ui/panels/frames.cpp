#include "ui/panels/frames.h"

#include <QScopedValueRollback>

namespace hitscope {
namespace {

constexpr std::chrono::milliseconds quickFrame(12);

const DrawList& listOf(const FrameRequest& request, ViewId view) {
    return view == ViewId::ThreeD ? request.shown->presentation.view3d : request.shown->presentation.view2d;
}

QImage paintFrame(Picture& picture, const FrameRequest& request, ViewId view) {
    const Vec2 pixels = request.viewport.size() * request.scale;
    QImage image(qCeil(pixels.x()), qCeil(pixels.y()), QImage::Format_RGB32);
    image.setDevicePixelRatio(request.scale);
    QPainter painter(&image);
    painter.setFont(request.font);
    picture.paint(painter, listOf(request, view), request.viewport, request.extras, request.lit);
    return image;
}

} // namespace

Frames::Frames(Easel& easel, ViewId view, std::function<void()> arrived, const Worker::Fail& fail)
    : easel_(easel), view_(view), arrived_(std::move(arrived)), painter_(fail) {
    dueTime_.setSingleShot(true);
    dueTime_.setInterval(400);
    dueTime_.callOnTimeout(arrived_);
}

bool Frames::request(const FrameRequest& wanted) {
    if (painter_.busy() || asked_ == wanted) {
        return !painter_.busy();
    }
    asked_ = wanted;
    dueTime_.start();
    painter_.start([this, wanted, number = ++started_](const std::stop_token&) -> Worker::Finish {
        const auto start = std::chrono::steady_clock::now();
        const QImage image = easel_.use([&](Picture& picture) { return paintFrame(picture, wanted, view_); });
        return [this, frame = Frame{wanted, image, number, std::chrono::steady_clock::now() - start > quickFrame}] {
            latest_ = frame;
            dueTime_.stop();
            if (!waitedFor_) {
                arrived_();
            }
        };
    });
    if (!latest_ || !latest_->slow) {
        const QScopedValueRollback waiting(waitedFor_, true);
        painter_.finishIfDoneWithin(quickFrame);
    }
    return !painter_.busy();
}

void Frames::draw(QPainter& painter, const Viewport& now) const {
    if (!empty() && latest_->request.viewport == now && latest_->request.scale == std::floor(latest_->request.scale)) {
        painter.drawImage(QPointF(), latest_->image);
        return;
    }
    // At a fractional scale, too, an edge can cut a pixel, which would keep some of what it showed before.
    painter.fillRect(QRectF(QPointF(), toQt(now.size())).adjusted(-1, -1, 1, 1), colorOf(Role::Canvas));
    if (empty()) {
        return;
    }
    // A map's last frame is slid and stretched, so that a pan or a zoom keeps up.
    const Viewport& then = latest_->request.viewport;
    const bool slides = view_ == ViewId::TwoD && !listOf(latest_->request, view_).diagram;
    const Vec3& middle = then.camera().target;
    const double growth = slides ? then.unitsPerPixelAt(middle) / now.unitsPerPixelAt(middle) : 1;
    const Vec2 corner =
        (slides ? now.project(middle).value_or(Vec2::Zero()) : Vec2(now.size() / 2)) - growth * then.size() / 2;
    painter.drawImage(QRectF(toQt(corner), growth * latest_->image.deviceIndependentSize()), latest_->image);
}

} // namespace hitscope
