#include "core/analysis/checking.h"
#include "core/io/json/expectation.h"
#include "core/io/open_file.h"
#include "core/io/scenes/scene_json.h"
#include "core/present/presenter.h"
#include "core/scene/limits.h"
#include "core/scene/map_change.h"
#include "tests/support/dice.h"
#include "tests/support/map_builder.h"
#include "tests/support/pair_oracle.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class SceneFilesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private Q_SLOTS:
    void galleryScenesMeetTheirExpectations_data() {
        QTest::addColumn<QString>("path");
        const QFileInfoList files = QDir(SOURCE_FOLDER "/scenes").entryInfoList({"*.json"});
        QVERIFY(files.size() >= 20);
        for (const QFileInfo& file : files) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }

    void galleryScenesMeetTheirExpectations() {
        QFETCH(const QString, path);
        if (engines().size() < 3 && (path.contains("/engine-") || path.contains("/motion-"))) {
            QSKIP("This build lacks an engine.");
        }
        Study study = Study::of(openFileAsScene(path.toStdString()));
        QVERIFY(!study.scene.title.empty() && !study.scene.notes.empty() && study.scene.expect.size() > 2);
        QCOMPARE(checkExpectations(study), std::vector<std::string>());
        if (const auto* bodies = study.bodies();
            bodies != nullptr && bodies->pair && bodies->pair->query.options == PairOptions{}) {
            QCOMPARE(faultIn(bodies->pair->query.box, bodies->pair->query.triangle, bodies->pair->result), "");
        }
        // Each step has its own key and sentence, and can be shown alone.
        Presenter presenter;
        const std::vector<StepKey> keys = storyOf(study).keys;
        QVERIFY(std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
        for (std::size_t step = 0; step < keys.size(); ++step) {
            study.view.step = keys[step];
            const Presentation shown = presenter.present(study);
            QCOMPARE(shown.cursor, step);
            QVERIFY(shown.story.sentence(step).ends_with('.'));
        }
    }

    void aSceneOfBodiesReloadsToTheSameBits() {
        Dice dice(1);
        BodyScene bodies{
            .up = UpAxis::Y,
            .options = StatedOptions::of(
                {AxisChoice::FourFaces, {}, Axis::Edge1Y, ContactPolicy::AlwaysClipBox, {1.1, 1e-7}, true, 0}),
            .handleSeams = false};
        bodies.options.others.disabled.set(Axis::BoxY, true);
        bodies.simulation = {dice.direction(), 0.001, 0.3, 7, ContactSource::Ode, ContactSource::SeamsOff};
        bodies.answer = Answer{true, Vec3(NAN, 1e300, -INFINITY), 5e-324, {dice.direction()}};
        for (int i = 0; i < 200; ++i) {
            bodies.boxes.push_back({"\"é\\\n<b>", dice.box(), dice.direction(), dice.direction(),
                                    Pose{dice.direction(), Quat(3 * dice.rotation().coeffs())}});
            bodies.triangles.edit([&](auto& all) { all.push_back({"", dice.triangle(dice.magnitude(-300, 11))}); });
        }
        ViewState view{Camera{dice.direction(), 0.123, 1.0 / 3, -20, false},
                       Camera{{1, 2, 0}, 77},
                       {3, 5, 7, Motion::Path, 1.0 / 3, 12, true, true},
                       {StepPhase::Clip, 2},
                       Axis::BoxZ,
                       {Layer::AxisMap},
                       WorldPlane::Yz};
        const ViewedScene saved{{"title", "two\nlines", bodies, R"({"axis":4})"}, view};
        const ViewedScene loaded = readScene(writeScene(saved, {}), {});
        QVERIFY(loaded.scene == saved.scene && loaded.view == saved.view);
    }

    void aMapSceneMovesWithItsFile() {
        ViewedScene saved =
            openFileAsScene(scratch_.write("a/maps/stairs.wad", wadOf(lumpsOf(stairsMap(), MapFormat::Doom))));
        auto& map = std::get<MapScene>(saved.scene.content);
        map.movers.push_back({"Imp",
                              {0.1, 1.0 / 3},
                              16,
                              {MoverKind::Monster, 20, 50, 8},
                              1,
                              std::vector<TrailPoint>{{{1, 2}, {3, 4}, 5}}});
        map.edits = {{{2, {130.5, 128}}}, {{1, {8, 100}}}, {{2, {false, true, false, true}}}};
        map.quadtree = {3, 4, 0};
        map.rules = Rules::Basic;
        scratch_.write("a/scene.json", writeScene(saved, scratch_.path("a")));
        std::filesystem::rename(scratch_.path("a"), scratch_.path("b"));
        MapScene loaded = std::get<MapScene>(openFileAsScene(scratch_.path("b/scene.json")).scene.content);
        QCOMPARE(loaded.map->linedefs.size(), map.map->linedefs.size());
        std::tie(loaded.file, loaded.map) = std::tie(map.file, map.map);
        QVERIFY(loaded == map);

        std::filesystem::rename(scratch_.path("b/maps"), scratch_.path("gone"));
        QVERIFY_THROWS_EXCEPTION(MissingFile, openFileAsScene(scratch_.path("b/scene.json")));
        const LoadContext found{.relocated = {{scratch_.path("b/maps/stairs.wad"), scratch_.path("gone/stairs.wad")}}};
        QCOMPARE(std::get<MapScene>(openFileAsScene(scratch_.path("b/scene.json"), {}, found).scene.content).movers,
                 map.movers);
    }

    void aMeshIsScaledThenTurnedThenMoved() {
        scratch_.write("corner.obj", "v 0 0 0\nv 100 0 0\nv 0 100 0\nf 1 2 3\n");
        const auto open = [&](const std::string& keys) {
            return openFileAsScene(
                scratch_.write("placed.json", R"({"hitscope":1,"meshes":[{"file":"corner.obj",)" + keys + "}]}"));
        };
        const ViewedScene viewed =
            open(R"("scale":[0.01,0.02,1],"axes":[[0,1,0],[-1,0,0],[0,0,1]],"position":[5,0,7])");
        const Triangle placed = Study::of(viewed).bodies()->surface.triangle(0);
        QVERIFY(placed[0].isApprox(Vec3(5, 0, 7)) && placed[1].isApprox(Vec3(5, 1, 7)) &&
                placed[2].isApprox(Vec3(3, 0, 7)));
        const ViewedScene again = readScene(writeScene(viewed, scratch_.path("")), scratch_.path(""));
        QVERIFY(Study::of(again).bodies()->surface.triangle(0) == placed);
        QVERIFY(Study::of(open(R"("scale":[-1,1,1])")).bodies()->surface.triangle(0).normal() == Vec3::UnitZ());
        VERIFY_CONTAINS(refusalOf([&] { return open(R"("scale":0)"); }),
                        "meshes[0]: corner.obj: a mesh's scale cannot be 0");
        VERIFY_CONTAINS(refusalOf([&] { return open(R"("scale":1e11)"); }), "beyond the limit");
    }

    // As format 1 was saved through a linked folder.
    void aPathThatLeadsFromALinkStillOpens() {
        scratch_.write("beside.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        scratch_.write("deep/down/old.json", R"({"hitscope":1,"meshes":[{"file":"../beside.obj"}]})");
        std::filesystem::create_directory_symlink(scratch_.path("deep/down"), scratch_.path("link"));
        QCOMPARE(Study::of(openFileAsScene(scratch_.path("link/old.json"))).bodies()->surface.size(), 1U);
    }

    void aRenumberedMapKeepsItsReferences() {
        const auto fileOf = [](const Map& map) {
            return std::make_shared<const MapFile>(
                MapFile{"a.wad", {{map.name, map.name, std::make_shared<const Map>(map), {}}}});
        };
        Map map = stairsMap();
        MapScene scene{.file = fileOf(map),
                       .movers = {{.thing = 1}},
                       .edits = {{{2, {1, 1}}, {0, {2, 2}}}, {{0, {5, 6}}}, {{2, {true}}}}};
        scene.map = scene.file->find("");
        map.vertices[0] = {-8, 0};
        std::ranges::reverse(map.things);
        std::ranges::reverse(map.vertices);
        std::ranges::reverse(map.linedefs);
        for (Linedef& line : map.linedefs) {
            line = {11 - line.from, 11 - line.to, 4 - line.front, line.twoSided() ? 4 - line.back : noSector, {}};
        }
        QCOMPARE(moveToMap(scene, fileOf(map)), 1U);
        QVERIFY(scene.movers[0].thing == 0U && scene.edits == (MapEdits{{{9, {1, 1}}}, {{4, {5, 6}}}, {{13, {true}}}}));
    }

    void anUntidySceneReadsAsACleanOne() {
        const Scene clean =
            readScene(R"({"hitscope":1,"up":"y","boxes":[{"center":[0.0,1.0,0.5],"half_extents":[1.0,0.5,0.5]}]})", {})
                .scene;
        QVERIFY(clean ==
                readScene("\xEF\xBB\xBF// mine\r\n{\r\n\r\n\t\"Hitscope\": 1.0, /* up */ \"UP\": \"Y\",\r\n\"boxes\": "
                          "[{\"Center\": [0, 1, 5E-1], \"size\": [2, 1, 1],},],}\r\n// the end",
                          {})
                    .scene);
        QVERIFY(
            clean ==
            readScene(
                R"({"hitscope":1,"up":"y","notes":null,"boxes":[{"min":[-1,0.5,0],"max":[1,1.5,1],"axes":[[1,0,0],[0,1,0],[0,0,-1]]}]})",
                {})
                .scene);
    }

    void badScenesNameTheFileThePlaceAndTheCause() {
        const auto withBox = [](const std::string& box) {
            return R"({"hitscope":1,"boxes":[{"center":[0,0,0],)" + box + "}]}";
        };
        for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, QString>>{
                 {"{\n\"hitscope\": 1\n\"title\": 2}", "line 3, column 1: invalid JSON"},
                 {"", "invalid JSON"},
                 {"[]", "expected an object"},
                 {"{}", "not a scene"},
                 {R"({"hitscope":2})", "version 1, not 2"},
                 {R"({"hitscope":1,"boxs":[]})", "unknown key \"boxs\""},
                 {std::string("\xFF\xFE{\0", 4), "not UTF-8"},
                 {R"({"hitscope":1,"title":"\udc00"})", "surrogate pair"},
                 {R"({"hitscope":1,"title":"\ud800"})", "surrogate pair"},
                 {R"({"hitscope":1,"\udfff":1})", "surrogate pair"},
                 {R"({"hitscope":1,"a\u0000b":1})", R"(unknown key "a?b")"},
                 {std::string(100'000, '['), "nests deeper"},
                 {withBox(R"("size":[1,-2,1])"), "boxes[0].size[1]: a size cannot be negative"},
                 {withBox(R"("half_extent":[1,1,1])"), "boxes[0]: unknown key \"half_extent\""},
                 {withBox(R"("size":[1,1,1],"half_extents":[1,1,1])"), "not both"},
                 {withBox(R"("size":[1,1,1],"size":[2,2,2])"), "twice"},
                 {withBox(R"("size":[1,1,NaN])"), "finite"},
                 {withBox(R"("size":[1,1,1e13])"), "beyond the limit"},
                 {withBox(R"("size":[1,1,"1,5"])"), "size[2]: expected a number"},
                 {withBox(R"("size":[1,1,1],"quaternion_wxyz":[0,0,0,0])"), "cannot be zero"},
                 {withBox(R"("size":[1,1,1],"axes":[[2,0,0],[0,1,0],[0,0,1]])"), "unit length"},
                 {R"({"hitscope":1,"meshes":[{"file":"no.obj"}]})", "meshes[0].file: there is no file"}}) {
            const QString message =
                refusalOf([&, &text = text] { return openFileAsScene(scratch_.write("bad.json", text)); });
            VERIFY_CONTAINS(message, "bad.json: ");
            VERIFY_CONTAINS(message, cause);
        }
        std::filesystem::resize_file(scratch_.path("bad.json"), limits::sceneBytes + 1);
        VERIFY_CONTAINS(refusalOf([&] { return openFileAsScene(scratch_.path("bad.json")); }), "limit of 512 MiB");
        VERIFY_CONTAINS(refusalOf([] { return openFileAsScene("none.json"); }), "none.json: cannot open");
    }

    void anExpectationCanFail() {
        const std::string result = R"({"verdict":"touching","depth":0.5,"contacts":[{"depth":1},{"depth":2}]})";
        QVERIFY(unmetExpectations(R"({"Verdict":"Touching","depth":0.5000001,"contacts":2})", result).empty());
        for (const char* wrong :
             {R"({"verdict":"separated"})", R"({"depth":0.51})", R"({"contacts":3})",
              R"({"contacts":[{},{"depth":3}]})", R"({"verdikt":"touching"})", R"({"depth":"deep"})"}) {
            QCOMPARE(unmetExpectations(wrong, result).size(), 1U);
        }
    }
};

REGISTER_SUITE(SceneFilesTest);

} // namespace hitscope::test

#include "scene_files_test.moc"
