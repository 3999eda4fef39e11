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
    : document_(document), saver_(saver), window_(window), worker_([this](const QString& message) {
          Q_EMIT document_.failed("A file has changed on disk, but the earlier one is still shown. " + message);
      }) {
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
    follower_.follow(std::move(stamps));
}

void Reloader::next() {
    if (changed_.empty()) {
        return;
    }
    retry_.start();
    if (worker_.busy() || document_.inGesture() || inTheMiddleOfSomething(saver_)) {
        return;
    }
    const Origin origin = saver_.origin();
    const bool own = origin.ownScene && changed_.contains(fullPath(toPath(origin.source)));
    std::erase_if(changed_, [&](const std::filesystem::path& file) {
        return hasExtension(file, {".json"}) && !(own && file == fullPath(toPath(origin.source)));
    });
    // The parts come first: they are wanted even if the user turns the scene down.
    std::set<std::filesystem::path> parts = std::exchange(changed_, {});
    if (own && parts.size() > 1) {
        changed_.insert(parts.extract(fullPath(toPath(origin.source))));
    } else if (own) {
        parts.clear();
        reloadScene();
    }
    if (!parts.empty()) {
        reloadParts(parts);
    }
}

void Reloader::reloadScene() {
    const std::filesystem::path path = toPath(saver_.origin().source);
    if (FileStamp::of(path) == saver_.origin().stamp) {
        return; // It was our own save.
    }
    worker_.start(
        [this, path, view = document_.view(), kind = document_.scene().content.index()](const std::stop_token& stop) {
            const auto read = [&](const LoadContext& context) {
                ViewedScene viewed = openFileAsScene(path, {}, context);
                viewed.view = viewed.scene.content.index() == kind ? view : viewed.view;
                return viewed;
            };
            return Worker::Finish([this, loaded = LoadedScene::from(read, {stop})] { takeScene(loaded); });
        });
}

void Reloader::takeScene(const LoadedScene& loaded) {
    const QString source = saver_.origin().source;
    const std::filesystem::path path = fullPath(toPath(source));
    if (inTheMiddleOfSomething(saver_) || !loaded.stamps.contains(path)) {
        changed_.insert(path);
        retry_.start();
        return;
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
        for (const std::filesystem::path& mesh : meshes) {
            reloaded.meshes[mesh] = readMesh(mesh, stamping({stop}, read));
        }
        const std::size_t lost = reloaded.applyTo(scene);
        if (const auto* map = std::get_if<MapScene>(&scene.content)) {
            levelOf(*map, nullptr, stop); // So that a map which cannot be tessellated never replaces one that can.
        }
        return [=, this] {
            alsoFollow(read);
            Q_EMIT noted("Reloaded " + toQt(files.begin()->string()));
            document_.reload(reloaded);
            if (lost > 0) {
                Q_EMIT document_.failed(toQt("The map was reloaded without " + counted(lost, "what-if edit") +
                                             ", of parts that it no longer has."));
            }
        };
    });
}

} // namespace hitscope
