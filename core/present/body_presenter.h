#pragma once

#include "core/analysis/study.h"
#include "core/present/common/memo.h"
#include "core/present/common/presentation.h"

namespace hitscope {

Story storyOf(const BodyScene& scene, const BodyAnalysis& analysis);

class BodyPresenter {
public:
    // Fills in all but the story and the cursor.
    void present(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis, Presentation& out);

private:
    void drawMeshes(const Study& study, const BodyScene& scene, DrawList& list);
    void drawAxisMap(const Study& study, const BodyAnalysis& analysis, Presentation& out);

    Memo<std::pair<std::vector<MeshBody>, SharedSurvey<EdgesRequest>>, DrawLayer> meshes_;
    Memo<SharedSurvey<AxisMapRequest>, DrawList> axisMap_;
};

} // namespace hitscope
