#pragma once

#include "core/engines/diagnosis/diagnosis.h"
#include "core/motion/incidents.h"
#include "core/scene/scene.h"

#include <span>

// The words for enum values in files and on the command line, each list in its enum's order.
namespace hitscope {

template <class Enum>
inline constexpr std::array<std::string_view, 0> idsOf{};

template <std::size_t N>
constexpr std::array<std::string_view, N> idList(const std::string_view (&ids)[N]) { // NOLINT(modernize-avoid-c-arrays)
    return std::to_array(ids);
}

template <>
inline constexpr auto idsOf<Verdict> = idList({"separated", "touching", "overlapping"});
template <>
inline constexpr auto idsOf<ContactPolicy> = idList({"automatic", "clip-triangle", "clip-box"});
template <>
inline constexpr auto idsOf<ContactSource> =
    idList({"13-axes", "4-axes", "clip-triangle", "clip-box", "seams-off", "ode"});
template <>
inline constexpr auto idsOf<IncidentKind> = idList({"ghost", "tunnel"});
template <>
inline constexpr auto idsOf<UpAxis> = idList({"x", "y", "z"});
template <>
inline constexpr auto idsOf<Motion> = idList({"still", "path", "simulation"});
template <>
inline constexpr auto idsOf<WorldPlane> = idList({"yz", "xz", "xy"});
template <>
inline constexpr auto idsOf<Rules> = idList({"doom", "basic"});
template <>
inline constexpr auto idsOf<MoverKind> = idList({"player", "monster", "floating-monster"});
template <>
inline constexpr auto idsOf<MapFormat> = idList({"doom", "hexen", "udmf"});
template <>
inline constexpr auto idsOf<BlockReason> =
    idList({"outside-map", "one-sided", "impassable", "blocks-monsters", "blocks-players", "thing", "mover",
            "opening-too-low", "ceiling-too-low", "step-too-high", "drop-off"});
template <>
inline constexpr auto idsOf<ProblemKind> =
    idList({"bad-reference", "missing-side", "zero-length", "unclosed-sector", "self-referencing-sector",
            "overlapping-linedefs", "crossing-linedefs", "overlapping-sectors", "not-modeled"});
template <>
inline constexpr auto idsOf<Cause> =
    idList({"not-finite", "depth-negated", "normal-reversed", "normal-in-box-frame", "normal-not-unit",
            "face-axes-only", "zero-axis-separates", "extents-doubled", "extents-halved", "rotation-inverted",
            "quaternion-order", "edge-bias", "axes-not-normalized", "one-sided", "margin"});
template <>
inline constexpr auto idsOf<StepPhase> =
    idList({"axis", "method", "clip",   "edges",   "witness", "contact", "search", "candidate",
            "move", "shrink", "seam",   "support", "merge",   "advance", "entry",  "impact",
            "cell", "gather", "center", "linedef", "thing",   "height",  "verdict"});
template <>
inline constexpr auto idsOf<Layer> =
    idList({"sectors", "triangles", "linedefs", "all-cells", "visited-cells", "candidates", "hits", "centers", "things",
            "trail", "where-it-stands", "map-3d", "grid", "labels", "mesh-edges", "axis-map", "engines"});

template <class Enum>
constexpr std::string_view idOf(Enum value) {
    return idsOf<Enum>[static_cast<std::size_t>(value)];
}

} // namespace hitscope
