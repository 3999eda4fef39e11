#pragma once

#include "ui/panels/workspace.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace hitscope {

// The plots of a path or a simulation, which are also its scrubber.
class TimelinePanel final : public QWidget {
public:
    explicit TimelinePanel(Workspace& workspace);

    void addButtons(const QList<QAction*>& actions);
    [[nodiscard]] bool playing() const { return timer_.isActive(); }
    void setPlaying(bool play);
    void goTo(double time);
    // By one frame, or to the next side of a jump.
    void step(int direction);

    std::function<void()> playingChanged = [] {};

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF chartArea() const;
    [[nodiscard]] double timeAt(double x) const;
    void tick();

    Workspace& workspace_;
    Document& document_;
    QWidget* buttons_;
    QTimer timer_;
    QElapsedTimer clock_;
    double playhead_ = 0; // Between frames too.
};

} // namespace hitscope
