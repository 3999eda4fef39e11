#include "ui/document/file_follower.h"

#include "core/io/files/files.h"

#include <QSet>

namespace hitscope {

FileStamp FileStamp::of(const std::filesystem::path& path) {
    std::error_code error;
    const auto modified = std::filesystem::last_write_time(path, error).time_since_epoch();
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path, error));
    return error ? FileStamp{} : FileStamp{std::chrono::nanoseconds(modified).count(), size};
}

FileFollower::FileFollower() {
    // Editors write a file in several pieces, or write another and rename it.
    quiet_.setSingleShot(true);
    quiet_.setInterval(250);
    connect(&quiet_, &QTimer::timeout, this, &FileFollower::compare);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &FileFollower::noteEvent);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &FileFollower::noteEvent);
}

void FileFollower::follow(FileStamps stamps) {
    stamps_ = std::move(stamps);
    watch();
    noteEvent(); // One may have changed since it was stamped.
}

void FileFollower::alsoFollow(const FileStamps& stamps) {
    FileStamps all = stamps;
    all.insert(stamps_.begin(), stamps_.end());
    follow(std::move(all));
}

void FileFollower::watch() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty()) {
        watcher_.removePaths(watched);
    }
    QSet<QString> wanted;
    for (const auto& [file, stamp] : stamps_) {
        for (std::filesystem::path place : {file, file.parent_path(), realFolderOf(file)}) {
            // What is gone will come back in the nearest folder that is not.
            for (std::error_code ignored; !std::filesystem::exists(place, ignored) && place.has_relative_path();) {
                place = place.parent_path();
            }
            wanted.insert(QString::fromStdString(place.string()));
        }
    }
    if (!wanted.empty()) {
        watcher_.addPaths(wanted.values());
    }
}

void FileFollower::noteEvent() {
    constexpr int longestBurstMilliseconds = 750;
    if (!quiet_.isActive()) {
        burst_.start();
    }
    if (burst_.elapsed() < longestBurstMilliseconds) {
        quiet_.start();
    }
}

void FileFollower::compare() {
    watch();
    std::vector<std::filesystem::path> files;
    for (auto& [file, stamp] : stamps_) {
        if (const FileStamp now = FileStamp::of(file); std::exchange(stamp, now) != now) {
            files.push_back(file);
        }
    }
    if (!files.empty()) {
        Q_EMIT changed(files);
    }
}

} // namespace hitscope
