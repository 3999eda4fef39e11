#pragma once

#include "ui/panels/canvas.h"
#include "ui/panels/timeline_panel.h"

#include <QLabel>
#include <QSplitter>

namespace hitscope {

// The middle of the window: the scene's title and note, any error, the two views and the timeline.
class Stage final : public QWidget {
public:
    explicit Stage(Workspace& workspace);

    [[nodiscard]] Canvas& canvas(ViewId id) const { return id == ViewId::ThreeD ? *view3d_ : *view2d_; }
    [[nodiscard]] TimelinePanel& timeline() const { return *timeline_; }
    [[nodiscard]] bool sideBySide() const { return views_->orientation() == Qt::Horizontal; }
    void setSideBySide(bool beside);
    // Whether the views that are shown are up to date. If not, their frames are asked for.
    bool catchUp();
    // Empty to take it away.
    void showError(const QString& message);

private:
    void arrange();
    void refresh();

    Workspace& workspace_;
    QLabel* title_;
    QLabel* notes_;
    QWidget* banner_;
    QLabel* error_;
    QSplitter* views_;
    Canvas* view3d_;
    Canvas* view2d_;
    TimelinePanel* timeline_;
};

} // namespace hitscope
