#include "tests/support/map_builder.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"
#include "tests/support/window/window_rig.h"
#include "ui/models/capture_model.h"

namespace hitscope::test {

// All the work that leaves the main thread. It shows no window, so that ThreadSanitizer sees only our own threads.
class BackgroundTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 200'000;
    Scratch scratch_;

    static std::string record(int frame, int upward) {
        return R"({"frame":)" + std::to_string(frame) +
               R"(,"box":{"center":[0,0,0.45],"size":[1,1,1]},"triangle":[[-5,-5,0],[5,-5,0],[0,5,0]],"answer":{"hit":true,"depth":0.05,"normal":[0,0,)" +
               std::to_string(upward) + "]}}\n";
    }

private Q_SLOTS:
    void onlyTheLatestWorkFinishes() {
        Worker worker([](const QString& message) { QFAIL(qPrintable(message)); });
        std::vector<int> finished;
        for (int job = 0; job < 20; ++job) {
            worker.start(
                [&, job](const std::stop_token&) -> Worker::Finish { return [&, job] { finished.push_back(job); }; });
        }
        QTRY_VERIFY(!worker.busy());
        QCOMPARE(finished, std::vector{19});
    }

    void aFailureIsReportedAndNotThrownIntoQt() {
        QString failure;
        Worker worker([&](const QString& message) { failure = message; });
        worker.start([](const std::stop_token&) -> Worker::Finish { throw std::runtime_error("broken"); });
        QTRY_COMPARE(failure, "broken");
    }

    void slowEditsKeepTheirOrderAndGiveWayToAnyOther() {
        Document document;
        std::promise<void> go;
        const auto append = [&, ready = go.get_future().share()](const char* letter) {
            document.editSlowly(
                "Type",
                [=](Scene& scene, Focus&, const std::stop_token&) {
                    ready.wait();
                    scene.title += letter;
                },
                Undo::InGesture);
        };
        for (const char* letter : {"x", "y"}) {
            append(letter);
        }
        document.edit("Name", [](Scene& scene) { scene.title = "-"; });
        for (const char* letter : {"a", "b", "c"}) {
            append(letter);
        }
        document.releaseGesture();
        QTRY_VERIFY(document.overdue());
        go.set_value();
        QTRY_VERIFY(!document.working());
        QVERIFY(document.scene().title == "-ac" && document.study().scene.title == "-ac");
        QVERIFY(document.undoStack().count() == 2 && !document.inGesture() && !document.overdue());
    }

    void surveysCatchUpWithEdits() {
        for (const char* name :
             {"motion-01-find-the-flip", "motion-02-axis-map", "motion-03-seam-snag", "mesh-03-real-edges"}) {
            Document document;
            document.replace(present(Study::of(openFileAsScene(galleryScene(name)))));
            for (int edit = 0; edit < 15; ++edit) {
                editContent<BodyScene>(document, "Grow",
                                       [](BodyScene& scene) { scene.boxes[0].shape.halfExtents.x() += 0.001; });
                QTest::qWait(2);
            }
            QTRY_VERIFY_WITH_TIMEOUT(!document.working() && !document.surveying(), patience);
            const Surveys& surveys = document.study().surveys;
            const Surveys again = runSurveys(document.study().wantedSurveys(), surveys);
            QVERIFY(again.path == surveys.path && again.axisMap == surveys.axisMap && again.run == surveys.run &&
                    again.edges == surveys.edges);
        }
    }

    void aDocumentCanCloseDuringASurvey() {
        std::weak_ptr<const EditedLevel> level;
        {
            Document document;
            ViewedScene viewed =
                openFileAsScene(scratch_.write("city.wad", wadOf(lumpsOf(cityMap(10), MapFormat::Doom))));
            viewed.view.layers.set(Layer::WhereItStands, true);
            document.replace(present(Study::of(viewed)));
            document.setVisibleMap({Rect::around({-2000, -2000}, 600), 3000, 3000});
            editContent<MapScene>(document, "Move", [](MapScene& scene) { scene.movers[0].position.x += 1; });
            QVERIFY(document.surveying());
            level = document.study().map()->edited;
        }
        QVERIFY(level.expired());
    }

    void aCanceledLoadLeavesTheScene() {
        Document document;
        QWidget window;
        Files files(document, window);
        const QString mesh = scratch_.write("hills.stl", binaryStl(heightField(100, rollingHeight))).c_str();
        files.open(mesh);
        files.cancelLoading();
        files.open(mesh);
        files.open(galleryScene("pair-10-exact-touch").c_str());
        QTRY_VERIFY_WITH_TIMEOUT(!files.loading(), patience);
        QTest::qWait(300);
        QCOMPARE(document.scene().title, "An exact touch");
        files.open(mesh); // And it may still be loading when all this goes.
    }

    void aCaptureIsFollowedFilteredAndRestarted() {
        std::string lines;
        for (int frame = 0; frame < 45'000; ++frame) {
            lines += record(frame, frame % 100 == 7 ? -1 : 1);
        }
        CaptureModel model(scratch_.write("run.jsonl", lines + record(1, -1).substr(0, 40)));
        QTRY_VERIFY_WITH_TIMEOUT(!model.scanning(), patience);
        QCOMPARE(model.summary(),
                 "450 of 45,000 disagree; normal-reversed explains 450. The last line is not whole yet.");
        model.showOnlyDisagreements(true);
        QCOMPARE(model.rowAt(1).cells, (std::vector<std::string>{"107", "", "normal-reversed"}));
        scratch_.write("run.jsonl", record(1, -1).substr(40), std::ios::app);
        QTRY_COMPARE_WITH_TIMEOUT(model.rowCount({}), 451, patience);
        scratch_.write("run.jsonl", record(5, -1));
        QTRY_COMPARE_WITH_TIMEOUT(model.rowCount({}), 1, patience);
    }
};

REGISTER_SUITE(BackgroundTest);

} // namespace hitscope::test

#include "background_test.moc"
