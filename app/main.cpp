#include "app/commands.h"
#include "core/base/input_error.h"
#include "core/scene/limits.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cstdio>

namespace hitscope {
namespace {

Exit dispatch(int count, char** arguments) {
    CLI::App app("Hitscope shows why a box collides with a triangle, a mesh or a Doom map.\nWith no command, it opens "
                 "its window.",
                 "hitscope");
    app.set_version_flag("--version", "Hitscope " HITSCOPE_VERSION);
    app.footer("Exit status: 0 done, 1 a check failed, 2 bad input or usage.");
    app.require_subcommand(0, 1);
    Subject subject;
    std::string input;
    const auto takeSubject = [&](CLI::App* command, const char* name, const char* what) {
        command->add_option("--map", subject.map, "The map in a WAD, zip or PK3")->type_name("NAME");
        return command->add_option(name, subject.file, what)->type_name("");
    };
    const auto takeLines = [&](CLI::App* command) {
        command->add_option("FILE", input, "JSON Lines; standard input by default")->type_name("");
    };
    constexpr auto anyFile = "A scene, a map, a mesh or a capture";
    takeSubject(&app, "FILE", anyFile);

    CLI::App* explain = app.add_subcommand("explain", "Print the steps and the verdict in words");
    takeSubject(explain, "FILE", anyFile)->required();

    std::vector<std::string> scenes;
    CLI::App* check = app.add_subcommand("check", "Hold each scene against its \"expect\" block");
    check->add_option("SCENE", scenes, "Scene files")->required()->type_name("");

    RenderOptions picture;
    CLI::App* render = app.add_subcommand("render", "Export a picture, with or without a display");
    takeSubject(render, "FILE", anyFile)->required();
    render->add_option("-o,--output", picture.output, "A .png, or for the 2D view a .svg")
        ->required()
        ->type_name("OUT");
    render->add_option("--size", picture.size, "In pixels; 1280x800 by default")->type_name("WxH");
    render->add_option("--step", picture.step, "From 1; the scene's own by default")->type_name("N");
    render->add_option("--view", picture.view, "By default 3d, and 2d for a map or an SVG")
        ->transform(CLI::IsMember({"3d", "2d", "window"}, CLI::ignore_case))
        ->type_name("");
    render->add_flag("--light", picture.light, "Use the light theme");

    CollideOptions pairs;
    CLI::App* collide = app.add_subcommand("collide", "Pairs in, results out");
    takeLines(collide);
    CLI::Option* axes = collide->add_flag("--axes", pairs.axes, "Add the table of all 13 axes");
    collide->add_option("--mesh", pairs.mesh, "Test each line's box against this mesh")
        ->excludes(axes)
        ->type_name("MESH");

    std::string rules = "doom";
    CLI::App* probe = app.add_subcommand("probe", "Positions in a Doom map in, verdicts out");
    takeSubject(probe, "MAPFILE", "A WAD, zip or PK3")->required();
    takeLines(probe);
    probe->add_option("--rules", rules, "doom by default")
        ->transform(CLI::IsMember({"doom", "basic"}, CLI::ignore_case))
        ->type_name("");
    bool verdictOnly = false;
    probe->add_flag("--verdict", verdictOnly, "Print only whether each is allowed, and the first reason why not");

    InspectOptions audit;
    CLI::App* inspect =
        app.add_subcommand("inspect", "List a file's maps, with their counts, problems and stuck things");
    takeSubject(inspect, "MAPFILE", "A WAD, zip or PK3")->required();
    inspect->add_flag("--json", audit.json, "Print JSON");
    inspect->add_flag("--strict", audit.strict, "Exit 1 if there is a problem or a stuck thing");

    int frames = 0;
    CLI::App* simulate = app.add_subcommand("simulate", "Run a scene's simulation, one line a frame");
    simulate->add_option("SCENE", subject.file, "A scene with boxes")->required()->type_name("");
    simulate->add_option("--frames", frames, "How many")->required()->check(CLI::Range(0, limits::simulationFrames));

    bool withoutEngines = false;
    CLI::App* compare =
        app.add_subcommand("compare", "Pairs with someone's answer in, diagnoses out; exit 1 if any disagrees");
    takeLines(compare);
    compare->add_flag("--no-engines", withoutEngines, "Leave out ODE, Bullet and FCL, which take most of the time");

    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        app.failure_message([](const CLI::App* command, const CLI::Error& cause) {
            return "hitscope: " + CLI::FailureMessage::simple(command, cause);
        });
        return app.exit(error) == 0 ? Exit::Done : Exit::BadInput;
    }
    if (!app.get_subcommands().empty() && app.count("FILE") > 0) {
        throw InputError("the command must come first, as in: hitscope explain FILE");
    }
    if (explain->parsed()) {
        return runExplain(subject);
    }
    if (check->parsed()) {
        return runCheck(scenes);
    }
    if (render->parsed()) {
        return runRender(subject, picture, arguments);
    }
    if (collide->parsed()) {
        return runCollide(input, pairs);
    }
    if (probe->parsed()) {
        return runProbe(subject, input, {.basicRules = rules == "basic", .verdictOnly = verdictOnly});
    }
    if (inspect->parsed()) {
        return runInspect(subject, audit);
    }
    if (simulate->parsed()) {
        return runSimulate(subject.file, frames);
    }
    if (compare->parsed()) {
        return runCompare(input, !withoutEngines);
    }
    return runWindow(subject, arguments);
}

} // namespace
} // namespace hitscope

int main(int count, char** arguments) {
    try {
        const hitscope::Exit status = hitscope::dispatch(count, arguments);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) {
            return static_cast<int>(status);
        }
        std::perror("hitscope: cannot write the output");
    } catch (const std::bad_alloc&) {
        std::fputs("hitscope: there is not enough memory for this input\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "hitscope: %s\n", error.what());
    }
    return static_cast<int>(hitscope::Exit::BadInput);
}
