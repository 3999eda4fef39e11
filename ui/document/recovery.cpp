#include "ui/document/recovery.h"

#include "core/io/files/files.h"
#include "core/io/scenes/scene_json.h"
#include "ui/document/atomic_file.h"
#include "ui/paint/theme.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace hitscope {
namespace {

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
}

QString originFileOf(const QString& copy) {
    return copy + ".origin";
}

void writeOrigin(const QString& copy, const Origin& origin) {
    QSettings file(originFileOf(copy), QSettings::IniFormat);
    file.setValue("source", origin.source);
    file.setValue("ownScene", origin.ownScene);
    file.setValue("modified", qint64{origin.stamp.modified});
    file.setValue("size", qint64{origin.stamp.size});
}

} // namespace

Recovery::Recovery(Document& document, const Origin& origin)
    : document_(document), origin_(origin),
      path_(recoveryFolder() + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".json"), lock_(path_ + ".lock") {
    writer_.emplace([this](const QString& message) {
        Q_EMIT document_.failed("Unsaved edits are not being backed up. " + message);
    });
    constexpr int delayMilliseconds = 1000;
    timer_.setSingleShot(true);
    timer_.setInterval(delayMilliseconds);
    connect(&timer_, &QTimer::timeout, this, &Recovery::write);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    });
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &Recovery::write);
}

Recovery::~Recovery() {
    writer_.reset(); // It may be writing.
    discard(path_);
    discard(takenOver_);
}

void Recovery::takeOver(const QString& copy) {
    takenOver_ = copy;
    write();
}

void Recovery::write() {
    if (writer_->busy()) {
        timer_.start();
        return;
    }
    timer_.stop();
    if (document_.undoStack().isClean()) {
        discard(path_);
        discard(std::exchange(takenOver_, {}));
        return;
    }
    QDir().mkpath(recoveryFolder());
    if (!lock_.isLocked()) {
        lock_.tryLock();
    }
    writer_->start([path = path_, origin = origin_, viewed = ViewedScene{document_.scene(), document_.view()},
                    replaced = takenOver_](const std::stop_token&) -> Worker::Finish {
        writeOrigin(path, origin);
        writeAtomically(path, writeScene(viewed, realFolderOf(toPath(path))));
        discard(replaced);
        return {};
    });
}

Origin Recovery::originOf(const QString& copy) {
    const QSettings file(originFileOf(copy), QSettings::IniFormat);
    return {file.value("source").toString(),
            file.value("ownScene").toBool(),
            {file.value("modified").toLongLong(), file.value("size").toLongLong()}};
}

void Recovery::discard(const QString& copy) {
    if (!copy.isEmpty()) {
        QFile::remove(copy);
        QFile::remove(originFileOf(copy));
    }
}

std::optional<QString> Recovery::findAbandoned() {
    for (const QFileInfo& copy : QDir(recoveryFolder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Stale only when its program has ended, however old it is.
        if (lock.tryLock()) {
            return copy.filePath();
        }
    }
    return std::nullopt;
}

} // namespace hitscope
