#include "ui/panels/gallery_panel.h"

#include "core/io/files/files.h"
#include "core/io/json/json_reader.h"
#include "ui/document/atomic_file.h"
#include "ui/paint/theme.h"

#include <QCoreApplication>
#include <QDir>

namespace hitscope {
namespace {

// A scene's group is the start of its file's name.
constexpr auto galleryGroups = std::to_array<std::pair<const char*, const char*>>({{"pair", "Box and triangle"},
                                                                                   {"map", "Doom maps"},
                                                                                   {"mesh", "Meshes"},
                                                                                   {"motion", "Motion"},
                                                                                   {"engine", "Other engines"}});

QString titleOfScene(const QString& path) {
    try {
        return toQt(JsonDocument().parse(readFile(toPath(path), limits::sceneBytes))["title"].text());
    } catch (const InputError&) {
        return QFileInfo(path).fileName(); // Opening it will say what is wrong.
    }
}

} // namespace

QString galleryFolder() {
    const QDir program(QCoreApplication::applicationDirPath());
    return QDir(program.filePath(program.exists("gallery") ? "gallery" : HITSCOPE_INSTALLED_SCENES)).canonicalPath();
}

QStringList galleryFiles() {
    QStringList files;
    for (const auto& [prefix, name] : galleryGroups) {
        for (const QFileInfo& file :
             QDir(galleryFolder()).entryInfoList({QString(prefix) + "-*.json"}, QDir::Files, QDir::Name)) {
            files.append(file.filePath());
        }
    }
    return galleryFolder().isEmpty() ? QStringList() : files;
}

GalleryPanel::GalleryPanel(const std::function<void(const QString&)>& open) {
    setObjectName("gallery");
    setAccessibleName("Gallery");
    setHeaderHidden(true);
    setIndentation(12);
    setStyleSheet("QTreeView::item { height: 21px; }");
    const QStringList files = galleryFiles();
    for (const auto& [prefix, name] : galleryGroups) {
        auto* group = new QTreeWidgetItem(this, {name});
        QFont bold = font();
        bold.setWeight(QFont::DemiBold);
        group->setFont(0, bold);
        group->setFlags(Qt::ItemIsEnabled);
        for (const QString& path : files) {
            if (!QFileInfo(path).fileName().startsWith(QString(prefix) + "-")) {
                continue;
            }
            auto* item = new QTreeWidgetItem(group, {titleOfScene(path)});
            item->setData(0, Qt::UserRole, path);
            item->setToolTip(0, plainTip(item->text(0)));
        }
    }
    setExpandsOnDoubleClick(false);
    const auto choose = [open](QTreeWidgetItem* item) {
        if (item->parent() != nullptr) {
            open(item->data(0, Qt::UserRole).toString());
        } else {
            item->setExpanded(!item->isExpanded());
        }
    };
    connect(this, &QTreeWidget::itemClicked, this, choose);
    auto* enter = new QAction(this);
    enter->setShortcuts({Qt::Key_Return, Qt::Key_Enter});
    enter->setShortcutContext(Qt::WidgetShortcut);
    addAction(enter);
    connect(enter, &QAction::triggered, this, [this, choose] {
        if (currentItem() != nullptr) {
            choose(currentItem());
        }
    });
}

void GalleryPanel::markCurrent(const QString& path) {
    clearSelection();
    // One group is open at a time, so that the names of all of them stay in sight.
    for (QTreeWidgetItemIterator item(this); *item != nullptr; ++item) {
        if (path.isEmpty() || (*item)->data(0, Qt::UserRole).toString() != path) {
            continue;
        }
        for (int group = 0; group < topLevelItemCount(); ++group) {
            topLevelItem(group)->setExpanded(topLevelItem(group) == (*item)->parent());
        }
        setCurrentItem(*item);
    }
}

} // namespace hitscope
