#pragma once

#include "ui/models/step_model.h"
#include "ui/panels/table_panel.h"

#include <QPushButton>
#include <QTabWidget>

namespace hitscope {

// The verdict, over pages that say why.
class AnswerPanel final : public QWidget {
public:
    explicit AnswerPanel(Workspace& workspace);

private:
    void refresh();
    void refreshTabs();

    Workspace& workspace_;
    StepModel steps_;
    QLabel* title_;
    QLabel* detail_;
    QLabel* caution_;
    QPushButton* back_;
    QTabWidget* tabs_;
    RowView* stepList_;
    std::map<Page, TablePage*> pages_;
};

} // namespace hitscope
