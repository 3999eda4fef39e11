#pragma once

#include "ui/panels/gallery_panel.h"
#include "ui/panels/step_bar.h"
#include "ui/window/actions.h"
#include "ui/window/exporter.h"
#include "ui/window/stage.h"
#include "ui/window/status_line.h"

#include <QMainWindow>
#include <QTabWidget>

namespace hitscope {

class FormWidget;

// Lays the panels out and joins them. What each action does is in menus.cpp.
class MainWindow final : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    Files& files() { return files_; }
    Exporter& exporter() { return exporter_; }
    Stage& stage() { return *stage_; }
    StepBar& stepBar() { return *stepBar_; }
    Actions& actionSet() { return actions_; }

    // Whether all work on the scene is done, and painted.
    bool settled();
    // The size, the splitters and the theme of the last run.
    void restoreLayout();
    void setTheme(Theme theme);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildPanels();
    void buildToolBar();
    void showCapture(const QString& path);
    void refresh();

    Workspace workspace_;
    Files files_;
    Exporter exporter_{*this};
    Actions actions_;
    Stage* stage_;
    StepBar* stepBar_;
    StatusLine* status_;
    GalleryPanel* gallery_;
    QTabWidget* sources_;
    FormWidget* mapPicker_;
    QAction* mapPickerSlot_ = nullptr;
    std::shared_ptr<const Map> pickedMap_;
};

} // namespace hitscope
