#include "core/present/surface/surface_tables.h"

#include "core/present/common/words.h"
#include "core/present/surface/surface_story.h"

#include <fmt/format.h>

#include <map>

namespace hitscope {
namespace {

// A mesh much finer than the box has thousands of candidates. The steps still go through them all.
constexpr std::size_t mostRows = 200;
constexpr std::size_t mostMoveRows = 4;

std::string_view outcomeWords(SeamOutcome outcome) {
    return std::array{"kept", "ghost", "corrected", "dropped"}[static_cast<std::size_t>(outcome)];
}

Table summaryTable(std::string title, std::string subject) {
    using enum Column::Kind;
    return {Page::Why,
            std::move(title),
            {{std::move(subject), 0.55}, {"Contacts", 0.25, Number}, {"Depth", 0.2, Number}},
            {}};
}

std::vector<std::string> summaryCells(std::string name, const MeshResult& result) {
    return {std::move(name), std::to_string(result.contacts.size()),
            result.contacts.empty() ? "" : shortNumber(result.deepest()->depth, 3)};
}

struct CandidateHistory {
    const CandidateStep* test = nullptr;
    const SeamStep* seam = nullptr;
    bool madeContacts = false;
    bool keptContacts = false;
};

Row historyRow(const BodyScene& scene, const CandidateHistory& history) {
    const CandidateStep& test = *history.test;
    const bool hit = test.verdict != Verdict::Separated;
    Row row{{scene.triangleName(test.triangle), std::to_string(numberOf(test.axis)), shortNumber(test.depth, 3),
             hit ? "overlaps" : "no overlap"},
            {ItemKind::Triangle, test.triangle},
            hit ? Role::Triangle : Role::Muted,
            hit ? Emphasis::Plain : Emphasis::Faint};
    if (history.seam != nullptr) {
        row.cells[3] = outcomeWords(history.seam->outcome);
        if (history.madeContacts && !history.keptContacts) {
            row.cells[3] = history.seam->outcome == SeamOutcome::Kept ? "merged" : row.cells[3] + ", merged";
        }
        row.role = roleOf(history.seam->outcome);
        row.tip = seamSentence(*history.seam, scene) + "\n";
    }
    row.tip += "Click to step into its 13 axes.";
    return row;
}

} // namespace

Role roleOf(SeamOutcome outcome) {
    return std::array{Role::Triangle, Role::Bad, Role::Good, Role::Muted}[static_cast<std::size_t>(outcome)];
}

Table candidateTable(const BodyScene& scene, const BodyAnalysis& analysis, std::size_t cursor) {
    using enum Column::Kind;
    std::map<TriangleId, CandidateHistory> histories;
    for (const MeshStep& any : std::span(analysis.trace).first(cursor + 1)) {
        if (const auto* test = std::get_if<CandidateStep>(&any)) {
            histories.emplace_hint(histories.end(), test->triangle, CandidateHistory{test});
        } else if (const auto* seam = std::get_if<SeamStep>(&any)) {
            histories.at(seam->triangle).seam = seam;
        } else if (const auto* merge = std::get_if<MergeStep>(&any)) {
            for (std::size_t i = 0; i < merge->contacts.size(); ++i) {
                const auto found = histories.find(merge->contacts[i].triangle);
                if (found == histories.end()) {
                    continue; // Only the freed box touches this triangle, so it was no candidate.
                }
                CandidateHistory& history = found->second;
                history.madeContacts = true;
                history.keptContacts = history.keptContacts || merge->fates[i] == ContactFate::Kept;
            }
        }
    }
    Table table{Page::Why,
                "Candidates",
                {{"Candidate", 0.34}, {"Axis", 0.1, Number}, {"Overlap", 0.2, Number}, {"Result", 0.36}},
                {}};
    for (const bool hit : {true, false}) {
        for (const auto& [id, history] : histories) {
            if ((history.test->verdict != Verdict::Separated) == hit && table.rows.size() < mostRows) {
                table.rows.push_back(historyRow(scene, history));
            }
        }
    }
    if (histories.size() > mostRows) {
        table.note = fmt::format("The first {} of {} are listed. The steps go through all.", mostRows,
                                 withCommas(histories.size()));
    }
    if (histories.empty()) {
        table.note = cursor + 1 == analysis.trace.size() ? "No triangle is near the box." : "None tested yet.";
    }
    return table;
}

std::optional<Table> moveTable(const BodyScene& scene, const BodyAnalysis& analysis, std::size_t cursor) {
    Table table{
        Page::Why, "Moves", {{"Move tried", 0.44}, {"Length", 0.2, Column::Kind::Number}, {"Result", 0.36}}, {}};
    std::vector<const MoveStep*> tried;
    for (const MeshStep& any : std::span(analysis.trace).first(cursor + 1)) {
        if (const auto* step = std::get_if<MoveStep>(&any)) {
            tried.push_back(step);
        }
    }
    for (std::size_t i = tried.size() - std::min(tried.size(), mostMoveRows); i < tried.size(); ++i) {
        const MoveStep& step = *tried[i];
        const std::string freeing = step.facesOnly ? "frees it, by faces" : "frees the box";
        table.rows.push_back({.cells = {pointText(step.move.normalized()), shortNumber(step.move.norm(), 3),
                                        step.blocker ? "meets " + scene.triangleName(*step.blocker) : freeing},
                              .item = {ItemKind::Move, static_cast<std::uint32_t>(i)},
                              .role = step.blocker ? Role::Muted : Role::Good,
                              .emphasis = step.blocker ? Emphasis::Plain : Emphasis::Strong,
                              .tip = moveSentence(step, scene) + "\nClick to go to that step."});
    }
    if (tried.size() > mostMoveRows) {
        table.note =
            fmt::format("The last {} of {}. The steps go through all.", mostMoveRows, withCommas(tried.size()));
    }
    return tried.empty() ? std::nullopt : std::optional(table);
}

Table surfaceContactTable(const BodyScene& scene, const BodyAnalysis& analysis) {
    Table table{
        Page::Why, "Contacts", {{"Contact on", 0.34}, {"Normal", 0.46}, {"Depth", 0.2, Column::Kind::Number}}, {}};
    const std::uint32_t box = analysis.box.value();
    const std::vector<MeshContact>& contacts = analysis.results[box].contacts;
    for (std::uint32_t i = 0; i < contacts.size() && i < mostRows; ++i) {
        const MeshContact& contact = contacts[i];
        table.rows.push_back(
            {{scene.triangleName(contact.triangle), pointText(contact.normal) + (contact.ghost ? " ghost" : ""),
              shortNumber(contact.depth, 3)},
             {ItemKind::Contact, i, box},
             contact.ghost ? Role::Bad : Role::Contact,
             Emphasis::Plain,
             {},
             fmt::format("{} at {}\nClick to step through the test that made it.",
                         capitalized(featuresName(contact.features)),
                         pointText(contact.onBox, analysis.query.box.halfExtents.maxCoeff()))});
    }
    if (contacts.size() > mostRows) {
        table.note = fmt::format("The first {} of {} are listed.", mostRows, withCommas(contacts.size()));
    }
    if (contacts.empty()) {
        table.note = "No contacts.";
    }
    return table;
}

Table boxTable(const BodyScene& scene, const BodyAnalysis& analysis) {
    Table table = summaryTable("Boxes", "Box");
    for (std::uint32_t i = 0; i < analysis.results.size(); ++i) {
        table.rows.push_back({summaryCells(scene.boxName(i), analysis.results[i]),
                              {ItemKind::Box, i},
                              Role::Box,
                              i == analysis.box ? Emphasis::Strong : Emphasis::Plain});
    }
    return table;
}

Table runTable(const BodyAnalysis& analysis) {
    Table table = summaryTable("Runs", "Run");
    const auto cellsOf = [&](const SimulationLane& lane) {
        return summaryCells(std::string(sourceName(lane.simulator->setup().source)),
                            lane.results[analysis.box.value()]);
    };
    table.rows = {{cellsOf(analysis.lanes[0]), {}, Role::Box, Emphasis::Strong},
                  {cellsOf(analysis.lanes[1]),
                   {ItemKind::OtherRun},
                   Role::Rival,
                   Emphasis::Plain,
                   {},
                   "Click to explain this run."}};
    return table;
}

} // namespace hitscope
