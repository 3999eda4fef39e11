#pragma once

#include <QDir>
#include <QFile>
#include <QTemporaryDir>

#include <fstream>

namespace hitscope::test {

// A temporary folder with a space and an accent in its name, as users' folders have.
class Scratch {
public:
    [[nodiscard]] std::string path(const std::string& name) const {
        return folder_.filePath(QString::fromStdString(name)).toStdString();
    }

    std::string write(const std::string& name, std::string_view bytes,
                      std::ios::openmode mode = std::ios::trunc) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        std::ofstream(path(name), std::ios::binary | mode) << bytes;
        return path(name);
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        QFile file(QString::fromStdString(path(name)));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    }

private:
    QTemporaryDir folder_{QDir::tempPath() + "/hitscope tést-XXXXXX"};
};

inline std::string galleryScene(const std::string& name) {
    return SOURCE_FOLDER "/scenes/" + name + ".json";
}

} // namespace hitscope::test
