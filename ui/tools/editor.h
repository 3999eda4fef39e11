#pragma once

#include "core/draw/picking.h"
#include "ui/document/document.h"
#include "ui/tools/field.h"

namespace hitscope {

struct Pointer {
    ViewId view;
    Viewport viewport;
    Vec2 pixel;
    bool snap;
    bool fine;

    [[nodiscard]] Ray ray() const { return viewport.rayThrough(pixel); }
};

struct Drag {
    QString name; // For the Undo menu.
    std::function<void(Scene&, const Pointer&)> update;
    // In its place, for a drag that takes queries. It is run as a Document::SlowChange.
    std::function<void(Scene&, Focus&, const Pointer&, const std::stop_token&)> search = {};
};

struct Handle {
    DrawLayer look;
    std::function<Drag(const Pointer&)> begin;
};

enum class Tool : std::uint8_t { Move, Rotate, Resize, Carry, Walk, Reshape };

enum class Pace : std::uint8_t { Fine, Normal, Coarse };

// What the mouse, the keys and the forms do to one kind of scene.
class Editor {
public:
    explicit Editor(Document& document) : document_(document) {}
    virtual ~Editor() = default;

    [[nodiscard]] virtual std::array<Tool, 3> tools() const = 0;
    [[nodiscard]] Tool tool() const { return tools()[toolIndex_]; }
    void chooseTool(std::size_t index) { toolIndex_ = index; }

    [[nodiscard]] virtual ViewId mainView() const = 0;
    [[nodiscard]] virtual bool shows(ViewId view) const = 0;
    // One line on what the mouse does now.
    [[nodiscard]] virtual QString hint() const = 0;

    [[nodiscard]] virtual std::optional<Pick> pick(const Pointer& pointer) const = 0;
    [[nodiscard]] virtual std::vector<Handle> handles(ViewId view, const Viewport& viewport) const = 0;
    // None if this cannot be dragged, and the camera is to move instead.
    virtual std::optional<Drag> grab(const Pick& pick, const Pointer& pointer) = 0;
    virtual void click(const Pick& pick, const Pointer& /*pointer*/) { choose(pick.item); }
    virtual void doubleClick(const Pointer& /*pointer*/) {}
    virtual void choose(Item item) = 0;
    // Back out of a chosen row, a pair or a trail point.
    virtual void stepOut() = 0;
    // `direction` is on the screen, with y up.
    virtual void nudge(const Vec2& direction, Pace pace, const Viewport& viewport) = 0;

    [[nodiscard]] virtual bool canRemove() const = 0;
    virtual void duplicate() = 0;
    virtual void remove() = 0;

    [[nodiscard]] virtual Table objects() const = 0;
    [[nodiscard]] virtual Form properties() = 0;
    [[nodiscard]] virtual Form options() = 0;
    [[nodiscard]] virtual Form layers() = 0;

protected:
    [[nodiscard]] Document& document() const { return document_; }

private:
    Document& document_;
    std::size_t toolIndex_ = 0;
};

// The one place that tells the kinds of scene apart.
std::unique_ptr<Editor> makeEditor(Document& document);

// Edits one kind of scene.
template <class Content>
void editContent(Document& document, const QString& name, const std::function<void(Content&)>& change,
                 Undo undo = Undo::OwnStep) {
    document.edit(name, [&](Scene& scene) { change(std::get<Content>(scene.content)); }, undo);
}

Field layerField(Document& document, Layer layer, const QString& label, const QString& tip,
                 std::vector<LegendEntry> legend = {});
// The scene's title and note.
Form sceneFields(Document& document);

// The nearest multiple of `step`, a round number, as the double that typing it would give.
double snappedTo(double value, double step);
// Where the pointer meets a plane; none if it points away or only grazes it.
std::optional<Vec3> pointOnPlane(const Pointer& pointer, const Vec3& point, const Vec3& normal);

} // namespace hitscope
