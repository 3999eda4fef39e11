#pragma once

#include <optional>
#include <string>
#include <vector>

// One function a command. Each throws InputError for bad input, which ends the program with status 2.
namespace hitscope {

enum class Exit : int { Done = 0, CheckFailed = 1, BadInput = 2 };

// A file, and for a WAD the map in it.
struct Subject {
    std::string file;
    std::string map;
};

struct RenderOptions {
    std::string output;
    std::string size = "1280x800";
    std::string view;
    std::optional<int> step;
    bool light = false;
};

struct CollideOptions {
    std::string mesh;
    bool axes = false;
};

struct ProbeOptions {
    bool basicRules = false;
    bool verdictOnly = false;
};

struct InspectOptions {
    bool json = false;
    bool strict = false;
};

// `arguments` are main's, for starting again on another platform plugin.
Exit runWindow(const Subject& subject, char** arguments);
Exit runRender(const Subject& subject, const RenderOptions& options, char** arguments);
Exit runExplain(const Subject& subject);
Exit runCheck(const std::vector<std::string>& scenes);
Exit runInspect(const Subject& subject, const InspectOptions& options);
Exit runSimulate(const std::string& scene, int frames);

// An empty `input` is standard input.
Exit runCollide(const std::string& input, const CollideOptions& options);
Exit runProbe(const Subject& subject, const std::string& input, const ProbeOptions& options);
Exit runCompare(const std::string& input, bool withEngines);

} // namespace hitscope
