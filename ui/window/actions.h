#pragma once

#include "ui/paint/theme.h"

#include <QAction>
#include <QMenuBar>

#include <functional>
#include <optional>

namespace hitscope {

// Each action is declared once. Menus, shortcuts, buttons, the shortcut sheet and the tests all come from it.
struct ActionSpec {
    QString id;
    QString text;
    QString keys; // Separated by spaces.
    std::function<void()> run;
    std::function<bool()> enabled = {};
    std::function<bool()> checked = {};
    QString tip = {};
    std::optional<Glyph> glyph = {};
    bool hiddenWhenDisabled = false;
};

class Actions {
public:
    explicit Actions(QMenuBar& menuBar) : menuBar_(menuBar) {}

    // An entry with no id is a separator.
    QMenu* addMenu(const QString& title, const std::vector<ActionSpec>& specs);
    // Brings the enabled and checked states up to date.
    void refresh();

    [[nodiscard]] QAction* operator[](const QString& id) const { return menuBar_.findChild<QAction*>(id); }
    [[nodiscard]] QList<QAction*> several(const QStringList& ids) const;
    // The menus' titles, each with its actions that have a key.
    [[nodiscard]] std::vector<std::pair<QString, QList<QAction*>>> withKeys() const;

private:
    QMenuBar& menuBar_;
    std::vector<std::pair<QAction*, ActionSpec>> actions_;
};

} // namespace hitscope
