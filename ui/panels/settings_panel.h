#pragma once

#include "ui/panels/form_widget.h"
#include "ui/panels/table_panel.h"

#include <QTabWidget>

namespace hitscope {

// The objects with the selected one's properties, the options, and the layers.
class SettingsPanel final : public QTabWidget {
public:
    explicit SettingsPanel(Workspace& workspace);

private:
    FormWidget* addPage(const QString& name, QWidget* above = nullptr);
    void refresh();

    Workspace& workspace_;
    TableWidget* objects_;
    std::array<FormWidget*, 3> forms_;
    Item selected_;
};

} // namespace hitscope
