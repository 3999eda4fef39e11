#pragma once

#include <QApplication>

#include <memory>

namespace hitscope {

enum class GuiNeed : std::uint8_t {
    Display,  // The window. Without a display this throws InputError, or if Qt finds that out, exits with status 2.
    OpenGl,   // An export that would like OpenGL, with or without a display.
    Painting, // An export that does not.
};

// Qt aborts when its platform plugin cannot start. For an export the program then starts again, from `arguments`, on
// the next plugin: the display's, EGL with no surface, and last one with no OpenGL.
std::unique_ptr<QApplication> startGui(GuiNeed need, char** arguments);

} // namespace hitscope
