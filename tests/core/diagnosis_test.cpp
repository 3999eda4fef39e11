#include "core/engines/adapters/engine.h"
#include "core/engines/diagnosis/agreement.h"
#include "core/present/pair/diagnosis_words.h"
#include "core/scene/ids.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

#include <ranges>

namespace hitscope::test {
namespace {

using Point = Eigen::Vector3f;

struct HomemadeShapes {
    Eigen::Matrix3f turn;
    Point half;
    Eigen::Matrix3f corners;
    std::vector<Point> axes;
};

HomemadeShapes homemadeShapes(const PosedBox& box, const Triangle& triangle, std::optional<Cause> mistake) {
    using enum Cause;
    const Eigen::Quaternionf given = box.rotation.normalized().cast<float>();
    const Eigen::Quaternionf q =
        mistake == QuaternionOrder ? Eigen::Quaternionf(given.z(), given.w(), given.x(), given.y()) : given;
    const Eigen::Matrix3f turn = (mistake == RotationInverted ? q.conjugate() : q).toRotationMatrix();
    const Point half = box.halfExtents.cast<float>() * (mistake == ExtentsDoubled ? 2.0F : 1.0F) *
                       (mistake == ExtentsHalved ? 0.5F : 1.0F);
    Eigen::Matrix3f corners;
    for (int i = 0; i < 3; ++i) {
        corners.col(i) = triangle[i].cast<float>() - box.center.cast<float>();
    }
    const auto edge = [&](int i) -> Point { return corners.col((i + 1) % 3) - corners.col(i); };
    std::vector<Point> axes{edge(0).cross(edge(1)), turn.col(0), turn.col(1), turn.col(2)};
    for (int i = 0; i < 9 && mistake != FaceAxesOnly; ++i) {
        axes.emplace_back(edge(i / 3).cross(turn.col(i % 3)));
    }
    return {turn, half, corners, axes};
}

Answer homemadeAnswer(const Point& way, float depth, const Eigen::Matrix3f& turn, std::optional<Cause> mistake) {
    using enum Cause;
    const Point normal = (mistake == NormalInBoxFrame ? turn.transpose() * way : way).normalized();
    const float length = mistake == NormalNotUnit ? depth : 1;
    return {true, normal.cast<double>() * (mistake == NormalReversed ? -length : length),
            mistake == DepthNegated ? -depth : depth};
}

// Someone's own separating-axis test, in floats and in world space, with one mistake planted in it.
Answer homemadeTest(const PosedBox& box, const Triangle& triangle, std::optional<Cause> mistake) {
    using enum Cause;
    const auto [turn, half, corners, axes] = homemadeShapes(box, triangle, mistake);
    const float margin = mistake == Margin ? 0.04F : 0.0F;
    const float edgeBias = mistake == EdgeBias ? 1.5F : 1.0F;
    float best = INFINITY;
    Answer answer{true};
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const bool zero = axes[i].norm() < 1e-5F;
        if (zero && mistake == ZeroAxisSeparates) {
            return {};
        }
        if (zero && mistake == NotFinite) {
            return {true, Vec3::Constant(NAN), NAN};
        }
        if (zero) {
            continue;
        }
        const Point axis = mistake == AxesNotNormalized ? axes[i] : axes[i].normalized();
        const float radius = (turn.transpose() * axis).cwiseAbs().dot(half) + margin;
        for (const Point& way : {axis, Point(-axis)}) {
            const float overlap = (corners.transpose() * way).maxCoeff() + radius;
            if (overlap < 0) {
                return {};
            }
            const bool culled = mistake == OneSided && way.dot(axes[0]) < 0;
            if (!culled && overlap * (i >= 4 ? edgeBias : 1) < best) {
                best = overlap;
                answer = homemadeAnswer(way, overlap, turn, mistake);
            }
        }
    }
    return answer;
}

ReportedPair pairForMistake(Dice& dice, std::optional<Cause> mistake) {
    ReportedPair pair{dice.box(), dice.triangle(dice.between(0.5, 3))};
    if (mistake == Cause::ZeroAxisSeparates || mistake == Cause::NotFinite) {
        pair.triangle[1] = pair.triangle[0] + pair.box.box().axes.col(dice.below(3));
    }
    return pair;
}

} // namespace

class DiagnosisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlantedMistakeIsAmongTheFirstTwo_data() {
        QTest::addColumn<int>("planted");
        for (std::size_t i = 0; i < causeCount; ++i) {
            QTest::newRow(std::string(idsOf<Cause>[i]).c_str()) << static_cast<int>(i);
        }
    }

    // As `compare` ranks them over one engine's answers, and for each case alone.
    void aPlantedMistakeIsAmongTheFirstTwo() {
        QFETCH(const int, planted);
        const auto mistake = static_cast<Cause>(planted);
        Dice dice(planted);
        int changed = 0;
        std::ptrdiff_t found = 0;
        std::ptrdiff_t foundAlone = 0;
        CaseHistory history;
        while (changed < 3000) {
            const ReportedPair pair = pairForMistake(dice, mistake);
            const Answer answer = homemadeTest(pair.box, pair.triangle, mistake);
            Diagnosis diagnosis = diagnose(pair.box, pair.triangle, answer);
            if (diagnosis.agrees) {
                const Answer right = homemadeTest(pair.box, pair.triangle, {});
                QVERIFY(std::abs(std::abs(answer.depth.value_or(0)) - right.depth.value_or(0)) < 1e-4);
                continue;
            }
            ++changed;
            const auto inFirstTwo = [&] {
                return std::ranges::count(diagnosis.causes | std::views::take(2), mistake, &Finding::cause);
            };
            foundAlone += inFirstTwo();
            history.add(diagnosis);
            found += inFirstTwo();
        }
        qInfo("%.1f%%, and alone %.1f%%", 100.0 * found / changed, 100.0 * foundAlone / changed);
        QVERIFY(found >= 0.98 * changed);
        // Where a box axis beats a slightly better edge axis, three mistakes give the very same answer. This one is
        // third. A bare miss can likewise fit three wrong boxes.
        QVERIFY(foundAlone >= (mistake == Cause::AxesNotNormalized ? 0.92 : 0.97) * changed);
    }

    void rightAnswersInFloatRaiseNoAlarm() {
        Dice dice(1);
        for (int i = 0; i < 60'000; ++i) {
            ReportedPair pair = pairForMistake(dice, i % 4 == 0 ? std::optional(Cause::NotFinite) : std::nullopt);
            const double scale = dice.magnitude(-1, 3);
            const Vec3 shift = dice.direction() * scale * dice.magnitude(-1, 3);
            if (i % 5 == 0) {
                pair.box.rotation = Quat::Identity();
            }
            pair.box = {pair.box.center * scale + shift, pair.box.halfExtents * scale, pair.box.rotation};
            for (Vec3& vertex : pair.triangle.vertices) {
                vertex = (i % 5 == 0 ? Vec3(vertex.array().round()) : vertex) * scale + shift;
            }
            const PairResult exact = collide({pair.box.box(), pair.triangle, {}});
            const Eigen::Vector3f normal = exact.normal.cast<float>();
            QVERIFY(
                diagnose(pair.box, pair.triangle, {exact.hit(), normal.cast<double>(), static_cast<float>(exact.depth)})
                    .agrees);
            if (i % 5 != 0 && i % 4 != 0) {
                QVERIFY(diagnose(pair.box, pair.triangle, homemadeTest(pair.box, pair.triangle, {})).agrees);
            }
        }
    }

    void whenNothingFitsItSaysSo() {
        const Answer odd{true, Vec3(0.6, 0, 0.8), 7};
        const Diagnosis diagnosis = diagnose({{0, 0, 0.45}}, {{Vec3(-5, -5, 0), Vec3(5, -5, 0), Vec3(0, 5, 0)}}, odd);
        QCOMPARE(diagnosisMessage(diagnosis, odd),
                 "No known mistake reproduces this answer. Its depth is 7 against 0.05, and its normal is 36.9° off.");
    }

    void aHistorySumsUpAndSettlesBareMisses() {
        Dice dice(2);
        CaseHistory history;
        int notFirst = 0;
        for (int i = 0; i < 2000; ++i) {
            const ReportedPair pair = pairForMistake(dice, {});
            Diagnosis diagnosis =
                diagnose(pair.box, pair.triangle, homemadeTest(pair.box, pair.triangle, Cause::ExtentsHalved));
            history.add(diagnosis);
            notFirst += i > 50 && !diagnosis.agrees && diagnosis.causes.at(0).cause != Cause::ExtentsHalved ? 1 : 0;
        }
        QCOMPARE(notFirst, 0);
        QVERIFY2(QRegularExpression("^([0-9,]+) of 2,000 disagree; extents-halved explains \\1$")
                     .match(historySummary(history).c_str())
                     .hasMatch(),
                 historySummary(history).c_str());
    }

    void closenessWarnsWhenFloatsWouldFlip() {
        const PairQuery close{{{0, 0, 1000.5 + 1e-6}}, {{Vec3(-5, -5, 1000), Vec3(5, -5, 1000), Vec3(0, 5, 1000)}}, {}};
        QVERIFY(measureCloseness(close, collide(close)).floatChangesVerdict);
        const PairQuery rim{{{1.375, 0, 0.4375}}, {{Vec3(1, -9, 0), Vec3(1, 9, 0), Vec3(-9, 0, 0)}}, {}};
        const Closeness closeness = measureCloseness(rim, collide(rim));
        QVERIFY(!closeness.floatChangesVerdict && !closeness.floatChangesAxis && closeness.runnerUp == Axis::BoxX);
        QCOMPARE(closeness.lead, 0.0625);
    }

    void eachEngineIsReadInOurConventions() {
        const Triangle floor{{Vec3(-5, -5, 1), Vec3(5, -5, 1), Vec3(0, 5, 1)}};
        const Box lying = PosedBox{{0.3, 0.2, 1.35}, {0.9, 0.6, 0.4}, {1, 0, 0, 0.3}}.box();
        const Box turned =
            PosedBox{{0.3, 0.2, 1.85}, {0.9, 0.6, 0.4}, Quat(1, 1, 1, 1).conjugate()}.box(); // Its X is up.
        for (const Engine& engine : engines()) {
            for (const Box& box : {lying, turned}) {
                const Answer answer = runEngine(engine, box, floor).answer;
                QVERIFY2(answer.hit && degreesBetween(answer.normal.value(), Vec3::UnitZ()) < 0.5,
                         std::string(engine.name).c_str());
                VERIFY_NEAR(answer.depth.value(), 0.05, 1e-3);
                VERIFY_NEAR(answer.points.at(0).z(), 0.975, 0.03);
            }
            QVERIFY(!runEngine(engine, {{0, 0, 1.6}}, floor).answer.hit);
            QVERIFY(
                !runEngine(engine, {{0, 0, 9}, Vec3::Zero()}, {{Vec3::Zero(), Vec3::Zero(), Vec3::Zero()}}).answer.hit);
        }
    }
};

REGISTER_SUITE(DiagnosisTest);

} // namespace hitscope::test

#include "diagnosis_test.moc"
