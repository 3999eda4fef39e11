#include "ui/panels/answer_panel.h"

#include <QHeaderView>
#include <QRegularExpression>
#include <QTabBar>

namespace hitscope {
namespace {

void tint(QLabel& label, Role role) {
    const QString sheet = "color: " + colorOf(role).name();
    if (label.styleSheet() != sheet) {
        label.setStyleSheet(sheet);
    }
}

} // namespace

AnswerPanel::AnswerPanel(Workspace& workspace)
    : workspace_(workspace), steps_(workspace.document), title_(makeTextLabel()), detail_(makeTextLabel()),
      caution_(makeTextLabel()), back_(new QPushButton), tabs_(new QTabWidget), stepList_(new RowView(steps_, 50)) {
    title_->setObjectName("verdict");
    QFont large = font();
    large.setPixelSize(18);
    large.setWeight(QFont::DemiBold);
    title_->setFont(large);
    detail_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2); // So that the tables hold still during a drag.
    back_->setObjectName("stepOut");
    back_->setToolTip("Esc");
    auto* heading = new QVBoxLayout;
    heading->setContentsMargins(12, 9, 12, 0);
    heading->setSpacing(3);
    for (QWidget* part : std::initializer_list<QWidget*>{title_, detail_, caution_, back_}) {
        heading->addWidget(part);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(tabs_, 1);

    Document& document = workspace.document;
    tabs_->setObjectName("pages");
    for (const auto& [page, name] : {std::pair(Page::Why, "Why"),
                                     {Page::Jumps, "Jumps"},
                                     {Page::Events, "Events"},
                                     {Page::Compare, "Compare"},
                                     {Page::Problems, "Problems"}}) {
        tabs_->addTab(pages_[page] = new TablePage(workspace, page), name);
    }
    stepList_->setObjectName("Steps");
    stepList_->horizontalHeader()->hide();
    stepList_->arrowsChoose = true;
    stepList_->chosen = [&document](int row) { document.goToStep(row); };
    tabs_->insertTab(1, stepList_, "Steps");

    // The other engines run, and are drawn, while their page is open.
    connect(tabs_, &QTabWidget::currentChanged, this, [this, &document] {
        const bool comparing = tabs_->currentWidget() == pages_[Page::Compare];
        document.changeView([&](ViewState& view) { view.layers.set(Layer::Engines, comparing); });
        refresh();
    });
    connect(back_, &QPushButton::clicked, this, [this] { workspace_.editor->stepOut(); });
    connect(&document, &Document::changed, this, &AnswerPanel::refresh);
    connect(&document, &Document::replaced, this, [this, &document] {
        const QSignalBlocker quiet(tabs_);
        refreshTabs();
        if (document.view().layers.has(Layer::Engines) || tabs_->currentWidget() != stepList_) {
            tabs_->setCurrentWidget(pages_[document.view().layers.has(Layer::Engines) ? Page::Compare : Page::Why]);
        }
    });
}

void AnswerPanel::refreshTabs() {
    const auto& tables = workspace_.document.presentation().tables;
    for (const auto& [page, widget] : pages_) {
        std::size_t rows = 0;
        bool working = workspace_.document.overdue();
        bool present = page == Page::Why;
        for (const auto& table : tables) {
            present = present || table->page == page;
            working = working || (table->page == page && table->working);
            rows += table->page == page ? table->rows.size() : 0;
        }
        const int index = tabs_->indexOf(widget);
        if (tabs_->isTabVisible(index) != present) {
            tabs_->setTabVisible(index, present);
        }
        // A jump has a row for each side.
        const QString counted =
            QString("%1 (%2)")
                .arg(tabs_->tabText(index).section(' ', 0, 0))
                .arg(working ? QString("…") : QString::number(page == Page::Jumps ? rows / 2 : rows));
        if (page != Page::Why && page != Page::Compare && tabs_->tabText(index) != counted) {
            tabs_->setTabText(index, counted);
        }
    }
}

void AnswerPanel::refresh() {
    const Presentation& shown = workspace_.document.presentation();
    const Headline headline = workspace_.document.overdue()
                                  ? Headline{"Working…", "What is shown is from before the last change."}
                                  : shown.story.headline;
    tint(*title_, headline.role);
    tint(*caution_, Role::Triangle);
    title_->setText(toQt(headline.title));
    static const QRegularExpression withinVector(", (?=−?[0-9])");
    detail_->setText(toQt(headline.detail).replace(withinVector, ",\u00A0"));
    setLabelText(*caution_, toQt(headline.caution));
    back_->setText(toQt(shown.wayBack).replace('&', "&&"));
    back_->setHidden(shown.wayBack.empty());
    refreshTabs();
    if (stepList_->isVisible()) {
        stepList_->setCurrentIndex(steps_.index(static_cast<int>(shown.cursor), 0));
    }
}

} // namespace hitscope
