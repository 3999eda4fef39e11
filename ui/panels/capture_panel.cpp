#include "ui/panels/capture_panel.h"

#include <QCheckBox>
#include <QTimer>
#include <QVBoxLayout>

namespace hitscope {

CapturePanel::CapturePanel(const std::filesystem::path& path, const Show& show) : model_(path) {
    QLabel* summary = makeTextLabel();
    summary->setObjectName("captureSummary");
    auto* only = new QCheckBox("Only disagreements");
    only->setObjectName(only->text());
    auto* records = new RowView(model_);
    records->setObjectName("Records");
    records->arrowsChoose = true;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 4, 0);
    layout->addWidget(summary);
    layout->addWidget(only);
    layout->addWidget(records, 1);

    model_.progressed = [this, summary] { summary->setText(model_.summary()); };
    // The record that the file opened on.
    connect(
        &model_, &QAbstractItemModel::rowsInserted, this,
        [this, records] {
            std::vector<CaptureEntry> first;
            for (int row = 0; row < model_.rowCount({}) && first.size() < openingBatch; ++row) {
                first.push_back(model_.entryAt(row));
            }
            const std::size_t row = openingRecord(first);
            shownLine_ = first[row].line;
            QTimer::singleShot(
                0, records, [this, records, row] { records->setCurrentIndex(model_.index(static_cast<int>(row), 0)); });
        },
        Qt::SingleShotConnection);
    model_.progressed();
    model_.isChosen = [this](Item item) { return item.index == shownLine_; };
    connect(only, &QCheckBox::toggled, this, [this](bool on) { model_.showOnlyDisagreements(on); });
    records->chosen = [this, records, show](int row) {
        const CaptureEntry entry = model_.entryAt(row);
        shownLine_ = entry.line;
        records->viewport()->update();
        show(model_.path(), entry);
    };
}

} // namespace hitscope
