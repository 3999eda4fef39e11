#include "ui/panels/row_view.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLayout>
#include <QMouseEvent>
#include <QToolButton>

namespace hitscope {

RowView::RowView(RowModel& rows, int rowHeight) : rows_(rows) {
    setModel(&rows);
    setItemDelegate(new RowDelegate(this));
    setShowGrid(false);
    setMouseTracking(true);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setFixedHeight(usualRowHeight + 1);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) { chosen(index.row()); });

    auto* copy = new QAction("Copy table", this);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    connect(copy, &QAction::triggered, this, [this] { QGuiApplication::clipboard()->setText(rows_.asText()); });
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void RowView::fitRows(int most) {
    const int header = horizontalHeader()->isHidden() ? 0 : horizontalHeader()->maximumHeight();
    setFixedHeight(header + std::min(most, rows_.rowCount({})) * verticalHeader()->defaultSectionSize());
    setVerticalScrollBarPolicy(rows_.rowCount({}) > most ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
}

void RowView::updateGeometries() {
    const std::vector<Column>& columns = rows_.columns();
    double share = 0;
    for (int column = 0, used = 0; column < std::ssize(columns); ++column) {
        share += columns[column].share;
        const int right = qRound(share * viewport()->width());
        if (columnWidth(column) != right - used) {
            setColumnWidth(column, right - used);
        }
        used = right;
    }
    QTableView::updateGeometries();
}

void RowView::mouseMoveEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    pointedAt(index.isValid() ? rows_.rowAt(index.row()).item : Item{});
    QTableView::mouseMoveEvent(event);
}

void RowView::leaveEvent(QEvent* /*event*/) {
    pointedAt({});
}

void RowView::keyPressEvent(QKeyEvent* event) {
    const int before = currentIndex().row();
    QTableView::keyPressEvent(event);
    const int now = currentIndex().row();
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (now >= 0 && (enter || (arrowsChoose && now != before))) {
        chosen(now);
    }
}

QLabel* makeTextLabel(bool muted) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setMinimumWidth(1); // Else one long word, such as a path, would widen the window.
    label->setProperty("muted", muted);
    return label;
}

void addButtonsTo(QWidget& row, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        row.layout()->addWidget(button);
    }
}

void setLabelText(QLabel& label, const QString& text) {
    label.setText(text);
    if (label.isHidden() != text.isEmpty()) {
        label.setHidden(text.isEmpty());
    }
}

} // namespace hitscope
