#include "ui/paint/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <QStyle>

namespace hitscope {
namespace {

struct Shades {
    QRgb dark;
    QRgb light;
};

// The three axis families are Okabe and Ito's orange, sky blue and reddish purple, which color-blind eyes tell apart.
Shades shadesOf(Role role) {
    switch (role) {
    case Role::None:
    case Role::Canvas: return {0x14171c, 0xffffff};
    case Role::Text:
    case Role::Highlight: return {0xe8ebf0, 0x1b2028};
    case Role::Muted: return {0x939cab, 0x626b79};
    case Role::Grid: return {0x323945, 0xd3d8df};
    case Role::Triangle: return {0xf0a830, 0xb56a00};
    case Role::Box: return {0x5cb8f0, 0x0a6fb5};
    case Role::Edge: return {0xe58ac0, 0xad3f85};
    case Role::Contact: return {0xf5e960, 0x4a3fa8};
    case Role::Good: return {0x35cf9d, 0x007d5a};
    case Role::Bad: return {0xff6b5a, 0xcf3420};
    case Role::Rival: return {0xb39bff, 0x7443d6};
    case Role::WorldX: return {0xf07878, 0xc93c3c};
    case Role::WorldY: return {0x8fd16a, 0x3f8a1d};
    case Role::WorldZ: return {0x7a9cff, 0x3558d6};
    case Role::Surface: return {0x505a69, 0xdde2e9};
    case Role::Wire: return {0x707b8c, 0xa3acb9};
    case Role::Floor: return {0x303845, 0xdfe4eb};
    case Role::Wall: return {0x5d6879, 0xb9c1cd};
    case Role::OneSided: return {0xd5dae2, 0x2b323d};
    case Role::TwoSided: return {0x8792a3, 0x7b8594};
    case Role::Cell: break;
    }
    return {0x4fb3bf, 0x17808c};
}

QColor mixed(const QColor& from, const QColor& to, float amount) {
    const auto mix = [amount](float a, float b) { return a + amount * (b - a); };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

// The palette says the same, but only the window's thread may read that.
std::atomic<Theme> appliedTheme = Theme::Dark;

QPalette paletteOf(Theme theme) {
    const bool dark = theme == Theme::Dark;
    const QColor window(dark ? 0x1d2128 : 0xf1f3f6);
    const QColor text = colorOf(theme, Role::Text);
    QPalette palette(QColor(dark ? 0x2b313b : 0xfafbfc), window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixed(text, window, 0.6F));
    }
    palette.setColor(QPalette::Base, colorOf(theme, Role::Canvas));
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::Highlight, QColor(dark ? 0x2c4a66 : 0xc5def2));
    palette.setColor(QPalette::PlaceholderText, colorOf(theme, Role::Muted));
    palette.setColor(QPalette::Mid, colorOf(theme, Role::Grid));
    palette.setColor(QPalette::Link, colorOf(theme, Role::Box));
    return palette;
}

constexpr auto styleSheet = R"(
QToolBar { border: none; border-bottom: 1px solid palette(mid); padding: 3px 6px; spacing: 2px; }
QToolBar::separator { background: palette(mid); width: 1px; margin: 4px 7px; }
QToolButton { border: none; border-radius: 4px; padding: 4px 7px; }
QToolButton:hover, QToolButton:focus { background: palette(mid); }
QToolButton:checked { background: palette(highlight); }
QSplitter::handle { background: palette(mid); }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QComboBox QAbstractItemView { border: 1px solid %1; }
QTabWidget::pane { border: none; border-top: 1px solid palette(mid); }
QTabBar::tab { padding: 6px 9px; color: %1; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: palette(text); border-bottom-color: palette(link); }
QTableView, QListView, QTreeView, QScrollArea { border: none; background: palette(window); }
QHeaderView::section { background: palette(window); color: %1; border: none; border-bottom: 1px solid palette(mid); padding: 0 4px; }
QLineEdit, QPlainTextEdit { border: 1px solid palette(mid); border-radius: 3px; padding: 2px; background: palette(base); }
QLineEdit:focus, QPlainTextEdit:focus { border-color: palette(link); }
QCheckBox::indicator:unchecked { border: 1px solid %1; border-radius: 2px; width: 11px; height: 11px; margin: 1px; }
QSlider::groove:horizontal { height: 4px; background: palette(mid); border-radius: 2px; }
QSlider::sub-page:horizontal { background: palette(link); border-radius: 2px; }
QSlider::handle:horizontal { width: 14px; margin: -5px 0; border-radius: 7px; background: palette(text); }
QScrollBar:vertical { width: 9px; background: transparent; }
QScrollBar::handle:vertical { background: palette(mid); border-radius: 3px; margin: 1px; min-height: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QStatusBar { color: %1; border-top: 1px solid palette(mid); }
QStatusBar::item { border: none; }
QToolTip { color: palette(text); background: %2; border: 1px solid %1; }
QLabel[muted="true"] { color: %1; }
)";

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : glyph_(glyph) {}

    [[nodiscard]] QIconEngine* clone() const override { return new GlyphEngine(glyph_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

    // Drawn in a square from -8 to 8, pointing right, and mirrored for the two that point left.
    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const Glyph glyph = glyph_ == Glyph::Play && state == QIcon::On ? Glyph::Pause : glyph_;
        QPainterPath path;
        if (glyph == Glyph::Pause) {
            path.addRect(-5, -6, 3.5, 12);
            path.addRect(1.5, -6, 3.5, 12);
        } else if (glyph == Glyph::Play) {
            path.addPolygon(QPolygonF({{-4.5, -7}, {7, 0}, {-4.5, 7}}));
        } else {
            const bool toEnd = glyph == Glyph::First || glyph == Glyph::Last;
            path.addPolygon(QPolygonF({{-2, -6}, {4, 0}, {-2, 6}, {-3.5, 4.5}, {1, 0}, {-3.5, -4.5}})
                                .translated(toEnd ? -2 : 0, 0));
            if (toEnd) {
                path.addRect(3.5, -6, 2, 12);
            }
        }
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(QRectF(rect).center());
        painter->scale((glyph <= Glyph::Back ? -1 : 1) * rect.width() / 16.0, rect.height() / 16.0);
        painter->fillPath(path, colorOf({Role::Text, mode == QIcon::Disabled ? 0.3 : 1}));
        painter->restore();
    }

private:
    Glyph glyph_;
};

} // namespace

QColor colorOf(Theme theme, Paint paint) {
    const auto base = [theme](Role role) {
        return QColor(theme == Theme::Dark ? shadesOf(role).dark : shadesOf(role).light);
    };
    QColor color = base(paint.role);
    if (paint.shade != 0) {
        color = mixed(color, base(paint.shade > 0 ? Role::Text : Role::Canvas), std::abs(paint.shade));
    }
    color.setAlphaF(paint.opacity);
    return color;
}

void applyTheme(Theme theme) {
    appliedTheme = theme;
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(theme));
    QFont font({"Inter", "Noto Sans", "DejaVu Sans"});
    font.setPixelSize(12);
    QApplication::setFont(font);
    qApp->setStyleSheet(
        QString(styleSheet).arg(colorOf(theme, Role::Muted).name(), paletteOf(theme).window().color().name()));
}

Theme currentTheme() {
    return appliedTheme;
}

QIcon iconOf(Glyph glyph) {
    return QIcon(new GlyphEngine(glyph));
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace hitscope
