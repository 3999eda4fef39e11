#pragma once

#include "ui/document/document.h"

#include <QLockFile>
#include <QTimer>

namespace hitscope {

// Keeps a copy of unsaved edits, which outlives the program only if that crashes.
class Recovery : public QObject {
public:
    explicit Recovery(Document& document);
    ~Recovery() override;

    // The newest copy that a program which is no longer running has left.
    static std::optional<QString> findAbandoned();

private:
    void write();

    Document& document_;
    QString path_;
    QLockFile lock_;
    QTimer timer_;
};

} // namespace hitscope
