#pragma once

#include "core/present/body_presenter.h"
#include "core/present/map/map_presenter.h"

namespace hitscope {

Story storyOf(const Study& study);

// Turns a study into what is shown. It keeps the costly parts from one call to the next.
class Presenter {
public:
    // The result refers to the study, and lasts until that changes.
    Presentation present(const Study& study);

private:
    BodyPresenter bodies_;
    MapPresenter map_;
};

} // namespace hitscope
