#pragma once

#include "core/io/open_file.h"
#include "ui/document/document.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

namespace hitscope {

// Opening, saving and reloading, with the questions that go with them.
class Files : public QObject {
    Q_OBJECT
public:
    Files(Document& document, QWidget& window);

    // These ask first if there are unsaved edits. A failure leaves the scene as it was.
    void open(const QString& path, const QString& mapName = {});
    void show(ViewedScene viewed, bool unsaved);
    void showRecord(const std::filesystem::path& capture, const CaptureEntry& entry);
    void askToOpen();
    void askToAddMesh();
    void offerRecovery();

    // For a study that is ready. `path` is the file that it came from, if any.
    void adopt(Study study, const QString& path);

    bool save();
    bool saveAs();
    void saveCopy(const ViewedScene& viewed);
    // False if the user wants to keep working on the scene.
    bool mayDiscard();

    [[nodiscard]] bool loading() const { return loader_.busy(); }
    void cancelLoading();
    [[nodiscard]] const QString& source() const { return source_; }
    static QStringList recent();

Q_SIGNALS:
    void loadingChanged(const QString& what);
    void progressed(double fraction);
    void sourceChanged();
    void captureOpened(const QString& path);
    void noted(const QString& message);

private:
    using Load = std::function<Worker::Finish(const LoadContext&)>;

    void startLoading(const QString& path, const Load& load, const LoadContext& context = {});
    void askToLocate(const MissingFile& missing, const std::function<void(const std::filesystem::path&)>& retry);
    bool write(const QString& path, const ViewedScene& viewed);
    void finishEditing();
    void watchMap();
    void reloadMap();

    Document& document_;
    QWidget& window_;
    QString source_;
    QString savePath_; // Only ever a scene file of the user's.
    QFileSystemWatcher watcher_;
    QTimer reloadDelay_;

    Worker loader_;
    Worker reloader_;
};

} // namespace hitscope
