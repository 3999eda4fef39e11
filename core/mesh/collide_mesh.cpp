#include "core/mesh/collide_mesh.h"

#include "core/collision/collide.h"
#include "core/mesh/merging.h"
#include "core/mesh/seams.h"

namespace hitscope {
namespace {

struct NoMeshObserver {
    static void searched(const Bounds3&, std::size_t, const std::vector<Candidate>&) {}
    static void tested(TriangleId, const PairQuery&, const PairResult&) {}
    static void judged(const SeamStep&) {}
    static void merged(const std::vector<MeshContact>&, const std::vector<ContactFate>&) {}
};

struct MeshRecorder {
    MeshTrace& trace;

    void searched(const Bounds3& area, std::size_t nodesOpened, const std::vector<Candidate>& candidates) {
        MeshSearchStep step{area, nodesOpened, {}};
        for (const Candidate& candidate : candidates) {
            step.candidates.push_back(candidate.id);
        }
        trace.emplace_back(std::move(step));
    }
    void tested(TriangleId id, const PairQuery& query, const PairResult& result) {
        trace.emplace_back(CandidateStep{id, query, result.verdict, result.axis, result.depth, result.normal});
    }
    void judged(const SeamStep& step) { trace.emplace_back(step); }
    void merged(const std::vector<MeshContact>& contacts, const std::vector<ContactFate>& fates) {
        if (!contacts.empty()) {
            trace.emplace_back(MergeStep{contacts, fates});
        }
    }
};

// Reused from query to query, since a simulation makes millions.
struct MeshScratch {
    std::vector<Candidate> candidates;
    std::vector<TriangleHit> hits;
    std::vector<Contact> pairContacts;
    std::vector<MeshContact> contacts;
    std::vector<ContactFate> fates;
};

// Turns the query one-sided, facing where the box came from, if the shortest way out now leads through the triangle.
bool turnBackIfThrough(PairQuery& pair, const PairResult& result, const Vec3& cameFrom) {
    constexpr double throughCosine = -0.7;
    const Vec3 front = pair.triangle.normal();
    const bool fromBehind = front.dot(cameFrom - pair.triangle[0]) < 0;
    if (pair.options.oneSided || result.normal.dot(fromBehind ? -front : front) > throughCosine) {
        return false;
    }
    if (fromBehind) {
        pair.triangle = pair.triangle.flipped();
    }
    pair.options.oneSided = true;
    return true;
}

template <class Observer>
Verdict testCandidates(const MeshQuery& query, MeshScratch& scratch, Observer& observer) {
    Verdict verdict = Verdict::Separated;
    PairQuery pair{query.box, {}, query.options};
    for (const Candidate& candidate : scratch.candidates) {
        pair.triangle = candidate.triangle;
        pair.options.oneSided = query.options.oneSided;
        PairResult result = collide(pair);
        if (result.hit() && query.cameFrom && turnBackIfThrough(pair, result, *query.cameFrom)) {
            result = collide(pair);
        }
        observer.tested(candidate.id, pair, result);
        verdict = std::max(verdict, result.verdict);
        if (result.contacts.empty()) {
            continue;
        }
        const Contact& deepest = *std::ranges::max_element(result.contacts, {}, &Contact::depth);
        const SeamOutcome outcome =
            result.axis == Axis::TriangleNormal ? SeamOutcome::FaceNormal : SeamOutcome::RealFeature;
        scratch.hits.push_back(
            {pair.triangle,
             pair.options.oneSided,
             {candidate.id, outcome, {}, deepest.onTriangle, result.normal, result.axis, result.normal, deepest.depth},
             deepest.depth,
             scratch.pairContacts.size(),
             result.contacts.size()});
        scratch.pairContacts.insert(scratch.pairContacts.end(), result.contacts.begin(), result.contacts.end());
    }
    return verdict;
}

template <class Observer>
MeshResult runMesh(const Surface& surface, const MeshQuery& query, Observer& observer) {
    thread_local MeshScratch scratch;
    scratch.candidates.clear();
    scratch.hits.clear();
    scratch.pairContacts.clear();
    scratch.contacts.clear();

    // Grown so that a touch within rounding is still a candidate.
    const Bounds3 tight = query.box.bounds();
    const double margin = 2 * weldDistance(query.box);
    const Bounds3 area(tight.min().array() - margin, tight.max().array() + margin);
    const std::size_t opened = surface.query(
        area, [](TriangleId id, const Triangle& triangle) { scratch.candidates.push_back({id, triangle}); });

    observer.searched(area, opened, scratch.candidates);

    MeshResult result{testCandidates(query, scratch, observer), {}};
    handleSeams(surface, query, area, scratch.candidates, scratch.hits, scratch.pairContacts);
    for (const TriangleHit& hit : scratch.hits) {
        observer.judged(hit.seam);
        for (const Contact& contact : hit.contactsIn(scratch.pairContacts)) {
            scratch.contacts.push_back(
                {contact, hit.seam.normal, hit.seam.triangle, hit.seam.axis, hit.seam.outcome == SeamOutcome::Ghost});
        }
    }

    scratch.fates.assign(scratch.contacts.size(), ContactFate::Kept);
    mergeContacts(scratch.contacts, scratch.fates, query);
    observer.merged(scratch.contacts, scratch.fates);
    result.contacts.reserve(static_cast<std::size_t>(std::ranges::count(scratch.fates, ContactFate::Kept)));
    for (std::size_t i = 0; i < scratch.contacts.size(); ++i) {
        if (scratch.fates[i] == ContactFate::Kept) {
            result.contacts.push_back(scratch.contacts[i]);
        }
    }
    return result;
}

} // namespace

MeshResult collide(const Surface& surface, const MeshQuery& query) {
    NoMeshObserver observer;
    return runMesh(surface, query, observer);
}

MeshResult collide(const Surface& surface, const MeshQuery& query, MeshTrace& trace) {
    trace.clear();
    MeshRecorder observer{trace};
    MeshResult result = runMesh(surface, query, observer);
    trace.emplace_back(MeshVerdictStep{});
    return result;
}

} // namespace hitscope
