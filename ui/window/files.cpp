#include "ui/window/files.h"

#include "core/io/maps/map_reader.h"
#include "core/io/meshes/mesh_reader.h"
#include "core/io/scenes/scene_json.h"
#include "core/present/common/words.h"
#include "core/scene/map_change.h"
#include "ui/document/atomic_file.h"
#include "ui/document/recovery.h"
#include "ui/paint/theme.h"
#include "ui/panels/gallery_panel.h"
#include "ui/tools/editor.h"
#include "ui/window/export_dialog.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace hitscope {
namespace {

constexpr auto meshFilter = "Meshes (*.obj *.stl *.ply *.gltf *.glb)";

void remember(const QString& path) {
    constexpr int mostRecent = 10;
    QStringList paths = Files::recent();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recent", paths.mid(0, mostRecent));
}

QString lastFolder() {
    return Files::recent().empty() ? QDir::currentPath() : QFileInfo(Files::recent().front()).path();
}

QString mapPathOf(const Scene& scene) {
    const auto* map = std::get_if<MapScene>(&scene.content);
    return map != nullptr ? toQt(map->file->path) : QString();
}

int ask(QWidget& window, const QString& question, QMessageBox::StandardButtons buttons, const QString& yes = {}) {
    QMessageBox box(QMessageBox::NoIcon, "Hitscope", question, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    if (!yes.isEmpty()) {
        box.button(QMessageBox::Yes)->setText(yes);
    }
    return box.exec();
}

} // namespace

Files::Files(Document& document, QWidget& window) : document_(document), window_(window) {
    // Editors write a file in several pieces, or write another and rename it.
    constexpr int settleMilliseconds = 250;
    reloadDelay_.setSingleShot(true);
    reloadDelay_.setInterval(settleMilliseconds);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &reloadDelay_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (watcher_.files().empty()) {
            reloadDelay_.start();
        }
    });
    connect(&reloadDelay_, &QTimer::timeout, this, &Files::reloadMap);
}

QStringList Files::recent() {
    return QSettings().value("recent").toStringList();
}

void Files::startLoading(const QString& path, const Load& load, const LoadContext& context) {
    loader_.start([=, this](const std::stop_token& stop) -> Worker::Finish {
        LoadContext running{stop,
                            [this, shown = 0.0](double fraction) mutable {
                                if (fraction > shown + 0.01) {
                                    Q_EMIT progressed(shown = fraction);
                                }
                            },
                            context.relocated};
        Worker::Finish finish;
        try {
            finish = load(running);
        } catch (const MissingFile& missing) {
            finish = [=, this] {
                askToLocate(missing, [&](const std::filesystem::path& found) {
                    LoadContext again = context;
                    again.relocated[missing.file] = found;
                    startLoading(path, load, again);
                });
            };
        } catch (const InputError& error) {
            finish = [this, message = toQt(error.what())] { Q_EMIT document_.failed(message); };
        } catch (const std::bad_alloc&) {
            finish = [=, this] { Q_EMIT document_.failed(path + ": there is not enough memory to open it"); };
        }
        return [this, finish] {
            Q_EMIT loadingChanged({});
            finish();
            Q_EMIT sourceChanged();
        };
    });
    Q_EMIT loadingChanged("Opening " + QFileInfo(path).fileName());
}

void Files::cancelLoading() {
    loader_.cancel();
    Q_EMIT loadingChanged({});
}

void Files::open(const QString& path, const QString& mapName) {
    startLoading(path, [=, this](const LoadContext& context) -> Worker::Finish {
        const auto study = std::make_shared<Study>(
            Study::of(openFileAsScene(toPath(path), mapName.toStdString(), context), context.stop));
        // Asked only now: the file is known to be good, and edits made while it loaded count too.
        return [=, this, relocated = !context.relocated.empty()] {
            const bool resaved = !document_.undoStack().isClean() && QFileInfo(path) == QFileInfo(savePath_);
            const QDateTime before = QFileInfo(path).lastModified();
            if (!mayDiscard() || (resaved && QFileInfo(path).lastModified() != before)) {
                return;
            }
            adopt(std::move(*study), path);
            if (relocated) {
                document_.undoStack().resetClean();
            }
        };
    });
}

