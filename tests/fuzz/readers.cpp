#include "tests/fuzz/readers.h"

#include "core/analysis/checking.h"
#include "core/io/files/files.h"
#include "core/io/files/line_reader.h"
#include "core/io/json/pair_json.h"
#include "core/io/maps/udmf.h"
#include "core/io/maps/wad.h"
#include "core/io/scenes/map_json.h"
#include "core/io/scenes/scene_json.h"
#include "core/io/text/paste.h"
#include "core/present/pair/diagnosis_words.h"
#include "core/present/presenter.h"
#include "core/scene/starting_scenes.h"
#include "tests/support/map_builder.h"

#include <sstream>

namespace hitscope::test {
namespace {

template <class Work>
bool accepts(const Work& work) {
    try {
        work();
    } catch (const InputError&) {
        return false;
    }
    return true;
}

void presentOnce(ViewedScene viewed) {
    viewed.view.focus.frame %= 8; // Long runs and the other engines are not what is being tested.
    viewed.view.layers.set(Layer::Engines, false);
    const Study study = Study::of(std::move(viewed));
    const Presentation shown = Presenter().present(study);
    shown.story.sentence(shown.cursor);
}

void useMaps(std::vector<MapFile::Entry> entries) {
    if (entries.empty()) {
        throw InputError("no map");
    }
    presentOnce({sceneOfMap(std::make_shared<const MapFile>(MapFile{"fuzz.wad", std::move(entries)}), {})});
}

bool fuzzWad(std::string_view bytes) {
    return accepts([&] { useMaps(readWadMaps(bytes)); });
}
bool fuzzUdmf(std::string_view bytes) {
    return accepts([&] { useMaps({{"A", "A", std::make_shared<const Map>(resolveReferences(readUdmf(bytes))), {}}}); });
}

const std::filesystem::path& sceneFolder() {
    static const std::filesystem::path folder = SOURCE_FOLDER "/tests/fuzz/files";
    return folder;
}

// Whatever opens must save to something that opens to the same.
bool fuzzScene(std::string_view bytes) {
    // A path with a folder in it could name any file on this machine.
    if (bytes.find_first_of("/\\") != std::string_view::npos) {
        return accepts([&] { JsonDocument().parse(bytes); });
    }
    std::string saved;
    if (!accepts([&] { saved = writeScene(readScene(bytes, sceneFolder()), sceneFolder()); })) {
        return false;
    }
    const ViewedScene viewed = readScene(saved, sceneFolder());
    if (writeScene(viewed, sceneFolder()) != saved) {
        throw std::logic_error("a scene changed on its way through a file");
    }
    return accepts([&] { presentOnce(viewed); });
}

bool fuzzJsonLines(std::string_view bytes) {
    std::istringstream stream{std::string(bytes)};
    LineReader lines([&](std::span<char> buffer) {
        return stream.read(buffer.data(), std::min<std::ptrdiff_t>(std::ssize(buffer), 100)).gcount();
    });
    JsonDocument document;
    bool any = false;
    while (const auto line = lines.next()) {
        any = accepts([&] { readPosition(document.parse(line->text)); }) || any;
        any = accepts([&] {
                  const ReportedPair pair = readReportedPair(document.parse(line->text));
                  const Answer answer = pair.answer.value_or(Answer{});
                  diagnosisMessage(diagnose(pair.box, pair.triangle, answer), answer);
              }) ||
              any;
    }
    return any;
}

bool fuzzPaste(std::string_view bytes) {
    readPaste(bytes, {BoxForm::MinAndMax, QuaternionOrder::Xyzw, MatrixLayout::AxesInRows, ShapeOrder::TriangleFirst});
    const PastedPair pasted = readPaste(bytes);
    if (pasted.pair) {
        presentOnce({sceneOfPair(*pasted.pair, {})});
    }
    return pasted.pair.has_value();
}

std::vector<std::string> sceneSeeds() {
    std::vector<std::string> seeds{
        R"({"hitscope":1,"map":{"file":"rooms.wad","name":"MAP01"},"movers":[{"x":9,"y":9,"z":1,"thing":0,"mover":"monster","trail":[[1,2,3,4,5]]},{"x":30,"y":9}],
            "edits":{"vertices":[{"id":1,"x":3,"y":99}],"sectors":[{"id":0,"floor":1,"ceiling":9}],"linedefs":[{"id":2,"impassable":true}]},
            "options":{"rules":"doom","leaf_size":2,"max_depth":4},"view":{"trail_point":0,"step":["linedef",4],"show":["all-cells"]}})"};
    for (const auto& entry : std::filesystem::directory_iterator(SOURCE_FOLDER "/scenes")) {
        const std::string text = entry.is_regular_file() ? readFile(entry.path(), limits::sceneBytes) : "\"file\"";
        if (text.find("\"file\"") == std::string::npos) {
            seeds.push_back(text);
        }
    }
    return seeds;
}

} // namespace

const std::map<std::string, FuzzedReader>& fuzzedReaders() {
    const auto wad = [](MapFormat format) { return wadOf(lumpsOf(stairsMap(), format)); };
    static const std::string pair =
        R"({"box":{"center":[0,0,0.4],"size":[1,1,1],"quaternion_xyzw":[0.1,0.2,0,1]},"triangle":[[-5,-5,0],[5,-5,0],[0,5,0]],"answer":{"hit":true,"normal":[0,0,"nan"],"depth":0.1,"points":[[1,2,3]]}})";
    static const std::map<std::string, FuzzedReader> readers{
        {"wad", {fuzzWad, {wad(MapFormat::Doom), wad(MapFormat::Hexen), wad(MapFormat::Udmf)}}},
        {"udmf",
         {fuzzUdmf,
          {lumpsOf(stairsMap(), MapFormat::Udmf)[1].second,
           R"(/* a */ vertex { x = 0x10; y = -1.5e1; c = "\""; } // b)"}}},
        {"scene", {fuzzScene, sceneSeeds()}},
        {"json-lines",
         {fuzzJsonLines,
          {pair + "\r\n\n" + pair, R"({"x":1,"y":2,"z":3,"radius":4,"mover":"player"})",
           R"({"box":{"min":[0,0,0],"max":[1,1,1],"axes":[[1,0,0],[0,1,0],[0,0,1]]},"triangle":[[0,0,0],[1,0,0],[0,1,0]]})"}}},
        {"paste",
         {fuzzPaste,
          {pair,
           "center = {x = 1, y = 2, z = 3}, half = Vec3(1.0f, 0x1p-1, .5), rot = {w = 1, x = 0, y = 0, z = 0} v[0] = "
           "(0,0,0,0) v1 (1,0,0) v2 (0,1,0)",
           "0 0 0 1 1 1 1 0 0 0 1 0 0 0 1 0 0 0 1 0 0 0 1 0"}}}};
    return readers;
}

} // namespace hitscope::test
