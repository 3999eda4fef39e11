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
    const Study study = Study::of(openFileAsScene(subject.file, subject.map));
    if (!study.scene.title.empty()) {
        fmt::print("{}\n\n", study.scene.title);
    }
    printStory(storyOf(study));
    // A box that has a path gets its sweep told too.
    if (const auto* bodies = study.bodies(); bodies != nullptr && bodies->sweep && !bodies->sweep->explained) {
        Focus focus = study.view.focus;
        focus.motion = Motion::Path;
        focus.onSweep = true;
        fmt::print("\nAlong its path:\n\n");
        printStory(storyOf(study.changedTo({study.scene, {.focus = focus}}, {})));
    }
    return Exit::Done;
}

} // namespace hitscope
