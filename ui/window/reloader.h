#pragma once

#include "ui/window/saver.h"

#include <set>

namespace hitscope {

// Brings the open scene up to date when its own file, its meshes or its map change on disk.
class Reloader : public QObject {
    Q_OBJECT
public:
    Reloader(Document& document, Saver& saver, QWidget& window);

    [[nodiscard]] const FileStamps& stamps() const { return follower_.stamps(); }
    // The files of a scene that has just been opened.
    void follow(FileStamps stamps);
    void alsoFollow(const FileStamps& stamps) { follower_.alsoFollow(stamps); }

Q_SIGNALS:
    void noted(const QString& message);

private:
    void next();
    void landSoon(const std::function<void()>& land);
    void reloadScene();
    void takeScene(const LoadedScene& loaded);
    void reloadParts(const std::set<std::filesystem::path>& files);

    Document& document_;
    Saver& saver_;
    QWidget& window_;
    FileFollower follower_;
    std::set<std::filesystem::path> changed_;
    std::set<std::filesystem::path> unreadable_; // They are tried again whenever another part changes.
    std::function<void()> landing_;              // It waits here while the user is busy.
    QTimer retry_;
    Worker worker_;
};

// Whether a question or a save is under way, during which the scene must stay the one that it is about.
bool inTheMiddleOfSomething(const Saver& saver);

} // namespace hitscope
