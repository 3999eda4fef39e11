#include "core/map/triangulation.h"

#include "core/base/input_error.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Constrained_triangulation_plus_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/spatial_sort.h>

namespace hitscope {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using FaceBase =
    CGAL::Constrained_triangulation_face_base_2<Kernel,
                                                CGAL::Triangulation_face_base_with_info_2<std::uint32_t, Kernel>>;
using Structure = CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_2<Kernel>, FaceBase>;
using Cdt = CGAL::Constrained_triangulation_plus_2<
    CGAL::Constrained_Delaunay_triangulation_2<Kernel, Structure, CGAL::Exact_predicates_tag>>;

// N lines can cross N * N times; real maps have a handful.
constexpr std::size_t maxCrossings = 50'000;

Point2 positionOf(Cdt::Vertex_handle vertex) {
    return {vertex->point().x(), vertex->point().y()};
}

// In spatial order, so that each insertion starts its search next to the last.
std::vector<Cdt::Vertex_handle> insertVertices(Cdt& cdt, const Map& map, const std::stop_token& stop) {
    std::vector<Kernel::Point_2> points;
    points.reserve(map.vertices.size());
    for (const Point2 vertex : map.vertices) {
        points.emplace_back(vertex.x, vertex.y);
    }
    std::vector<std::size_t> used;
    for (const Linedef& line : map.linedefs) {
        if (line.usable) {
            used.insert(used.end(), {line.from, line.to});
        }
    }
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    using Traits = CGAL::Spatial_sort_traits_adapter_2<Kernel, CGAL::Pointer_property_map<Kernel::Point_2>::type>;
    CGAL::spatial_sort(used.begin(), used.end(), Traits(CGAL::make_property_map(points)));

    std::vector<Cdt::Vertex_handle> handles(points.size());
    Cdt::Face_handle hint;
    for (const std::size_t id : used) {
        throwIfCanceled(stop);
        handles[id] = cdt.insert(points[id], hint);
        hint = handles[id]->face();
    }
    return handles;
}

std::vector<Triangulation::Face> numberFaces(Cdt& cdt) {
    for (const auto face : cdt.all_face_handles()) {
        face->info() = Triangulation::outside;
    }
    std::uint32_t count = 0;
    for (const auto face : cdt.finite_face_handles()) {
        face->info() = count++;
    }
    std::vector<Triangulation::Face> faces(count);
    for (const auto face : cdt.finite_face_handles()) {
        for (int i = 0; i < 3; ++i) {
            faces[face->info()].corners[i] = positionOf(face->vertex(i));
            faces[face->info()].neighbors[i] = face->neighbor(i)->info();
            faces[face->info()].walled[i] = face->is_constrained(i);
        }
    }
    return faces;
}

void addPieces(const Cdt& cdt, LinedefId linedef, Cdt::Constraint_id constraint,
               std::vector<Triangulation::Piece>& pieces) {
    Cdt::Vertex_handle previous;
    for (const Cdt::Vertex_handle vertex : cdt.vertices_in_constraint(constraint)) {
        Cdt::Face_handle right;
        int edge = 0;
        if (previous != Cdt::Vertex_handle() && cdt.is_edge(previous, vertex, right, edge)) {
            Cdt::Face_handle left = right->neighbor(edge);
            if (right->vertex(Cdt::ccw(edge)) == previous) {
                std::swap(left, right);
            }
            pieces.push_back({linedef, positionOf(previous), positionOf(vertex), right->info(), left->info()});
        }
        previous = vertex;
    }
}

} // namespace

Triangulation triangulate(const Map& map, const std::stop_token& stop) {
    Cdt cdt;
    const std::vector<Cdt::Vertex_handle> handles = insertVertices(cdt, map, stop);
    if (cdt.dimension() < 2) {
        return {};
    }
    const std::size_t vertexLimit = cdt.number_of_vertices() + maxCrossings;
    std::vector<std::pair<LinedefId, Cdt::Constraint_id>> constraints;
    for (LinedefId id = 0; id < map.linedefs.size(); ++id) {
        const Linedef& line = map.linedefs[id];
        if (!line.usable || handles[line.from] == handles[line.to]) {
            continue;
        }
        throwIfCanceled(stop);
        constraints.emplace_back(id, cdt.insert_constraint(handles[line.from], handles[line.to]));
        if (cdt.number_of_vertices() > vertexLimit) {
            throw InputError(map.name + ": its linedefs cross more than " + std::to_string(maxCrossings) + " times");
        }
    }
    Triangulation result{numberFaces(cdt), {}};
    for (const auto& [linedef, constraint] : constraints) {
        addPieces(cdt, linedef, constraint, result.pieces);
    }
    return result;
}

} // namespace hitscope
