#include "ui/window/shortcut_sheet.h"

#include <QDialog>
#include <QHBoxLayout>
#include <QLabel>

namespace hitscope {

void showShortcutSheet(const Actions& actions, QWidget* parent) {
    constexpr int rowsPerColumn = 20;
    std::vector<std::pair<QString, QList<std::pair<QString, QString>>>> sections{
        {"In a view",
         {{"Drag", "Move a body or a handle"},
          {"Shift + drag", "Finely"},
          {"Ctrl + drag", "With snapping"},
          {"Arrow keys", "Nudge, or walk"},
          {"Shift / Ctrl + arrow", "Less / more"},
          {"Right button", "Orbit"},
          {"Middle button", "Pan"},
          {"Wheel", "Zoom to the pointer"},
          {"Double-click a map", "Put the mover there"},
          {"Ctrl+C in a table", "Copy it"}}}};
    for (const auto& [title, keyed] : actions.withKeys()) {
        auto& [name, rows] = sections.emplace_back(title, QList<std::pair<QString, QString>>());
        for (const QAction* action : keyed) {
            rows.append({action->shortcut().toString(QKeySequence::NativeText), action->iconText()});
        }
    }
    QDialog dialog(parent);
    dialog.setWindowTitle("Keys and mouse");
    auto* columns = new QHBoxLayout(&dialog);
    columns->setSpacing(28);
    columns->setContentsMargins(20, 8, 20, 16);
    QString html;
    qsizetype used = 0;
    for (const auto& [title, rows] : sections) {
        html += "<tr><td colspan=2 style='padding-top:10px'><b>" + title + "</b></td></tr>";
        for (const auto& [key, meaning] : rows) {
            html += QString("<tr><td style='padding-right:14px; color:%1'>%2</td><td>%3</td></tr>")
                        .arg(colorOf(Role::Box).name(), key.toHtmlEscaped(), meaning.toHtmlEscaped());
        }
        used += rows.size() + 1;
        // The last section is too short for a column of its own.
        const bool beforeLast = title == sections[sections.size() - 2].first;
        if ((used >= rowsPerColumn && !beforeLast) || title == sections.back().first) {
            columns->addWidget(new QLabel("<table cellspacing=2>" + std::exchange(html, {}) + "</table>"), 0,
                               Qt::AlignTop);
            used = 0;
        }
    }
    dialog.exec();
}

} // namespace hitscope
