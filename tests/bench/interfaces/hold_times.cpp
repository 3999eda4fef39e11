#include "core/io/maps/map_reader.h"
#include "core/io/scenes/scene_json.h"
#include "core/scene/starting_scenes.h"
#include "tests/bench/interfaces/measure.h"
#include "tests/support/map_builder.h"
#include "tests/support/surfaces.h"
#include "tests/support/window/window_rig.h"

#include <QApplication>
#include <QClipboard>
#include <QSpinBox>
#include <fmt/format.h>

// How long the window goes without attending to events, while a user does all the usual things to a heavy scene.
namespace hitscope::test {
namespace {

class Session {
public:
    explicit Session(std::string name) : name_(std::move(name)) {
        rig.hasty = true;
        pulse_.setTimerType(Qt::PreciseTimer);
        QObject::connect(&pulse_, &QTimer::timeout, [this] { beat(); });
        pulse_.start(1);
    }
    ~Session() {
        fmt::print("{:<44} {:6.1f} ms  {}\n", name_, worst_, worstDeed_);
        std::fflush(stdout);
        rig.document().undoStack().setClean();
    }

    // It includes the time until the answer has been shown, or else a second of it.
    void time(const std::string& deed, const std::function<void()>& act) {
        longest_ = 0;
        clock_.start();
        act();
        const QDeadlineTimer enough(1000);
        do {
            QTest::qWait(20);
        } while (rig.window.files().loading() || (!rig.window.settled() && !enough.hasExpired()));
        beat();
        if (qEnvironmentVariableIsSet("HITSCOPE_EACH")) {
            fmt::print("    {:<40} {:6.1f} ms\n", deed, longest_);
        }
        if (longest_ > worst_) {
            worst_ = longest_;
            worstDeed_ = deed;
        }
    }

    void open(const std::string& path) {
        time("open", [&] { rig.window.files().open(QString::fromStdString(path)); });
        rig.catchUp();
    }

    void press(const std::string& deed, Qt::Key key, Qt::KeyboardModifiers modifiers = {}, int times = 1) {
        time(deed, [&] {
            for (int i = 0; i < times; ++i) {
                rig.key(key, modifiers);
                QTest::qWait(30);
            }
        });
    }

    void drag(const std::string& deed, ViewId view, QPoint from, Qt::MouseButton button = Qt::LeftButton) {
        time(deed, [&] {
            rig.moveTo(view, from, Qt::NoButton);
            if (button != Qt::NoButton) {
                rig.press(view, from, button);
            }
            for (int move = 1; move <= 30; ++move) {
                rig.moveTo(view, from + QPoint(move, move / 2), button);
                QTest::qWait(8);
            }
            rig.release(view, from + QPoint(30, 15), button);
        });
    }

    void doTheUsual() {
        const ViewId view = rig.window.workspace().editor->mainView();
        const QPoint middle = rig.canvas(view).rect().center();
        rig.canvas(view).setFocus();
        drag("point", view, middle, Qt::NoButton);
        press("arrow keys", Qt::Key_Right, {}, 5);
        press("step", Qt::Key_Comma, {}, 5);
        press("last step", Qt::Key_End);
        press("frame", Qt::Key_F);
        drag("drag the body", view, middle + QPoint(6, 9));
        press("undo", Qt::Key_Z, Qt::ControlModifier);
        drag("orbit", ViewId::ThreeD, {40, 40}, Qt::RightButton);
        press("frame all", Qt::Key_A);
        drag("pan", view, {40, 40}, Qt::MiddleButton);
        drag("point from afar", view, middle, Qt::NoButton);
        time("zoom", [&] { rig.wheel(view, middle, 120); });
        for (const char* page : {"Steps", "Problems", "Jumps", "Events", "Why"}) {
            time(fmt::format("show {}", page), [&] { rig.showTab("pages", page); });
        }
        press("frame", Qt::Key_F);
    }

