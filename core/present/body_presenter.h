#pragma once

#include "core/analysis/study.h"
#include "core/present/common/memo.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// More loose triangles than this are drawn as a mesh is: solid, and only when they or the camera move.
inline constexpr std::size_t mostGlassTriangles = 2000;

Story storyOf(const BodyScene& scene, const BodyAnalysis& analysis);

class BodyPresenter {
public:
    // Fills in all but the story and the cursor.
    void present(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis, Presentation& out);

private:
    void drawMeshes(const Study& study, const BodyAnalysis& analysis, DrawList& list);
    void drawAxisMap(const Study& study, const BodyAnalysis& analysis, Presentation& out);

    Memo<std::vector<MeshShape>, Backdrop> meshes_;
    Memo<SharedSurvey<AxisMapRequest>, DrawList> axisMap_;
};

} // namespace hitscope
