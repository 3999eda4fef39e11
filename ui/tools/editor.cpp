#include "ui/tools/editor.h"

#include "ui/paint/theme.h"
#include "ui/tools/body_editor.h"
#include "ui/tools/map_editor.h"

namespace hitscope {

std::unique_ptr<Editor> makeEditor(Document& document) {
    if (std::holds_alternative<MapScene>(document.scene().content)) {
        return std::make_unique<MapEditor>(document);
    }
    return std::make_unique<BodyEditor>(document);
}

Field layerField(Document& document, Layer layer, const QString& label, const QString& tip,
                 std::vector<LegendEntry> legend) {
    const auto set = [&document, layer](bool shown) {
        document.changeView([&](ViewState& view) { view.layers.set(layer, shown); });
    };
    return {label, tip, ToggleField{document.view().layers.has(layer), set, std::move(legend)}};
}

Form sceneFields(Document& document) {
    const auto text = [&document](const QString& label, std::string Scene::* member) {
        const auto set = [&document, label, member](const QString& value) {
            document.edit("Change " + label.toLower(), [&](Scene& scene) { scene.*member = value.toStdString(); });
        };
        return Field{label, {}, TextField{toQt(document.scene().*member), set}};
    };
    return {{"Scene", {}, HeadingField{}}, text("Title", &Scene::title), text("Note", &Scene::notes)};
}

double snappedTo(double value, double step) {
    const double count = std::round(value / step);
    return (step < 1 ? count / std::round(1 / step) : count * step) + 0.0;
}

std::optional<Vec3> pointOnPlane(const Pointer& pointer, const Vec3& point, const Vec3& normal) {
    constexpr double grazingSine = 0.02;
    const Ray ray = pointer.ray();
    const auto distance =
        std::abs(ray.direction.dot(normal)) > grazingSine ? hitPlane(ray, point, normal) : std::nullopt;
    return distance ? std::optional(ray.at(*distance)) : std::nullopt;
}

} // namespace hitscope