void Files::adopt(Study study, const QString& path) {
    const QFileInfo file(path);
    const bool usersOwn = file.exists() && file.canonicalPath() != galleryFolder();
    source_ = file.exists() ? file.absoluteFilePath() : mapPathOf(study.scene);
    savePath_ = usersOwn && kindOfFile(toPath(path)) == FileKind::Scene ? source_ : QString();
    if (usersOwn) {
        remember(source_);
    }
    study.view.selected = {std::holds_alternative<MapScene>(study.scene.content) ? ItemKind::Mover : ItemKind::Box,
                           study.view.focus.body};
    reloader_.cancel();
    document_.replace(std::move(study));
    watchMap();
    Q_EMIT sourceChanged();
    if (file.exists() && kindOfFile(toPath(path)) == FileKind::Capture) {
        Q_EMIT captureOpened(source_);
    }
}

void Files::show(ViewedScene viewed, bool unsaved) {
    if (!mayDiscard()) {
        return;
    }
    cancelLoading();
    adopt(Study::of(std::move(viewed)), {});
    if (unsaved) {
        document_.undoStack().resetClean();
    }
}

void Files::showRecord(const std::filesystem::path& capture, const CaptureEntry& entry) {
    try {
        ViewedScene record = sceneOfRecord(capture, entry);
        // From record to record, the way of looking stays.
        record.view.layers = document_.view().layers;
        if (const auto* bodies = std::get_if<BodyScene>(&document_.scene().content)) {
            std::get<BodyScene>(record.scene.content).up = bodies->up;
        }
        show(std::move(record), false);
    } catch (const InputError& error) {
        Q_EMIT document_.failed(toQt(error.what()));
    }
}

void Files::askToOpen() {
    const QString path = QFileDialog::getOpenFileName(
        &window_, "Open", lastFolder(),
        QString("All that Hitscope opens (*.json *.wad *.zip *.pk3 *.obj *.stl *.ply *.gltf *.glb *.jsonl);;Scenes "
                "(*.json);;Doom maps (*.wad *.zip *.pk3);;%1;;Captures (*.jsonl)")
            .arg(meshFilter));
    if (!path.isEmpty()) {
        open(path);
    }
}

