#include "tests/support/window/window_rig.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTableView>

namespace hitscope::test {
namespace {

void waitUntil(const std::function<bool()>& done) {
    const QDeadlineTimer patience(std::chrono::minutes(5));
    QTimer waker;
    waker.start(20);
    for (QApplication::processEvents(); !done(); QApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
        if (patience.hasExpired()) {
            qFatal("Background work never ended.");
        }
    }
    QApplication::processEvents();
}

} // namespace

WindowRig::WindowRig(const std::string& path) {
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) {
        qFatal("The window did not appear.");
    }
    open(path);
}

QString WindowRig::text(const QString& label) {
    const auto* found = find<QLabel>(label);
    return found != nullptr ? found->text() : QString();
}

void WindowRig::open(const std::string& path) {
    window.files().open(QString::fromStdString(path));
    settle();
}

void WindowRig::settle() {
    for (int pass = 0; pass < 2; ++pass) {
        waitUntil([this] { return !window.files().loading() && window.settled(); });
    }
}

void WindowRig::catchUp() {
    waitUntil([this] { return !window.files().loading() && !document().working() && window.stage().catchUp(); });
}

void WindowRig::afterEvent() {
    if (hasty) {
        QApplication::processEvents();
    } else {
        catchUp();
    }
}

QImage WindowRig::picture(ViewId id) {
    catchUp();
    return canvas(id).grab().toImage();
}

int WindowRig::backdropsDrawn() {
    catchUp();
    return window.workspace().easel3d.use(
        [](Picture& picture) { return dynamic_cast<Picture3d&>(picture).backdropsDrawn(); });
}

void WindowRig::sendMouse(ViewId id, QEvent::Type type, QPoint at, Qt::MouseButton button,
                          Qt::KeyboardModifiers modifiers) {
    QMouseEvent event(type, at, canvas(id).mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : button,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : button, modifiers);
    QApplication::sendEvent(&canvas(id), &event);
    afterEvent();
}

QPoint WindowRig::pixelOf(ViewId id, const Vec3& point) {
    return toQt(canvas(id).viewport().project(point).value()).toPoint();
}

void WindowRig::press(ViewId id, QPoint at, Qt::MouseButton button) {
    canvas(id).setFocus();
    sendMouse(id, QEvent::MouseButtonPress, at, button, {});
}

void WindowRig::moveTo(ViewId id, QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    sendMouse(id, QEvent::MouseMove, at, button, modifiers);
}
void WindowRig::release(ViewId id, QPoint at, Qt::MouseButton button) {
    sendMouse(id, QEvent::MouseButtonRelease, at, button, {});
}

void WindowRig::drag(ViewId id, QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    constexpr int moves = 3;
    press(id, from, button);
    for (int move = 1; move <= moves; ++move) {
        moveTo(id, from + (to - from) * move / moves, button, modifiers);
    }
    release(id, to, button);
}

void WindowRig::wheel(ViewId id, QPoint at, int turn) {
    QWheelEvent event(at, canvas(id).mapToGlobal(at), {}, {0, turn}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&canvas(id), &event);
    afterEvent();
}

void WindowRig::click(ViewId id, const Vec3& point) {
    press(id, pixelOf(id, point));
    release(id, pixelOf(id, point));
}

void WindowRig::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    // With no window manager, nothing hands the focus back after a dialog.
    if (!window.isActiveWindow()) {
        window.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&window);
    }
    QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window, key, modifiers);
    afterEvent();
}

void WindowRig::clickRow(const QString& table, int row) {
    auto* view = find<QTableView>(table);
    view->scrollTo(view->model()->index(row, 0));
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(view->model()->index(row, 0)).center());
    afterEvent();
}

void WindowRig::showTab(const QString& tabs, const QString& title) {
    QTabBar* bar = find<QTabWidget>(tabs)->tabBar();
    for (int index = 0; index < bar->count(); ++index) {
        if (bar->tabText(index).startsWith(title)) {
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
        }
    }
    afterEvent();
}

void WindowRig::type(const QString& field, const QString& value) {
    auto* edit = find<QLineEdit>(field);
    edit->setFocus();
    edit->selectAll();
    QTest::keyClicks(edit, value);
    QTest::keyClick(edit, Qt::Key_Return);
    canvas(window.workspace().editor->mainView()).setFocus();
    afterEvent();
}

void WindowRig::choose(const QString& field, const QString& choice) {
    auto* box = find<QComboBox>(field);
    QTest::keyClick(box, Qt::Key_F4);
    box->view()->setCurrentIndex(box->model()->index(box->findText(choice, Qt::MatchStartsWith), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    afterEvent();
}

void whenAsked(std::vector<std::function<void(QDialog&)>> handlers) {
    QTimer::singleShot(20, qApp, [handlers = std::move(handlers)]() mutable {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        std::function<void(QDialog&)> handler;
        if (dialog != nullptr && qobject_cast<QProgressDialog*>(dialog) == nullptr) {
            handler = handlers.front();
            handlers.erase(handlers.begin());
        }
        if (!handlers.empty()) {
            whenAsked(handlers);
        }
        if (handler) {
            handler(*dialog);
        }
    });
}

std::function<void(QDialog&)> pressButton(const QString& text) {
    return [text](QDialog& dialog) {
        const QList<QPushButton*> buttons = dialog.findChildren<QPushButton*>();
        const auto button = std::ranges::find_if(buttons, [&](const QPushButton* one) {
            return one->text().remove('&').contains(QRegularExpression(text));
        });
        if (button == buttons.end()) {
            qFatal("The dialog has no button %s.", qPrintable(text));
        }
        QTest::mouseClick(*button, Qt::LeftButton);
    };
}

std::function<void(QDialog&)> chooseFile(const std::string& path) {
    return [path](QDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(path));
        QMetaObject::invokeMethod(&dialog, "accept");
    };
}

int pixelsOf(const QImage& image, Role role) {
    const QColor wanted = colorOf(role);
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            count += std::abs(qRed(pixel) - wanted.red()) + std::abs(qGreen(pixel) - wanted.green()) +
                                 std::abs(qBlue(pixel) - wanted.blue()) <
                             30
                         ? 1
                         : 0;
        }
    }
    return count;
}

int runWithWindowSystem(int count, char** arguments, const std::function<int()>& run) {
    const Scratch home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(name, home.path("").c_str());
    }
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(count, arguments);
    QApplication::setOrganizationName("hitscope");
    QApplication::setQuitOnLastWindowClosed(false);
    applyTheme(Theme::Dark);
    return run();
}

} // namespace hitscope::test
