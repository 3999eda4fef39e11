#pragma once

#include "core/analysis/study.h"
#include "core/present/common/memo.h"
#include "core/present/common/presentation.h"

namespace hitscope {

Story storyOf(const MapScene& scene, const MapAnalysis& analysis);

class MapPresenter {
public:
    // Fills in all but the story and the cursor.
    void present(const Study& study, const MapScene& scene, const MapAnalysis& analysis, Presentation& out);

private:
    using LevelKey = std::shared_ptr<const EditedLevel>;
    using BackdropKey = std::tuple<LevelKey, LayerSet, std::vector<ThingId>>;

    Memo<BackdropKey, Backdrop> plan_;
    Memo<BackdropKey, Backdrop> relief_;
    Memo<LevelKey, Table> stuck_;
    Memo<LevelKey, Table> problems_;
    Memo<SharedSurvey<StandRequest>, Raster> stand_;
    Memo<SharedSurvey<StandRequest>, std::vector<LegendEntry>> standLegend_;
};

} // namespace hitscope
