#include "core/base/ascii.h"
#include "core/io/files/files.h"
#include "core/io/meshes/formats.h"
#include "core/io/meshes/mesh_text.h"
#include "core/scene/limits.h"

#include <CGAL/IO/PLY/PLY_reader.h>
#include <fmt/format.h>

#include <regex>

// CGAL's read_PLY takes only some of the types that a coordinate or an index may have, so this uses the layer below it.
namespace hitscope {
namespace {

namespace ply = CGAL::IO::internal;

// Gives a property's numbers in the item that was last read.
using PlyNumbers = std::function<void(std::vector<double>&)>;

template <class... Types>
PlyNumbers numbersOf(const ply::PLY_read_number* property) {
    PlyNumbers found;
    const auto tryType = [&]<class Type>(Type) {
        if (const auto* one = dynamic_cast<const ply::PLY_read_typed_number<Type>*>(property)) {
            found = [one](std::vector<double>& out) { out.push_back(one->buffer()); };
        } else if (const auto* list = dynamic_cast<const ply::PLY_read_typed_list<Type>*>(property)) {
            found = [list](std::vector<double>& out) { std::ranges::copy(list->buffer(), std::back_inserter(out)); };
        }
    };
    (tryType(Types{}), ...);
    return found;
}

PlyNumbers findProperty(ply::PLY_element& element, std::initializer_list<std::string_view> names) {
    for (std::size_t i = 0; i < element.number_of_properties(); ++i) {
        if (std::ranges::count(names, element.property(i)->name()) > 0) {
            return numbersOf<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t, float,
                             double>(element.property(i));
        }
    }
    throw InputError(fmt::format("its {:.40} element has no {}", element.name(), *names.begin()));
}

// The header without its comments, before the body as it is. In text, a float is read with all of its digits.
std::string withPlainHeader(std::string_view bytes, bool& text) {
    constexpr std::size_t longestHeader = 65'536;
    const std::size_t last = upperCase(bytes.substr(0, longestHeader)).rfind("\nEND_HEADER");
    if (last == std::string::npos) {
        throw InputError("its PLY header has no end_header line");
    }
    const std::size_t end = std::min(bytes.find('\n', last + 1), bytes.size() - 1) + 1;
    std::string header;
    tidyLines(bytes.substr(0, end), [&](const std::string& line) {
        static const std::regex floatProperty("^property +float(32)? ");
        text = text || (line.starts_with("format") && line.ends_with("ascii 1.0"));
        if (!line.empty() && !line.starts_with("comment") && !line.starts_with("obj_info")) {
            header += (text ? std::regex_replace(line, floatProperty, "property double ") : line) + '\n';
        }
    });
    return header.append(bytes.substr(end)).append(text ? "\n" : "");
}

// A negative index starts a new strip.
void addStrips(PolygonSoup& soup, std::span<const double> indexes) {
    for (auto first = indexes.begin(); first < indexes.end();) {
        const auto end = std::find_if(first, indexes.end(), [](double index) { return index < 0; });
        std::vector<std::uint32_t> strip;
        std::transform(first, end, std::back_inserter(strip), wholeIndex);
        for (const Mesh::Face& face : facesOfStrip(strip)) {
            soup.addFace(std::vector<double>(face.begin(), face.end()));
        }
        first = end == indexes.end() ? end : end + 1;
    }
}

void readElement(MeshStream& stream, ply::PLY_element& element, PolygonSoup& soup) {
    const bool vertices = element.name() == "vertex" || element.name() == "vertices";
    const bool strips = element.name() == "tristrips";
    std::vector<PlyNumbers> wanted;
    if (vertices) {
        wanted = {findProperty(element, {"x"}), findProperty(element, {"y"}), findProperty(element, {"z"})};
    } else if (strips || element.name() == "face" || element.name() == "faces") {
        wanted = {findProperty(element, {"vertex_indices", "vertex_index"})};
    }
    std::vector<double> numbers;
    for (std::size_t item = 0; item < element.number_of_items(); ++item) {
        for (std::size_t i = 0; i < element.number_of_properties(); ++i) {
            element.property(i)->get(stream);
        }
        numbers.clear();
        for (const PlyNumbers& append : wanted) {
            append(numbers);
        }
        if (stream.fail() || (vertices && numbers.size() != 3)) {
            throw InputError(fmt::format("cannot read {:.40} {} of the {} that its header promises; is it cut off?",
                                         element.name(), item, element.number_of_items()));
        }
        if (vertices) {
            soup.vertices.emplace_back(numbers.data());
        } else if (strips) {
            addStrips(soup, numbers);
        } else {
            soup.addFace(numbers);
        }
    }
}

} // namespace

TriangleSoup readPly(const std::filesystem::path& path, const LoadContext& context) {
    bool text = false;
    MeshStream stream(withPlainHeader(readFile(path, limits::meshBytes), text), context);
    ply::PLY_reader reader(false);
    if (!reader.init(stream)) {
        throw InputError("its PLY header cannot be read");
    }
    PolygonSoup soup;
    for (std::size_t i = 0; i < reader.number_of_elements(); ++i) {
        ply::PLY_element& element = reader.element(i);
        if (element.number_of_items() > stream.size()) {
            throw InputError(fmt::format("its header promises {} of {:.40}, which is more than it has bytes",
                                         element.number_of_items(), element.name()));
        }
        if (element.number_of_items() > 0) {
            readElement(stream, element, soup);
        }
    }
    return triangulated(std::move(soup));
}

} // namespace hitscope
