#include "app/commands.h"
#include "core/io/open_file.h"
#include "core/present/presenter.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

void printStory(const Story& story) {
    for (std::size_t step = 0; step < story.keys.size(); ++step) {
        fmt::print("{:>4}. {}\n", step + 1, story.sentence(step));
    }
    fmt::print("\n{}. {}\n", story.headline.title, story.headline.detail);
    if (!story.headline.caution.empty()) {
        fmt::print("{}\n", story.headline.caution);
    }
}

} // namespace

Exit runExplain(const Subject& subject) {
    Study study = Study::of(openFileAsScene(subject.file, subject.map));
    if (!study.scene.title.empty()) {
        fmt::print("{}\n\n", study.scene.title);
    }
    printStory(storyOf(study));
    // A box that has a path gets its sweep told too.
    if (const auto* bodies = std::get_if<BodyAnalysis>(&study.analysis);
        bodies != nullptr && bodies->sweep && !bodies->sweep->explained) {
        study.view.focus.motion = Motion::Path;
        study.view.focus.onSweep = true;
        study.reanalyze();
        fmt::print("\nAlong its path:\n\n");
        printStory(storyOf(study));
    }
    return Exit::Done;
}

} // namespace hitscope
