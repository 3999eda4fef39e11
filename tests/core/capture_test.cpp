#include "core/io/captures/capture.h"
#include "core/io/files/line_reader.h"
#include "core/scene/limits.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <sstream>

#define HITSCOPE_CAPTURE
#include "core/capture/hitscope_capture.h"

namespace hitscope::test {

class CaptureTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    // A box sunk 0.05 in a floor, with this as the normal's Z.
    void log(const std::string& name, int frame, double upward) const {
        const std::array<float, 3> half{0.5F, 0.5F, 0.5F};
        const std::array<double, 4> rotation{0, 0, 0, 1};
        const std::array floor{Vec3(-5, -5, 0), Vec3(5, -5, 0), Vec3(0.1, 5, 0)};
        const Vec3 center(1.0 / 3, 0, 0.45);
        const Vec3 normal(0, 0, upward);
        HITSCOPE_LOG_POINTS(scratch_.path(name).c_str(), frame, "a \"b\"\\\né", center, half, HITSCOPE_XYZW(rotation),
                            floor[0], floor[1], floor[2], true, normal, 0.05, 2, floor[hitscope_i]);
    }

private Q_SLOTS:
    void theHeaderLogsLosslessly() {
        for (const double upward : {1.0, -1.0, double{NAN}, -double{INFINITY}}) {
            log("a.jsonl", 7, upward);
        }
        const std::vector<CaptureEntry> entries = CaptureScanner(scratch_.path("a.jsonl")).scan(10);
        QCOMPARE(entries.size(), 4U);
        QVERIFY(entries[0].state == RecordState::Agrees && entries[1].cause == Cause::NormalReversed &&
                entries[2].cause == Cause::NotFinite);
        const CaptureRecord record = readCaptureRecord(scratch_.path("a.jsonl"), entries[3]);
        QVERIFY(record.frame == 7 && record.label == "a \"b\"\\\né");
        QVERIFY(record.pair.box == (PosedBox{{1.0 / 3, 0, 0.45}}) && record.pair.triangle[2].x() == 0.1);
        QVERIFY(record.pair.answer == (Answer{true, Vec3(0, 0, -INFINITY), 0.05, {Vec3(-5, -5, 0), Vec3(5, -5, 0)}}));
    }

    void aScanFollowsAGrowingFile() {
        log("line.jsonl", 1, 1);
        const std::string line = scratch_.read("line.jsonl");
        CaptureScanner scanner(
            scratch_.write("b.jsonl", "\xEF\xBB\xBF" + line + "\r\nnonsense\n" + line.substr(0, 50)));
        std::vector<CaptureEntry> entries = scanner.scan(10);
        QVERIFY(entries.size() == 2 && entries[1].state == RecordState::Unreadable && entries[1].line == 3 &&
                scanner.endsInCutOffLine());
        scratch_.write("b.jsonl", line.substr(50, line.size() - 51), std::ios::app);
        entries = scanner.scan(10);
        QVERIFY(entries.size() == 1 && entries[0].line == 4 && entries[0].state == RecordState::Agrees &&
                !scanner.endsInCutOffLine());
        scratch_.write("b.jsonl", "\n" + line + line, std::ios::app);
        QCOMPARE(scanner.scan(1).at(0).line, 5U);
        QCOMPARE(scanner.scan(10).at(0).line, 6U);
        QVERIFY(scanner.scan(10).empty() && !scanner.wasReplaced() && scanner.history().cases() == 4);
        scratch_.write("b.jsonl", line);
        QVERIFY(scanner.wasReplaced());
    }

    void anOverlongLineIsSkippedWhole() {
        std::istringstream stream("a\n" + std::string(3 * limits::jsonLineBytes, 'x') + "\n\nb");
        LineReader lines([&](std::span<char> buffer) {
            return stream.read(buffer.data(), std::min<std::ptrdiff_t>(std::ssize(buffer), 70'000)).gcount();
        });
        QCOMPARE(lines.next().value().text, "a");
        QVERIFY(lines.next().value().tooLong);
        const TextLine last = lines.next().value();
        QVERIFY(last.text == "b" && last.number == 4 && !last.ended && !lines.next());
    }
};

REGISTER_SUITE(CaptureTest);

} // namespace hitscope::test

#include "capture_test.moc"
