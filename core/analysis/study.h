#pragma once

#include "core/analysis/surveys.h"

namespace hitscope {

using Analysis = std::variant<BodyAnalysis, MapAnalysis>;

// A scene, how it is looked at, and what has been worked out from the two. It is cheap to copy.
struct Study {
    Scene scene;
    ViewState view;
    std::shared_ptr<const Analysis> analysis;
    Surveys surveys; // May lag behind the scene.

    // Analyzes, but runs no survey. Throws InputError for a map that cannot be tessellated, and when it is stopped.
    static Study of(ViewedScene viewed, const std::stop_token& stop = {});
    // The same, reusing all that this one has worked out and that still holds.
    [[nodiscard]] Study changedTo(ViewedScene viewed, Surveys latest, const std::stop_token& stop = {}) const;

    // `visibleMap` is the part of a map that its 2D view shows.
    [[nodiscard]] SurveyRequests wantedSurveys(const SampleGrid& visibleMap = {}) const;

    // Null for the other kind of scene.
    [[nodiscard]] const BodyAnalysis* bodies() const { return std::get_if<BodyAnalysis>(analysis.get()); }
    [[nodiscard]] const MapAnalysis* map() const { return std::get_if<MapAnalysis>(analysis.get()); }

    // Calls visit(content, analysis) with the pair of types that goes with this kind of scene.
    template <class Visit>
    auto visit(const Visit& visit) const {
        if (const auto* content = std::get_if<MapScene>(&scene.content)) {
            return visit(*content, std::get<MapAnalysis>(*analysis));
        }
        return visit(std::get<BodyScene>(scene.content), std::get<BodyAnalysis>(*analysis));
    }
};

// Whether one analysis serves both views of a scene.
bool askTheSame(const ViewState& a, const ViewState& b);

} // namespace hitscope
