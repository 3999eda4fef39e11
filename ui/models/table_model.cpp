#include "ui/models/table_model.h"

#include "ui/paint/theme.h"

#include <QPainter>
#include <QRegularExpression>

namespace hitscope {
namespace {

Qt::Alignment alignmentOf(const Column& column) {
    return Qt::AlignVCenter | (column.kind == Column::Kind::Number ? Qt::AlignRight : Qt::AlignLeft);
}

// One line with no tab. An apostrophe keeps a spreadsheet from taking text for a formula, or for a quoted cell.
QString spreadsheetCell(const std::string& text) {
    static const QRegularExpression breaks(R"([\p{Cc}\p{Zl}\p{Zp}])");
    const QString cell = toQt(text).replace(breaks, " ").trimmed();
    bool number = false;
    cell.toDouble(&number);
    return !number && !cell.isEmpty() && QStringView(u"=+-@\"").contains(cell[0]) ? "'" + cell : cell;
}

void paintBars(QPainter& painter, const QRectF& area, const ShadowBars& bars, double opacity) {
    const auto paintBar = [&](Interval interval, double top, double height, Paint paint) {
        if (interval.low > interval.high) {
            return;
        }
        const double left = area.left() + area.width() * std::clamp(interval.low, 0.0, 1.0);
        const double right = area.left() + area.width() * std::clamp(interval.high, 0.0, 1.0);
        painter.fillRect(QRectF(left - 0.75, std::round(area.center().y()) + top, right - left + 1.5, height),
                         colorOf(paint));
    };
    const Interval shared{std::max(bars.box.low, bars.triangle.low), std::min(bars.box.high, bars.triangle.high)};
    paintBar(shared, -7, 14, {Role::Text, 0.16 * opacity});
    paintBar(bars.triangle, -5, 4, {Role::Triangle, opacity});
    paintBar(bars.box, 1, 4, {Role::Box, opacity});
}

} // namespace

QVariant RowModel::data(const QModelIndex& index, int role) const {
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
        return {};
    }
    const Row& row = rowAt(index.row());
    const std::string& cell = row.cells[index.column()];
    constexpr std::size_t mayBeElided = 16;
    if (role == Qt::ToolTipRole) {
        return plainTip(toQt(row.tip.empty() && cell.size() > mayBeElided ? cell : row.tip));
    }
    return toQt(cell);
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= std::ssize(columns())) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(columns()[section]).toInt();
    }
    return role == Qt::DisplayRole ? toQt(columns()[section].title) : QVariant();
}

QString RowModel::asText() const {
    constexpr int mostRows = 10'000;
    QStringList lines;
    for (int row = -1; row < std::min(rowCount({}), mostRows); ++row) {
        QStringList cells;
        for (std::size_t column = 0; column < columns().size(); ++column) {
            cells.append(spreadsheetCell(row < 0 ? columns()[column].title : rowAt(row).cells[column]));
        }
        lines.append(cells.join('\t'));
    }
    if (rowCount({}) > mostRows) {
        lines.append(QString("and %1 more rows").arg(rowCount({}) - mostRows));
    }
    return lines.join('\n') + '\n';
}

void TableModel::setTable(std::shared_ptr<const Table> table) {
    const bool sameShape = table->rows.size() == table_->rows.size() &&
                           table->columns.size() == table_->columns.size() && table->title == table_->title;
    if (!sameShape) {
        beginResetModel();
    }
    const std::shared_ptr<const Table> before = std::exchange(table_, std::move(table));
    if (!sameShape) {
        endResetModel();
        return;
    }
    if (before != table_ && before->rows != table_->rows) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const auto& model = dynamic_cast<const RowModel&>(*index.model());
    const Row& row = model.rowAt(index.row());
    const Column& column = model.columns()[index.column()];
    painter->setOpacity(model.isOutdated() ? 0.35 : 1);
    if (model.isChosen(row.item)) {
        painter->fillRect(option.rect, option.palette.highlight());
    } else if (model.isHovered(row.item) ||
               (option.state.testFlag(QStyle::State_Selected) && option.widget->hasFocus())) {
        painter->fillRect(option.rect, colorOf({Role::Text, 0.1}));
    } else if (row.emphasis == Emphasis::Strong) {
        painter->fillRect(option.rect, colorOf({row.role, 0.15}));
    }
    QRect area = option.rect.adjusted(4, 0, -4, 0);
    const double opacity = row.emphasis == Emphasis::Faint ? 0.45 : 1;
    if (index.column() == 0 && row.role != Role::None) {
        painter->fillRect(QRect(area.left(), area.center().y() - 5, 3, 12), colorOf({row.role, opacity}));
        area.setLeft(area.left() + 8);
    }
    if (column.kind == Column::Kind::Bars && row.bars) {
        paintBars(*painter, area, *row.bars, opacity);
    }
    if (const std::string& cell = row.cells[index.column()]; !cell.empty()) {
        QFont font = option.font;
        if (row.emphasis == Emphasis::Strong) {
            font.setWeight(QFont::DemiBold);
        }
        painter->setFont(font);
        painter->setPen(colorOf(row.emphasis == Emphasis::Faint ? Role::Muted : Role::Text));
        const bool wraps = area.height() > 2 * option.fontMetrics.height();
        painter->drawText(area, alignmentOf(column).toInt() | (wraps ? Qt::TextWordWrap : Qt::TextSingleLine),
                          wraps ? toQt(cell)
                                : painter->fontMetrics().elidedText(toQt(cell), Qt::ElideRight, area.width() + 2));
    }
}

} // namespace hitscope
