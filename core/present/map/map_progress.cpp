#include "core/present/map/map_progress.h"

#include "core/base/overloaded.h"

namespace hitscope {

MapProgress::MapProgress(const MapAnalysis& analysis, std::size_t cursor)
    : current(&analysis.trace[cursor]), finished(cursor + 1 == analysis.trace.size()) {
    const Level& level = analysis.level();
    const Overloaded note{[&](const CellStep& step) { cells.push_back(step); },
                          [&](const CandidatesStep& step) {
                              for (const Element element : step.elements) {
                                  if (element.type() == ElementType::Triangle) {
                                      triangles[element.id()] = {};
                                  } else {
                                      linedefs[element.id()] = {};
                                  }
                              }
                          },
                          [&](const CenterStep& step) {
                              const bool boxCenter = step.test == CenterTest::BoxCenterInTriangle;
                              TriangleState& triangle = triangles[step.triangle];
                              (boxCenter ? triangle.holdsCenter : triangle.centerHeld) = step.inside;
                              triangle.centerTested = !boxCenter;
                              if (step.inside) {
                                  SectorState& sector = sectors[level.tessellation.triangles[step.triangle].sector];
                                  (boxCenter ? sector.byBoxCenter : sector.byTriangleCenter) = true;
                              }
                          },
                          [&](const LineHitStep& step) {
                              const Linedef& line = level.map.linedefs[step.linedef];
                              linedefs[step.linedef].hit = step.contact == LineContact::Hit;
                              for (const SectorId side : {line.front, line.back == line.front ? noSector : line.back}) {
                                  if (step.contact == LineContact::Hit && side != noSector) {
                                      sectors[side].byLinedefs.push_back(step.linedef);
                                  }
                              }
                          },
                          [&](const LineRuleStep& step) { linedefs[step.linedef] = {true, true, step.blocker}; },
                          [&](const ThingStep& step) { things.push_back(step); },
                          [&](const HeightStep& step) {
                              heights.push_back(step);
                              if (step.blocks && step.rule.linedef && !linedefs[*step.rule.linedef].blocker) {
                                  linedefs[*step.rule.linedef].blocker = step.rule;
                              }
                          },
                          [](const PositionVerdictStep&) {}};
    for (const PositionStep& step : std::span(analysis.trace).first(cursor + 1)) {
        std::visit(note, step);
    }
}

} // namespace hitscope
