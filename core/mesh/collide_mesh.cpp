#include "core/mesh/collide_mesh.h"

#include "core/mesh/hidden_faces.h"
#include "core/mesh/merging.h"
#include "core/mesh/pair_stage.h"

namespace hitscope {
namespace {

template <class Visit>
void forEachContact(const Hits& hits, std::span<const ContactFate> fates, const Visit& visit) {
    for (const TriangleHit& hit : hits.triangles) {
        const SeamStep& seam = hit.seam;
        for (std::size_t i = hit.firstContact; i < hit.firstContact + hit.contactCount; ++i) {
            visit({hits.contacts[i], seam.normal, seam.triangle, seam.axis, seam.outcome == SeamOutcome::Ghost},
                  fates[i]);
        }
    }
}

struct NoMeshObserver {
    static void searched(const Bounds3&, std::size_t, const std::vector<Candidate>&) {}
    static std::span<CandidateStep> candidateSteps() { return {}; }
    static void tested() {}
    static void judged(const SeamStep&) {}
    static void merged(const Hits&, std::span<const ContactFate>) {}
};

struct MeshRecorder {
    MeshTrace& trace;
    std::vector<CandidateStep> pairs = {};

    void searched(const Bounds3& area, std::size_t nodesOpened, const std::vector<Candidate>& candidates) {
        MeshSearchStep step{area, nodesOpened, {}};
        for (const Candidate& candidate : candidates) {
            step.candidates.push_back(candidate.id);
        }
        trace.emplace_back(std::move(step));
        pairs.resize(candidates.size());
    }
    std::span<CandidateStep> candidateSteps() { return pairs; }
    void tested() { trace.insert(trace.end(), pairs.begin(), pairs.end()); }
    void judged(const SeamStep& step) { trace.emplace_back(step); }
    void merged(const Hits& hits, std::span<const ContactFate> fates) {
        MergeStep step;
        forEachContact(hits, fates, [&](const MeshContact& contact, ContactFate fate) {
            step.contacts.push_back(contact);
            step.fates.push_back(fate);
        });
        if (!step.contacts.empty()) {
            trace.emplace_back(std::move(step));
        }
    }
};

// Reused from query to query, since a simulation makes millions.
struct MeshScratch {
    std::vector<Candidate> candidates;
    Hits hits;
    std::vector<ContactFate> fates;
};

template <class Observer>
MeshResult runMesh(const Surface& surface, const MeshQuery& query, Observer& observer) {
    thread_local MeshScratch scratch;
    auto& [candidates, hits, fates] = scratch;

    hits.triangles.clear();
    hits.contacts.clear();

    // Grown so that a touch within rounding is still a candidate.
    const Bounds3 tight = query.box.bounds();
    const double margin = 2 * weldDistance(query.box);
    const Bounds3 area(tight.min().array() - margin, tight.max().array() + margin);
    const std::size_t opened = surface.query(area, candidates);
    observer.searched(area, opened, candidates);

    SeamJudge judge(surface, query, area, candidates);
    MeshResult result{testCandidates(query, candidates, judge, hits, observer.candidateSteps()), {}};
    observer.tested();
    if (judge.corrects()) {
        settleHiddenFaces(surface, query.box, hits.triangles, hits.contacts);
    }

    for (const TriangleHit& hit : hits.triangles) {
        observer.judged(hit.seam);
    }
    fates.assign(hits.contacts.size(), ContactFate::Kept);
    mergeContacts(hits, fates, query);
    observer.merged(hits, fates);

    result.contacts.reserve(hits.contacts.size());
    forEachContact(hits, fates, [&](const MeshContact& contact, ContactFate fate) {
        if (fate == ContactFate::Kept) {
            result.contacts.push_back(contact);
        }
    });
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
