#include "ui/panels/table_panel.h"

#include <QHeaderView>

namespace hitscope {

TableWidget::TableWidget(Workspace& workspace, int mostRows)
    : workspace_(workspace), mostRows_(mostRows), view_(new RowView(model_)), note_(makeTextLabel(true)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(view_);
    layout->addWidget(note_);
    note_->setContentsMargins(4, 0, 4, 0);

    Document& document = workspace.document;
    model_.isChosen = [&document](Item item) {
        return item && (item == document.view().selected ||
                        item == Item{ItemKind::Axis, static_cast<std::uint32_t>(numberOf(document.view().axis))});
    };
    model_.isHovered = [&document](Item item) {
        const Item hovered = document.hovered();
        return item && (item == hovered ||
                        (hovered.kind == ItemKind::SectorTriangle && item == Item{ItemKind::Sector, hovered.part}));
    };
    model_.isOutdated = [this, &document] {
        return model_.table().working || (document.overdue() && !model_.table().columns[0].title.empty());
    };
    view_->pointedAt = [&document](Item item) {
        document.setHovered(item.kind == ItemKind::StuckThing ? Item{ItemKind::Thing, item.index} : item);
    };
    view_->chosen = [this](int row) {
        if (const Item item = model_.rowAt(row).item) {
            workspace_.editor->choose(item);
        }
    };
    connect(&document, &Document::hoverChanged, view_->viewport(), qOverload<>(&QWidget::update));
}

void TableWidget::setTable(std::shared_ptr<const Table> table) {
    view_->setObjectName(toQt(table->title));
    view_->setAccessibleName(toQt(table->title));
    view_->horizontalHeader()->setHidden(table->columns[0].title.empty());
    // Arrows can choose where choosing leaves the table in place.
    view_->arrowsChoose =
        table->page != Page::Why || (!table->rows.empty() && table->rows[0].item.kind == ItemKind::Axis);
    const bool prose = table->columns.size() == 1 && table->page == Page::Problems;
    view_->verticalHeader()->setDefaultSectionSize(prose ? 36 : RowView::usualRowHeight);
    model_.setTable(std::move(table));
    const QString note = toQt(model_.table().note);
    setLabelText(*note_, !note.isEmpty() && workspace_.document.overdue() && model_.isOutdated() ? "…" : note);
    view_->fitRows(prose ? 8 : mostRows_);
    const ViewState& state = workspace_.document.view();
    if (const std::tuple now(state.selected, state.axis, model_.isOutdated()); std::exchange(painted_, now) != now) {
        view_->viewport()->update();
    }
}

TablePage::TablePage(Workspace& workspace, Page page) : workspace_(workspace), page_(page) {
    auto* content = new QWidget;
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins(8, 4, 8, 4);
    column_->setSpacing(8);
    column_->addStretch(1);
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&workspace.document, &Document::changed, this, [this] {
        if (!isHidden()) {
            refresh();
        }
    });
}

void TablePage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void TablePage::refresh() {
    std::size_t used = 0;
    for (const auto& table : workspace_.document.presentation().tables) {
        if (table->page != page_) {
            continue;
        }
        if (used == widgets_.size()) {
            column_->insertWidget(static_cast<int>(used),
                                  widgets_.emplace_back(new TableWidget(
                                      workspace_, page_ == Page::Jumps || page_ == Page::Events ? 24 : axisCount)));
        }
        widgets_[used]->setTable(table);
        widgets_[used++]->show();
    }
    for (TableWidget* unused : std::span(widgets_).subspan(used)) {
        unused->hide();
    }
}

} // namespace hitscope
