#pragma once

#include "ui/document/document.h"
#include "ui/models/table_model.h"

namespace hitscope {

// The story's steps. A sentence is made only when its row is shown.
class StepModel final : public RowModel {
public:
    explicit StepModel(const Document& document);

    [[nodiscard]] const Row& rowAt(int index) const override;
    [[nodiscard]] const std::vector<Column>& columns() const override { return columns_; }
    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return count_; }

private:
    const Document& document_;
    std::vector<Column> columns_{{"", 0.1, Column::Kind::Number}, {"", 0.9}};
    int count_ = 0;
    mutable Row row_;
};

} // namespace hitscope
