#pragma once

#include "ui/window/main_window.h"

#include <QComboBox>
#include <QDialog>
#include <QSpinBox>

namespace hitscope {

class ExportDialog final : public QDialog {
public:
    explicit ExportDialog(MainWindow& window);

private:
    enum class Subject : std::uint8_t { View3d, View2d, Window };
    enum class Output : std::uint8_t { Png, Svg, Steps };

    [[nodiscard]] Subject subject() const { return static_cast<Subject>(subject_->currentIndex()); }
    [[nodiscard]] PictureOrder order() const;
    void keepConsistent();
    void save();
    void saveSteps(const QString& path);

    MainWindow& window_;
    QComboBox* subject_;
    QComboBox* output_;
    QSpinBox* width_;
    QSpinBox* height_;
};

} // namespace hitscope
