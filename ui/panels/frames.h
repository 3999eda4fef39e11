#pragma once

#include "ui/document/document.h"
#include "ui/paint/easel.h"

namespace hitscope {

// All that decides how a view looks.
struct FrameRequest {
    SharedPresentation shown;
    Viewport viewport;
    DrawLayer extras;
    std::array<Item, 2> lit;
    double scale; // Device pixels a logical one.
    Theme theme;
    QFont font;

    bool operator==(const FrameRequest&) const = default;
};

// A view's frames, painted off the window's thread. A quick one is waited for; until a slow one comes, the last is
// shown.
class Frames : public QObject {
public:
    // `arrived` is called when a slow frame is ready, and when it becomes overdue.
    Frames(Easel& easel, ViewId view, std::function<void()> arrived, Worker::Fail fail);

    // Whether the latest frame is the one wanted. If not, it is on its way, or will be at a later call.
    bool request(const FrameRequest& wanted);
    void draw(QPainter& painter, const Viewport& now) const;
    // Since the last frame is of another scene.
    void forget() { outdatedBelow_ = started_ + 1; }
    // Whether the frame that is on its way has taken so long that the user must be told.
    [[nodiscard]] bool overdue() const { return coming_.valid() && !dueTime_.isActive(); }
    [[nodiscard]] bool empty() const { return !latest_ || latest_->number < outdatedBelow_; }

private:
    struct Frame {
        FrameRequest request;
        QImage image;
        std::uint64_t number;
        bool slow;
    };

    // True if a frame that was on its way has been taken.
    bool collect(std::chrono::milliseconds patience);

    Easel& easel_;
    ViewId view_;
    std::function<void()> arrived_;
    std::optional<Frame> latest_;
    std::optional<FrameRequest> asked_;
    std::uint64_t started_ = 0;
    std::uint64_t outdatedBelow_ = 0;
    Worker::Fail fail_;
    QTimer dueTime_;
    std::future<Frame> coming_;
};

} // namespace hitscope
