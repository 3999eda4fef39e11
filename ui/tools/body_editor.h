#pragma once

#include "ui/tools/editor.h"

namespace hitscope {

class BodyEditor final : public Editor {
public:
    using Editor::Editor;

    [[nodiscard]] std::array<Tool, 3> tools() const override { return {Tool::Move, Tool::Rotate, Tool::Resize}; }

    [[nodiscard]] ViewId mainView() const override { return ViewId::ThreeD; }
    [[nodiscard]] bool shows(ViewId view) const override;
    [[nodiscard]] QString hint() const override;

    [[nodiscard]] std::optional<Pick> pick(const Pointer& pointer) const override;
    [[nodiscard]] std::vector<Handle> handles(ViewId view, const Viewport& viewport) const override;
    std::optional<Drag> grab(const Pick& pick, const Pointer& pointer) override;
    void click(const Pick& pick, const Pointer& pointer) override;
    void choose(Item item) override;
    void stepOut() override;
    void nudge(const Vec2& direction, Pace pace, const Viewport& viewport) override;

    [[nodiscard]] bool canRemove() const override;
    void duplicate() override;
    void remove() override;

    [[nodiscard]] Table objects() const override;
    [[nodiscard]] Form properties() override;
    [[nodiscard]] Form options() override;
    [[nodiscard]] Form layers() override;

private:
    [[nodiscard]] const BodyScene& scene() const { return std::get<BodyScene>(document().scene().content); }
    // What is shown, which may be of an earlier scene.
    [[nodiscard]] const BodyAnalysis& analysis() const { return std::get<BodyAnalysis>(*document().study().analysis); }
    [[nodiscard]] Item focusedBox() const {
        return {ItemKind::Box, document().view().focus.bodyAmong(scene().boxes.size())};
    }
    // A box that a path or a simulation has carried off is not where an edit would put it.
    [[nodiscard]] bool isMovable(Item item) const;
    void select(Item item);
    [[nodiscard]] std::optional<Drag> surfaceDrag(Item item, const Pointer& start) const;
};

// Switches between a still pose, a path and a simulation. A box with no path is given one.
void setMotion(Document& document, Motion motion);
// The scene as it stands at this frame or point of the path, as a still one of its own.
ViewedScene sceneOfMoment(const Study& study);

} // namespace hitscope
