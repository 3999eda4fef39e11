#include "ui/window/status_line.h"

#include "ui/panels/row_view.h"

#include <QToolButton>

namespace hitscope {

StatusLine::StatusLine(Workspace& workspace, Files& files)
    : workspace_(workspace), hint_(makeTextLabel(true)), work_(makeTextLabel()), progress_(new QProgressBar) {
    setSizeGripEnabled(false);
    setFixedHeight(26);
    for (QLabel* label : {hint_, work_}) {
        label->setWordWrap(false);
        label->setAlignment(Qt::AlignVCenter);
    }
    hint_->setContentsMargins(8, 0, 0, 0);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setFixedSize(140, 8);
    progress_->setTextVisible(false);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelLoading");
    cancel->setText("Cancel");
    cancel->setStyleSheet("padding: 0 7px");
    cancel_ = cancel;
    addWidget(hint_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{work_, progress_, cancel_}) {
        addPermanentWidget(part);
    }

    // Work that is over in a blink is not worth a flicker.
    patience_.setSingleShot(true);
    patience_.setInterval(200);
    const auto noteChange = [this] {
        if (loading_.isEmpty() && !workspace_.document.surveying()) {
            patience_.stop();
            refreshProgress();
        } else {
            patience_.start();
        }
    };
    connect(&patience_, &QTimer::timeout, this, &StatusLine::refreshProgress);
    connect(&workspace.document, &Document::surveyingChanged, this, noteChange);
    connect(&files, &Files::loadingChanged, this, [this, noteChange](const QString& what) {
        loading_ = what;
        progress_->setRange(0, 0);
        noteChange();
    });
    connect(&files, &Files::progressed, this, [this](double fraction) {
        progress_->setRange(0, 100);
        progress_->setValue(qRound(100 * fraction));
    });
    connect(&files, &Files::noted, this, [this](const QString& message) { showMessage("  " + message, 4000); });
    connect(cancel, &QToolButton::clicked, &files, &Files::cancelLoading);
    connect(&workspace.document, &Document::changed, this, &StatusLine::refreshHint);
    refreshProgress();
}

void StatusLine::refreshHint() {
    hint_->setText(workspace_.editor->hint());
}

void StatusLine::refreshProgress() {
    const bool busy = !loading_.isEmpty() || workspace_.document.surveying();
    work_->setText(loading_.isEmpty() ? "Working in the background" : loading_);
    work_->setVisible(busy);
    progress_->setVisible(busy);
    cancel_->setVisible(!loading_.isEmpty());
}

} // namespace hitscope
