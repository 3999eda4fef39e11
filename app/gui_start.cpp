#include "app/gui_start.h"

#include "app/commands.h"
#include "core/base/input_error.h"
#include "ui/paint/theme.h"

#include <unistd.h>

#include <clocale>
#include <cstdio>

namespace hitscope {
namespace {

constexpr auto fallbackVariable = "HITSCOPE_FALLBACK_PLATFORM";

// Qt's message handler is a plain function, so what it needs is kept here.
char** restartArguments = nullptr;

void onStartupMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type != QtFatalMsg) {
        return;
    }
    if (const QByteArray failed = qgetenv("QT_QPA_PLATFORM"); restartArguments != nullptr && failed != "offscreen") {
        qputenv(fallbackVariable, failed == "eglfs" ? "offscreen" : "eglfs");
        execv("/proc/self/exe", restartArguments);
    }
    std::fputs("hitscope: cannot open the display. `hitscope render` and the other commands need none.\n", stderr);
    std::_Exit(static_cast<int>(Exit::BadInput));
}

void usePlatform(const QByteArray& platform) {
    qputenv("QT_QPA_PLATFORM", platform);
    if (platform != "eglfs") {
        return;
    }
    for (const auto& [name, value] : {std::pair("EGL_PLATFORM", "surfaceless"),
                                      {"QT_QPA_EGLFS_INTEGRATION", "none"},
                                      {"QT_QPA_EGLFS_FB", "/dev/null"},
                                      {"QT_QPA_EGLFS_DISABLE_INPUT", "1"},
                                      {"QT_QPA_ENABLE_TERMINAL_KEYBOARD", "1"},
                                      {"QT_QPA_NO_SIGNAL_HANDLER", "1"}}) {
        qputenv(name, value);
    }
}

} // namespace

std::unique_ptr<QApplication> startGui(GuiNeed need, char** arguments) {
    const bool display = !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
    if (need == GuiNeed::Display) {
        if (!display && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
            throw InputError(
                "there is no display for the window. `hitscope render` and the other commands need none; see --help");
        }
    } else {
        restartArguments = arguments;
        // An export's size is in pixels, whatever the screen's scale.
        qputenv("QT_ENABLE_HIGHDPI_SCALING", "0");
        qunsetenv("QT_SCALE_FACTOR");
        if (qEnvironmentVariableIsSet(fallbackVariable)) {
            usePlatform(qgetenv(fallbackVariable));
        } else if (need == GuiNeed::Painting) {
            usePlatform("offscreen");
        } else if (!display || qgetenv("QT_QPA_PLATFORM") == "offscreen") {
            usePlatform("eglfs");
        }
    }

    static int count = 1; // Qt is given no arguments: they are all ours.
    const QtMessageHandler usual = qInstallMessageHandler(onStartupMessage);
    auto application = std::make_unique<QApplication>(count, arguments);
    // The surfaceless plugin goes on to warn about screens and cursors that an export has no use for.
    if (need == GuiNeed::Display) {
        qInstallMessageHandler(usual);
    }
    // Qt has just taken the user's locale, in which the C library, and so CGAL, may read "0.5" as 0.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setApplicationName("hitscope");
    QApplication::setOrganizationName("hitscope");
    QGuiApplication::setDesktopFileName("hitscope");
    applyTheme(Theme::Dark);
    return application;
}

} // namespace hitscope
