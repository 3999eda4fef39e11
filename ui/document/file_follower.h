#pragma once

#include <QElapsedTimer>
#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <map>

namespace hitscope {

// Enough to tell that a file has been written to. A missing file has the default one.
struct FileStamp {
    std::int64_t modified = 0; // Nanoseconds.
    std::int64_t size = -1;

    static FileStamp of(const std::filesystem::path& path);
    [[nodiscard]] bool exists() const { return size >= 0; }
    bool operator==(const FileStamp&) const = default;
};

// Each is taken before its file is read, so that no change can fall between the two.
using FileStamps = std::map<std::filesystem::path, FileStamp>;

// Tells when files change, however they are saved: in place, by a rename, through a link, or deleted and made again.
class FileFollower : public QObject {
    Q_OBJECT
public:
    FileFollower();

    [[nodiscard]] const FileStamps& stamps() const { return stamps_; }
    // These, in place of all before.
    void follow(FileStamps stamps);
    void alsoFollow(const FileStamps& stamps);

Q_SIGNALS:
    // Once for each burst of writes, and about once a second during a long one. A file that goes counts too.
    void changed(const std::vector<std::filesystem::path>& files);

private:
    void watch();
    void noteEvent();
    void compare();

    FileStamps stamps_;
    QFileSystemWatcher watcher_;
    QTimer quiet_;
    QElapsedTimer burst_;
};

} // namespace hitscope
