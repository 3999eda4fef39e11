#pragma once

#include "ui/document/document.h"
#include "ui/document/loading.h"

#include <QWidget>

namespace hitscope {

// Saving, with the questions that keep it from losing anyone's work.
class Saver : public QObject {
    Q_OBJECT
public:
    Saver(Document& document, QWidget& window);

    [[nodiscard]] const Origin& origin() const { return origin_; }
    void setOrigin(Origin origin);
    [[nodiscard]] bool saving() const { return saving_; }

    bool save();
    bool saveAs();
    void saveCopy(const ViewedScene& viewed);
    // What is being typed or dragged counts too, and becomes part of the scene.
    bool hasEdits();
    // False if the user wants to keep working on the scene.
    bool mayDiscard();

Q_SIGNALS:
    void originChanged();
    void saved(const QString& path);

private:
    bool saveTo(const QString& path);
    std::optional<FileStamp> write(const QString& path, const ViewedScene& viewed);

    Document& document_;
    QWidget& window_;
    Origin origin_;
    bool saving_ = false;
};

QStringList recentFiles();
void rememberFile(const QString& path);
// That of the most recent file.
QString lastFolder();

} // namespace hitscope
