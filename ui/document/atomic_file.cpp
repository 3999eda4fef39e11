#include "ui/document/atomic_file.h"

#include "core/base/input_error.h"

#include <QFileInfo>
#include <QSaveFile>

namespace hitscope {

void writeAtomically(const QString& path, QByteArrayView bytes) {
    // Saving follows a link, which could lead from a scene's or a picture's name to a WAD, a mesh or a capture.
    if (const QFileInfo link(path);
        link.isSymLink() &&
        QFileInfo(link.canonicalFilePath()).suffix().compare(link.suffix(), Qt::CaseInsensitive) != 0) {
        throw InputError((path + ": cannot write: it is a link to another kind of file").toStdString());
    }
    QSaveFile file(path);
    // Qt 6.4 commits even when its last buffer did not fit on the disk, so that is flushed and checked first.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) != bytes.size() || !file.flush() ||
        !file.commit()) {
        throw InputError((path + ": cannot write: " + file.errorString()).toStdString());
    }
}

} // namespace hitscope
