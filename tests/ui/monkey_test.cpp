#include "core/io/scenes/scene_json.h"
#include "core/io/text/pair_text.h"
#include "tests/support/dice.h"
#include "tests/support/map_builder.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"
#include "tests/support/window/window_rig.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

namespace hitscope::test {
namespace {

class Monkey {
public:
    Monkey(WindowRig& rig, QStringList files, std::uint64_t seed) : rig_(rig), files_(std::move(files)), dice_(seed) {}

    void act() {
        const int roll = dice_.below(100);
        if (roll < 38) {
            useMouse();
        } else if (roll < 68) {
            useAction();
        } else if (roll < 76) {
            QTest::keyClick(&rig_.canvas(rig_.window.workspace().editor->mainView()),
                            static_cast<Qt::Key>(Qt::Key_Left + dice_.below(4)), modifiers());
        } else if (roll < 98) {
            usePanels();
        } else {
            rig_.window.files().open(files_[dice_.below(static_cast<int>(files_.size()))]);
            if (dice_.chance(0.2)) {
                rig_.window.files().cancelLoading();
            }
        }
        QApplication::processEvents();
    }

private:
    Qt::KeyboardModifiers modifiers() {
        return std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier}[dice_.below(4)];
    }
    QPoint pixelIn(const QWidget& widget) {
        return {dice_.below(widget.width() + 1), dice_.below(widget.height() + 1)};
    }

    template <class Widget>
    Widget* any() {
        QList<Widget*> shown = rig_.window.findChildren<Widget*>();
        shown.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
        return shown.empty() ? nullptr : shown[dice_.below(static_cast<int>(shown.size()))];
    }

    void useMouse() {
        const ViewId view =
            dice_.chance(0.7) ? rig_.window.workspace().editor->mainView() : static_cast<ViewId>(dice_.below(2));
        const Canvas& canvas = rig_.canvas(view);
        const auto subject = canvas.viewport().project(rig_.document().drawList(view).subject.center());
        const bool aimed =
            subject && canvas.viewport().shows(rig_.document().drawList(view).subject.center()) && dice_.chance(0.6);
        const QPoint from =
            aimed ? toQt(*subject).toPoint() + QPoint(dice_.below(41) - 20, dice_.below(41) - 20) : pixelIn(canvas);
        const Qt::MouseButton button = dice_.chance(0.85) ? Qt::LeftButton : Qt::MiddleButton;
        rig_.moveTo(view, from, Qt::NoButton);
        rig_.press(view, from, button);
        for (int moves = dice_.below(3); moves > 0; --moves) {
            rig_.moveTo(view, from + QPoint(dice_.below(121) - 60, dice_.below(121) - 60), button, modifiers());
            if (dice_.chance(0.1)) {
                useAction(); // With the button still down.
            }
        }
        rig_.release(view, from, button);
    }

    void useAction() {
        static const QStringList dialogs{"open",    "save", "saveAs", "saveMoment", "export",
                                         "addMesh", "quit", "about",  "lightTheme", "copyPicture"};
        QList<QAction*> actions;
        for (const QAction* menu : rig_.window.menuBar()->actions()) {
            actions.append(menu->menu()->actions());
        }
        actions.removeIf([](const QAction* action) {
            return action->objectName().isEmpty() || !action->isEnabled() || dialogs.contains(action->objectName());
        });
        QAction* action = actions[dice_.below(static_cast<int>(actions.size()))];
        if (action->objectName() != "new" || dice_.chance(0.1)) {
            action->trigger();
        }
    }

    void usePanels() {
        const int roll = dice_.below(6);
        if (auto* table = any<QTableView>(); roll == 0 && table != nullptr) {
            QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, pixelIn(*table->viewport()) + QPoint(1, 1));
        } else if (auto* tabs = any<QTabBar>(); roll == 1 && tabs != nullptr) {
            QTest::mouseClick(tabs, Qt::LeftButton, {}, QPoint(1 + dice_.below(240), 9));
        } else if (auto* check = any<QCheckBox>(); roll == 2 && check != nullptr) {
            QTest::mouseClick(check, Qt::LeftButton, {}, {6, 8});
        } else if (auto* choice = any<QComboBox>(); roll == 3 && choice != nullptr) {
            QTest::keyClick(choice, dice_.chance() ? Qt::Key_Down : Qt::Key_Up);
        } else if (auto* edit = any<QLineEdit>(); roll == 4 && edit != nullptr) {
            edit->selectAll();
            QTest::keyClicks(edit, std::array{"0", "1", "-3", "0,5", "1e-9", "40", "1e99", "x"}[dice_.below(8)]);
            QTest::keyClick(edit, Qt::Key_Return);
        } else if (QWidget* timeline = rig_.find("timeline")) {
            QTest::mouseClick(timeline, Qt::LeftButton, {}, pixelIn(*timeline) + QPoint(1, 1));
        }
    }

    WindowRig& rig_;
    QStringList files_;
    Dice dice_;
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // HITSCOPE_SEED tries another run.
    void tenThousandActionsUndoExactly() {
        const Scratch scratch;
        QStringList files = galleryFiles();
        const std::string capture = pairAsJson({{}, {{Vec3(-2, -2, 0.1), Vec3(2, -2, 0), Vec3(0, 2, 0)}}, Answer{}});
        for (const auto& [name, bytes] : Lumps{{"hills.stl", binaryStl(heightField(60, rollingHeight))},
                                               {"stairs.wad", wadOf(lumpsOf(stairsMap(), MapFormat::Doom))},
                                               {"bad.wad", "PWAD"},
                                               {"empty.json", R"({"hitscope":1})"},
                                               {"run.jsonl", std::string(capture).append("junk\n").append(capture)}}) {
            for (int copies = 0; copies < 3; ++copies) {
                files.append(scratch.write(name, bytes).c_str());
            }
        }
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        rig.hasty = true;
        QTimer dismisser;
        connect(&dismisser, &QTimer::timeout, [] {
            if (auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                question->button(QMessageBox::Discard)->click();
            } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                dialog->reject();
            }
        });
        dismisser.start(5);
        Scene opened = rig.document().scene();
        connect(&rig.document(), &Document::replaced, [&] { opened = rig.document().scene(); });

        Monkey monkey(rig, files, qEnvironmentVariableIntValue("HITSCOPE_SEED"));
        QUndoStack& undo = rig.document().undoStack();
        int undone = 0;
        for (int action = 1; action <= 10'000; ++action) {
            monkey.act();
            if (action % 40 != 0) {
                continue;
            }
            rig.document().finishGesture();
            const Scene edited = rig.document().scene();
            const std::string saved = writeScene({edited, rig.document().view()}, {});
            QCOMPARE(writeScene(readScene(saved, {}), {}), saved);
            const int index = undo.index();
            undo.setIndex(0);
            QVERIFY(rig.document().scene() == opened);
            undo.setIndex(index);
            QVERIFY(rig.document().scene() == edited);
            undone += index;
        }
        QVERIFY(undone > 500);
        rig.window.files().open(scratch.path("hills.stl").c_str());
        QVERIFY(rig.window.close());
    }
};

REGISTER_SUITE(MonkeyTest);

} // namespace hitscope::test

#include "monkey_test.moc"
