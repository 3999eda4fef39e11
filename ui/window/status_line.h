#pragma once

#include "ui/panels/workspace.h"
#include "ui/window/files.h"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

namespace hitscope {

// What the mouse does now, and the progress of background work.
class StatusLine final : public QStatusBar {
public:
    StatusLine(Workspace& workspace, Files& files);

    void refreshHint();

private:
    void refreshProgress();

    Workspace& workspace_;
    QLabel* hint_;
    QLabel* work_;
    QProgressBar* progress_;
    QWidget* cancel_;
    QString loading_;
    QTimer patience_;
};

} // namespace hitscope
