#include "ui/panels/settings_panel.h"

namespace hitscope {

SettingsPanel::SettingsPanel(Workspace& workspace)
    : workspace_(workspace), objects_(new TableWidget(workspace, 4)),
      forms_{addPage("Properties", objects_), addPage("Options"), addPage("Layers")} {
    setObjectName("settings");
    connect(this, &QTabWidget::currentChanged, this, &SettingsPanel::refresh);
    connect(&workspace.document, &Document::changed, this, &SettingsPanel::refresh);
}

FormWidget* SettingsPanel::addPage(const QString& name, QWidget* above) {
    auto* form = new FormWidget;
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(10, 8, 10, 8);
    if (above != nullptr) {
        column->addWidget(above);
    }
    column->addWidget(form);
    column->addStretch(1);
    auto* scroll = new QScrollArea;
    scroll->setWidget(content);
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addTab(scroll, name);
    return form;
}

void SettingsPanel::refresh() {
    Editor& editor = *workspace_.editor;
    // With this tool, a click on the map is a wish to change what was clicked.
    const Item selected = workspace_.document.view().selected;
    if (std::exchange(selected_, selected) != selected && editor.tool() == Tool::Reshape) {
        setCurrentIndex(0);
    }
    if (currentIndex() == 0) {
        objects_->setTable(std::make_shared<const Table>(editor.objects()));
    }
    constexpr std::array formOfPage{&Editor::properties, &Editor::options, &Editor::layers};
    forms_[currentIndex()]->setForm((editor.*formOfPage[currentIndex()])());
}

} // namespace hitscope
