#include "ui/window/files.h"

#include "core/io/files/files.h"
#include "core/io/meshes/mesh_reader.h"
#include "ui/document/atomic_file.h"
#include "ui/paint/theme.h"
#include "ui/panels/gallery_panel.h"
#include "ui/window/questions.h"

#include <QFileDialog>

namespace hitscope {
namespace {

// Qt's own file dialog minds letter case.
QString patternsFor(const std::vector<std::string_view>& extensions) {
    QStringList patterns;
    for (const std::string_view extension : extensions) {
        patterns << "*" + toQt(extension) << "*" + toQt(extension).toUpper();
    }
    return patterns.join(' ');
}

QString meshFilter() {
    return "Meshes (" + patternsFor(meshExtensions()) + ")";
}

QString mapPathOf(const Scene& scene) {
    const auto* map = std::get_if<MapScene>(&scene.content);
    return map != nullptr ? toQt(map->file->path) : QString();
}

LoadedScene loadFile(const QString& path, const QString& mapName, const LoadContext& context) {
    return LoadedScene::from(
        [&](const LoadContext& stamped) { return openFileAsScene(toPath(path), mapName.toStdString(), stamped); },
        context);
}

} // namespace

Files::Files(Document& document, QWidget& window)
    : document_(document), window_(window), saver_(document, window), reloader_(document, saver_, window),
      loader_([this](const QString& message) {
          Q_EMIT loadingChanged({});
          Q_EMIT document_.failed(message);
          Q_EMIT sourceChanged();
      }) {
    landing_.setSingleShot(true);
    landing_.setInterval(50);
    connect(&landing_, &QTimer::timeout, this, &Files::landLoad);
    connect(&saver_, &Saver::originChanged, this, &Files::sourceChanged);
    connect(&saver_, &Saver::saved, this, [this](const QString& path) { Q_EMIT noted("Saved " + path); });
    connect(&reloader_, &Reloader::noted, this, &Files::noted);
}

void Files::startLoading(const QString& what, const Load& load, const LoadContext& context) {
    landing_.stop();
    loader_.start([=, this](const std::stop_token& stop) -> Worker::Finish {
        const auto report = [this, shown = 0.0](double fraction) mutable {
            if (fraction > shown + 0.01) {
                Q_EMIT progressed(shown = fraction);
            }
        };
        Worker::Finish finish;
        try {
            finish = load({stop, report, context.relocated});
        } catch (const MissingFile& missing) {
            finish = [=, this] {
                askToLocate(missing, [&](const std::filesystem::path& found) {
                    LoadContext again = context;
                    again.relocated[missing.file] = found;
                    startLoading(what, load, again);
                });
            };
        }
        return [this, finish] {
            loaded_ = finish;
            landLoad();
        };
    });
    Q_EMIT loadingChanged("Opening " + what);
}

void Files::landLoad() {
    if (inTheMiddleOfSomething(saver_)) {
        landing_.start();
        return;
    }
    Q_EMIT loadingChanged({});
    std::exchange(loaded_, {})();
    Q_EMIT sourceChanged();
}

void Files::cancelLoading() {
    loader_.cancel();
    landing_.stop();
    loaded_ = {};
    Q_EMIT loadingChanged({});
}

void Files::open(const QString& path, const QString& mapName) {
    startLoading(QFileInfo(path).fileName(), [=, this](const LoadContext& context) -> Worker::Finish {
        // Asked only now: the file is known to be good, and edits made while it loaded count too.
        return [=, this, loaded = loadFile(path, mapName, context), relocated = !context.relocated.empty()] {
            const FileStamp before = FileStamp::of(toPath(path));
            // If the answer was to save over this very file, what was read of it is no longer wanted.
            if (!saver_.mayDiscard() || (QFileInfo(path) == QFileInfo(source()) && saver_.origin().stamp != before &&
                                         saver_.origin().stamp == FileStamp::of(toPath(path)))) {
                return;
            }
            adopt(loaded, path);
            if (relocated) {
                document_.undoStack().resetClean();
            }
        };
    });
}

void Files::adopt(const LoadedScene& loaded, const QString& path) {
    const QFileInfo file(path);
    const bool usersOwn = file.exists() && file.canonicalPath() != galleryFolder();
    const auto is = [&](FileKind kind) { return file.exists() && kindOfFile(toPath(path)) == kind; };
    const QString source = file.exists() ? toQt(fullPath(toPath(path)).string()) : mapPathOf(loaded.shown->study.scene);
    const auto stamp = loaded.stamps.find(toPath(source));
    if (usersOwn) {
        rememberFile(source);
    }
    capture_ = is(FileKind::Capture) ? toPath(source) : "";
    document_.replace(loaded.shown);
    reloader_.follow(loaded.stamps);
    saver_.setOrigin(
        {source, usersOwn && is(FileKind::Scene), stamp != loaded.stamps.end() ? stamp->second : FileStamp{}});
    if (!capture_.empty()) {
        Q_EMIT captureOpened(source);
    }
}

void Files::showScene(const std::function<ViewedScene()>& make, const std::function<void()>& then) {
    startLoading("the scene", [=, this, stamps = reloader_.stamps()](const LoadContext& context) -> Worker::Finish {
        LoadedScene loaded = LoadedScene::from([&](const LoadContext&) { return make(); }, context);
        // Another map of the same file.
        if (const auto map = stamps.find(toPath(mapPathOf(loaded.shown->study.scene))); map != stamps.end()) {
            loaded.stamps.insert(*map);
        }
        return [=, this] {
            if (saver_.mayDiscard()) {
                adopt(loaded, {});
                then();
            }
        };
    });
    loader_.finishIfDoneWithin(std::chrono::milliseconds(10));
}

void Files::show(const ViewedScene& viewed, bool unsaved) {
    showScene([viewed] { return viewed; },
              [this, unsaved] {
                  if (unsaved) {
                      document_.undoStack().resetClean();
                  }
              });
}

void Files::showRecord(const std::filesystem::path& capture, const CaptureEntry& entry) {
    const auto* bodies = std::get_if<BodyScene>(&document_.scene().content);
    showScene(
        [=, layers = document_.view().layers, up = bodies != nullptr ? bodies->up : UpAxis::Z] {
            // From record to record, the way of looking stays.
            ViewedScene record = sceneOfRecord(capture, entry);
            record.view.layers = layers;
            std::get<BodyScene>(record.scene.content).up = up;
            return record;
        },
        [this, capture] { capture_ = capture; });
}

void Files::renewRecord(const std::filesystem::path& capture, const std::optional<CaptureEntry>& entry) {
    if (capture != capture_ || saver_.origin().ownScene) {
        return;
    }
    if (entry && document_.undoStack().isClean() && !document_.inGesture() && !loading()) {
        showRecord(capture, *entry);
    } else {
        Q_EMIT document_.failed("The capture has been written anew. The pair that is shown is from the run before.");
    }
}

void Files::askToOpen() {
    const QString scenes = patternsFor({".json"});
    const QString maps = patternsFor({".wad", ".zip", ".pk3"});
    const QString captures = patternsFor({".jsonl"});
    const QString path = QFileDialog::getOpenFileName(
        &window_, "Open", lastFolder(),
        QString("All that Hitscope opens (%1 %2 %3 %4);;Scenes (%1);;Doom maps (%2);;Meshes (%3);;Captures (%4)")
            .arg(scenes, maps, patternsFor(meshExtensions()), captures),
        nullptr, QFileDialog::HideNameFilterDetails);
    if (!path.isEmpty()) {
        open(path);
    }
}

void Files::askToAddMesh() {
    const QString path = QFileDialog::getOpenFileName(&window_, "Add a mesh", lastFolder(), meshFilter(), nullptr,
                                                      QFileDialog::HideNameFilterDetails);
    if (path.isEmpty()) {
        return;
    }
    startLoading(QFileInfo(path).fileName(), [=, this](const LoadContext& context) -> Worker::Finish {
        FileStamps stamps;
        const MeshBody body{fullPath(toPath(path)), readMesh(toPath(path), stamping(context, stamps))};
        return [=, this] {
            reloader_.alsoFollow(stamps);
            document_.reload({.meshes = {{body.file, body.mesh}}});
            document_.edit("Add mesh", [&](Scene& scene) {
                auto* bodies = std::get_if<BodyScene>(&scene.content);
                if (bodies == nullptr) {
                    throw InputError("A map scene cannot take a mesh.");
                }
                bodies->meshes.push_back(body);
            });
        };
    });
}

void Files::askToLocate(const MissingFile& missing, const std::function<void(const std::filesystem::path&)>& retry) {
    const QString name = toQt(missing.file.filename().string());
    QString found;
    if (ask(window_, "This scene needs " + toQt(missing.file.string()) + ", which is not there.",
            QMessageBox::Yes | QMessageBox::Cancel, {{QMessageBox::Yes, "Locate it…"}}) == QMessageBox::Yes) {
        found = QFileDialog::getOpenFileName(&window_, "Locate " + name, lastFolder());
    }
    if (found.isEmpty()) {
        Q_EMIT document_.failed(toQt(missing.what()));
    } else {
        retry(fullPath(toPath(found)));
    }
}

void Files::startRecovery() {
    recovery_.emplace(document_, saver_.origin());
    const auto copy = Recovery::findAbandoned();
    if (!copy) {
        return;
    }
    const Origin origin = Recovery::originOf(*copy);
    const QString name = QFileInfo(origin.source).fileName();
    const int reply =
        ask(window_,
            "Hitscope did not close properly on " + QFileInfo(*copy).lastModified().toString("yyyy-MM-dd 'at' hh:mm") +
                ", and had unsaved edits" + (name.isEmpty() ? "" : " to " + name) +
                ". Cancel keeps them for the next start.",
            QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, {{QMessageBox::Yes, "Restore them"}});
    if (reply == QMessageBox::Discard) {
        Recovery::discard(*copy);
    }
    if (reply != QMessageBox::Yes) {
        return;
    }
    startLoading("the unsaved edits", [=, this](const LoadContext& context) -> Worker::Finish {
        return [=, this, loaded = loadFile(*copy, {}, context)] {
            if (saver_.mayDiscard()) {
                adopt(loaded, {});
                saver_.setOrigin(origin);
                document_.undoStack().resetClean();
                recovery_->takeOver(*copy);
            }
        };
    });
}

} // namespace hitscope
