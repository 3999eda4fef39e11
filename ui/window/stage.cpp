#include "ui/window/stage.h"

#include "ui/panels/row_view.h"

#include <QCoreApplication>
#include <QToolButton>
#include <QVBoxLayout>

namespace hitscope {

Stage::Stage(Workspace& workspace)
    : workspace_(workspace), title_(makeTextLabel()), notes_(makeTextLabel(true)), banner_(new QWidget),
      error_(makeTextLabel()), views_(new QSplitter(Qt::Vertical)), view3d_(new Canvas(workspace, ViewId::ThreeD)),
      view2d_(new Canvas(workspace, ViewId::TwoD)), timeline_(new TimelinePanel(workspace)) {
    title_->setStyleSheet("font-weight: 600; font-size: 13px");
    title_->setWordWrap(false);
    notes_->setMaximumHeight(4 * fontMetrics().lineSpacing());
    auto* heading = new QVBoxLayout;
    heading->setContentsMargins(12, 7, 12, 7);
    heading->setSpacing(2);
    heading->addWidget(title_);
    heading->addWidget(notes_);

    error_->setObjectName("error");
    error_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    error_->setAlignment(Qt::AlignVCenter);
    auto* dismiss = new QToolButton;
    dismiss->setText("Dismiss");
    auto* bannerRow = new QHBoxLayout(banner_);
    bannerRow->setContentsMargins(12, 6, 6, 6);
    bannerRow->addWidget(error_, 1);
    bannerRow->addWidget(dismiss);
    banner_->setObjectName("banner");
    banner_->setStyleSheet("#banner { background: rgba(255, 90, 70, 70); }");
    banner_->hide();

    auto* rows = new QSplitter(Qt::Vertical);
    for (QSplitter* splitter : {views_, rows}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
    }
    views_->addWidget(view3d_);
    views_->addWidget(view2d_);
    rows->addWidget(views_);
    rows->addWidget(timeline_);
    rows->setSizes({4000, 2000});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(banner_);
    layout->addWidget(rows, 1);

    const Document& document = workspace.document;
    connect(dismiss, &QToolButton::clicked, banner_, &QWidget::hide);
    connect(&document, &Document::failed, this, &Stage::showError);
    connect(&document, &Document::replaced, this, [this] {
        showError({});
        arrange();
    });
    connect(&document, &Document::changed, this, &Stage::refresh);
}

bool Stage::catchUp() {
    // A view is framed when it first paints, and so must have its size by then.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    const bool done3d = view3d_->isHidden() || view3d_->catchUp();
    return (view2d_->isHidden() || view2d_->catchUp()) && done3d;
}

void Stage::showError(const QString& message) {
    error_->setText(message);
    banner_->setHidden(message.isEmpty());
}

void Stage::setSideBySide(bool beside) {
    views_->setOrientation(beside ? Qt::Horizontal : Qt::Vertical);
    arrange();
}

// The main view comes first and is larger.
void Stage::arrange() {
    const ViewId main = workspace_.editor->mainView();
    views_->insertWidget(0, &canvas(main));
    const bool diagram =
        workspace_.document.presentation().view2d.diagram && !workspace_.document.view().layers.has(Layer::AxisMap);
    views_->setSizes(diagram && !sideBySide() ? QList{6700, 3300} : QList{5600, 4400});
}

void Stage::refresh() {
    const Document& document = workspace_.document;
    title_->setText(document.scene().title.empty() ? "Untitled" : toQt(document.scene().title));
    setLabelText(*notes_, toQt(document.scene().notes));
    const auto setShown = [](QWidget& widget, bool shown) {
        if (widget.isHidden() == shown) {
            widget.setVisible(shown);
        }
    };
    for (const ViewId id : {ViewId::ThreeD, ViewId::TwoD}) {
        setShown(canvas(id), workspace_.editor->shows(id));
    }
    setShown(*timeline_, document.presentation().timeline.has_value());
}

} // namespace hitscope
