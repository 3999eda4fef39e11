#include "ui/panels/canvas.h"

#include "core/present/common/pending.h"
#include "ui/export/picture_export.h"
#include "ui/tools/gizmos.h"

#include <QMouseEvent>

namespace hitscope {
namespace {

constexpr double clickSlop = 3;
constexpr double fineRatio = 0.1;

} // namespace

Canvas::Canvas(Workspace& workspace, ViewId id)
    : workspace_(workspace), document_(workspace.document), id_(id),
      frames_(
          workspace.easel(id), id, [this] { update(); },
          [this](const QString& message) { Q_EMIT document_.failed(message); }) {
    setObjectName(id == ViewId::ThreeD ? "view3d" : "view2d");
    setAccessibleName(id == ViewId::ThreeD ? "3D view" : "2D view");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 110);
    connect(&document_, &Document::changed, this, &Canvas::follow);
    connect(&document_, &Document::hoverChanged, this, qOverload<>(&QWidget::update));
    connect(&document_, &Document::replaced, this, [this] {
        lastSubject_.reset();
        frames_.forget();
    });
    connect(&document_, &Document::cameraMoved, this, [this](ViewId moved) {
        if (moved == id_) {
            update();
        }
    });
    connect(&document_, &Document::gestureEnded, this,
            [this] { gesture_ = gesture_ == Gesture::Edit ? Gesture::None : gesture_; });
}

Viewport Canvas::viewport() const {
    return viewportOf(document_.view(), document_.presentation(), id_, size());
}

void Canvas::frame(const Bounds3& bounds) {
    if (!list().diagram) {
        document_.setCamera(id_, viewport().framing(bounds));
    }
}

// A mover that is walked or dragged out of this view by other means brings the camera with it.
void Canvas::follow() {
    const Vec3 subject = list().subject.center();
    const bool moved = lastSubject_ && *lastSubject_ != subject;
    lastSubject_ = subject;
    if (const Viewport now = viewport();
        moved && list().followed && gesture_ == Gesture::None &&
        !Viewport(now.zoomed(0.8, now.camera().target), now.worldUp(), now.size()).shows(subject)) {
        Camera camera = now.camera();
        camera.target = subject;
        document_.setCamera(id_, camera);
    }
    update();
}

bool Canvas::catchUp() {
    const Viewport now = viewport();
    if (!list().diagram) {
        // The first framing is kept, or the camera would chase whatever is dragged.
        if (list().spotlight.isEmpty()) {
            const QSignalBlocker quiet(document_);
            document_.setCamera(id_, now.camera());
        }
        if (id_ == ViewId::TwoD) {
            document_.setVisibleMap(visibleGrid(now));
        }
    }
    // A selected box or mover shows it by its handles.
    Item selected = document_.view().selected;
    if (selected.kind == ItemKind::Box || selected.kind == ItemKind::Mover || selected == document_.hovered()) {
        selected = {};
    }
    return frames_.request({document_.shown(),
                            now,
                            extras(),
                            {selected, document_.hovered()},
                            workspace_.exportScale.value_or(devicePixelRatioF()),
                            currentTheme(),
                            font()});
}

DrawLayer Canvas::extras() const {
    const bool pending = document_.working() && !list().diagram && (id_ == workspace_.editor->mainView());
    DrawLayer extras = pending ? drawPendingEdits(document_.study().scene, document_.scene()) : DrawLayer();
    const std::vector<Handle> shown = handles();
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const std::size_t firstLine = extras.lines.size();
        const std::size_t firstMarker = extras.markers.size();
        extras.lines.insert(extras.lines.end(), shown[i].look.lines.begin(), shown[i].look.lines.end());
        extras.markers.insert(extras.markers.end(), shown[i].look.markers.begin(), shown[i].look.markers.end());
        if (hotHandle_ != i) {
            continue;
        }
        for (Line& line : std::span(extras.lines).subspan(firstLine)) {
            line.paint = Role::Highlight;
        }
        for (Marker& marker : std::span(extras.markers).subspan(firstMarker)) {
            marker.paint = Role::Highlight;
        }
    }
    return extras;
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    catchUp();
    QPainter painter(this);
    frames_.draw(painter, viewport());
    if (document_.overdue() || frames_.overdue()) {
        paintWorkingNote(painter);
    }
}

void Canvas::paintWorkingNote(QPainter& painter) const {
    const QString text = "Working…";
    const QRectF place((width() - fontMetrics().horizontalAdvance(text)) / 2.0 - 10, 28,
                       fontMetrics().horizontalAdvance(text) + 20, 24);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colorOf(Role::Muted));
    painter.setBrush(palette().window());
    painter.drawRoundedRect(place.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.setPen(colorOf(Role::Text));
    painter.drawText(place, Qt::AlignCenter, text);
}

Pointer Canvas::pointerAt(const Vec2& pixel, Qt::KeyboardModifiers modifiers) const {
    return {id_, viewport(), pixel, workspace_.snap != modifiers.testFlag(Qt::ControlModifier),
            modifiers.testFlag(Qt::ShiftModifier)};
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (gesture_ != Gesture::None) {
        return;
    }
    lastPixel_ = dragPixel_ = fromQt(event->position());
    const bool orbits =
        id_ == ViewId::ThreeD && event->button() == Qt::RightButton && !event->modifiers().testFlag(Qt::ShiftModifier);
    gesture_ = orbits ? Gesture::Orbit : Gesture::Pan;
    if (event->button() == Qt::LeftButton) {
        gesture_ = Gesture::Undecided;
    }
}

