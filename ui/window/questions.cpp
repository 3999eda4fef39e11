#include "ui/window/questions.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QPushButton>
#include <QTimer>

namespace hitscope {

int ask(QWidget& window, const QString& question, QMessageBox::StandardButtons buttons,
        const std::map<QMessageBox::StandardButton, QString>& names) {
    QMessageBox box(QMessageBox::NoIcon, "Hitscope", question, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [button, name] : names) {
        box.button(button)->setText(name);
    }
    // A question may come unasked, and a stray Enter must then lose nothing.
    for (const auto safe : {QMessageBox::No, QMessageBox::Save}) {
        if (buttons.testFlag(safe)) {
            box.setDefaultButton(safe);
        }
    }
    return box.exec();
}

bool mayReplace(QWidget& parent, const QString& path) {
    return !QFileInfo::exists(path) ||
           ask(parent, path + " exists. Replace it?", QMessageBox::Yes | QMessageBox::No) == QMessageBox::Yes;
}

QString askSavePath(QWidget& parent, const QString& title, const QString& proposal, const QString& suffix) {
    QString path = QFileDialog::getSaveFileName(&parent, title, proposal + suffix, "*" + suffix, nullptr,
                                                QFileDialog::DontConfirmOverwrite);
    if (path.isEmpty()) {
        return {};
    }
    if (!path.endsWith(suffix, Qt::CaseInsensitive)) {
        path += suffix;
    }
    return mayReplace(parent, path) ? path : QString();
}

Waiting::Waiting(QWidget& window, const QString& what, Cancel cancel)
    : dialog_(what, cancel == Cancel::Offered ? "Cancel" : QString(), 0, 0, &window), cancel_(cancel) {
    dialog_.setWindowTitle("Hitscope");
    dialog_.setWindowModality(Qt::ApplicationModal);
    dialog_.setMinimumWidth(300);
    dialog_.setAutoReset(false);
    dialog_.reset(); // Else it would show itself.
    clock_.start();
}

bool Waiting::until(const std::function<bool()>& done) {
    constexpr int blinkMilliseconds = 40;
    const auto canceled = [this] { return cancel_ == Cancel::Offered && dialog_.wasCanceled(); };
    QTimer waker;
    waker.start(5);
    while (!canceled() && !done()) {
        if (clock_.elapsed() > blinkMilliseconds) {
            dialog_.show();
        }
        // Until the dialog is there to take it, input is put off.
        QCoreApplication::processEvents(
            QEventLoop::WaitForMoreEvents |
            (dialog_.isVisible() ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents));
    }
    return !canceled();
}

void Waiting::setProgress(int done, int total) {
    dialog_.setMaximum(total);
    dialog_.setValue(done);
}

} // namespace hitscope