void Files::askToAddMesh() {
    const QString path = QFileDialog::getOpenFileName(&window_, "Add a mesh", lastFolder(), meshFilter);
    if (path.isEmpty()) {
        return;
    }
    startLoading(path, [=, this](const LoadContext& context) -> Worker::Finish {
        return [this, body = MeshBody{toPath(path), readMesh(toPath(path), context)}] {
            document_.edit("Add mesh", [&](Scene& scene) {
                auto* bodies = std::get_if<BodyScene>(&scene.content);
                if (bodies == nullptr || bodies->meshes.size() >= limits::meshes) {
                    throw InputError("This scene cannot take another mesh.");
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
            QMessageBox::Yes | QMessageBox::Cancel, "Locate it…") == QMessageBox::Yes) {
        found = QFileDialog::getOpenFileName(&window_, "Locate " + name, lastFolder());
    }
    if (found.isEmpty()) {
        Q_EMIT document_.failed(toQt(missing.what()));
    } else {
        retry(toPath(found));
    }
}

void Files::offerRecovery() {
    const auto copy = Recovery::findAbandoned();
    if (!copy) {
        return;
    }
    const int reply =
        ask(window_,
            "Hitscope did not close properly on " + QFileInfo(*copy).lastModified().toString("yyyy-MM-dd 'at' hh:mm") +
                ", and had unsaved edits. Cancel keeps them for the next start.",
            QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, "Restore them");
    if (reply == QMessageBox::Discard) {
        QFile::remove(*copy);
    }
    if (reply != QMessageBox::Yes) {
        return;
    }
    startLoading(*copy, [=, this](const LoadContext& context) -> Worker::Finish {
        return [=, this,
                study = std::make_shared<Study>(Study::of(openFileAsScene(toPath(*copy), {}, context), context.stop))] {
            if (!mayDiscard()) {
                return;
            }
            adopt(std::move(*study), {});
            document_.undoStack().resetClean(); // This makes a new copy before the old one goes.
            QFile::remove(*copy);
        };
    });
}

// What is being typed or dragged becomes part of the scene.
void Files::finishEditing() {
    if (QWidget* focused = window_.focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
    document_.finishGesture();
}

bool Files::write(const QString& path, const ViewedScene& viewed) {
    try {
        const std::string text = writeScene(viewed, toPath(QFileInfo(path).absolutePath()));
        if (text.size() > limits::sceneBytes) {
            throw InputError(path.toStdString() + ": the scene is too large to be opened again, so it was not saved");
        }
        writeAtomically(path, QByteArray::fromStdString(text));
    } catch (const InputError& error) {
        Q_EMIT document_.failed(toQt(error.what()));
        return false;
    }
    remember(path);
    Q_EMIT noted("Saved " + path);
    return true;
}

bool Files::save() {
    if (savePath_.isEmpty()) {
        return saveAs();
    }
    finishEditing();
    if (!write(savePath_, {document_.scene(), document_.view()})) {
        return false;
    }
    document_.undoStack().setClean();
    return true;
}

bool Files::saveAs() {
    finishEditing();
    const QString name = source_.isEmpty() ? "scene" : QFileInfo(source_).completeBaseName();
    const QString path = askSavePath(&window_, "Save the scene",
                                     savePath_.isEmpty() ? lastFolder() + "/" + name : savePath_.chopped(5), ".json");
    if (path.isEmpty() || !write(path, {document_.scene(), document_.view()})) {
        return false;
    }
    source_ = savePath_ = path;
    document_.undoStack().setClean();
    Q_EMIT sourceChanged();
    return true;
}

void Files::saveCopy(const ViewedScene& viewed) {
    if (const QString path = askSavePath(&window_, "Save this moment as a scene", lastFolder() + "/moment", ".json");
        !path.isEmpty()) {
        write(path, viewed);
    }
}

bool Files::mayDiscard() {
    finishEditing();
    if (document_.undoStack().isClean()) {
        return true;
    }
    const int reply = ask(window_, "Save your changes to “" + toQt(document_.scene().title) + "”?",
                          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return reply == QMessageBox::Discard || (reply == QMessageBox::Save && save());
}

void Files::watchMap() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty()) {
        watcher_.removePaths(watched);
    }
    if (const QFileInfo map(mapPathOf(document_.scene())); !map.filePath().isEmpty()) {
        watcher_.addPath(map.path());
        if (map.exists()) {
            watcher_.addPath(map.filePath());
        }
    }
}

void Files::reloadMap() {
    watchMap();
    const QString path = mapPathOf(document_.scene());
    if (!QFileInfo::exists(path)) {
        return;
    }
    reloader_.start([=, this, scene = document_.scene()](const std::stop_token&) mutable -> Worker::Finish {
        try {
            auto& map = std::get<MapScene>(scene.content);
            const std::size_t lost = moveToMap(map, readMapFile(toPath(path)));
            return [=, this, file = map.file, study = std::make_shared<Study>(Study::of({scene}))] {
                Q_EMIT noted("Reloaded " + path);
                document_.reloadMap(file, *study);
                if (lost > 0) {
                    Q_EMIT document_.failed(toQt("The map was reloaded without " + counted(lost, "what-if edit") +
                                                 ", of parts that it no longer has."));
                }
            };
        } catch (const InputError& error) {
            return [this, message = toQt(error.what())] {
                Q_EMIT document_.failed("The map changed on disk, but the earlier one is still shown. " + message);
            };
        }
    });
}

} // namespace hitscope
