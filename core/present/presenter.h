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

// A study with all that is shown of it. Nothing in it changes, so any thread may read it.
struct PresentedStudy {
    // `earlier` only saves work.
    explicit PresentedStudy(Study source, Presenter earlier = {})
        : study(std::move(source)), presenter(std::move(earlier)), presentation(presenter.present(study)) {}
    // The presentation refers to the study.
    PresentedStudy(const PresentedStudy&) = delete;
    PresentedStudy& operator=(const PresentedStudy&) = delete;

    Study study;
    Presenter presenter;
    Presentation presentation;
};
using SharedPresentation = std::shared_ptr<const PresentedStudy>;

inline SharedPresentation present(Study study, Presenter earlier = {}) {
    return std::make_shared<const PresentedStudy>(std::move(study), std::move(earlier));
}

} // namespace hitscope
