#include "core/present/surface/surface_drawing.h"

#include "core/base/overloaded.h"
#include "core/present/common/words.h"
#include "core/present/pair/pair_drawing.h"
#include "core/present/surface/surface_tables.h"

#include <map>

namespace hitscope {
namespace {

// Past these, single triangles and contacts are too small to see, and drawing them would slow a drag.
constexpr std::size_t mostOutlinedTriangles = 300;
constexpr std::size_t mostFilledTriangles = 3000;
constexpr std::size_t mostDrawnContacts = 300;

void drawCandidates(DrawList& list, const BodyAnalysis& analysis, std::size_t cursor) {
    std::map<TriangleId, Role> roles;
    const Overloaded note{[&](const MeshSearchStep& step) {
                              for (const TriangleId id : step.candidates) {
                                  roles.emplace_hint(roles.end(), id, Role::None);
                              }
                          },
                          [&](const CandidateStep& step) {
                              roles[step.triangle] = step.verdict == Verdict::Separated ? Role::None : Role::Triangle;
                          },
                          [&](const SeamStep& step) { roles[step.triangle] = roleOf(step.outcome); },
                          [](const auto&) {}};
    if (std::get<MeshSearchStep>(analysis.trace[0]).candidates.size() > mostFilledTriangles) {
        list.caption = "Too many candidates to draw singly";
        return;
    }
    for (const MeshStep& step : std::span(analysis.trace).first(cursor + 1)) {
        std::visit(note, step);
    }
    for (const auto& [id, role] : roles) {
        const Triangle triangle = analysis.surface.triangle(id);
        const Item item{ItemKind::Triangle, id};
        if (role != Role::None) {
            list.bodies.fill(triangle.vertices, {role, 0.2}, item);
        }
        if (roles.size() <= mostOutlinedTriangles) {
            list.bodies.outline(triangle.vertices, role == Role::None ? Role::Muted : role, 1.25, LineStyle::Solid,
                                item);
        }
        const std::map<Role, std::string> names{
            {Role::Triangle, "Hit"}, {Role::Good, "Corrected"}, {Role::Bad, "Makes ghosts"}, {Role::Muted, "Dropped"}};
        addOnce(list.legend, role == Role::None ? LegendEntry{"Candidate", Role::Muted, LegendEntry::Swatch::Line}
                                                : LegendEntry{names.at(role), role});
    }
}

// The box after a move, and an arrow from where it is now.
void drawMovedBox(DrawList& list, const Box& box, const Vec3& move, Role role, const std::string& name) {
    list.overlay.outline(box.movedBy(move), role, 1.5, LineStyle::Dashed);
    list.overlay.lines.push_back({box.center, box.center + move, role, 2.5, LineStyle::Arrow});
    list.overlay.markers.push_back({box.center, role, MarkerShape::Dot, 2.5});
    list.overlay.labels.insert(list.overlay.labels.begin(),
                               {box.center + move, name + " " + shortNumber(move.norm(), 3), role});
    list.legend.push_back({role == Role::Good ? "Freed box" : "Moved box", role, LegendEntry::Swatch::DashedLine});
}

// What the normals are judged by: the freed box, or the smaller one that stands in for it.
void drawWayOut(DrawList& list, const BodyAnalysis& analysis, bool showStandIn) {
    // Of the box's radius. After a shorter move, such as a resting box's, its outline would only blur the box's own.
    constexpr double visibleRatio = 4e-3;
    const Box& box = analysis.query.box;
    const std::optional<Vec3>& wayOut = analysis.traced.wayOut;
    if (const ShrinkStep* shrink = analysis.shrink(); shrink != nullptr && showStandIn) {
        list.overlay.outline(shrink->standIn, Role::Good, 1.5, LineStyle::Dashed);
        list.overlay.markers.push_back({shrink->standIn.center, Role::Good, MarkerShape::Dot, 2.5});
        list.legend.push_back({"Smaller box that fits", Role::Good, LegendEntry::Swatch::DashedLine});
    } else if (wayOut && wayOut->norm() > visibleRatio * box.halfExtents.norm()) {
        drawMovedBox(list, box, *wayOut, Role::Good, "way out");
    }
}

} // namespace

void drawSurfaceContacts(DrawList& list, const MeshResult& result, const PosedBox& shape, std::uint32_t box) {
    const std::size_t stride = result.contacts.size() / mostDrawnContacts + 1;
    for (std::uint32_t i = 0; i < result.contacts.size(); i += stride) {
        const MeshContact& contact = result.contacts[i];
        const Role role = contact.ghost ? Role::Bad : Role::Contact;
        // Many long arrows would hide the box.
        const double size = shape.halfExtents.norm() * (result.contacts.size() > 12 && !contact.ghost ? 0.55 : 1);
        drawContact(list.overlay, contact, contact.normal, size, role, {ItemKind::Contact, i, box});
        addOnce(list.legend, contact.ghost ? LegendEntry::ofMarker("Ghost contact", role, MarkerShape::Cross)
                                           : LegendEntry::ofMarker("Contact on the box", role, MarkerShape::Dot));
    }
    if (stride > 1) {
        list.caption = "One contact in " + std::to_string(stride) + " is drawn";
    }
}

void drawSurfaceStep(DrawList& list, const BodyScene& scene, const BodyAnalysis& analysis, std::size_t cursor) {
    drawCandidates(list, analysis, cursor);
    const std::uint32_t box = analysis.box.value();
    const double size = analysis.query.box.halfExtents.norm();
    DrawLayer& overlay = list.overlay;
    const auto pointOut = [&](TriangleId id, Role role, LineStyle style) {
        const Triangle triangle = analysis.surface.triangle(id);
        overlay.outline(triangle.vertices, role, 2.5, style);
        overlay.labels.push_back({triangle.centroid(), scene.triangleName(id), role});
    };
    std::visit(
        Overloaded{
            [&](const MeshSearchStep& step) {
                overlay.outline(Box{step.area.center(), step.area.sizes() / 2}, Role::Text, 1, LineStyle::Dashed);
            },
            [&](const CandidateStep& step) { pointOut(step.triangle, Role::Text, LineStyle::Solid); },
            [&](const MoveStep& step) {
                drawMovedBox(list, analysis.query.box, step.move, step.blocker ? Role::Text : Role::Good,
                             step.blocker ? "move" : "way out");
                for (const TriangleExit& exit : step.exits) {
                    pointOut(exit.triangle, Role::Text, LineStyle::Solid);
                }
                if (step.blocker) {
                    pointOut(*step.blocker, Role::Bad, LineStyle::Solid);
                    list.legend.push_back({"Still in the way", Role::Bad, LegendEntry::Swatch::Line});
                }
            },
            [&](const ShrinkStep&) { drawWayOut(list, analysis, true); },
            [&](const SupportStep& step) {
                drawWayOut(list, analysis, true);
                pointOut(step.contact.triangle, Role::Text, LineStyle::Solid);
                drawContact(overlay, step.contact, step.contact.normal, size, Role::Contact, {});
            },
            [&](const SeamStep& step) {
                drawWayOut(list, analysis, true);
                pointOut(step.triangle, Role::Text, LineStyle::Solid);
                if (step.neighbor) {
                    pointOut(*step.neighbor, Role::Edge, LineStyle::Dashed);
                }
                const bool real = step.outcome == SeamOutcome::Kept;
                overlay.lines.push_back({step.point, step.point + 0.7 * size * step.normalBefore,
                                         real ? Role::Contact : Role::Bad, 2, LineStyle::Arrow});
                if (!real) {
                    list.legend.push_back({"Its normal alone", Role::Bad, LegendEntry::Swatch::Line});
                }
                if (roleOf(step.outcome) == Role::Good) {
                    overlay.lines.push_back(
                        {step.point, step.point + 0.7 * size * step.normal, Role::Good, 2, LineStyle::Arrow});
                }
            },
            [&](const MergeStep& step) {
                for (std::size_t i = 0; i < step.contacts.size() && step.contacts.size() <= mostFilledTriangles; ++i) {
                    if (step.fates[i] != ContactFate::Kept) {
                        overlay.markers.push_back({step.contacts[i].onBox, Role::Muted, MarkerShape::Cross, 3});
                    }
                }
                list.legend.push_back(LegendEntry::ofMarker("Merged away", Role::Muted, MarkerShape::Cross));
                drawSurfaceContacts(list, analysis.results[box], analysis.boxes[box], box);
            },
            [&](const MeshVerdictStep&) {
                drawWayOut(list, analysis, false);
                drawSurfaceContacts(list, analysis.results[box], analysis.boxes[box], box);
            }},
        analysis.trace[cursor]);
}

const CandidateStep* tellingCandidate(const BodyAnalysis& analysis, std::size_t cursor) {
    if (const auto* step = std::get_if<CandidateStep>(&analysis.trace[cursor])) {
        return step;
    }
    if (const auto* step = std::get_if<SeamStep>(&analysis.trace[cursor])) {
        return analysis.candidate(step->triangle);
    }
    if (const auto* step = std::get_if<MoveStep>(&analysis.trace[cursor])) {
        return analysis.candidate(step->exits.front().triangle);
    }
    const std::vector<MeshContact>& contacts = analysis.results[analysis.box.value()].contacts;
    if (!contacts.empty()) {
        return analysis.candidate(std::ranges::max(contacts, {}, [](const MeshContact& contact) {
                                      return std::pair(contact.ghost, contact.depth);
                                  }).triangle);
    }
    const CandidateStep* nearest = nullptr;
    for (const MeshStep& any : analysis.trace) {
        if (const auto* step = std::get_if<CandidateStep>(&any);
            step != nullptr && (nearest == nullptr || step->depth > nearest->depth)) {
            nearest = step;
        }
    }
    return nearest;
}

} // namespace hitscope