void Canvas::beginDrag(Qt::KeyboardModifiers modifiers) {
    const Pointer start = pointerAt(dragPixel_, modifiers);
    const std::vector<Handle> shown = handles();
    drag_.reset();
    if (const auto index = handleAt(shown, start.viewport, start.pixel)) {
        drag_ = shown[*index].begin(start);
    } else if (const auto pick = workspace_.editor->pick(start)) {
        drag_ = workspace_.editor->grab(*pick, start);
    }
    gesture_ = id_ == ViewId::ThreeD && !start.fine ? Gesture::Orbit : Gesture::Pan;
    if (drag_) {
        document_.finishGesture(); // The last drag's slow change may still be under way.
        gesture_ = Gesture::Edit;
    }
    document_.setHovered({});
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const Vec2 pixel = fromQt(event->position());
    if (gesture_ == Gesture::Undecided) {
        if ((pixel - lastPixel_).norm() < clickSlop) {
            return;
        }
        beginDrag(event->modifiers());
    }
    const Vec2 moved = pixel - std::exchange(lastPixel_, pixel);
    if (gesture_ == Gesture::None) {
        hover(pointerAt(pixel, event->modifiers()));
    } else if (gesture_ == Gesture::Edit && drag_) {
        dragPixel_ += event->modifiers().testFlag(Qt::ShiftModifier) ? fineRatio * moved : moved;
        continueDrag(pointerAt(dragPixel_, event->modifiers()));
        update();
    } else if (!list().diagram) {
        document_.setCamera(id_, gesture_ == Gesture::Orbit ? viewport().orbited(moved) : viewport().panned(moved));
    }
}

void Canvas::continueDrag(const Pointer& pointer) {
    if (drag_->search) {
        document_.editSlowly(
            drag_->name,
            [search = drag_->search, pointer](Scene& scene, Focus& focus, const std::stop_token& stop) {
                search(scene, focus, pointer, stop);
            },
            Undo::InGesture);
    } else {
        document_.edit(drag_->name, [&](Scene& scene) { drag_->update(scene, pointer); }, Undo::InGesture);
    }
}

void Canvas::hover(const Pointer& pointer) {
    const auto pick = workspace_.editor->pick(pointer);
    const auto handle = handleAt(handles(), pointer.viewport, pointer.pixel);
    if (std::exchange(hotHandle_, handle) != handle) {
        update();
    }
    const Item item = pick && (!handle || pick->item.kind == ItemKind::Vertex) ? pick->item : Item{};
    document_.setHovered(item);
    const bool body = item.kind == ItemKind::Box || item.kind == ItemKind::Mover || item.kind == ItemKind::EndPose;
    setCursor(handle || (body && !list().diagram) ? Qt::OpenHandCursor : Qt::ArrowCursor);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        return;
    }
    // The drag's last move may be announced only now, and must still count as this view's own.
    const Gesture ended = gesture_;
    document_.releaseGesture();
    gesture_ = Gesture::None;
    drag_.reset();
    if (ended != Gesture::Undecided) {
        return;
    }
    const Pointer pointer = pointerAt(dragPixel_, event->modifiers());
    if (const auto pick = workspace_.editor->pick(pointer)) {
        workspace_.editor->click(*pick, pointer);
    }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    // A second press may as well be the start of a drag.
    if (event->button() == Qt::LeftButton) {
        workspace_.editor->doubleClick(pointerAt(fromQt(event->position()), event->modifiers()));
    }
    mousePressEvent(event);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    if (list().diagram || gesture_ == Gesture::Edit) {
        return;
    }
    constexpr double factorPerNotch = 0.82;
    const Pointer pointer = pointerAt(fromQt(event->position()), event->modifiers());
    const Viewport& now = pointer.viewport;
    const auto pick = now.camera().orthographic ? std::nullopt : workspace_.editor->pick(pointer);
    const Vec3 anchor =
        pick ? pick->point : pointOnPlane(pointer, now.camera().target, now.forward()).value_or(now.camera().target);
    document_.setCamera(id_, now.zoomed(std::pow(factorPerNotch, event->angleDelta().y() / 120.0), anchor));
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const auto pressed = [&](Qt::Key key) { return event->key() == key ? 1.0 : 0.0; };
    const Vec2 direction(pressed(Qt::Key_Right) - pressed(Qt::Key_Left), pressed(Qt::Key_Up) - pressed(Qt::Key_Down));
    if (direction.isZero() || gesture_ != Gesture::None) {
        QWidget::keyPressEvent(event);
        return;
    }
    Pace pace = event->modifiers().testFlag(Qt::ControlModifier) ? Pace::Coarse : Pace::Normal;
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        pace = Pace::Fine;
    }
    workspace_.editor->nudge(
        direction, pace,
        list().diagram ? viewportOf(document_.view(), document_.presentation(), ViewId::ThreeD, size()) : viewport());
}

void Canvas::leaveEvent(QEvent* /*event*/) {
    hotHandle_.reset();
    document_.setHovered({});
    update();
}

} // namespace hitscope
