#include "app/commands.h"
#include "core/io/open_file.h"
#include "core/present/presenter.h"

#include <fmt/format.h>

namespace hitscope {

Exit runExplain(const Subject& subject) {
    const Study study = Study::of(openFileAsScene(subject.file, subject.map));
    const Story story = storyOf(study);
    if (!study.scene.title.empty()) {
        fmt::print("{}\n\n", study.scene.title);
    }
    for (std::size_t step = 0; step < story.keys.size(); ++step) {
        fmt::print("{:>4}. {}\n", step + 1, story.sentence(step));
    }
    fmt::print("\n{}. {}\n", story.headline.title, story.headline.detail);
    if (!story.headline.caution.empty()) {
        fmt::print("{}\n", story.headline.caution);
    }
    return Exit::Done;
}

} // namespace hitscope
