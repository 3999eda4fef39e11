#include "ui/window/export_dialog.h"

#include "core/scene/limits.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QPushButton>
#include <QStandardItemModel>

namespace hitscope {
namespace {

void offer(QComboBox& box, int index, bool offered) {
    qobject_cast<QStandardItemModel*>(box.model())->item(index)->setEnabled(offered);
    if (!offered && box.currentIndex() == index) {
        box.setCurrentIndex(index == 0 ? 1 : 0);
    }
}

} // namespace

ExportDialog::ExportDialog(MainWindow& window)
    : QDialog(&window), window_(window), subject_(new QComboBox), output_(new QComboBox), width_(new QSpinBox),
      height_(new QSpinBox) {
    Workspace& workspace = window.workspace();
    setWindowTitle("Export a picture");
    subject_->setObjectName("subject");
    output_->setObjectName("output");
    subject_->addItems({"The 3D view", "The 2D view", "The whole window"});
    subject_->setCurrentIndex(workspace.editor->mainView() == ViewId::ThreeD ? 0 : 1);
    output_->addItems({"PNG", "SVG", "Every step, as numbered PNGs"});
    auto* size = new QHBoxLayout;
    for (QSpinBox* side : {width_, height_}) {
        side->setRange(limits::smallestImageSide, limits::imageSide);
        side->setValue(side == width_ ? 1600 : 1000);
        side->setSuffix(side == width_ ? " wide" : " high");
        size->addWidget(side);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QPushButton* copy = buttons->addButton("Copy", QDialogButtonBox::ActionRole);
    copy->setObjectName("copy");
    auto* form = new QFormLayout(this);
    form->addRow("Of", subject_);
    form->addRow("As", output_);
    form->addRow("Pixels", size);
    form->addRow(buttons);
    offer(*subject_, 0, workspace.easel3d.obstacle().isEmpty() && workspace.editor->shows(ViewId::ThreeD));

    connect(subject_, &QComboBox::currentIndexChanged, this, &ExportDialog::keepConsistent);
    connect(width_, &QSpinBox::valueChanged, this, &ExportDialog::keepConsistent);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        Waiting waiting(*this, "Copying the picture");
        window_.exporter().copy(waiting, order());
        accept();
    });
    keepConsistent();
}

void ExportDialog::keepConsistent() {
    offer(*output_, static_cast<int>(Output::Svg), subject() == Subject::View2d);
    height_->setEnabled(subject() != Subject::Window);
    if (subject() == Subject::Window) {
        height_->setValue(width_->value() * window_.height() / window_.width());
    }
}

PictureOrder ExportDialog::order() const {
    const ViewId view = subject() == Subject::View3d ? ViewId::ThreeD : ViewId::TwoD;
    return {subject() == Subject::Window ? std::nullopt : std::optional(view), {width_->value(), height_->value()}};
}

void ExportDialog::save() {
    const auto output = static_cast<Output>(output_->currentIndex());
    const QString source = QFileInfo(window_.files().source()).completeBaseName();
    const QString path =
        askSavePath(*this, "Export", source.isEmpty() ? "hitscope" : source, output == Output::Svg ? ".svg" : ".png");
    if (path.isEmpty()) {
        return;
    }
    if (output == Output::Steps) {
        saveSteps(path);
    } else {
        Waiting waiting(*this, "Exporting the picture");
        if (window_.exporter().save(waiting, order(), path)) {
            Q_EMIT window_.files().noted("Exported " + path);
        }
    }
    accept();
}

void ExportDialog::saveSteps(const QString& path) {
    Document& document = window_.workspace().document;
    if (!Waiting(*this, "Waiting for the answer").until([&] { return !document.working(); })) {
        return;
    }
    const auto count = static_cast<int>(document.presentation().story.keys.size());
    const auto nameOf = [&](int step) {
        return path.chopped(4) + QString("-%1.png").arg(step + 1,
                                                        std::max(2, static_cast<int>(QString::number(count).size())),
                                                        10, QChar('0'));
    };
    constexpr int manySteps = 200;
    if (count > manySteps && ask(*this, QString("This will write %L1 pictures. Go on?").arg(count),
                                 QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes) {
        return;
    }
    if (!mayReplace(*this, nameOf(0))) {
        return;
    }
    const auto restore = qScopeGuard(
        [&document, before = document.view()] { document.changeView([&](ViewState& view) { view = before; }); });
    Waiting waiting(*this, "Exporting the steps");
    for (int step = 0; step < count; ++step) {
        waiting.setProgress(step, count);
        document.goToStep(step);
        if (!window_.exporter().save(waiting, order(), nameOf(step))) {
            return;
        }
        Q_EMIT window_.files().noted(QString("Exported %L1 of %L2 steps").arg(step + 1).arg(count));
    }
}

} // namespace hitscope
