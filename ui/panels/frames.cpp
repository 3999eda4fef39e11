#include "ui/panels/frames.h"

#include <QCoreApplication>
#include <QPointer>

namespace hitscope {
namespace {

constexpr std::chrono::milliseconds quickFrame(10);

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

Frames::Frames(Easel& easel, ViewId view, std::function<void()> arrived, Worker::Fail fail)
    : easel_(easel), view_(view), arrived_(std::move(arrived)), fail_(std::move(fail)) {
    dueTime_.setSingleShot(true);
    dueTime_.setInterval(400);
    dueTime_.callOnTimeout(arrived_);
}

bool Frames::request(const FrameRequest& wanted) {
    if (coming_.valid() || asked_ == wanted) {
        return !coming_.valid();
    }
    asked_ = wanted;
    const auto paint = [wanted, view = view_, number = ++started_](Picture& picture) {
        const auto start = std::chrono::steady_clock::now();
        const QImage image = paintFrame(picture, wanted, view);
        return Frame{wanted, image, number, std::chrono::steady_clock::now() - start > quickFrame};
    };
    // This object may be gone by then.
    coming_ = easel_.start(paint, [self = QPointer(this)] {
        QMetaObject::invokeMethod(qApp, [self] {
            if (!self.isNull() && self->collect({})) {
                self->arrived_();
            }
        });
    });
    if (!collect(latest_ && latest_->slow ? std::chrono::milliseconds() : quickFrame)) {
        dueTime_.start();
    }
    return !coming_.valid();
}

bool Frames::collect(std::chrono::milliseconds patience) {
    if (!coming_.valid() || coming_.wait_for(patience) != std::future_status::ready) {
        return false;
    }
    dueTime_.stop();
    try {
        latest_ = coming_.get();
    } catch (const std::bad_alloc&) {
        fail_("There is not enough memory to draw this.");
    }
    return true;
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
