#include "core/base/ascii.h"
#include "core/io/files/files.h"
#include "core/io/meshes/formats.h"
#include "core/io/meshes/mesh_text.h"
#include "core/scene/limits.h"

#include <CGAL/IO/PLY/PLY_reader.h>
#include <fmt/format.h>

#include <regex>
#include <sstream>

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

std::size_t findProperty(ply::PLY_element& element, std::initializer_list<std::string_view> names) {
    for (std::size_t i = 0; i < element.number_of_properties(); ++i) {
        if (std::ranges::count(names, element.property(i)->name()) > 0) {
            return i;
        }
    }
    throw InputError(fmt::format("its {:.40} element has no {}", element.name(), *names.begin()));
}

std::size_t headerSize(std::string_view bytes) {
    constexpr std::size_t longestHeader = 65'536;
    constexpr std::string_view last = "END_HEADER";
    const std::string head = upperCase(bytes.substr(0, longestHeader));
    for (std::size_t at = head.find(last, 1); at != std::string::npos; at = head.find(last, at + 1)) {
        const std::size_t before = head.find_last_not_of(" \t", at - 1);
        const std::size_t end = std::min(head.find_first_of("\r\n", at), head.size() - 1);
        if (before != std::string::npos && (head[before] == '\n' || head[before] == '\r')) {
            return end + (head.compare(end, 2, "\r\n") == 0 ? 2 : 1);
        }
    }
    throw InputError("its PLY header has no end_header line");
}

struct PlainPly {
    std::string bytes;
    bool text = false;
};

// The header loses its comments. In text, every single number is read as a double, and so keeps all of its digits.
PlainPly plainPly(std::string_view bytes) {
    const std::size_t end = headerSize(bytes);
    PlainPly plain;
    tidyLines(bytes.substr(0, end), [&](const std::string& line) {
        static const std::regex single("^property +(?!list )\\w{1,20} ");
        static const std::regex known(
            "^property( +list)?( +(u?(char|short|int|int8|int16|int32)|float|float32|double|float64)){1,2} "
            "+\\S{1,99}$");
        plain.text = plain.text || (line.starts_with("format") && line.find("ascii") != std::string::npos);
        if (line.empty() || line.starts_with("comment") || line.starts_with("obj_info")) {
            return;
        }
        const std::string start = line.substr(0, 200);
        const std::string kept = plain.text ? std::regex_replace(start, single, "property double ") : start;
        if (kept.starts_with("property") && !std::regex_match(kept, known)) {
            throw InputError("this property's type is not one of PLY's");
        }
        plain.bytes += kept + '\n';
    });
    plain.bytes += plain.text ? tidyLines(bytes.substr(end), [](std::string&) {}) : bytes.substr(end);
    return plain;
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

// In text an item is a line, of which only the start may be needed.
bool readItem(std::istream& stream, bool text, ply::PLY_element& element, std::size_t needed) {
    thread_local std::istringstream line;
    if (text) {
        std::string words;
        std::getline(stream >> std::ws, words);
        line.clear();
        line.str(std::move(words) + ' ');
    }
    std::istream& source = text ? line : stream;
    for (std::size_t i = 0; i < (text ? needed : element.number_of_properties()); ++i) {
        element.property(i)->get(source);
    }
    return !stream.fail() && !source.fail();
}

void readElement(MeshStream& stream, bool text, ply::PLY_element& element, PolygonSoup& soup) {
    const bool vertices = element.name() == "vertex" || element.name() == "vertices";
    const bool strips = element.name() == "tristrips";
    std::vector<std::size_t> places;
    if (vertices) {
        places = {findProperty(element, {"x"}), findProperty(element, {"y"}), findProperty(element, {"z"})};
    } else if (strips || element.name() == "face" || element.name() == "faces") {
        places = {findProperty(element, {"vertex_indices", "vertex_index"})};
    }
    std::vector<PlyNumbers> wanted;
    std::size_t needed = 0;
    for (const std::size_t place : places) {
        wanted.push_back(numbersOf<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                                   float, double>(element.property(place)));
        needed = std::max(needed, place + 1);
    }
    std::vector<double> numbers;
    for (std::size_t item = 0; item < element.number_of_items(); ++item) {
        const bool whole = readItem(stream, text, element, needed);
        numbers.clear();
        for (const PlyNumbers& append : wanted) {
            append(numbers);
        }
        if (!whole || (vertices && numbers.size() != 3)) {
            throw InputError(fmt::format("{:.40} {} of the {} that its header promises {}", element.name(), item,
                                         element.number_of_items(),
                                         stream.eof() ? "is missing; is it cut off?" : "has too few finite numbers"));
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
    PlainPly plain = plainPly(readFile(path, limits::meshBytes));
    MeshStream stream(std::move(plain.bytes), context);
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
            readElement(stream, plain.text, element, soup);
        }
    }
    return triangulated(std::move(soup));
}

} // namespace hitscope
