#pragma once

#include <QTreeWidget>

#include <functional>

namespace hitscope {

// The scenes that come with the program: beside it in a build, or under share/ once installed.
QString galleryFolder();
QStringList galleryFiles();

class GalleryPanel final : public QTreeWidget {
public:
    explicit GalleryPanel(const std::function<void(const QString&)>& open);

    // Marks the scene that is open, if it is one of these.
    void markCurrent(const QString& path);
};

} // namespace hitscope
