#include "core/collision/collide.h"
#include "core/engines/adapters/engine.h"
#include "tests/bench/contest.h"
#include "tests/support/dice.h"

namespace hitscope::test {
namespace {

constexpr std::size_t pairCount = 65'536;
// Each block is built just before it is timed, so every contestant finds its own objects in the cache.
constexpr std::size_t blockSize = 128;

PairQuery loosePair(Dice& dice) {
    const double radius = dice.between(0.3, 4);
    const Mat3 plane = dice.rotation().toRotationMatrix();
    Triangle triangle;
    for (int i = 0; i < 3; ++i) {
        const double angle = (120 * i + dice.between(-35, 35)) * degree;
        triangle[i] = radius * (plane * Vec3(std::cos(angle), std::sin(angle), 0));
    }
    return {PosedBox{dice.vector(-1, 1) * (radius + 1), dice.vector(0.25, 1), dice.rotation()}.box(), triangle, {}};
}

// Lowered onto the triangle's front, over a point of it, until it is 0.001 to 0.02 deep. Half lie nearly flat.
PairQuery restingPair(Dice& dice) {
    PairQuery pair = loosePair(dice);
    const Vec3 front = pair.triangle.normal();
    if (dice.chance()) {
        const Quat flat =
            Quat::FromTwoVectors(Vec3::UnitZ(), front) * Quat(Eigen::AngleAxisd(dice.between(0, 6.3), Vec3::UnitZ()));
        pair.box.axes = rotationOf(dice.turn(dice.between(0, 0.01)) * flat);
    }
    const Vec3 weights = dice.vector(0.01, 1);
    const Vec3 foot =
        (weights[0] * pair.triangle[0] + weights[1] * pair.triangle[1] + weights[2] * pair.triangle[2]) / weights.sum();
    const double depth = dice.between(0.001, 0.02);
    Interval height{0, 2};
    for (int halving = 0; halving < 24; ++halving) {
        pair.box.center = foot + front * (height.low + height.high) / 2;
        (collide(pair).depth > depth ? height.low : height.high) = (height.low + height.high) / 2;
    }
    return pair;
}

PairQuery pairThatHits(Dice& dice, bool hit, bool boundsOverlap) {
    while (true) {
        PairQuery pair = loosePair(dice);
        if (collide(pair).hit() == hit && (!boundsOverlap || pair.box.bounds().intersects(pair.triangle.bounds()))) {
            return pair;
        }
    }
}

// ODE pushes only frontward, and lets an edge axis win only if it beats each earlier one by half as much again. Depths
// are summed where neither can change the answer.
bool odeHasTheSameDepth(const PairQuery& pair) {
    const Overlap exact = overlapOf(pair.box, pair.triangle);
    const auto holdsItBack = [&](const AxisShadows& other) {
        return other.axis != exact.axis && !other.zeroLength && other.overlap <= 1.5 * exact.depth;
    };
    return exact.hit() && exact.normal.dot(pair.triangle.normal()) > 0 &&
           (familyOf(exact.axis) != AxisFamily::Edge || std::ranges::none_of(measureAxes(pair), holdsItBack));
}

template <class DepthOf>
double comparableDepths(std::span<const PairQuery> pairs, const DepthOf& depthOf) {
    double depths = 0;
    for (const PairQuery& pair : pairs) {
        depths += odeHasTheSameDepth(pair) ? depthOf(pair) : 0;
    }
    return depths;
}

template <class Prepare, class Run>
Pass timeInBlocks(std::span<const PairQuery> pairs, double depths, const Prepare& prepare, const Run& run) {
    Pass pass{.depths = depths};
    for (std::size_t first = 0; first < pairs.size(); first += blockSize) {
        std::vector<decltype(prepare(pairs[0]))> block;
        block.reserve(blockSize);
        for (const PairQuery& pair : pairs.subspan(first, blockSize)) {
            block.push_back(prepare(pair));
        }
        pass.time([&] {
            int hits = 0;
            for (const auto& prepared : block) {
                hits += static_cast<int>(run(prepared));
            }
            return hits;
        });
    }
    return pass;
}

void enterMix(const std::string& name, PairQuery (*make)(Dice&)) {
    const auto pairs = std::make_shared<std::vector<PairQuery>>();
    Dice dice(name.back());
    while (pairs->size() < pairCount) {
        pairs->push_back(make(dice));
    }
    const double ourDepths = comparableDepths(*pairs, [](const PairQuery& pair) {
        return std::ranges::max(collide(pair).contacts, {}, &Contact::depth).depth;
    });
    enter(name + "/hitscope", pairCount, 25, [pairs, ourDepths] {
        return timeInBlocks(
            *pairs, ourDepths, [](const PairQuery& pair) { return pair; },
            [](const PairQuery& pair) { return !collide(pair).contacts.empty(); });
    });
    for (const Engine& engine : engines()) {
        const double depths = comparableDepths(*pairs, [&](const PairQuery& pair) {
            return runEngine(engine, pair.box, pair.triangle).answer.depth.value_or(0);
        });
        enter(name + "/" + std::string(engine.id), pairCount, engine.id == "ode" ? 25 : 3, [pairs, depths, &engine] {
            return timeInBlocks(
                *pairs, depths, [&](const PairQuery& pair) { return engine.prepare(pair.box, pair.triangle); },
                [](const auto& pair) { return pair->collide() > 0; });
        });
    }
}

} // namespace

// The checksum is the number of pairs with a contact.
void enterPairs() {
    enterMix("pair_rest", restingPair);
    enterMix("pair_half", [](Dice& dice) { return pairThatHits(dice, dice.chance(), false); });
    enterMix("pair_near", [](Dice& dice) { return pairThatHits(dice, dice.chance(0.05), true); });
}

} // namespace hitscope::test
