#include "core/collision/collide.h"
#include "core/io/text/pair_text.h"
#include "tests/support/dice.h"
#include "tests/support/pair_oracle.h"
#include "tests/support/suite.h"

#include <hwy/targets.h>

#include <set>

namespace hitscope::test {
namespace {

using Family = ReportedPair (*)(Dice&);

ReportedPair generalPair(Dice& dice) {
    return {dice.box(), dice.triangle(dice.between(0.3, 3))};
}

// Moves the box along the normal until it is `depth` deep.
ReportedPair sunkTo(ReportedPair pair, double depth) {
    const PairResult result = collide({pair.box.box(), pair.triangle, {}});
    if (result.hit()) {
        pair.box.center += (result.depth - depth) * result.normal;
    }
    return pair;
}

ReportedPair gridPair(Dice& dice) {
    const auto point = [&] {
        return Vec3{0.5 * (dice.below(7) - 3), 0.5 * (dice.below(7) - 3), 0.5 * (dice.below(7) - 3)};
    };
    return {{Vec3::Zero(), Vec3{0.5 + 0.5 * dice.below(2), 0.5 + 0.5 * dice.below(2), 0.5},
             Quat{1, 1.0 * dice.below(2), 0, 0}},
            {{point(), point(), point()}}};
}

ReportedPair transformed(ReportedPair pair, double scale, const Vec3& shift, const Quat& turn = Quat::Identity()) {
    pair.box = {turn * pair.box.center * scale + shift, pair.box.halfExtents * scale, turn * pair.box.rotation};
    for (Vec3& vertex : pair.triangle.vertices) {
        vertex = turn * vertex * scale + shift;
    }
    return pair;
}

ReportedPair shallowOrNot(Dice& dice, const ReportedPair& pair) {
    return dice.chance() ? pair : sunkTo(pair, dice.chance(0.2) ? 0 : dice.magnitude(-12, -2));
}

ReportedPair sliverPair(Dice& dice, double width) {
    ReportedPair pair = generalPair(dice);
    Triangle& triangle = pair.triangle;
    const double fraction = dice.chance(0.2) ? 1 : dice.between(-0.5, 1.5);
    triangle[2] = triangle[0] + fraction * triangle.edge(0) + width * dice.direction();
    std::ranges::rotate(triangle.vertices, triangle.vertices.begin() + dice.below(3));
    return shallowOrNot(dice, pair);
}

const std::map<QString, Family> families{
    {"general", generalPair},
    {"shallow",
     [](Dice& dice) {
         const ReportedPair pair = generalPair(dice);
         return sunkTo(pair, dice.magnitude(-12, -2));
     }},
    {"axis-aligned with ties and touches", gridPair},
    {"the same, turned as a whole",
     [](Dice& dice) {
         const Quat turn = dice.rotation();
         return transformed(gridPair(dice), 1, Vec3::Zero(), turn);
     }},
    {"the same, nearly",
     [](Dice& dice) {
         ReportedPair pair = gridPair(dice);
         pair.box.rotation = pair.box.rotation * dice.turn(dice.magnitude(-16, -4));
         return pair;
     }},
    {"nearly parallel edges",
     [](Dice& dice) {
         ReportedPair pair = generalPair(dice);
         const Vec3 along = pair.box.box().axes.col(dice.below(3));
         pair.triangle[1] = pair.triangle[0] + 2 * along + dice.magnitude(-16, -4) * dice.direction();
         return shallowOrNot(dice, pair);
     }},
    {"slivers", [](Dice& dice) { return sliverPair(dice, dice.magnitude(-15, -2)); }},
    {"collinear", [](Dice& dice) { return sliverPair(dice, 0); }},
    {"collapsed to a point",
     [](Dice& dice) {
         const Vec3 point = dice.vector(-0.8, 0.8);
         return shallowOrNot(dice, {dice.box(), {{point, point, point}}});
     }},
    {"flat boxes",
     [](Dice& dice) {
         ReportedPair pair = dice.chance() ? generalPair(dice) : gridPair(dice);
         for (int flattened = dice.below(2); flattened >= 0; --flattened) {
             pair.box.halfExtents[dice.below(3)] = 0;
         }
         return pair;
     }},
    {"a tiny box on a huge triangle",
     [](Dice& dice) {
         ReportedPair pair{dice.box(), dice.triangle(1e4)};
         pair.box.halfExtents *= 0.01;
         pair.box.center =
             pair.box.center * 0.01 +
             (dice.chance() ? pair.triangle.centroid() : pair.triangle[0] + dice.between(0, 1) * pair.triangle.edge(0));
         return pair;
     }},
    {"size 1e-4", [](Dice& dice) { return transformed(shallowOrNot(dice, generalPair(dice)), 1e-4, Vec3::Zero()); }},
    {"size 1e4", [](Dice& dice) { return transformed(shallowOrNot(dice, generalPair(dice)), 1e4, Vec3::Zero()); }},
    {"1e6 from the origin",
     [](Dice& dice) {
         const Vec3 shift = 1e6 * dice.direction();
         return transformed(dice.chance() ? shallowOrNot(dice, generalPair(dice)) : gridPair(dice), 1, shift);
     }},
};

// Works out a step's numbers again in world space, from its direction alone.
std::string faultInWorking(const PairQuery& query, const AxisStep& step, const PairTrace& trace) {
    const AxisShadows& shadows = step.shadows;
    if (shadows.zeroLength || step.outcome == AxisOutcome::Disabled) {
        return {};
    }
    const auto differ = [&](double a, double b) { return !(std::abs(a - b) <= 4 * trace.touchTolerance); };
    for (int i = 0; i < 3; ++i) {
        if (differ(shadows.vertices[i], shadows.direction.dot(query.triangle[i] - query.box.center))) {
            return "a projection";
        }
    }
    const double radius = query.box.reachAlong(shadows.direction);
    const auto [low, high] = std::ranges::minmax(shadows.vertices);
    if (differ(shadows.box.high, radius) || differ(shadows.overlap, radius + high) ||
        differ(shadows.overlapOtherWay, radius - low)) {
        return "the radius or a push";
    }
    const double score = query.options.edgeBias.scoreOf(shadows.axis, shadows.overlap);
    const bool tooCloseToTell = std::abs(score - step.toBeat) <= 2 * trace.tieTolerance;
    const bool explained = step.outcome == AxisOutcome::Separates
                               ? shadows.overlap < -trace.touchTolerance / 2
                               : tooCloseToTell || (score < step.toBeat) == (step.outcome == AxisOutcome::TakesLead);
    return explained ? "" : "the outcome";
}

} // namespace

class PairOracleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesTheOracle_data() {
        QTest::addColumn<QString>("family");
        for (const auto& [name, make] : families) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    // HITSCOPE_PAIRS asks for a longer run.
    void matchesTheOracle() {
        QFETCH(const QString, family);
        const int count = std::max(300, qEnvironmentVariableIntValue("HITSCOPE_PAIRS"));
        Dice dice(family.size());
        int hits = 0;
        for (int i = 0; i < count; ++i) {
            const ReportedPair pair = families.at(family)(dice);
            const PairResult result = collide({pair.box.box(), pair.triangle, {}});
            const std::string fault = faultIn(pair.box.box(), pair.triangle, result);
            QVERIFY2(fault.empty(), (fault + " in " + pairAsJson(pair)).c_str());
            hits += result.hit() ? 1 : 0;
            verdicts_.insert(result.verdict);
            (result.hit() ? winners_ : separators_).insert(result.axis);
        }
        QVERIFY(hits > count / 20);
    }

