#pragma once

#include "ui/panels/row_view.h"
#include "ui/panels/workspace.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace hitscope {

// One table and its note, linked to the views.
class TableWidget final : public QWidget {
public:
    TableWidget(Workspace& workspace, int mostRows);

    void setTable(std::shared_ptr<const Table> table);

private:
    Workspace& workspace_;
    int mostRows_;
    TableModel model_;
    RowView* view_;
    QLabel* note_;
    std::tuple<Item, Axis, bool> painted_; // What the rows were last painted for, beside the table itself.
};

// The tables of one page, one under another.
class TablePage final : public QScrollArea {
public:
    TablePage(Workspace& workspace, Page page);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workspace& workspace_;
    Page page_;
    QVBoxLayout* column_;
    std::vector<TableWidget*> widgets_;
};

} // namespace hitscope
