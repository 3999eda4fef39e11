#include "core/present/presenter.h"

#include "core/base/overloaded.h"

namespace hitscope {

Story storyOf(const Study& study) {
    return study.visit([](const auto& scene, const auto& analysis) { return storyOf(scene, analysis); });
}

Presentation Presenter::present(const Study& study) {
    Presentation out;
    out.story = storyOf(study);
    out.cursor = out.story.indexOf(study.view.step);
    study.visit(Overloaded{
        [&](const BodyScene& scene, const BodyAnalysis& analysis) { bodies_.present(study, scene, analysis, out); },
        [&](const MapScene& scene, const MapAnalysis& analysis) { map_.present(study, scene, analysis, out); }});
    return out;
}

} // namespace hitscope
