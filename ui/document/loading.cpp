#include "ui/document/loading.h"

#include "core/io/files/files.h"

namespace hitscope {

LoadContext stamping(LoadContext context, FileStamps& stamps) {
    context.beforeReading = [&stamps](const std::filesystem::path& file) {
        stamps.try_emplace(fullPath(file), FileStamp::of(file));
    };
    return context;
}

LoadedScene LoadedScene::from(const std::function<ViewedScene(const LoadContext&)>& read, const LoadContext& context) {
    LoadedScene loaded;
    ViewedScene viewed = read(stamping(context, loaded.stamps));
    viewed.view.selected = {std::holds_alternative<MapScene>(viewed.scene.content) ? ItemKind::Mover : ItemKind::Box,
                            viewed.view.focus.body};
    loaded.shown = present(Study::of(std::move(viewed), context.stop));
    return loaded;
}

} // namespace hitscope