    void theSampleReachedEveryCase() {
        QCOMPARE(winners_.size(), 13U);
        QCOMPARE(separators_.size(), 13U);
        QCOMPARE(verdicts_.size(), 3U);
    }

    void everyInstructionSetGivesTheSameBits() {
        const auto numbersOn = [](std::int64_t target) {
            hwy::SetSupportedTargetsForTest(target);
            Dice dice(1);
            std::vector<double> numbers;
            for (const auto& [name, make] : families) {
                for (int i = 0; i < 500; ++i) {
                    const ReportedPair pair = make(dice);
                    const PairResult result = collide({pair.box.box(), pair.triangle, {}});
                    numbers.insert(numbers.end(),
                                   {result.depth, result.normal.x(), static_cast<double>(numberOf(result.axis))});
                    for (const Contact& contact : result.contacts) {
                        numbers.insert(numbers.end(), contact.onBox.begin(), contact.onBox.end());
                    }
                }
            }
            hwy::SetSupportedTargetsForTest(0);
            return numbers;
        };
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            QVERIFY2(numbersOn(target) == numbersOn(0), hwy::TargetName(target));
        }
    }

    void theStepsNameTheWinnerAndShowTheirWorking() {
        Dice dice(2);
        for (const auto& [name, make] : families) {
            for (int i = 0; i < 400; ++i) {
                const ReportedPair pair = make(dice);
                PairQuery query{
                    pair.box.box(),
                    pair.triangle,
                    {.edgeBias = dice.chance() ? EdgeBias{} : EdgeBias{1.3, 0.01}, .oneSided = dice.chance(0.2)}};
                query.options.disabled.set(axisNumbered(1 + dice.below(axisCount)), dice.chance(0.2));
                PairTrace trace;
                const PairResult result = collide(query, trace);
                Axis leader = Axis::None;
                for (const PairStep& any : trace.steps) {
                    if (const auto* step = std::get_if<AxisStep>(&any)) {
                        QCOMPARE(step->leader, leader);
                        QCOMPARE(faultInWorking(query, *step, trace), "");
                        const bool named =
                            step->outcome == AxisOutcome::TakesLead || step->outcome == AxisOutcome::Separates;
                        leader = named ? step->shadows.axis : leader;
                    }
                }
                QCOMPARE(leader, result.axis);
            }
        }
    }

    void tracingChangesNoBit() {
        Dice dice(1);
        for (const auto& [name, make] : families) {
            for (int i = 0; i < 2000; ++i) {
                const ReportedPair pair = make(dice);
                const PairOptions options{.forced = axisNumbered(dice.below(60) % 40 % 14 * dice.below(2)),
                                          .policy = static_cast<ContactPolicy>(dice.below(8) % 6 % 3),
                                          .oneSided = dice.chance(0.2),
                                          .maxContacts = dice.below(5)};
                const PairQuery query{pair.box.box(), pair.triangle, i % 2 == 0 ? PairOptions{} : options};
                PairTrace trace;
                const PairResult plain = collide(query);
                const PairResult traced = collide(query, trace);
                QVERIFY(plain.verdict == traced.verdict && plain.axis == traced.axis && plain.depth == traced.depth &&
                        plain.normal == traced.normal);
                QVERIFY(std::ranges::equal(plain.contacts, traced.contacts, [](const Contact& a, const Contact& b) {
                    return a.onBox == b.onBox && a.onTriangle == b.onTriangle && a.depth == b.depth;
                }));
                QVERIFY(std::holds_alternative<PairVerdictStep>(trace.steps.back()));
            }
        }
    }

private:
    std::set<Axis> winners_;
    std::set<Axis> separators_;
    std::set<Verdict> verdicts_;
};

REGISTER_SUITE(PairOracleTest);

} // namespace hitscope::test

#include "pair_oracle_test.moc"
