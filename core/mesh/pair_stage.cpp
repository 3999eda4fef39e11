// Like collide.cpp, this is compiled once for each instruction set.
#include "core/mesh/pair_stage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mesh/pair_stage.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again.
#include "core/collision/detail/pair_test-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

class PairStage {
public:
    static constexpr std::size_t batchSize = 32;

    PairStage(const MeshQuery& query, SeamJudge& judge, Hits& hits) : query_(query), judge_(judge), hits_(hits) {}

    [[nodiscard]] Verdict verdict() const { return verdict_; }

    // The whole batch goes through each stage before the next. So the processor works on several triangles at once,
    // and does not wait for one answer to learn what comes next.
    void test(std::span<const Candidate> batch, std::span<CandidateStep> steps) {
        const AxisSet tested = query_.options.tested();
        std::array<PairTest, batchSize> tests;
        std::array<Slots, batchSize> gaps;
        std::array<Decision, batchSize> decisions;
        const Box box = query_.box;
        std::uint32_t meeting = 0;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            tests[i].measureFaces(box, batch[i].triangle);
            gaps[i] = tests[i].faceGaps(tested);
            meeting |= static_cast<std::uint32_t>(gaps[i] == 0) << i;
        }
        forEachBit(meeting, [&](std::size_t i) {
            tests[i].measureEdges();
            gaps[i] = tests[i].edgeGaps(tested);
            decisions[i] = tests[i].decide(query_.options);
            meeting ^= static_cast<std::uint32_t>(gaps[i] != 0) << i;
        });
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (gaps[i] != 0) {
                PairResult result;
                tests[i].reportGap(box, gaps[i], result);
                steps[i] = stepOf(batch[i], query_.options, result);
            }
        }
        forEachBit(meeting, [&](std::size_t i) {
            CandidateStep* step = steps.empty() ? nullptr : &steps[i];
            if (!query_.cameFrom || !turnedBack(batch[i], tests[i], decisions[i], step)) {
                settle(batch[i], query_.options, tests[i], decisions[i], step);
            }
        });
    }

private:
    static void forEachBit(std::uint32_t bits, const auto& visit) {
        for (; bits != 0; bits &= bits - 1) {
            visit(std::countr_zero(bits));
        }
    }

    [[nodiscard]] CandidateStep stepOf(const Candidate& candidate, const PairOptions& options,
                                       const PairResult& result) const {
        return {candidate.id, {query_.box, candidate.triangle, options}, result.verdict, result.axis, result.depth,
                result.normal};
    }

    // If the shortest way out now leads through the triangle, tests it again one-sided, facing where the box came from.
    [[gnu::noinline]] bool turnedBack(Candidate candidate, PairTest& test, const Decision& decision,
                                      CandidateStep* step) {
        constexpr double throughCosine = -0.7;
        PairResult result;
        test.reportWinner(query_.box, query_.options, decision, result);
        const Vec3 front = candidate.triangle.normal();
        const bool fromBehind = front.dot(*query_.cameFrom - candidate.triangle[0]) < 0;
        if (query_.options.oneSided || result.normal.dot(fromBehind ? -front : front) > throughCosine) {
            return false;
        }
        if (fromBehind) {
            candidate.triangle = candidate.triangle.flipped();
        }
        PairOptions options = query_.options;
        options.oneSided = true;
        // The shapes are known to meet, whichever way round the triangle is.
        test.measureFaces(query_.box, candidate.triangle);
        test.measureEdges();
        settle(candidate, options, test, test.decide(options), step);
        return true;
    }

    [[gnu::noinline]] HITSCOPE_FLATTEN void finish(const PairOptions& options, const PairTest& test,
                                                   const Decision& decision, PairResult& result) const {
        SilentObserver observer;
        result.contacts.clear();
        test.finish(query_.box, options, decision, result, observer);
    }

    void settle(const Candidate& candidate, const PairOptions& options, const PairTest& test, const Decision& decision,
                CandidateStep* step) {
        PairResult result;
        const bool own = decision.slot == normalSlot;
        const bool nearlyOwn =
            own || std::abs(test.reportWinner(query_.box, options, decision, result)) > nearlyOwnCosine;
        // What is to be straightened needs no contacts along the normal that it has now.
        const bool straightens = !own && nearlyOwn && judge_.corrects();
        if (!straightens) {
            finish(options, test, decision, result);
        }
        verdict_ = std::max(verdict_, result.verdict);
        if (step != nullptr) {
            *step = stepOf(candidate, options, result);
        }
        const Vec3 normalBefore = result.normal;
        const double depthBefore = result.depth;
        const Decision alongOwn = test.overruled(decision, Axis::TriangleNormal, WinReason::Forced);
        if (straightens) {
            finish(options, test, alongOwn, result);
        }
        if (result.contacts.empty()) {
            return;
        }
        const Contact* deepest = result.contacts.begin();
        for (const Contact& contact : result.contacts) {
            deepest = contact.depth > deepest->depth ? &contact : deepest;
        }
        const SeamOutcome outcome = straightens ? SeamOutcome::Straightened : SeamOutcome::FaceNormal;
        hits_.triangles.push_back(
            {candidate.triangle,
             {candidate.id, outcome, {}, deepest->onTriangle, normalBefore, result.axis, result.normal, deepest->depth},
             straightens ? depthBefore : deepest->depth,
             hits_.contacts.size(),
             result.contacts.size()});
        if (TriangleHit& hit = hits_.triangles.back(); nearlyOwn || keepsItsNormal(hit)) {
            hits_.contacts.insert(hits_.contacts.end(), result.contacts.begin(), result.contacts.end());
        } else if (alongOwn.slot == normalSlot) {
            finish(options, test, alongOwn, result);
            hit.correct(SeamOutcome::OwnNormal, result.normal, result.contacts, hits_.contacts);
        } else {
            // It has no area, and its neighbors cover it.
            hit.correct(SeamOutcome::Buried, result.normal, {}, hits_.contacts);
        }
    }

    bool keepsItsNormal(TriangleHit& hit) {
        const std::optional<TriangleId> obstruction = judge_.findObstruction(hit);
        hit.seam.neighbor = obstruction == hit.seam.triangle ? std::nullopt : obstruction;
        hit.seam.outcome = hit.seam.neighbor ? SeamOutcome::Ghost : SeamOutcome::RealFeature;
        return !obstruction || !judge_.corrects();
    }

    const MeshQuery& query_;
    SeamJudge& judge_;
    Hits& hits_;
    Verdict verdict_ = Verdict::Separated;
};

HITSCOPE_FLATTEN Verdict testInBatches(const MeshQuery& query, std::span<const Candidate> candidates, SeamJudge& judge,
                                       Hits& hits, std::span<CandidateStep> steps) {
    PairStage stage(query, judge, hits);
    for (std::size_t first = 0; first < candidates.size(); first += PairStage::batchSize) {
        const std::size_t count = std::min(PairStage::batchSize, candidates.size() - first);
        stage.test(candidates.subspan(first, count), steps.empty() ? steps : steps.subspan(first, count));
    }
    return stage.verdict();
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {
namespace detail {

HWY_EXPORT(testInBatches);

} // namespace detail

Verdict testCandidates(const MeshQuery& query, std::span<const Candidate> candidates, SeamJudge& judge, Hits& hits,
                       std::span<CandidateStep> steps) {
    using namespace detail;
    return HWY_DYNAMIC_DISPATCH(testInBatches)(query, candidates, judge, hits, steps);
}

} // namespace hitscope
#endif
