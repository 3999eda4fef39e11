#pragma once

#include "ui/tools/editor.h"

namespace hitscope {

class MapEditor final : public Editor {
public:
    using Editor::Editor;

    [[nodiscard]] std::array<Tool, 3> tools() const override { return {Tool::Carry, Tool::Walk, Tool::Reshape}; }
    [[nodiscard]] ViewId mainView() const override { return ViewId::TwoD; }
    [[nodiscard]] bool shows(ViewId view) const override {
        return view == ViewId::TwoD || document().view().layers.has(Layer::Map3d);
    }
    [[nodiscard]] QString hint() const override;

    [[nodiscard]] std::optional<Pick> pick(const Pointer& pointer) const override;
    [[nodiscard]] std::vector<Handle> handles(ViewId view, const Viewport& viewport) const override;
    std::optional<Drag> grab(const Pick& pick, const Pointer& pointer) override;
    void choose(Item item) override;
    void doubleClick(const Pointer& pointer) override;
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
    [[nodiscard]] const MapScene& scene() const { return std::get<MapScene>(document().scene().content); }
    // What is shown, which may be of an earlier scene.
    [[nodiscard]] const MapAnalysis& analysis() const { return std::get<MapAnalysis>(*document().study().analysis); }
    // Whether the numbers of the shown map's parts are those of the scene's, which a reload may change.
    [[nodiscard]] bool showsThisMap() const { return analysis().edited->source == scene().map; }
    [[nodiscard]] std::optional<std::uint32_t> focusedMover() const;
    void selectMover(std::uint32_t index);
    void become(ThingId thing);
    void flyTo(Point2 position);
    [[nodiscard]] Drag moverDrag(std::uint32_t index, const Pick& pick) const;
    [[nodiscard]] Drag vertexDrag(const std::vector<Point2>& corners, const Pick& pick) const;
};

// Adds a player at the middle of the 2D view, and selects it.
void addMover(Document& document);

} // namespace hitscope
