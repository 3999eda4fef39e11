#pragma once

#include "core/analysis/surveys.h"

namespace hitscope {

using Analysis = std::variant<BodyAnalysis, MapAnalysis>;

// A scene, how it is looked at, and what has been worked out from the two.
struct Study {
    Scene scene;
    ViewState view;
    Analysis analysis;
    Surveys surveys; // May lag behind the scene.

    // Analyzes, but runs no survey. Throws InputError for a map that cannot be tessellated.
    static Study of(ViewedScene viewed, const std::stop_token& stop = {});

    // To be called after the scene or the focus has changed.
    void reanalyze(const std::stop_token& stop = {});
    // `visibleMap` is the part of a map that its 2D view shows.
    [[nodiscard]] SurveyRequests wantedSurveys(const SampleGrid& visibleMap = {}) const;

    // Calls visit(content, analysis) with the pair of types that goes with this kind of scene.
    template <class Visit>
    auto visit(const Visit& visit) const {
        if (const auto* map = std::get_if<MapScene>(&scene.content)) {
            return visit(*map, std::get<MapAnalysis>(analysis));
        }
        return visit(std::get<BodyScene>(scene.content), std::get<BodyAnalysis>(analysis));
    }
};

} // namespace hitscope
