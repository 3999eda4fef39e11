#include "ui/document/recovery.h"

#include "core/io/scenes/scene_json.h"
#include "ui/document/atomic_file.h"
#include "ui/paint/theme.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace hitscope {
namespace {

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
}

} // namespace

Recovery::Recovery(Document& document)
    : document_(document), path_(recoveryFolder() + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".json"),
      lock_(path_ + ".lock") {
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
    QFile::remove(path_);
}

void Recovery::write() {
    if (document_.undoStack().isClean()) {
        QFile::remove(path_);
        return;
    }
    QDir().mkpath(recoveryFolder());
    if (!lock_.isLocked()) {
        lock_.tryLock();
    }
    try {
        writeAtomically(path_, QByteArray::fromStdString(
                                   writeScene({document_.scene(), document_.view()}, toPath(recoveryFolder()))));
    } catch (const InputError& error) {
        qWarning("Unsaved edits are not being backed up. %s", error.what());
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
