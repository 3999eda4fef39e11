#include "ui/window/export_dialog.h"

#include "core/base/input_error.h"
#include "ui/document/atomic_file.h"
#include "ui/export/picture_export.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QGuiApplication>
#include <QMessageBox>
#include <QProgressDialog>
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

bool mayReplace(QWidget* parent, const QString& path) {
    if (!QFileInfo::exists(path)) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, "Replace", path + " exists. Replace it?",
                         QMessageBox::Yes | QMessageBox::No, parent);
    question.setTextFormat(Qt::PlainText);
    return question.exec() == QMessageBox::Yes;
}

} // namespace

QImage windowImage(QWidget& window, double scale) {
    // QPainter takes a pixel ratio under 1 for 1.
    if (scale < 1) {
        return windowImage(window, 1).scaled(window.size() * scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    QImage image(window.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(window.palette().window().color());
    QPainter painter(&image);
    window.render(&painter);
    painter.end();
    image.setDevicePixelRatio(1);
    return image;
}

QString askSavePath(QWidget* parent, const QString& title, const QString& proposal, const QString& suffix) {
    QString path = QFileDialog::getSaveFileName(parent, title, proposal + suffix, "*" + suffix, nullptr,
                                                QFileDialog::DontConfirmOverwrite);
    if (path.isEmpty()) {
        return {};
    }
    if (!path.endsWith(suffix, Qt::CaseInsensitive)) {
        path += suffix;
    }
    return mayReplace(parent, path) ? path : QString();
}

ExportDialog::ExportDialog(Workspace& workspace, QWidget& window)
    : QDialog(&window), workspace_(workspace), window_(window), subject_(new QComboBox), output_(new QComboBox),
      width_(new QSpinBox), height_(new QSpinBox) {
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
    offer(*subject_, 0, workspace.picture3d.obstacle().isEmpty() && workspace.editor->shows(ViewId::ThreeD));

    connect(subject_, &QComboBox::currentIndexChanged, this, &ExportDialog::keepConsistent);
    connect(width_, &QSpinBox::valueChanged, this, &ExportDialog::keepConsistent);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setImage(image());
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

// The export may show more of the map than the view does, and must not show a survey that is behind the scene.
void ExportDialog::settle() {
    Document& document = workspace_.document;
    if (subject() == Subject::View2d) {
        document.setVisibleMap(
            visibleGrid(ViewExport{document.study(), document.presentation(), view(), pixels()}.viewport()));
    }
    document.finishSurveys();
}

QImage ExportDialog::image() {
    const Document& document = workspace_.document;
    settle();
    if (subject() == Subject::Window) {
        return windowImage(window_, static_cast<double>(width_->value()) / window_.width());
    }
    return ViewExport{document.study(), document.presentation(), view(), pixels()}.image(workspace_.picture(view()));
}

QByteArray ExportDialog::picture(Output output) {
    if (output != Output::Svg) {
        return pngBytes(image());
    }
    settle();
    return ViewExport{workspace_.document.study(), workspace_.document.presentation(), view(), pixels()}.svg();
}

void ExportDialog::save() {
    const auto output = static_cast<Output>(output_->currentIndex());
    const QString path = askSavePath(this, "Export", "hitscope", output == Output::Svg ? ".svg" : ".png");
    if (path.isEmpty()) {
        return;
    }
    try {
        if (output == Output::Steps) {
            saveSteps(path);
        } else {
            writeAtomically(path, picture(output));
        }
    } catch (const InputError& error) {
        Q_EMIT workspace_.document.failed(toQt(error.what()));
    }
    accept();
}

void ExportDialog::saveSteps(const QString& path) {
    Document& document = workspace_.document;
    const auto count = static_cast<int>(document.presentation().story.keys.size());
    const auto nameOf = [&](int step) {
        return path.chopped(4) + QString("-%1.png").arg(step + 1,
                                                        std::max(2, static_cast<int>(QString::number(count).size())),
                                                        10, QChar('0'));
    };
    if (!mayReplace(this, nameOf(0))) {
        return;
    }
    const auto restore = qScopeGuard(
        [&document, before = document.view()] { document.changeView([&](ViewState& view) { view = before; }); });
    QProgressDialog progress("Exporting the steps", "Cancel", 0, count, this);
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(300);
    for (int step = 0; step < count && !progress.wasCanceled(); ++step) {
        document.goToStep(step);
        writeAtomically(nameOf(step), picture(Output::Png));
        progress.setValue(step + 1);
    }
}

} // namespace hitscope