    void whatIf() {
        press("What if", Qt::Key_R);
        const Point2 mover = rig.map().movers[0].position;
        const Point2 vertex =
            std::ranges::min(rig.map().map->vertices, {}, [&](Point2 at) { return length(at - mover); });
        drag("drag a vertex", ViewId::TwoD, rig.pixelOf(ViewId::TwoD, lifted(vertex)));
        press("undo", Qt::Key_Z, Qt::ControlModifier);
        press("Walk", Qt::Key_E);
        drag("walk", ViewId::TwoD, rig.pixelOf(ViewId::TwoD, lifted(mover)));
        press("Where can it stand?", Qt::Key_2, Qt::ControlModifier);
    }

    // These two are called past their file dialogs, which are Qt's.
    void save() {
        time("save", [&] { rig.window.files().saver().save(); });
    }
    void exportLargest(const std::string& deed, std::optional<ViewId> view) {
        time(deed, [&] {
            Waiting waiting(rig.window, "Exporting");
            rig.window.exporter().save(waiting, {view, {limits::imageSide, limits::imageSide}},
                                       QString::fromStdString(scratch.path("picture.png")));
        });
    }

    Scratch scratch;
    WindowRig rig{galleryScene("pair-01-edge-axis-wins")};

private:
    void beat() {
        longest_ = std::max(longest_, static_cast<double>(clock_.nsecsElapsed()) / 1e6);
        clock_.start();
    }

