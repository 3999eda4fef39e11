#include "tests/support/suite.h"
#include "tests/support/window/window_rig.h"
#include "ui/document/atomic_file.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QMimeData>
#include <QPushButton>
#include <QTableView>
#include <QXmlStreamReader>
#include <sys/resource.h>

#include <csignal>

namespace hitscope::test {

class FilesWindowTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static std::function<void(QDialog&)> exportAs(int subject, int output, const QString& button = "Save") {
        return [=](QDialog& dialog) {
            dialog.findChild<QComboBox*>("subject")->setCurrentIndex(subject);
            dialog.findChild<QComboBox*>("output")->setCurrentIndex(output);
            pressButton(button)(dialog);
        };
    }

private Q_SLOTS:
    void aSavedSceneReopensAsItWas() {
        WindowRig rig(galleryScene("pair-02-triangle-axis-wins"));
        rig.key(Qt::Key_Up);
        rig.drag(ViewId::ThreeD, QPoint(10, 10), QPoint(47, 23));
        for (int i = 0; i < 7; ++i) {
            rig.key(Qt::Key_Comma);
        }
        const ViewedScene saved{rig.document().scene(), rig.document().view()};
        const QImage picture = rig.picture(ViewId::ThreeD);
        whenAsked({chooseFile(scratch_.path("mine"))}); // A gallery scene is never written over.
        rig.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!rig.window.isWindowModified());

