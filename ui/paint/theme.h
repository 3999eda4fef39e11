#pragma once

#include "core/draw/role.h"

#include <QColor>
#include <QIcon>

namespace hitscope {

enum class Theme : std::uint8_t { Dark, Light };

QColor colorOf(Theme theme, Paint paint);

// Sets the application's style, palette and font.
void applyTheme(Theme theme);
Theme currentTheme();
inline QColor colorOf(Paint paint) {
    return colorOf(currentTheme(), paint);
}

enum class Glyph : std::uint8_t { First, Back, Play, Pause, Forward, Last };
// It follows the theme by itself.
QIcon iconOf(Glyph glyph);

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
// Qt reads tooltips as rich text when they look like it.
QString plainTip(const QString& text);

} // namespace hitscope
