#include "core/base/ascii.h"
#include "core/io/files/files.h"
#include "core/io/meshes/formats.h"
#include "core/io/meshes/mesh_text.h"
#include "core/scene/limits.h"

#include <CGAL/IO/OBJ.h>
#include <CGAL/IO/OFF.h>
#include <CGAL/IO/STL.h>
#include <CGAL/Simple_cartesian.h>
#include <boost/container/small_vector.hpp>
#include <fmt/format.h>

#include <charconv>

namespace hitscope {
namespace {

struct CgalSoup {
    std::vector<CGAL::Simple_cartesian<double>::Point_3> points;
    std::vector<boost::container::small_vector<std::int64_t, 4>> faces;

    [[nodiscard]] TriangleSoup triangles() const {
        PolygonSoup soup;
        for (const auto& point : points) {
            soup.vertices.emplace_back(point.x(), point.y(), point.z());
        }
        std::vector<double> indexes;
        for (const auto& face : faces) {
            indexes.assign(face.begin(), face.end());
            soup.addFace(indexes);
        }
        return triangulated(std::move(soup));
    }
};

MeshStream textOf(const std::filesystem::path& path, const LoadContext& context,
                  const std::function<void(std::string&)>& tidy) {
    return {tidyLines(readFile(path, limits::meshBytes), tidy), context};
}

void dropComment(std::string& line) {
    line.resize(std::min(line.find('#'), line.size()));
}

// CGAL would take a corner that it cannot read for the end of the face, and 0 for the vertex that comes next.
// Returns its highest index.
int checkObjFace(std::string_view line) {
    int highest = 0;
    for (std::size_t at = line.find_first_not_of(' ', 1); at != std::string_view::npos;
         at = line.find_first_not_of(' ', line.find(' ', at))) {
        int index = 0;
        const char* end = std::from_chars(&line[at] + (line[at] == '+' ? 1 : 0), line.end(), index).ptr;
        if (index == 0 || (end != line.end() && *end != ' ' && *end != '/')) {
            throw InputError("a face is a list of vertices, counted from 1");
        }
        highest = std::max(highest, index);
    }
    return highest;
}

} // namespace

TriangleSoup readObj(const std::filesystem::path& path, const LoadContext& context) {
    // Only vertices and faces matter, so materials and their files are never looked for.
    std::string continued;
    int number = 0;
    std::pair highest(0, 0); // The highest index, and minus the first line that has it.
    MeshStream text = textOf(path, context, [&](std::string& line) {
        ++number;
        dropComment(line);
        line.insert(0, std::exchange(continued, {}));
        if (line.size() < 2 || (line[0] != 'v' && line[0] != 'f') || (line[1] != ' ' && line[1] != '\\')) {
            line.clear();
        } else if (line.ends_with('\\')) {
            line.back() = ' ';
            std::swap(line, continued);
        } else if (line[0] == 'f') {
            highest = std::max(highest, std::pair(checkObjFace(line), -number));
        } else if (line.find("nan") != std::string::npos || line.find("inf") != std::string::npos) {
            line = "v 1e300 0 0"; // Refused later, if a face uses it.
        }
    });
    CgalSoup soup;
    // At the end of the text it fails only for what is found again below, with a better message.
    if (!CGAL::IO::read_OBJ(text, soup.points, soup.faces) && !text.eof()) {
        text.failHere("a vertex is three finite numbers");
    }
    throwIfCanceled(context.stop);
    if (highest.first > std::ssize(soup.points)) {
        throw InputError(fmt::format("line {}: vertex {} does not exist (there are {}); is the file cut off?",
                                     -highest.second, highest.first, soup.points.size()));
    }
    return soup.triangles();
}

TriangleSoup readOff(const std::filesystem::path& path, const LoadContext& context) {
    const std::string tidied = tidyLines(readFile(path, limits::meshBytes), [](std::string& line) {
        dropComment(line);
        line = upperCase(line);
        if (line.starts_with("OFF")) {
            line.insert(3, " "); // ModelNet's files run the counts into the keyword.
        }
    });
    // CGAL would believe the header, and allocate for it.
    CGAL::File_header_OFF header;
    if (MeshStream start(tidied, context); !(start >> header)) {
        start.failHere("an OFF file starts with OFF and the numbers of its vertices, faces and edges");
    }
    if (std::max(header.size_of_vertices(), header.size_of_facets()) > tidied.size() / 4) {
        throw InputError("its header promises more than it holds; is it cut off?");
    }
    CgalSoup soup;
    if (MeshStream text(tidied, context); !CGAL::IO::read_OFF(text, soup.points, soup.faces)) {
        text.failHere("this is not the vertex or the face that the header promises; is the file cut off?");
    }
    return soup.triangles();
}

TriangleSoup readTextStl(const std::filesystem::path& path, const LoadContext& context) {
    // A solid's name could be taken for a keyword.
    MeshStream text = textOf(path, context, [](std::string& line) {
        for (const std::string_view keyword : {"solid", "endsolid"}) {
            if (line.starts_with(keyword) && line.find("endfacet") == std::string::npos) {
                line = keyword;
            }
        }
    });
    CgalSoup soup;
    if (!CGAL::IO::internal::parse_ASCII_STL(text, soup.points, soup.faces)) {
        text.failHere(text.eof() ? "it does not end with endsolid; is it cut off?"
                                 : "a facet is three vertices, of three finite numbers each");
    }
    return soup.triangles();
}

} // namespace hitscope
