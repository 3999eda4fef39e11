#include "core/collision/collide.h"
#include "core/present/common/words.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class PairOptionsTest : public QObject {
    Q_OBJECT

    const Triangle floor_{{Vec3(-5, -5, 0), Vec3(5, -5, 0), Vec3(0, 5, 0)}};
    const Box sunk_{{0, 0, 0.45}};

    static double deepestOf(const PairResult& result) {
        return result.contacts.empty() ? -1 : std::ranges::max(result.contacts, {}, &Contact::depth).depth;
    }

private Q_SLOTS:
    void aRestingBoxHasItsFourCorners() {
        const PairResult result = collide({sunk_, floor_, {}});
        QCOMPARE(result.axis, Axis::TriangleNormal); // Box Z and three edge axes tie with it.
        QVERIFY(result.normal == Vec3::UnitZ());
        QCOMPARE(result.contacts.size(), 4U);
        for (const Contact& contact : result.contacts) {
            QVERIFY(contact.onTriangle.cwiseAbs() == Vec3(0.5, 0.5, 0));
            VERIFY_NEAR(contact.depth, 0.05, 1e-15);
            QVERIFY(featuresName(contact.features).starts_with("corner "));
        }
    }

    void aSmallTriangleUnderALargeFaceHasItsVertices() {
        const PairResult result = collide({sunk_, {{Vec3(0, 0, 0), Vec3(0.1, 0, 0), Vec3(0, 0.1, 0)}}, {}});
        QStringList names;
        for (const Contact& contact : result.contacts) {
            names.append(featuresName(contact.features).c_str());
        }
        names.sort();
        QCOMPARE(names, QStringList({"vertex 0 in face −Z", "vertex 1 in face −Z", "vertex 2 in face −Z"}));
    }

    void aTouchTypedInDecimalsIsATouch() {
        for (const double offset : {0.0, 77.7, 1e6 + 0.1}) {
            const Triangle raised{{Vec3(-5, -5, offset + 0.3), Vec3(5, -5, offset + 0.3), Vec3(0, 5, offset + 0.3)}};
            const PairResult result = collide({{{0, 0, offset + 0.4}, Vec3::Constant(0.1)}, raised, {}});
            QCOMPARE(result.verdict, Verdict::Touching);
            QCOMPARE(result.contacts.size(), 4U);
        }
    }

    void zeroAxesAreSkippedAndTheFirstGapEndsTheTest() {
        PairTrace trace;
        const PairResult result =
            collide({{{0.5, 0.5, 0.5}}, {{Vec3(2, 1, 0.5), Vec3(2, 2, 0.5), Vec3(1, 2, 0.5)}}, {}}, trace);
        QCOMPARE(result.axis, Axis::Edge2Z);
        VERIFY_NEAR(result.depth, -std::sqrt(0.5), 1e-15);
        QCOMPARE(std::get<AxisStep>(trace.steps[5]).outcome, AxisOutcome::ZeroLength);
        collide({{{0, 0, 2}}, floor_, {}}, trace);
        QCOMPARE(trace.steps.size(), 2U);
    }

    void fourAxesOnlyEverErrTowardAHit() {
        Dice dice(4);
        int falseHits = 0;
        for (int i = 0; i < 3000; ++i) {
            const PairQuery query{dice.box().box(), dice.triangle(1.5), {}};
            const PairResult exact = collide(query);
            const PairResult cheap = collide({query.box, query.triangle, {.axes = AxisChoice::FourFaces}});
            QVERIFY(cheap.axis <= Axis::BoxZ);
            QVERIFY(!exact.hit() || (cheap.depth >= exact.depth && !cheap.contacts.empty()));
            falseHits += cheap.hit() && !exact.hit() ? 1 : 0;
        }
        QVERIFY(falseHits > 30);
    }

    void anyAxisCanBeForcedOrDisabled() {
        const PairQuery query{PosedBox{{0, 0, 0.4}, Vec3::Constant(0.5), {0.9, 0.1, 0.2, 0.3}}.box(), floor_, {}};
        for (const AxisShadows& axis : measureAxes(query)) {
            const PairResult forced = collide({query.box, floor_, {.forced = axis.axis}});
            QCOMPARE(forced.axis, axis.axis);
            QCOMPARE(forced.depth, axis.overlap);
            QVERIFY(!forced.contacts.empty());
        }
        PairOptions options;
        options.disabled.set(Axis::TriangleNormal, true);
        QCOMPARE(collide({sunk_, floor_, options}).axis, Axis::BoxZ);
        for (const Axis axis : allAxes) {
            options.disabled.set(axis, true);
        }
        QCOMPARE(collide({sunk_, floor_, options}).axis, Axis::None);
    }

    void theOlderMethodsFailWhereTheCombinedOneWorks() {
        const Box corner = PosedBox{{0, 0, 0.6}, Vec3::Constant(0.5), {0.9, 0.3, 0.3, 0}}.box();
        QVERIFY(deepestOf(collide({corner, floor_, {}})) > 0.2);
        VERIFY_NEAR(deepestOf(collide({corner, floor_, {.policy = ContactPolicy::AlwaysClipTriangle}})), 0, 1e-12);
        const Triangle spike{{Vec3(-1, 0.1, -1), Vec3(1, 0.1, -1), Vec3(0, 0.1, 0)}};
        QVERIFY(collide({sunk_, spike, {}}).normal == Vec3::UnitZ());
        const PairResult sideways = collide({sunk_, spike, {.policy = ContactPolicy::AlwaysClipBox}});
        QVERIFY(sideways.normal == -Vec3::UnitY());
        VERIFY_NEAR(sideways.depth, 0.4, 1e-15);
    }

    void edgeBiasGivesARestingBoxItsFace() {
        Dice dice(5);
        std::array<int, 2> edgeWins{};
        for (int i = 0; i < 500; ++i) {
            const Box box = PosedBox{{dice.between(-2, 2), -5 + dice.between(-0.3, 0.3), 0.48},
                                     Vec3::Constant(0.5),
                                     dice.turn(0.001) * Quat(1, 0, 0, 0.2)}
                                .box();
            edgeWins[0] += familyOf(collide({box, floor_, {}}).axis) == AxisFamily::Edge ? 1 : 0;
            edgeWins[1] +=
                familyOf(collide({box, floor_, {.edgeBias = {1.05, 1e-3}}}).axis) == AxisFamily::Edge ? 1 : 0;
        }
        QVERIFY(edgeWins[0] > 100);
        QCOMPARE(edgeWins[1], 0);
    }

    void oneSidedNeverPushesBackward() {
        const Box behind{{0, 0, -0.45}};
        QVERIFY(collide({behind, floor_, {}}).normal == -Vec3::UnitZ());
        const PairResult result = collide({behind, floor_, {.oneSided = true}});
        QVERIFY(result.normal == Vec3::UnitZ());
        VERIFY_NEAR(deepestOf(result), 0.95, 1e-15);
        Dice dice(6);
        for (int i = 0; i < 2000; ++i) {
            const PairQuery query{dice.box().box(), dice.triangle(1.5), {.oneSided = true}};
            const PairResult pushed = collide(query);
            QCOMPARE(pushed.verdict, collide({query.box, query.triangle, {}}).verdict);
            QVERIFY(!pushed.hit() || (pushed.normal.dot(query.triangle.normal()) > -1e-12 && !pushed.contacts.empty()));
        }
    }

    void theCapKeepsTheDeepestAndTheFurthest() {
        const Box tilted = PosedBox{{0, 0, 0.4}, Vec3::Constant(0.5), {1, 0.01, 0.02, 0}}.box();
        const PairResult capped = collide({tilted, floor_, {.maxContacts = 2}});
        QCOMPARE(capped.contacts.size(), 2U);
        VERIFY_NEAR(deepestOf(capped), capped.depth, 1e-15);
        VERIFY_NEAR((capped.contacts[0].onBox - capped.contacts[1].onBox).norm(), std::sqrt(2), 1e-12);
    }
};

REGISTER_SUITE(PairOptionsTest);

} // namespace hitscope::test

#include "pair_options_test.moc"
