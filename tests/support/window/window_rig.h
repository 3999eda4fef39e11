#pragma once

#include "tests/support/scratch.h"
#include "ui/window/main_window.h"

#include <QDialog>
#include <QTest>

namespace hitscope::test {

// A real window, driven only by the events that a mouse and a keyboard send.
class WindowRig {
public:
    explicit WindowRig(const std::string& path);

    Document& document() { return window.workspace().document; }
    Canvas& canvas(ViewId id) { return window.stage().canvas(id); }
    const BodyScene& bodies() { return std::get<BodyScene>(document().scene().content); }
    const BodyAnalysis& analysis() { return std::get<BodyAnalysis>(*document().study().analysis); }
    const MapAnalysis& mapAnalysis() { return std::get<MapAnalysis>(*document().study().analysis); }
    const MapScene& map() { return std::get<MapScene>(document().scene().content); }

    // The visible one.
    template <class Widget = QWidget>
    Widget* find(const QString& name) {
        const QList<Widget*> all = window.findChildren<Widget*>(name);
        const auto shown = std::ranges::find_if(all, [](const QWidget* widget) { return widget->isVisible(); });
        return shown == all.end() ? nullptr : *shown;
    }
    QString text(const QString& label);

    void open(const std::string& path);
    // Until files have loaded, surveys have finished and all of it is painted.
    void settle();
    // Until the answer is painted. Each event below is followed by this, unless the rig is hasty.
    void catchUp();
    QImage picture(ViewId id);
    int backdropsDrawn();
    QPoint pixelOf(ViewId id, const Vec3& point);
    void press(ViewId id, QPoint at, Qt::MouseButton button = Qt::LeftButton);
    void moveTo(ViewId id, QPoint at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void release(ViewId id, QPoint at, Qt::MouseButton button = Qt::LeftButton);
    void drag(ViewId id, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {});
    void drag(ViewId id, const Vec3& from, const Vec3& to) { drag(id, pixelOf(id, from), pixelOf(id, to)); }
    // A notch of the wheel is 120.
    void wheel(ViewId id, QPoint at, int turn);
    void click(ViewId id, const Vec3& point);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void clickRow(const QString& table, int row);
    void showTab(const QString& tabs, const QString& title);
    void type(const QString& field, const QString& value);
    void choose(const QString& field, const QString& choice);

    MainWindow window;
    bool hasty = false;

private:
    void afterEvent();
    void sendMouse(ViewId id, QEvent::Type type, QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);
};

// Handles the next modal dialogs, in order, as they appear. Those that only show progress are passed over.
void whenAsked(std::vector<std::function<void(QDialog&)>> handlers);
std::function<void(QDialog&)> pressButton(const QString& text);
std::function<void(QDialog&)> chooseFile(const std::string& path);

// How many pixels are close to a role's color.
int pixelsOf(const QImage& image, Role role);

// Starts the application with settings and data in a scratch folder.
int runWithWindowSystem(int count, char** arguments, const std::function<int()>& run);

} // namespace hitscope::test
