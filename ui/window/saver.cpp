#include "ui/window/saver.h"

#include "core/io/files/files.h"
#include "core/io/scenes/scene_json.h"
#include "ui/document/atomic_file.h"
#include "ui/paint/theme.h"
#include "ui/window/questions.h"

#include <QDir>
#include <QScopedValueRollback>
#include <QSettings>

namespace hitscope {

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

void rememberFile(const QString& path) {
    constexpr int mostRecent = 10;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recent", paths.mid(0, mostRecent));
}

QString lastFolder() {
    return recentFiles().empty() ? QDir::currentPath() : QFileInfo(recentFiles().front()).path();
}

Saver::Saver(Document& document, QWidget& window) : document_(document), window_(window) {}

void Saver::setOrigin(Origin origin) {
    origin_ = std::move(origin);
    Q_EMIT originChanged();
}

bool Saver::hasEdits() {
    if (QWidget* focused = window_.focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
    if (document_.editing()) {
        Waiting(window_, "Finishing the last move").until([this] { return !document_.editing(); });
    }
    document_.finishGesture();
    return !document_.undoStack().isClean();
}

std::optional<FileStamp> Saver::write(const QString& path, const ViewedScene& viewed) {
    const QScopedValueRollback busy(saving_, true);
    std::optional<FileStamp> written;
    Worker writer([&](const QString& message) { Q_EMIT document_.failed(message); });
    writer.start([&](const std::stop_token&) -> Worker::Finish {
        writeAtomically(path,
                        atPlace(path.toStdString(), [&] { return writeScene(viewed, realFolderOf(toPath(path))); }));
        return [&written, stamp = FileStamp::of(toPath(path))] { written = stamp; };
    });
    Waiting(window_, "Saving the scene", Waiting::Cancel::NotOffered).until([&] { return !writer.busy(); });
    if (written) {
        rememberFile(path);
        Q_EMIT saved(path);
    }
    return written;
}

bool Saver::saveTo(const QString& path) {
    const ViewedScene viewed{document_.scene(), document_.view()};
    const int edits = document_.undoStack().index();
    const auto stamp = write(path, viewed);
    if (stamp) {
        setOrigin({path, true, *stamp});
    }
    if (stamp && document_.undoStack().index() == edits) {
        document_.undoStack().setClean();
    }
    return stamp.has_value();
}

bool Saver::save() {
    if (!origin_.ownScene) {
        return saveAs();
    }
    hasEdits();
    if (const FileStamp now = FileStamp::of(toPath(origin_.source)); now.exists() && now != origin_.stamp) {
        const int reply =
            ask(window_,
                QFileInfo(origin_.source).fileName() + " has been changed by something else since it was opened here. "
                                                       "Saving over it would lose those changes.",
                QMessageBox::Save | QMessageBox::Yes | QMessageBox::Cancel,
                {{QMessageBox::Save, "Save as…"}, {QMessageBox::Yes, "Overwrite"}});
        if (reply != QMessageBox::Yes) {
            return reply == QMessageBox::Save && saveAs();
        }
    }
    return saveTo(origin_.source);
}

bool Saver::saveAs() {
    hasEdits();
    const QString name = origin_.source.isEmpty() ? "scene" : QFileInfo(origin_.source).completeBaseName();
    const QString path = askSavePath(window_, "Save the scene",
                                     origin_.ownScene ? origin_.source.chopped(5) : lastFolder() + "/" + name, ".json");
    return !path.isEmpty() && saveTo(path);
}

void Saver::saveCopy(const ViewedScene& viewed) {
    if (const QString path = askSavePath(window_, "Save this moment as a scene", lastFolder() + "/moment", ".json");
        !path.isEmpty()) {
        write(path, viewed);
    }
}

bool Saver::mayDiscard() {
    if (!hasEdits()) {
        return true;
    }
    const QString name = origin_.ownScene ? QFileInfo(origin_.source).fileName() : toQt(document_.scene().title);
    const int reply = ask(window_, "Save your changes to “" + name + "”?",
                          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return reply == QMessageBox::Discard || (reply == QMessageBox::Save && save());
}

} // namespace hitscope
