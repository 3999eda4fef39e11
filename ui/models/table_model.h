#pragma once

#include "core/present/common/presentation.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

namespace hitscope {

// Rows that a RowDelegate can paint. A subclass may make them on demand.
class RowModel : public QAbstractTableModel {
public:
    [[nodiscard]] virtual const Row& rowAt(int index) const = 0;
    [[nodiscard]] virtual const std::vector<Column>& columns() const = 0;
    // Whether the row is the chosen one, and whether it is pointed at, here or in another view.
    std::function<bool(Item)> isChosen = [](Item) { return false; };
    std::function<bool(Item)> isHovered = [](Item) { return false; };
    // Whether the rows are of an earlier scene, and so are dimmed.
    std::function<bool()> isOutdated = [] { return false; };

    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(columns().size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    // Tab-separated, with the column titles, for a spreadsheet.
    [[nodiscard]] QString asText() const;
};

class TableModel final : public RowModel {
public:
    void setTable(std::shared_ptr<const Table> table);
    [[nodiscard]] const Table& table() const { return *table_; }

    [[nodiscard]] const Row& rowAt(int index) const override { return table_->rows[index]; }
    [[nodiscard]] const std::vector<Column>& columns() const override { return table_->columns; }
    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(table_->rows.size());
    }

private:
    std::shared_ptr<const Table> table_ = std::make_shared<const Table>();
};

class RowDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace hitscope
