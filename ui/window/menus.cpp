#include "ui/window/menus.h"

#include "core/analysis/checking.h"
#include "core/io/text/pair_text.h"
#include "core/scene/starting_scenes.h"
#include "ui/tools/body_editor.h"
#include "ui/tools/body_selection.h"
#include "ui/tools/map_editor.h"
#include "ui/window/export_dialog.h"
#include "ui/window/main_window.h"
#include "ui/window/paste_dialog.h"
#include "ui/window/shortcut_sheet.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMessageBox>

namespace hitscope {
namespace {

// What the actions reach. It is copied into each, and refers only to the window.
struct Reach {
    MainWindow* window;

    [[nodiscard]] Document& document() const { return window->workspace().document; }
    [[nodiscard]] Editor& editor() const { return *window->workspace().editor; }
    [[nodiscard]] Files& files() const { return window->files(); }
    [[nodiscard]] Canvas& canvas(ViewId id) const { return window->stage().canvas(id); }
    [[nodiscard]] const BodyAnalysis* bodies() const { return document().study().bodies(); }
    [[nodiscard]] const PairAnalysis* pair() const {
        return bodies() != nullptr && bodies()->pair ? &*bodies()->pair : nullptr;
    }
    void note(const QString& message) const { Q_EMIT files().noted(message); }
    // For an action that uses the answer, and so must not run on that of an earlier scene.
    [[nodiscard]] std::function<void()> withAnswer(const std::function<void()>& run) const {
        return [*this, run] {
            if (!document().working() ||
                Waiting(*window, "Waiting for the answer").until([this] { return !document().working(); })) {
                run();
            }
        };
    }
};

ActionSpec onlyWhen(std::function<bool()> applies, ActionSpec spec) {
    spec.enabled = std::move(applies);
    spec.hiddenWhenDisabled = true;
    return spec;
}

ActionSpec forBodies(Reach reach, ActionSpec spec) {
    return onlyWhen([reach] { return reach.bodies() != nullptr; }, std::move(spec));
}
ActionSpec forMaps(Reach reach, ActionSpec spec) {
    return onlyWhen([reach] { return reach.bodies() == nullptr; }, std::move(spec));
}

void addFileMenu(Reach reach) {
    const auto newScene = [reach] {
        const ReportedPair pair{{{0, 0, 0.45}}, {{Vec3(-1.5, -1, 0), Vec3(1.5, -1, 0), Vec3(0, 1.5, 0)}}};
        reach.files().show({sceneOfPair(pair, "New scene")}, false);
    };
    QMenu* menu = reach.window->actionSet().addMenu(
        "&File",
        {{"new", "&New", "Ctrl+N", newScene},
         {"open",
          "&Open…",
          "Ctrl+O",
          [reach] { reach.files().askToOpen(); },
          {},
          {},
          "Open a scene, a Doom map, a mesh or a capture"},
         {},
         {"save", "&Save", "Ctrl+S", [reach] { reach.files().saver().save(); }},
         {"saveAs", "Save &as…", "Ctrl+Shift+S", [reach] { reach.files().saver().saveAs(); }},
         {"saveMoment", "Save this &frame as a scene…", "", reach.withAnswer([reach] {
              Study study = reach.document().study();
              study.view = reach.document().view();
              reach.files().saver().saveCopy(sceneOfMoment(study));
          }),
          [reach] { return reach.document().presentation().timeline.has_value(); }},
         {"export", "&Export…", "Ctrl+E", [reach] { ExportDialog(*reach.window).exec(); }, {}, {}, "Export a picture"},
         {},
         {"quit", "&Quit", "Ctrl+Q", [reach] { reach.window->close(); }}});
    auto* recent = new QMenu("Open &recent", menu);
    menu->insertMenu(menu->actions()[2], recent);
    QObject::connect(menu, &QMenu::aboutToShow, recent, [reach, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            recent->addAction(QString(path).replace('&', "&&"), [reach, path] { reach.files().open(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
}

ReportedPair explainedPair(Reach reach) {
    const BodyAnalysis& analysis = *reach.bodies();
    const bool claimed = !analysis.comparisons.empty() && analysis.comparisons[0].run.engine == nullptr;
    return {analysis.boxes[analysis.box.value_or(0)], analysis.surface.triangle(reach.pair()->triangle),
            claimed ? std::optional(analysis.comparisons[0].run.answer) : std::nullopt};
}

void addEditMenu(Reach reach) {
    QUndoStack& undo = reach.document().undoStack();
    const auto copyPair = [reach](const std::function<std::string(const ReportedPair&)>& asText) {
        return reach.withAnswer([=] {
            if (reach.pair() != nullptr) {
                QGuiApplication::clipboard()->setText(toQt(asText(explainedPair(reach))));
                reach.note("Copied the pair");
            }
        });
    };
    const auto paste = [reach] {
        PasteDialog dialog(QGuiApplication::clipboard()->text(), reach.window);
        if (dialog.exec() == QDialog::Accepted && dialog.pair()) {
            reach.files().show({sceneOfPair(*dialog.pair(), "Pasted pair")}, true);
        }
    };
    const auto copyPicture = [reach] {
        Waiting waiting(*reach.window, "Copying the picture");
        if (reach.window->exporter().copy(waiting, {reach.editor().mainView(), {1440, 900}})) {
            reach.note("Copied the picture");
        }
    };
    const auto adding = [reach](const QString& name, Item (*add)(BodyScene&, const Camera&)) {
        return [=] {
            Item added;
            editContent<BodyScene>(reach.document(), name, [&](BodyScene& scene) {
                added = add(scene, reach.canvas(ViewId::ThreeD).viewport().camera());
            });
            reach.editor().choose(added);
        };
    };
    const auto back = [reach] {
        if (reach.document().inGesture() || reach.document().editing()) {
            reach.document().cancelGesture();
        } else if (reach.files().loading()) {
            reach.files().cancelLoading();
        } else {
            reach.editor().stepOut();
        }
    };
    const auto expect = reach.withAnswer([reach] {
        reach.document().edit("Expect this answer",
                              [&](Scene& scene) { scene.expect = answerAsJson(reach.document().study()); });
    });
    const auto hasPair = [reach] { return reach.pair() != nullptr; };
    const auto canRemove = [reach] { return reach.editor().canRemove(); };
    const auto outsideGesture = [reach](const std::function<void()>& run) {
        return [=] {
            reach.document().finishGesture();
            run();
        };
    };
    reach.window->actionSet().addMenu(
        "&Edit",
        {{"undo", "&Undo", "Ctrl+Z", outsideGesture([&undo] { undo.undo(); }), [&undo] { return undo.canUndo(); }},
         {"redo", "&Redo", "Ctrl+Shift+Z Ctrl+Y", outsideGesture([&undo] { undo.redo(); }),
          [&undo] { return undo.canRedo(); }},
         {"back", "Cancel, or step out", "Esc", back},
         {},
         {"paste", "&Paste a pair…", "Ctrl+V", paste},
         {"copyJson", "Copy the pair as &JSON", "Ctrl+J",
          copyPair([](const ReportedPair& pair) { return pairAsJson(pair); }), hasPair},
         {"copyCpp", "Copy the pair as a C++ &test", "Ctrl+T",
          copyPair([reach](const ReportedPair& pair) { return pairAsCpp(pair, reach.document().scene().title); }),
          hasPair},
         {"copyPicture", "&Copy the picture", "Ctrl+Shift+C", copyPicture},
         {},
         forBodies(reach, {"addBox", "Add a &box", "B", adding("Add box", addBox)}),
         forBodies(reach, {"addTriangle", "Add a tr&iangle", "T", adding("Add triangle", addTriangle)}),
         forBodies(reach, {"addMesh", "Add a &mesh…", "", [reach] { reach.files().askToAddMesh(); }}),
         forMaps(reach, {"addMover", "Add a &mover", "M", [reach] { addMover(reach.document()); }}),
         {"duplicate", "&Duplicate", "Ctrl+D", [reach] { reach.editor().duplicate(); }, canRemove},
         {"delete", "De&lete", "Del", [reach] { reach.editor().remove(); }, canRemove},
         {},
         {"expect",
          "E&xpect this answer",
          "",
          expect,
          {},
          {},
          "Makes the scene a test that `hitscope check` holds to this answer"}});
}

void addToolMenu(Reach reach) {
    const auto tool = [reach](const QString& id, const QString& text, Tool wanted, const QString& tip) {
        const std::size_t slot = static_cast<std::size_t>(wanted) % 3;
        return onlyWhen([=] { return reach.editor().tools()[slot] == wanted; },
                        {id,
                         text,
                         QString(QChar("WER"[slot])),
                         [=] {
                             reach.editor().chooseTool(slot);
                             Q_EMIT reach.document().changed();
                         },
                         {},
                         [=] { return reach.editor().tool() == wanted; },
                         tip});
    };
    const auto motion = [reach](const QString& id, const QString& text, const QString& key, Motion wanted,
                                const QString& tip) {
        return forBodies(reach, {id,
                                 text,
                                 key,
                                 [=] { setMotion(reach.document(), wanted); },
                                 {},
                                 [=] { return reach.document().view().focus.motion == wanted; },
                                 tip});
    };
    const auto stands = [reach] { return reach.document().view().layers.has(Layer::WhereItStands); };
    bool& snap = reach.window->workspace().snap;
    reach.window->actionSet().addMenu(
        "&Tools", {tool("move", "Move", Tool::Move, "Handles move the selected body along the world's axes"),
                   tool("rotate", "Rotate", Tool::Rotate, "Rings turn the selected body"),
                   tool("resize", "Resize", Tool::Resize, "Squares move the selected box's faces"),
                   tool("carry", "Drag", Tool::Carry, "The box follows the mouse, through walls too"),
                   tool("walk", "Walk", Tool::Walk, "The box stops at walls, slides along them and leaves a trail"),
                   tool("reshape", "What if", Tool::Reshape,
                        "Drag the map's vertices and triangles, or change heights and flags"),
                   {"snap",
                    "Snap",
                    "S",
                    [&snap] { snap = !snap; },
                    {},
                    [&snap] { return snap; },
                    "Drags end on round numbers. Ctrl does the opposite"},
                   {},
                   motion("still", "Pose", "Ctrl+1", Motion::Still, "One pose"),
                   motion("path", "Path", "Ctrl+2", Motion::Path,
                          "Plot the answer from a start pose to an end pose, and find where it jumps"),
                   motion("simulate", "Simulate", "Ctrl+3", Motion::Simulation, "Let the boxes fall, slide and roll"),
                   forMaps(reach, {"whereItStands",
                                   "Where can it stand?",
                                   "Ctrl+2",
                                   [=] {
                                       reach.document().changeView(
                                           [&](ViewState& view) { view.layers.set(Layer::WhereItStands, !stands()); });
                                   },
                                   {},
                                   stands,
                                   "Shade every position that is blocked for this mover"})});
}

void frameSelection(Reach reach, bool everything) {
    for (const ViewId id : {ViewId::ThreeD, ViewId::TwoD}) {
        const DrawList& list = reach.document().drawList(id);
        const Item selected = reach.document().view().selected;
        const DrawLayer drawn = primitivesOf(list, selected.kind == ItemKind::Mover ? Item{} : selected);
        Bounds3 bounds;
        for (const Line& line : drawn.lines) {
            bounds.extend(line.from).extend(line.to);
        }
        for (const Face& face : drawn.faces) {
            bounds.extend(Triangle{face.corners}.bounds());
        }
        const double margin = bounds.isEmpty() ? 0 : bounds.diagonal().norm() / 4;
        const Bounds3 selection =
            margin > 0 ? Bounds3(bounds.min().array() - margin, bounds.max().array() + margin) : list.subject;
        reach.canvas(id).frame(everything ? list.whole : selection);
    }
}

void addViewMenu(Reach reach) {
    const auto camera = [reach] { return reach.canvas(ViewId::ThreeD).viewport().camera(); };
    const auto look = [=](double yaw, double pitch, bool orthographic) {
        return [=] {
            reach.document().setCamera(ViewId::ThreeD,
                                       Camera{camera().target, camera().span, yaw, pitch, orthographic});
        };
    };
    const auto faceAxis = [reach] {
        const Axis chosen = reach.document().view().axis;
        const Vec3 direction =
            chosen == Axis::None ? reach.pair()->result.normal : reach.pair()->axes[numberOf(chosen) - 1].direction;
        Camera turned = reach.canvas(ViewId::ThreeD).viewport().facingAcross(direction);
        turned.orthographic = true;
        reach.document().setCamera(ViewId::ThreeD, turned);
    };
    Stage& stage = reach.window->stage();
    reach.window->actionSet().addMenu(
        "&View",
        {{"frame",
          "&Frame",
          "F",
          [reach] { frameSelection(reach, false); },
          {},
          {},
          "Fill the views with the selection"},
         {"frameAll", "Frame &all", "A", [reach] { frameSelection(reach, true); }},
         {},
         {"front", "From the front", "1", look(0, 0, true)},
         {"side", "From the side", "3", look(90, 0, true)},
         {"top", "From the top", "7", look(0, 90, true)},
         {"oblique", "From an angle", "0", look(Camera::threeQuarter().yaw, Camera::threeQuarter().pitch, false)},
         {"faceAxis", "Across the chosen axis", "X", faceAxis, [reach] { return reach.pair() != nullptr; }},
         {"orthographic",
          "&Orthographic",
          "5",
          [=] { look(camera().yaw, camera().pitch, !camera().orthographic)(); },
          {},
          [=] { return camera().orthographic; }},
         {},
         {"sideBySide",
          "Views &side by side",
          "",
          [&stage] { stage.setSideBySide(!stage.sideBySide()); },
          {},
          [&stage] { return stage.sideBySide(); }},
         {"lightTheme",
          "&Light theme",
          "",
          [reach] { reach.window->setTheme(currentTheme() == Theme::Dark ? Theme::Light : Theme::Dark); },
          {},
          [] { return currentTheme() == Theme::Light; }}});
}

void addStepMenu(Reach reach) {
    StepBar& steps = reach.window->stepBar();
    TimelinePanel& timeline = reach.window->stage().timeline();
    const auto by = [reach, &steps](std::ptrdiff_t count) {
        return [=, &steps] {
            steps.setPlaying(false);
            reach.document().goToStep(reach.document().step() + count);
        };
    };
    constexpr std::ptrdiff_t allTheWay = std::numeric_limits<int>::max();
    const auto canGoBack = [reach] { return reach.document().presentation().cursor > 0; };
    const auto canGoOn = [reach] {
        return reach.document().presentation().cursor + 1 < reach.document().presentation().story.keys.size();
    };
    const auto moving = [reach] { return reach.document().presentation().timeline.has_value(); };
    reach.window->actionSet().addMenu(
        "&Step",
        {{"firstStep", "&First step", "Home", by(-allTheWay), canGoBack, {}, {}, Glyph::First},
         {"previousStep", "&Previous step", ", PgUp", by(-1), canGoBack, {}, {}, Glyph::Back},
         {"playSteps",
          "P&lay the steps",
          "P",
          [&steps] { steps.setPlaying(!steps.playing()); },
          {},
          [&steps] { return steps.playing(); },
          {},
          Glyph::Play},
         {"nextStep", "&Next step", ". PgDown", by(1), canGoOn, {}, {}, Glyph::Forward},
         {"lastStep", "L&ast step", "End", by(allTheWay), canGoOn, {}, {}, Glyph::Last},
         {},
         {"rewind",
          "&Rewind the motion",
          "Shift+Home",
          [&timeline] { timeline.goTo(0); },
          moving,
          {},
          {},
          Glyph::First},
         {"earlier", "Previous frame or jump", "[", [&timeline] { timeline.step(-1); }, moving, {}, {}, Glyph::Back},
         {"playMotion",
          "Play the &motion",
          "Space",
          [&timeline] { timeline.setPlaying(!timeline.playing()); },
          moving,
          [&timeline] { return timeline.playing(); },
          {},
          Glyph::Play},
         {"later", "Next frame or jump", "]", [&timeline] { timeline.step(1); }, moving, {}, {}, Glyph::Forward}});
}

} // namespace

void addMenus(MainWindow& window) {
    const Reach reach{&window};
    addFileMenu(reach);
    addEditMenu(reach);
    addToolMenu(reach);
    addViewMenu(reach);
    addStepMenu(reach);
    const QString about =
        "Hitscope " HITSCOPE_VERSION ", a visual debugger for collision.\n\nThe box-triangle method is the one that "
        "Mike Armstrong proposed on the ODE mailing list.";
    window.actionSet().addMenu(
        "&Help", {{"shortcuts", "&Keys and mouse", "F1",
                   [reach] { showShortcutSheet(reach.window->actionSet(), reach.window); }},
                  {"about", "&About", "", [=] { QMessageBox::about(reach.window, "About Hitscope", about); }}});
}

} // namespace hitscope