        rig.open(galleryScene("pair-01-edge-axis-wins"));
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(scratch_.path("mine.json").c_str())});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&rig.window, &enter);
        QApplication::sendEvent(&rig.window, &drop);
        rig.settle();
        QVERIFY(rig.document().scene() == saved.scene && rig.document().view() == saved.view);
        QCOMPARE(rig.picture(ViewId::ThreeD), picture);
        QCOMPARE(recentFiles().value(0).toStdString(), scratch_.path("mine.json"));
    }

    void whatIsBeingTypedIsSavedToo() {
        WindowRig rig(scratch_.write("typed.json", R"({"hitscope":1})"));
        rig.find("Title")->setFocus();
        QTest::keyClicks(rig.find("Title"), "half typed");
        rig.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(scratch_.read("typed.json").c_str(), "half typed");
    }

    void editsAreNotLostToABadFileOrAStrayClick() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        rig.key(Qt::Key_Up);
        const Scene edited = rig.document().scene();
        rig.open(scratch_.write("<b>bad.json", R"({"hitscope":1,"boxes":[{"center":[0,0,0],"size":[1,1,-1]}]})"));
        VERIFY_CONTAINS(rig.text("error"), "<b>bad.json: boxes[0].size[2]: a size cannot be negative");
        whenAsked({pressButton("Cancel")});
        rig.open(galleryScene("pair-03-box-axis-wins"));
        whenAsked({pressButton("Cancel")});
        QVERIFY(!rig.window.close() && rig.document().scene() == edited);
        for (const QLabel* label : rig.window.findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }
    }

    void aMissingMeshCanBeLocated() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        whenAsked({pressButton("Locate"), chooseFile(SOURCE_FOLDER "/scenes/meshes/step.obj")});
        rig.window.files().open(
            scratch_.write("lost.json", R"({"hitscope":1,"meshes":[{"file":"gone.obj"}]})").c_str());
        QTRY_COMPARE(rig.bodies().meshes.size(), 1U);
        QVERIFY(rig.window.isWindowModified());
    }

    void aFailedSaveLeavesTheEarlierFile() {
        const QString path = scratch_.write("kept.json", "earlier").c_str();
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit nearlyFull{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &nearlyFull);
        const QString message = refusalOf([&] { writeAtomically(path, QByteArray(500, 'x')); });
        setrlimit(RLIMIT_FSIZE, &usual);
        VERIFY_CONTAINS(message, "kept.json: cannot write");
        QCOMPARE(scratch_.read("kept.json"), "earlier");

        std::filesystem::create_symlink(scratch_.write("map.wad", "PWAD"), scratch_.path("link.json"));
        VERIFY_CONTAINS(refusalOf([&] { writeAtomically(scratch_.path("link.json").c_str(), "{}"); }), "link");
        QCOMPARE(scratch_.read("map.wad"), "PWAD");
    }

    void picturesAreExported() {
        WindowRig rig(galleryScene("pair-06-edge-axis-separates"));
        rig.type("Title", "a <b> & \"c\"");
        whenAsked({exportAs(0, 0), chooseFile(scratch_.path("view"))});
        rig.key(Qt::Key_E, Qt::ControlModifier);
        const QImage view(scratch_.path("view.png").c_str());
        QCOMPARE(view.size(), QSize(1600, 1000));
        QVERIFY(pixelsOf(view, Role::Box) > 3000 && pixelsOf(view, Role::Edge) > 3000);
        QVERIFY(pixelsOf(view.copy(0, 0, 500, 60), Role::Good) > 500);       // The verdict.
        QVERIFY(pixelsOf(view.copy(0, 960, 500, 40), Role::Triangle) > 200); // The legend.

        whenAsked({exportAs(1, 1), chooseFile(scratch_.path("view"))});
        rig.key(Qt::Key_E, Qt::ControlModifier);
        QXmlStreamReader svg(QByteArray::fromStdString(scratch_.read("view.svg")));
        QStringList texts;
        while (!svg.atEnd()) {
            texts.append(svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : "");
        }
        QVERIFY(!svg.hasError() && texts.contains("Separated by 0.07118") && texts.contains("a <b> & \"c\""));

        whenAsked({exportAs(1, 2), chooseFile(scratch_.path("step"))});
        rig.key(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(QDir(scratch_.path("").c_str()).entryList({"step-*.png"}).size(), 7);
        QVERIFY(scratch_.read("step-01.png") != scratch_.read("step-02.png") &&
                rig.document().view().step == StepKey{});

        whenAsked({exportAs(2, 0, "Copy")});
        rig.key(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(1600, 1000));
        QVERIFY(pixelsOf(QApplication::clipboard()->image().copy(320, 160, 780, 480), Role::Box) > 800);
    }

    void aPasteIsPreviewedAndItsGuessesCanBeSwitched() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        QApplication::clipboard()->setText(
            "Vec3(0, 0, 0.45) Vec3(1, 1, 1) Vec3(-5, -5, 0) Vec3(5, -5, 0) Vec3(0, 5, 0)");
        QStringList seen;
        whenAsked({[&](QDialog& dialog) {
            auto* form = dialog.findChild<QComboBox*>("Box");
            seen = {form->currentText(), dialog.findChild<QLabel*>("pasteVerdict")->text()};
            QTest::keyClick(form, Qt::Key_Down);
            pressButton("Open")(dialog);
        }});
        rig.key(Qt::Key_V, Qt::ControlModifier);
        VERIFY_CONTAINS(seen.value(0), "assumed");
        VERIFY_CONTAINS(seen.value(1), "Overlapping by 0.55");
        QCOMPARE(rig.text("verdict"), "Overlapping by 0.05");
        rig.key(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(),
                 R"({"box":{"center":[0,0,0.45],"half_extents":[0.5,0.5,0.5]},"triangle":[[-5,-5,0],[5,-5,0],[0,5,0]]})"
                 "\n");
        rig.showTab("pages", "Compare");
        QCOMPARE(rig.find<QTableView>("Answers")->model()->rowCount(), 1 + std::ssize(engines()));
    }

    void aPasteWithOpenQuestionsHasNoVerdictUntilTheyAreAnswered() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        QApplication::clipboard()->setText(
            "pos 0 0 0.45 half 0.5 0.5 0.25 quat 1 0 0 1 tri (-5 -5 0) (5 -5 0) (0 5 0) mass 80.5");
        QStringList verdicts;
        whenAsked({[&](QDialog& dialog) {
            for (const char* question : {"Left over", "Quaternion", "Quaternion"}) {
                const bool opens = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open)->isEnabled();
                verdicts.append(dialog.findChild<QLabel*>("pasteVerdict")->text().section('.', 0, 0) +
                                (opens ? ", opens" : ""));
                QApplication::processEvents();
                QTest::keyClick(dialog.findChildren<QComboBox*>(question).last(), Qt::Key_Down);
            }
            pressButton("Open")(dialog);
        }});
        rig.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(verdicts, (QStringList{"No verdict yet", "No verdict yet", "Separated by 0, opens"}));
        QCOMPARE(rig.text("verdict"), "Overlapping by 0.05");
    }

    void bothThemesDrawAndAnIdleWindowDoesNothing() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        for (const Theme theme : {Theme::Light, Theme::Dark}) {
            rig.window.actionSet()["lightTheme"]->trigger();
            QCOMPARE(rig.picture(ViewId::ThreeD).pixelColor(2, 2), colorOf(theme, Role::Canvas));
        }
        struct Counter : QObject {
            int events = 0;
            bool eventFilter(QObject* /*watched*/, QEvent* event) override {
                events += event->type() == QEvent::Paint || event->type() == QEvent::Timer ? 1 : 0;
                return false;
            }
        } counter;
        QTest::qWait(1500);
        qApp->installEventFilter(&counter);
        QTest::qWait(500);
        QCOMPARE(counter.events, 0);
    }
};

REGISTER_SUITE(FilesWindowTest);

} // namespace hitscope::test

#include "files_window_test.moc"
