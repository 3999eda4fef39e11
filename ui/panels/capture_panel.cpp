#include "ui/panels/capture_panel.h"

#include <QCheckBox>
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
