#include "ui/window/main_window.h"

#include "ui/document/atomic_file.h"
#include "ui/panels/answer_panel.h"
#include "ui/panels/capture_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/tools/map_forms.h"
#include "ui/window/menus.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QSettings>
#include <QToolBar>

namespace hitscope {
namespace {

QSplitter* makeSplitter(const QString& name, Qt::Orientation orientation, std::initializer_list<QWidget*> parts,
                        const QList<int>& sizes, int stretching) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(1);
    for (QWidget* part : parts) {
        splitter->addWidget(part);
    }
    splitter->setStretchFactor(stretching, 1);
    splitter->setCollapsible(stretching, false);
    splitter->setSizes(sizes);
    return splitter;
}

constexpr std::array rememberedSplitters{"columns", "sidebar"};

} // namespace

MainWindow::MainWindow()
    : files_(workspace_.document, *this), actions_(*menuBar()), stage_(new Stage(workspace_)),
      stepBar_(new StepBar(workspace_.document)), status_(new StatusLine(workspace_, files_)),
      gallery_(new GalleryPanel([this](const QString& path) { files_.open(path); })), sources_(new QTabWidget),
      mapPicker_(new FormWidget) {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    resize(1280, 800);
    addMenus(*this);
    buildPanels();
    buildToolBar();
    stepBar_->addButtons(actions_.several({"firstStep", "previousStep", "playSteps", "nextStep", "lastStep"}));
    stage_->timeline().addButtons(actions_.several({"rewind", "earlier", "playMotion", "later"}));
    stepBar_->playingChanged = stage_->timeline().playingChanged = [this] { actions_.refresh(); };

    Document& document = workspace_.document;
    connect(&document, &Document::changed, this, &MainWindow::refresh);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &MainWindow::refresh);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::refresh);
    connect(&document, &Document::cameraMoved, this, [this] { actions_.refresh(); });
    connect(menuBar(), &QMenuBar::triggered, status_, &StatusLine::refreshHint);
    connect(&files_, &Files::captureOpened, this, &MainWindow::showCapture);
    connect(&files_, &Files::noted, this, [this] { stage_->showError({}); });
    connect(&files_, &Files::sourceChanged, this, [this] {
        gallery_->markCurrent(files_.source());
        if (sources_->currentWidget() == gallery_) {
            stage_->canvas(workspace_.editor->mainView()).setFocus();
        }
        refresh();
    });
}

// The panels refer to the workspace, which would otherwise go first.
MainWindow::~MainWindow() {
    workspace_.document.disconnect();
    workspace_.document.undoStack().disconnect();
    delete centralWidget();
    delete status_;
}

bool MainWindow::settled() {
    const Document& document = workspace_.document;
    // A view that catches up may ask for a survey.
    return !document.working() && stage_->catchUp() && !document.surveying();
}

void MainWindow::buildPanels() {
    sources_->addTab(gallery_, "Gallery");
    QSplitter* sidebar =
        makeSplitter("sidebar", Qt::Vertical, {sources_, new SettingsPanel(workspace_)}, {305, 365}, 1);
    auto* answer = new AnswerPanel(workspace_);
    answer->setMinimumWidth(340);
    sidebar->setMinimumWidth(220);
    auto* central = new QWidget;
    auto* rule = new QFrame;
    rule->setFixedHeight(1);
    rule->setStyleSheet("background: palette(mid)");
    auto* layout = new QVBoxLayout(central);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeSplitter("columns", Qt::Horizontal, {sidebar, stage_, answer}, {250, 638, 390}, 1), 1);
    layout->addWidget(rule);
    layout->addWidget(stepBar_);
    setCentralWidget(central);
    setStatusBar(status_);
}

void MainWindow::buildToolBar() {
    QToolBar* bar = addToolBar("Tools");
    bar->setMovable(false);
    bar->setToolButtonStyle(Qt::ToolButtonTextOnly);
    for (const QStringList& group :
         std::initializer_list<QStringList>{{"open", "save", "export"},
                                            {"undo", "redo"},
                                            {"move", "rotate", "resize", "carry", "walk", "reshape"},
                                            {"snap", "frame"},
                                            {"still", "path", "simulate", "whereItStands"}}) {
        if (!bar->actions().empty()) {
            bar->addSeparator();
        }
        bar->addActions(actions_.several(group));
    }
    auto* spring = new QWidget;
    spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(spring);
    mapPicker_->setFixedWidth(378);
    mapPickerSlot_ = bar->addWidget(mapPicker_);
}

void MainWindow::refresh() {
    Document& document = workspace_.document;
    const QString name = files_.source().isEmpty() ? "Unsaved scene" : QFileInfo(files_.source()).fileName();
    if (const QString title = QString(name).replace("[*]", "[*][*]") + "[*] — Hitscope"; title != windowTitle()) {
        setWindowTitle(title);
    }
    setWindowModified(!document.undoStack().isClean());
    const auto* map = std::get_if<MapScene>(&document.scene().content);
    mapPickerSlot_->setVisible(map != nullptr);
    if (const auto picked = map != nullptr ? map->map : nullptr;
        std::exchange(pickedMap_, picked) != picked && picked) {
        mapPicker_->setForm({mapPicker(document, [this](const ViewedScene& viewed) { files_.show(viewed, false); })});
    }
    actions_.refresh();
}

void MainWindow::showCapture(const QString& path) {
    delete sources_->widget(1);
    auto* panel = new CapturePanel(
        toPath(path), [this, path](const CaptureEntry& entry) { files_.showRecord(toPath(path), entry); },
        [this, path](const std::optional<CaptureEntry>& entry) { files_.renewRecord(toPath(path), entry); });
    sources_->setCurrentIndex(sources_->addTab(panel, "Capture"));
}

void MainWindow::setTheme(Theme theme) {
    applyTheme(theme);
    QSettings().setValue("lightTheme", theme == Theme::Light);
    Q_EMIT workspace_.document.changed();
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    restoreGeometry(settings.value("geometry").toByteArray());
    for (const char* name : rememberedSplitters) {
        findChild<QSplitter*>(name)->restoreState(settings.value(name).toByteArray());
    }
    stage_->setSideBySide(settings.value("sideBySide").toBool());
    if (settings.value("lightTheme").toBool()) {
        setTheme(Theme::Light);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.saver().mayDiscard());
    if (!event->isAccepted()) {
        return;
    }
    files_.cancelLoading();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("sideBySide", stage_->sideBySide());
    for (const char* name : rememberedSplitters) {
        settings.setValue(name, findChild<QSplitter*>(name)->saveState());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() && event->mimeData()->urls().front().isLocalFile()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_.open(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace hitscope
