#include "ui/window/reloader.h"

#include "core/io/files/files.h"
#include "core/io/maps/map_reader.h"
#include "core/io/meshes/mesh_reader.h"
#include "core/io/open_file.h"
#include "core/present/common/words.h"
#include "ui/document/atomic_file.h"
#include "ui/paint/theme.h"
#include "ui/window/questions.h"

#include <QApplication>
#include <QFileInfo>

namespace hitscope {
namespace {

constexpr auto staleFile = "A file has changed on disk, but the earlier one is still shown. ";

// A file that is no mesh itself can only be a glTF's buffer.
std::set<std::filesystem::path> meshesBehind(const std::set<std::filesystem::path>& files, const FileStamps& followed) {
    const bool buffers = !std::ranges::all_of(files, isMeshFile);
    std::set<std::filesystem::path> meshes;
    for (const auto& [file, stamp] : followed) {
        if (isMeshFile(file) && (files.contains(file) || (buffers && hasExtension(file, {".gltf", ".glb"})))) {
            meshes.insert(file);
        }
    }
    return meshes;
}

} // namespace

bool inTheMiddleOfSomething(const Saver& saver) {
    return saver.saving() || QApplication::activeModalWidget() != nullptr;
}

Reloader::Reloader(Document& document, Saver& saver, QWidget& window)
    : document_(document), saver_(saver), window_(window),
      worker_([this](const QString& message) { Q_EMIT document_.failed(staleFile + message); }) {
    retry_.setSingleShot(true);
    retry_.setInterval(100);
    connect(&retry_, &QTimer::timeout, this, &Reloader::next);
    connect(&follower_, &FileFollower::changed, this, [this](const std::vector<std::filesystem::path>& files) {
        changed_.insert(files.begin(), files.end());
        next();
    });
    connect(&saver, &Saver::originChanged, this, [this] {
        if (const Origin& origin = saver_.origin(); origin.ownScene) {
            alsoFollow({{fullPath(toPath(origin.source)), origin.stamp}});
        }
    });
}

void Reloader::follow(FileStamps stamps) {
    worker_.cancel();
    changed_.clear();
    unreadable_.clear();
    landing_ = {};
    follower_.follow(std::move(stamps));
}

void Reloader::next() {
    if (changed_.empty() && !landing_) {
        return;
    }
    retry_.start();
    if (worker_.busy() || document_.inGesture() || document_.editing() || inTheMiddleOfSomething(saver_)) {
        return;
    }
    if (landing_) {
        std::exchange(landing_, {})();
        return;
    }
    const bool sceneChanged = saver_.origin().ownScene && changed_.contains(fullPath(toPath(saver_.origin().source)));
    std::set<std::filesystem::path> parts = std::exchange(changed_, {});
    std::erase_if(parts, [](const std::filesystem::path& file) { return hasExtension(file, {".json"}); });
    // The parts come first: they are wanted even if the user turns the scene down.
    if (!parts.empty()) {
        parts.merge(unreadable_);
        reloadParts(parts);
        if (sceneChanged) {
            changed_.insert(fullPath(toPath(saver_.origin().source)));
        }
    } else if (sceneChanged) {
        reloadScene();
    }
}

void Reloader::landSoon(const std::function<void()>& land) {
    landing_ = land;
    next();
}

void Reloader::reloadScene() {
    const std::filesystem::path path = toPath(saver_.origin().source);
    if (FileStamp::of(path) == saver_.origin().stamp) {
        return; // It was our own save.
    }
    if (!FileStamp::of(path).exists()) {
        document_.undoStack().resetClean(); // The window now has the only copy.
        Q_EMIT document_.failed(saver_.origin().source + " is no longer on disk. Save to write it again.");
        return;
    }
    worker_.start(
        [this, path, view = document_.view(), kind = document_.scene().content.index()](const std::stop_token& stop) {
            const auto read = [&](const LoadContext& context) {
                ViewedScene viewed = openFileAsScene(path, {}, context);
                viewed.view = viewed.scene.content.index() == kind ? view : viewed.view;
                return viewed;
            };
            return Worker::Finish(
                [this, loaded = LoadedScene::from(read, {stop})] { landSoon([=, this] { takeScene(loaded); }); });
        });
}

void Reloader::takeScene(const LoadedScene& loaded) {
    const QString source = saver_.origin().source;
    const std::filesystem::path path = fullPath(toPath(source));
    if (!loaded.stamps.contains(path) || FileStamp::of(path) == saver_.origin().stamp) {
        return; // It has been saved meanwhile.
    }
    if (saver_.hasEdits() &&
        ask(window_, QFileInfo(source).fileName() + " has changed on disk, and you have unsaved edits here.",
            QMessageBox::Yes | QMessageBox::No,
            {{QMessageBox::Yes, "Reload, and lose my edits"}, {QMessageBox::No, "Keep my edits"}}) !=
            QMessageBox::Yes) {
        return;
    }
    document_.replace(loaded.shown);
    follow(loaded.stamps);
    saver_.setOrigin({source, true, loaded.stamps.at(path)});
    Q_EMIT noted("Reloaded " + source);
}

void Reloader::reloadParts(const std::set<std::filesystem::path>& files) {
    worker_.start([this, files, scene = document_.scene(),
                   meshes = meshesBehind(files, stamps())](const std::stop_token& stop) mutable -> Worker::Finish {
        FileStamps read;
        ReloadedFiles reloaded;
        if (const auto* map = std::get_if<MapScene>(&scene.content)) {
            reloaded.map = readMapFile(map->file->path);
        }
        std::set<std::filesystem::path> unreadable;
        QString trouble;
        for (const std::filesystem::path& mesh : meshes) {
            try {
                reloaded.meshes.emplace(mesh, readMesh(mesh, stamping({stop}, read)));
            } catch (const InputError& error) {
                unreadable.insert(mesh);
                trouble = staleFile + toQt(error.what());
            }
        }
        const std::size_t lost = reloaded.applyTo(scene);
        if (const auto* map = std::get_if<MapScene>(&scene.content)) {
            levelOf(*map, nullptr, stop); // So that a map which cannot be tessellated never replaces one that can.
        }
        if (lost > 0) {
            trouble = toQt("The map was reloaded without " + counted(lost, "what-if edit") +
                           ", of parts that it no longer has.");
        }
        const auto land = [=, this] {
            unreadable_ = unreadable;
            alsoFollow(read);
            if (unreadable.empty()) {
                Q_EMIT noted("Reloaded " + toQt(files.begin()->string()));
            }
            document_.reload(reloaded);
            if (!trouble.isEmpty()) {
                Q_EMIT document_.failed(trouble);
            }
        };
        return [this, land] { landSoon(land); };
    });
}

} // namespace hitscope
