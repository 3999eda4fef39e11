#pragma once

#include "ui/models/table_model.h"

#include <QLabel>
#include <QTableView>

namespace hitscope {

// A table of rows that can be pointed at, chosen with the mouse or the keys, and copied.
class RowView final : public QTableView {
public:
    static constexpr int usualRowHeight = 21;

    explicit RowView(RowModel& rows, int rowHeight = usualRowHeight);

    // Shows this many rows whole, and scrolls for more.
    void fitRows(int most);

    std::function<void(int row)> chosen = [](int) {};
    std::function<void(Item)> pointedAt = [](Item) {};
    bool arrowsChoose = false; // Otherwise they only move, and Enter chooses.

protected:
    void updateGeometries() override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    RowModel& rows_;
};

// Plain text that wraps and can be selected.
QLabel* makeTextLabel(bool muted = false);
// Hidden when it has nothing to say.
void setLabelText(QLabel& label, const QString& text);

// Buttons that leave the focus where it is.
void addButtonsTo(QWidget& row, const QList<QAction*>& actions);

} // namespace hitscope
