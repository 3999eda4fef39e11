#pragma once

#include "ui/panels/frames.h"
#include "ui/panels/workspace.h"

#include <QWidget>

namespace hitscope {

// One view of the scene. It turns the mouse into camera moves, and hands the rest to the editor.
class Canvas final : public QWidget {
public:
    Canvas(Workspace& workspace, ViewId id);

    [[nodiscard]] Viewport viewport() const;
    void frame(const Bounds3& bounds);
    // Whether its frame is up to date. If not, one is asked for.
    bool catchUp();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Undecided, Edit, Orbit, Pan };

    [[nodiscard]] const DrawList& list() const { return document_.drawList(id_); }
    [[nodiscard]] Pointer pointerAt(const Vec2& pixel, Qt::KeyboardModifiers modifiers) const;
    [[nodiscard]] std::vector<Handle> handles() const { return workspace_.editor->handles(id_, viewport()); }
    void beginDrag(Qt::KeyboardModifiers modifiers);
    void hover(const Pointer& pointer);
    void follow();
    void continueDrag(const Pointer& pointer);
    [[nodiscard]] DrawLayer extras() const;
    void paintWorkingNote(QPainter& painter) const;

    Workspace& workspace_;
    Document& document_;
    ViewId id_;
    Gesture gesture_ = Gesture::None;
    std::optional<Drag> drag_;
    std::optional<std::size_t> hotHandle_;
    Vec2 lastPixel_ = Vec2::Zero();
    Vec2 dragPixel_ = Vec2::Zero(); // Lags behind the pointer in a fine drag.
    std::optional<Vec3> lastSubject_;
    Frames frames_;
};

} // namespace hitscope
