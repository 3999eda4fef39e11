#pragma once

#include "ui/document/document.h"
#include "ui/document/loading.h"

#include <QLockFile>
#include <QTimer>

namespace hitscope {

// Keeps a copy of unsaved edits and of their origin, which outlives the program only if that crashes.
class Recovery : public QObject {
public:
    Recovery(Document& document, const Origin& origin);
    ~Recovery() override;

    [[nodiscard]] bool writing() const { return timer_.isActive() || writer_->busy(); }
    // Its edits are now the document's. It is deleted once they have been copied anew, or saved or discarded.
    void takeOver(const QString& copy);

    // The newest copy that a program which is no longer running has left.
    static std::optional<QString> findAbandoned();
    static Origin originOf(const QString& copy);
    static void discard(const QString& copy);

private:
    void write();

    Document& document_;
    const Origin& origin_;
    QString path_;
    QString takenOver_;
    QLockFile lock_;
    QTimer timer_;
    std::optional<Worker> writer_;
};

} // namespace hitscope
