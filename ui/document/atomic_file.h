#pragma once

#include <QByteArrayView>
#include <QString>

#include <filesystem>

namespace hitscope {

// The earlier file stays whole until the new one is. Throws an InputError that names the file and the cause.
void writeAtomically(const QString& path, QByteArrayView bytes);

inline std::filesystem::path toPath(const QString& path) {
    return path.toStdString();
}

} // namespace hitscope
