#include "core/io/captures/capture.h"
#include "tests/bench/interfaces/measure.h"
#include "tests/support/dice.h"
#include "tests/support/scratch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidjson/document.h>
#include <rapidjson/writer.h>

namespace hitscope::test {
namespace {

constexpr int manyLines = 1'000'000;

// As an engine that works in single precision prints them.
std::string listOf(const Vec3& vector) {
    return fmt::format("[{:.9g},{:.9g},{:.9g}]", vector.x(), vector.y(), vector.z());
}

std::string pairLine(Dice& dice) {
    const PosedBox box = dice.box();
    const Triangle triangle = dice.triangle(dice.between(0.5, 3));
    return fmt::format(
        R"({{"box":{{"center":{},"half_extents":{},"quaternion_xyzw":[{:.9g}]}},"triangle":[{},{},{}],"answer":{{"hit":true}}}})",
        listOf(box.center), listOf(box.halfExtents), fmt::join(box.rotation.coeffs(), ","), listOf(triangle[0]),
        listOf(triangle[1]), listOf(triangle[2]));
}

std::string positionLine(Dice& dice) {
    return fmt::format(R"({{"x":{:.2f},"y":{:.2f}}})", dice.between(-2000, 2000), dice.between(-2000, 2000));
}

std::string writeLines(const std::string& path, int count, std::string (&line)(Dice&)) {
    Dice dice(1);
    std::ofstream file(path);
    for (int i = 0; i < count; ++i) {
        file << line(dice) << '\n';
    }
    return path;
}

double rapidJsonTime(const std::string& path, bool print) {
    return milliseconds(1, [&](int) {
        std::ifstream file(path);
        std::vector<char> arena(65'536);
        rapidjson::StringBuffer printed;
        for (std::string line; std::getline(file, line); printed.Clear()) {
            rapidjson::MemoryPoolAllocator<> allocator(arena.data(), arena.size());
            rapidjson::Document document(&allocator);
            document.Parse<rapidjson::kParseFullPrecisionFlag>(line.c_str());
            if (rapidjson::Writer writer(printed); print) {
                document.Accept(writer);
            }
        }
    });
}

} // namespace

void timeStreams() {
    const Scratch scratch;
    const std::string output = scratch.path("out.jsonl");
    const auto measure = [&](const QStringList& command, const std::string& few, const std::string& many,
                             bool compared) {
        const auto run = [&](const std::string& input) {
            return costOf(QStringList{PROGRAM} + command << QString::fromStdString(input), 1, output);
        };
        const Cost small = run(few);
        const Cost large = run(many);
        reportGrowth(command[0].toStdString() + ", a million lines", small, large);
        if (compared) {
            report("", large.milliseconds, "parsing the input and printing the output",
                   rapidJsonTime(many, false) + rapidJsonTime(output, true) - rapidJsonTime(output, false));
            report("", large.milliseconds, "jq -c .",
                   costOf({"jq", "-c", ".", QString::fromStdString(many)}).milliseconds);
        }
    };
    const std::string few = writeLines(scratch.path("few.jsonl"), manyLines / 10, pairLine);
    const std::string many = writeLines(scratch.path("many.jsonl"), manyLines, pairLine);
    measure({"collide"}, few, many, true);
    measure({"compare", "--no-engines"}, few, many, false);
    const auto scan = [](const std::string& path) {
        return Cost{milliseconds(1, [&](int) { CaptureScanner(path).scan(manyLines); }), 0};
    };
    reportGrowth("judge a capture of a million records", scan(few), scan(many));
    measure({"probe", "freedoom2.wad", "--map", "MAP12"}, writeLines(few, manyLines / 10, positionLine),
            writeLines(many, manyLines, positionLine), true);
}

} // namespace hitscope::test
