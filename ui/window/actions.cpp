#include "ui/window/actions.h"

namespace hitscope {

QMenu* Actions::addMenu(const QString& title, const std::vector<ActionSpec>& specs) {
    QMenu* menu = menuBar_.addMenu(title);
    for (const ActionSpec& spec : specs) {
        if (spec.id.isEmpty()) {
            menu->addSeparator();
            continue;
        }
        QAction* action = menu->addAction(spec.text);
        action->setObjectName(spec.id);
        QList<QKeySequence> keys;
        for (const QString& key : spec.keys.split(' ', Qt::SkipEmptyParts)) {
            keys.append(QKeySequence(key));
        }
        action->setShortcuts(keys);
        action->setCheckable(static_cast<bool>(spec.checked));
        action->setToolTip((spec.tip.isEmpty() ? action->iconText() : spec.tip) +
                           (keys.empty() ? "" : "  (" + keys[0].toString(QKeySequence::NativeText) + ")"));
        if (spec.glyph) {
            action->setIcon(iconOf(*spec.glyph));
        }
        action->setIconVisibleInMenu(false);
        QObject::connect(action, &QAction::triggered, menu, [this, spec] {
            // During a drag, the action's state may lag behind the scene.
            if (!spec.enabled || spec.enabled()) {
                spec.run();
            }
            refresh();
        });
        actions_.emplace_back(action, spec);
    }
    return menu;
}

void Actions::refresh() {
    for (const auto& [action, spec] : actions_) {
        if (spec.hiddenWhenDisabled) {
            action->setVisible(spec.enabled());
        }
        if (spec.enabled) {
            action->setEnabled(spec.enabled());
        }
        if (spec.checked) {
            action->setChecked(spec.checked());
        }
    }
}

QList<QAction*> Actions::several(const QStringList& ids) const {
    QList<QAction*> found;
    for (const QString& id : ids) {
        found.append((*this)[id]);
    }
    return found;
}

std::vector<std::pair<QString, QList<QAction*>>> Actions::withKeys() const {
    std::vector<std::pair<QString, QList<QAction*>>> menus;
    for (const QAction* title : menuBar_.actions()) {
        QList<QAction*> keyed = title->menu()->actions();
        keyed.removeIf([](const QAction* action) { return action->shortcuts().empty() || !action->isVisible(); });
        menus.emplace_back(title->iconText(), keyed);
    }
    return menus;
}

} // namespace hitscope
