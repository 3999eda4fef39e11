#include "app/commands.h"
#include "app/gui_start.h"
#include "ui/window/main_window.h"

#include <QFileInfo>

namespace hitscope {

Exit runWindow(const Subject& subject, char** arguments) {
    if (!subject.file.empty()) {
        kindOfFile(subject.file); // A mistyped command is refused here.
    }
    const auto application = startGui(GuiNeed::Display, arguments);
    QApplication::setWindowIcon(QIcon(":/hitscope.svg"));
    MainWindow window;
    window.restoreLayout();
    Document& document = window.workspace().document;
    QObject::connect(&document, &Document::failed,
                     [](const QString& message) { std::fprintf(stderr, "hitscope: %s\n", qUtf8Printable(message)); });

    // The first lesson is there to fall back on, should the file not open.
    if (const QString lesson = galleryFiles().value(0); lesson.isEmpty()) {
        window.actionSet()["new"]->trigger();
    } else {
        window.files().adopt(
            LoadedScene::from([&](const LoadContext&) { return openFileAsScene(lesson.toStdString()); }), lesson);
    }
    if (!subject.file.empty()) {
        window.files().open(toQt(subject.file), toQt(subject.map));
        // A file that opens quickly is the first thing seen.
        QEventLoop wait;
        QObject::connect(&window.files(), &Files::loadingChanged, &wait, &QEventLoop::quit);
        QTimer::singleShot(300, &wait, &QEventLoop::quit);
        wait.exec();
    }
    window.show();
    QTimer::singleShot(0, &window.files(), &Files::startRecovery);
    QApplication::exec();
    return Exit::Done;
}

} // namespace hitscope
