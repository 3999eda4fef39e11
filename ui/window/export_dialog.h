#pragma once

#include "ui/panels/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QSpinBox>

namespace hitscope {

// The whole window as it is laid out now, `scale` times as sharp.
QImage windowImage(QWidget& window, double scale);

class ExportDialog final : public QDialog {
public:
    ExportDialog(Workspace& workspace, QWidget& window);

private:
    enum class Subject : std::uint8_t { View3d, View2d, Window };
    enum class Output : std::uint8_t { Png, Svg, Steps };

    [[nodiscard]] Subject subject() const { return static_cast<Subject>(subject_->currentIndex()); }
    [[nodiscard]] ViewId view() const { return subject() == Subject::View3d ? ViewId::ThreeD : ViewId::TwoD; }
    [[nodiscard]] QSize pixels() const { return {width_->value(), height_->value()}; }
    void keepConsistent();
    [[nodiscard]] QByteArray picture(Output output);
    [[nodiscard]] QImage image();
    void settle();
    void save();
    void saveSteps(const QString& path);

    Workspace& workspace_;
    QWidget& window_;
    QComboBox* subject_;
    QComboBox* output_;
    QSpinBox* width_;
    QSpinBox* height_;
};

// Asks where to save. The name always ends in `suffix`, so that no WAD, mesh or capture can be chosen.
QString askSavePath(QWidget* parent, const QString& title, const QString& proposal, const QString& suffix);

} // namespace hitscope
