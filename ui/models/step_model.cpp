#include "ui/models/step_model.h"

namespace hitscope {

StepModel::StepModel(const Document& document) : document_(document) {
    isChosen = [this](Item item) { return item.index == document_.presentation().cursor; };
    isOutdated = [this] { return document_.overdue(); };
    connect(&document, &Document::changed, this, [this] {
        if (const auto count = static_cast<int>(document_.presentation().story.keys.size()); count != count_) {
            beginResetModel();
            count_ = count;
            endResetModel();
        } else {
            Q_EMIT dataChanged(index(0, 0), index(count_ - 1, 1));
        }
    });
}

const Row& StepModel::rowAt(int index) const {
    const Presentation& shown = document_.presentation();
    const auto step = std::min<std::size_t>(index, shown.story.keys.size() - 1);
    const std::string sentence = shown.story.sentence(step);
    row_ = {{std::to_string(step + 1), sentence},
            {ItemKind::None, static_cast<std::uint32_t>(step)},
            Role::None,
            step > shown.cursor ? Emphasis::Faint : Emphasis::Plain,
            {},
            sentence};
    return row_;
}

} // namespace hitscope
