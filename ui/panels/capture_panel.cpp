#include "ui/panels/capture_panel.h"

#include <QCheckBox>
#include <QTimer>
#include <QVBoxLayout>

namespace hitscope {

CapturePanel::CapturePanel(const std::filesystem::path& path, const Show& show, const Renew& renew) : model_(path) {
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

    model_.restarted = [this, renew] {
        shownLine_ = 0;
        renewed_ = true;
        renew(std::nullopt);
    };
    model_.progressed = [=, this] {
        summary->setText(model_.summary());
        if (shownLine_ != 0 || model_.entries().empty()) {
            return;
        }
        const std::span first = std::span(model_.entries()).first(std::min(model_.entries().size(), openingBatch));
        const CaptureEntry opening = first[openingRecord(first)];
        shownLine_ = opening.line;
        QTimer::singleShot(0, records, [this, records] {
            for (int row = 0; row < model_.rowCount({}) && model_.entryAt(row).line <= shownLine_; ++row) {
                if (model_.entryAt(row).line == shownLine_) {
                    records->setCurrentIndex(model_.index(row, 0));
                }
            }
        });
        if (renewed_) {
            renew(opening);
        }
    };
    model_.progressed();
    model_.isChosen = [this](Item item) { return item.index == shownLine_; };
    connect(only, &QCheckBox::toggled, this, [this](bool on) { model_.showOnlyDisagreements(on); });
    records->chosen = [this, records, show](int row) {
        const CaptureEntry entry = model_.entryAt(row);
        shownLine_ = entry.line;
        records->viewport()->update();
        show(entry);
    };
}

} // namespace hitscope