    std::string name_;
    QTimer pulse_;
    QElapsedTimer clock_;
    double longest_ = 0;
    double worst_ = 0;
    std::string worstDeed_;
};

void onScene(const std::string& name, const std::function<ViewedScene(const Scratch&)>& make,
             const std::function<void(Session&)>& more = {}) {
    if (!QString::fromStdString(name).contains(qEnvironmentVariable("HITSCOPE_ONLY"))) {
        return;
    }
    Session session(name);
    const std::string path =
        session.scratch.write("scene.json", writeScene(make(session.scratch), session.scratch.path("")));
    session.rig.window.files().startRecovery();
    session.open(path);
    session.doTheUsual();
    if (more) {
        more(session);
    }
    session.save();
}

ViewedScene inMap12(double radius) {
    ViewedScene viewed = openFileAsScene("freedoom2.wad", "MAP12");
    std::get<MapScene>(viewed.scene.content).movers = {{.position = {500, 500}, .body = {.radius = radius}}};
    return viewed;
}

ViewedScene inCity(const Scratch& scratch, int rooms, double radius = 16) {
    ViewedScene viewed = openFileAsScene(scratch.write("city.wad", wadOf(lumpsOf(cityMap(rooms), MapFormat::Udmf))));
    const double middle = 128.0 * (rooms / 2 - 20) + 40; // NOLINT(bugprone-integer-division): a whole number of rooms.
    std::get<MapScene>(viewed.scene.content).movers = {
        {.position = {middle, middle + 128}, .body = {.radius = radius}}};
    return viewed;
}

ViewedScene onGround(int side, int boxes) {
    const Mesh ground = heightField(side, rollingHeight);
    std::vector<TriangleBody> triangles;
    for (TriangleId id = 0; id < std::min<std::size_t>(ground.size(), limits::triangles); ++id) {
        triangles.push_back({{}, ground.triangle(id)});
    }
    BodyScene scene{.triangles = triangles};
    for (int i = 0; i < boxes; ++i) {
        const auto [row, column] = std::div(i, 32);
        const Vec2 place(1.5 * column, 1.5 * row);
        scene.boxes.push_back({{}, {{place.x(), place.y(), rollingHeight(place.x(), place.y()) + 0.45}}});
    }
    return {{.content = scene}};
}

void holdsOnMaps() {
    const auto whatIf = [](Session& session) { session.whatIf(); };
    for (const double radius : {128.0, 1024.0, limits::largestRadius}) {
        onScene(
            fmt::format("MAP12, a stuck mover of radius {}", radius), [&](const Scratch&) { return inMap12(radius); },
            whatIf);
    }
    onScene("20,000 linedefs", [](const Scratch& scratch) { return inCity(scratch, 58); }, whatIf);
    onScene(
        "120,000 linedefs, radius 4096",
        [](const Scratch& scratch) { return inCity(scratch, 142, limits::largestRadius); }, whatIf);
    onScene("2,000,000 sidedefs", [](const Scratch& scratch) { return inCity(scratch, 500); }, whatIf);
    onScene(
        "50,000 crossings",
        [](const Scratch& scratch) {
            MapBuilder builder;
            const SectorId room = builder.room({{-100, -100}, {4000, 4000}});
            for (int i = 0; i < 220; ++i) {
                builder.line({16.0 * i + 8, 0}, {16.0 * i + 8, 3600}, room, room);
                builder.line({0, 16.0 * i + 8}, {3600, 16.0 * i + 8}, room, room);
            }
            return openFileAsScene(scratch.write("crossed.wad", wadOf(lumpsOf(builder.map, MapFormat::Udmf))));
        },
        whatIf);
    onScene(
        "1,000 movers, each with a full trail",
        [](const Scratch&) {
            ViewedScene viewed = inMap12(16);
            auto& movers = std::get<MapScene>(viewed.scene.content).movers;
            std::vector<TrailPoint> trail(limits::trailPoints);
            for (int i = 0; TrailPoint & point : trail) {
                point.reached = point.attempted = {500.0 - i++, 500};
            }
            movers[0].trail = trail;
            while (movers.size() < limits::movers) {
                const auto [row, column] = std::div(static_cast<int>(movers.size()), 32);
                movers.push_back({.position = {500.0 + 48 * column, 500.0 + 48 * row}, .trail = movers[0].trail});
            }
            return viewed;
        },
        whatIf);
}

void holdsOnBodies() {
    const auto simulate = [](Session& session) {
        session.press("Path", Qt::Key_2, Qt::ControlModifier);
        session.press("Simulate", Qt::Key_3, Qt::ControlModifier);
        session.press("play", Qt::Key_Space);
        session.time("go to the last frame",
                     [&] { session.rig.window.stage().timeline().goTo(limits::timelineFrames); });
        session.press("Pose", Qt::Key_1, Qt::ControlModifier);
    };
    onScene(
        "100,000 loose triangles", [](const Scratch&) { return onGround(224, 1); },
        [&](Session& session) {
            session.time("choose a triangle", [&] { session.rig.clickRow("Objects", 1); });
            session.rig.canvas(ViewId::ThreeD).setFocus();
            session.press("nudge it", Qt::Key_Right, {}, 5);
            simulate(session);
        });
    onScene("1,000 boxes", [](const Scratch&) { return onGround(100, limits::boxes); }, simulate);
    onScene(
        "10,000,000 triangles in 100 meshes",
        [](const Scratch& scratch) {
            ViewedScene viewed = openFileAsScene(scratch.write("tile.stl", binaryStl(heightField(223, rollingHeight))));
            auto& meshes = std::get<BodyScene>(viewed.scene.content).meshes;
            while (meshes.size() < limits::meshes) {
                const auto [row, column] = std::div(static_cast<int>(meshes.size()), 10);
                meshes.push_back({meshes[0].file, meshes[0].mesh, {.position = {223.0 * column, 223.0 * row, 0}}});
            }
            return viewed;
        },
        simulate);
    onScene(
        "100,000 frames; an export of 8,192; a paste",
        [](const Scratch&) {
            ViewedScene viewed = onGround(4, 1);
            std::get<BodyScene>(viewed.scene.content).simulation.duration = 400;
            return viewed;
        },
        [&](Session& session) {
            session.press("Simulate", Qt::Key_3, Qt::ControlModifier);
            session.exportLargest("export the view", ViewId::ThreeD);
            session.exportLargest("export the window", std::nullopt);
            simulate(session);
            const QString line = "12:00:01 center=(1.5, 2.5, 3.5) half=(1, 1, 1)\n";
            QApplication::clipboard()->setText(line.repeated(limits::pasteBytes / line.size()));
            whenAsked({pressButton("Cancel")});
            session.press("paste 64 KiB", Qt::Key_V, Qt::ControlModifier);
        });
}

} // namespace

void timeHolds() {
    fmt::print("The longest hold of the window, and in what:\n");
    holdsOnMaps();
    holdsOnBodies();
}

} // namespace hitscope::test
