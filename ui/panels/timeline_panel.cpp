#include "ui/panels/timeline_panel.h"

#include "ui/panels/row_view.h"
#include "ui/panels/timeline_charts.h"

#include <QHBoxLayout>
#include <QMouseEvent>

namespace hitscope {
namespace {

constexpr int headerHeight = 32;

} // namespace

TimelinePanel::TimelinePanel(Workspace& workspace)
    : workspace_(workspace), document_(workspace.document), buttons_(new QWidget(this)) {
    setObjectName("timeline");
    setMinimumHeight(170);
    auto* row = new QHBoxLayout(buttons_);
    row->setContentsMargins(6, 2, 0, 0);
    row->setSpacing(0);
    connect(&timer_, &QTimer::timeout, this, &TimelinePanel::tick);
    connect(&document_, &Document::changed, this, qOverload<>(&QWidget::update));
    connect(&document_, &Document::replaced, this, [this] { setPlaying(false); });
}

void TimelinePanel::addButtons(const QList<QAction*>& actions) {
    addButtonsTo(*buttons_, actions);
    buttons_->adjustSize();
}

void TimelinePanel::setPlaying(bool play) {
    constexpr int frameMilliseconds = 16;
    const auto& timeline = document_.presentation().timeline;
    if (play && timeline) {
        playhead_ = timeline->cursor >= timeline->end ? 0 : timeline->cursor;
        clock_.start();
        timer_.start(frameMilliseconds);
    } else {
        timer_.stop();
    }
    playingChanged();
}

void TimelinePanel::tick() {
    // A slow frame slows the motion. Catching up would make the next one slower still.
    constexpr double longestTickSeconds = 0.04;
    const auto& timeline = document_.presentation().timeline;
    if (document_.working()) {
        return;
    }
    if (timeline) {
        playhead_ += timeline->perSecond * std::min(static_cast<double>(clock_.restart()) / 1000, longestTickSeconds);
    }
    if (!timeline || playhead_ >= timeline->end) {
        setPlaying(false);
    }
    goTo(playhead_);
}

void TimelinePanel::goTo(double time) {
    const auto& timeline = document_.presentation().timeline;
    if (!timeline) {
        return;
    }
    playhead_ = std::clamp(time, 0.0, timeline->end);
    document_.changeView([&](ViewState& view) {
        if (view.focus.motion == Motion::Path) {
            view.focus.pathFraction = playhead_;
        } else {
            view.focus.frame = static_cast<int>(std::round(playhead_));
        }
    });
}

void TimelinePanel::step(int direction) {
    const auto& timeline = document_.presentation().timeline;
    if (!timeline) {
        return;
    }
    setPlaying(false);
    // The timeline may not have caught up with the last step.
    const Focus& focus = document_.view().focus;
    const double cursor = document_.working() && focus.motion == Motion::Simulation ? focus.frame : timeline->cursor;
    double target = cursor + direction;
    for (const TimeMark& mark : timeline->marks) {
        for (const double side : {mark.span.low, mark.span.high}) {
            if ((side - cursor) * direction > 0 && (target - side) * direction > 0) {
                target = side;
            }
        }
    }
    goTo(target);
}

QRectF TimelinePanel::chartArea() const {
    return QRectF(rect()).adjusted(0, headerHeight, 0, 0);
}

double TimelinePanel::timeAt(double x) const {
    const QRectF plots = plotArea(chartArea());
    const auto& timeline = document_.presentation().timeline;
    return timeline ? (x - plots.left()) / plots.width() * timeline->end : 0;
}

void TimelinePanel::paintEvent(QPaintEvent* /*event*/) {
    const auto& timeline = document_.presentation().timeline;
    if (!timeline) {
        return;
    }
    QPainter painter(this);
    painter.fillRect(rect(), colorOf(Role::Canvas));
    paintTimeline(painter, *timeline, chartArea());
    const double captionWidth = std::max(140, fontMetrics().horizontalAdvance(toQt(timeline->caption)));
    const QRectF caption(buttons_->width() + 8, 0, captionWidth, headerHeight);
    painter.setPen(colorOf(Role::Text));
    painter.drawText(caption, Qt::AlignVCenter, toQt(timeline->caption));
    paintLegend(painter, timeline->legend,
                {caption.right(), 0, std::max(400.0, width() - caption.right()), headerHeight - 4});
}

void TimelinePanel::mousePressEvent(QMouseEvent* event) {
    constexpr double snapPixels = 5;
    const auto& timeline = document_.presentation().timeline;
    if (!timeline || event->position().y() < headerHeight - 2) {
        return;
    }
    setPlaying(false);
    const double time = timeAt(event->position().x());
    const auto distance = [&](const TimeMark& mark) { return std::abs(mark.span.low - time); };
    const auto nearest = std::ranges::min_element(timeline->marks, {}, distance);
    if (nearest == timeline->marks.end() || distance(*nearest) > timeAt(snapPixels) - timeAt(0)) {
        goTo(time);
    } else {
        goTo(nearest->twoSided && time >= nearest->span.low ? nearest->span.high : nearest->span.low);
    }
}

void TimelinePanel::mouseMoveEvent(QMouseEvent* event) {
    goTo(timeAt(event->position().x()));
}

} // namespace hitscope
