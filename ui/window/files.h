#pragma once

#include "core/io/open_file.h"
#include "ui/document/recovery.h"
#include "ui/window/reloader.h"

namespace hitscope {

// Opens files in the background, and hands them to the document, the saver and the reloader.
class Files : public QObject {
    Q_OBJECT
public:
    Files(Document& document, QWidget& window);

    // These ask first if there are unsaved edits. A failure leaves the scene as it was.
    void open(const QString& path, const QString& mapName = {});
    void show(const ViewedScene& viewed, bool unsaved);
    void showRecord(const std::filesystem::path& capture, const CaptureEntry& entry);
    void askToOpen();
    void askToAddMesh();

    // A new run has written the capture anew, with `entry` as the record to open on, or as yet with none.
    void renewRecord(const std::filesystem::path& capture, const std::optional<CaptureEntry>& entry);
    // From now on, unsaved edits outlive a crash. Those of an earlier one are offered back.
    void startRecovery();
    [[nodiscard]] const std::optional<Recovery>& recovery() const { return recovery_; }

    // For a scene that is ready. `path` is the file that it came from, if any.
    void adopt(const LoadedScene& loaded, const QString& path);

    Saver& saver() { return saver_; }
    [[nodiscard]] bool loading() const { return loader_.busy() || landing_.isActive(); }
    void cancelLoading();
    [[nodiscard]] const QString& source() const { return saver_.origin().source; }

Q_SIGNALS:
    void loadingChanged(const QString& what);
    void progressed(double fraction);
    void sourceChanged();
    void captureOpened(const QString& path);
    void noted(const QString& message);

private:
    using Load = std::function<Worker::Finish(const LoadContext&)>;

    void startLoading(const QString& what, const Load& load, const LoadContext& context = {});
    void landLoad();
    void showScene(const std::function<ViewedScene()>& make, const std::function<void()>& then);
    void askToLocate(const MissingFile& missing, const std::function<void(const std::filesystem::path&)>& retry);

    Document& document_;
    QWidget& window_;
    Saver saver_;
    Reloader reloader_;
    std::optional<Recovery> recovery_;
    std::filesystem::path capture_; // Set while the scene is one of its records.
    Worker::Finish loaded_;         // It waits here while a question is open.
    QTimer landing_;
    Worker loader_;
};

} // namespace hitscope
