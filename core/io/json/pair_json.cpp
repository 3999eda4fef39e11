#include "core/io/json/pair_json.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

// At most one of `keys` may be there. Gives its position in the list, and its value.
std::optional<std::pair<std::size_t, JsonNode>> oneOf(const JsonNode& node,
                                                      std::initializer_list<std::string_view> keys) {
    std::optional<std::pair<std::size_t, JsonNode>> found;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (const auto value = node.find(keys.begin()[i])) {
            if (found) {
                node.fail(fmt::format(R"(give "{}" or "{}", not both)", keys.begin()[found->first], keys.begin()[i]));
            }
            found.emplace(i, *value);
        }
    }
    return found;
}

Vec3 readSize(const JsonNode& node, Numbers numbers) {
    Vec3 size = node.vector(numbers);
    for (int k = 0; k < 3; ++k) {
        if (size[k] < 0) {
            node.at(k).fail(fmt::format("a size cannot be negative ({})", size[k]));
        }
    }
    return size;
}

} // namespace

std::optional<Quat> rotationFromAxes(Mat3 axes) {
    // Wide enough for axes that were printed with three decimals.
    constexpr double tolerance = 5e-3;
    if (!((axes.transpose() * axes - Mat3::Identity()).cwiseAbs().maxCoeff() <= tolerance)) {
        return std::nullopt;
    }
    // A box is its own mirror image, so left-handed axes mean the same box.
    if (axes.determinant() < 0) {
        axes.col(2) *= -1;
    }
    return Quat(axes);
}

Quat readRotation(const JsonNode& node, Numbers numbers) {
    const auto given = oneOf(node, {"quaternion_wxyz", "quaternion_xyzw", "axes"});
    if (!given) {
        return Quat::Identity();
    }
    const auto& [form, value] = *given;
    if (form == 2) {
        value.expectList(3, "axes");
        Mat3 axes;
        for (int k = 0; k < 3; ++k) {
            axes.col(k) = value.at(k).vector(numbers);
        }
        if (!axes.allFinite()) {
            return Quat(Eigen::Vector4d::Constant(std::numeric_limits<double>::quiet_NaN()));
        }
        const auto rotation = rotationFromAxes(axes);
        if (!rotation) {
            value.fail("the three axes must be of unit length and square to each other");
        }
        return *rotation;
    }
    value.expectList(4, "numbers");
    const Eigen::Vector4d q(value.at(0).number(numbers), value.at(1).number(numbers), value.at(2).number(numbers),
                            value.at(3).number(numbers));
    if (q.squaredNorm() == 0) {
        value.fail("a quaternion cannot be zero");
    }
    return form == 0 ? Quat(q[0], q[1], q[2], q[3]) : Quat(q);
}

PosedBox readBoxKeys(const JsonNode& node, Numbers numbers) {
    const auto extent = oneOf(node, {"half_extents", "size", "max"});
    const auto place = oneOf(node, {"center", "min"});
    if (!extent || !place || (extent->first == 2) != (place->first == 1)) {
        node.fail(R"(a box needs "center" with "half_extents" or "size", or else "min" and "max")");
    }
    const Vec3 point = place->second.vector(numbers);
    if (extent->first < 2) {
        return {point, readSize(extent->second, numbers) / (extent->first == 0 ? 1 : 2), readRotation(node, numbers)};
    }
    const Vec3 high = extent->second.vector(numbers);
    for (int k = 0; k < 3; ++k) {
        if (high[k] < point[k]) {
            extent->second.at(k).fail(
                fmt::format("{} is less than min's {}, which makes a negative size", high[k], point[k]));
        }
    }
    return {(point + high) / 2, (high - point) / 2, readRotation(node, numbers)};
}

PosedBox readBox(const JsonNode& node, Numbers numbers) {
    node.allowKeys(
        {"center", "half_extents", "quaternion_wxyz", "size", "min", "max", "quaternion_xyzw", "axes", "name"});
    return readBoxKeys(node, numbers);
}

std::optional<Pose> readEnd(const JsonNode& box, const PosedBox& start) {
    const auto node = box.find("end");
    if (!node) {
        return std::nullopt;
    }
    node->allowKeys({"center", "quaternion_wxyz", "quaternion_xyzw", "axes"});
    const bool turns = node->find("quaternion_wxyz") || node->find("quaternion_xyzw") || node->find("axes");
    Pose end{start.center, turns ? readRotation(*node) : start.rotation};
    node->read("center", end.center, &JsonNode::vector, Numbers::Finite);
    return end;
}

MovingBox readMovingBox(const JsonNode& node) {
    node.allowKeys(
        {"center", "half_extents", "quaternion_wxyz", "size", "min", "max", "quaternion_xyzw", "axes", "name", "end"});
    const PosedBox start = readBoxKeys(node);
    return {start, readEnd(node, start)};
}

Triangle readTriangle(const JsonNode& node, Numbers numbers) {
    node.expectList(3, "vertices");
    return {{node.at(0).vector(numbers), node.at(1).vector(numbers), node.at(2).vector(numbers)}};
}

Answer readAnswer(const JsonNode& node) {
    constexpr std::size_t maxPoints = 1024;
    node.allowKeys({"hit", "normal", "depth", "points"});
    Answer answer{node["hit"].flag()};
    node.read("normal", answer.normal, &JsonNode::vector, Numbers::Unchecked);
    node.read("depth", answer.depth, &JsonNode::number, Numbers::Unchecked);
    node.forEach("points", maxPoints,
                 [&](const JsonNode& point) { answer.points.push_back(point.vector(Numbers::Unchecked)); });
    return answer;
}

ReportedPair readReportedPair(const JsonNode& node) {
    ReportedPair pair{readBox(node["box"], Numbers::AllowNotFinite),
                      readTriangle(node["triangle"], Numbers::AllowNotFinite)};
    node.read("answer", pair.answer, readAnswer);
    return pair;
}

void readOptions(const JsonNode& node, StatedOptions& stated, bool& handleSeams) {
    PairOptions& options = stated.others;
    const auto readAxis = [](const JsonNode& number) {
        return axisNumbered(static_cast<int>(number.index(axisCount, 1)));
    };
    node.allowKeys({"axes", "disable", "force", "contact_method", "edge_bias", "edge_slack", "one_sided",
                    "max_contacts", "seams"});
    if (const auto axes = node.find("axes")) {
        if (axes->number() != 4 && axes->number() != axisCount) {
            axes->fail("expected 4 or 13");
        }
        options.axes = axes->number() == 4 ? AxisChoice::FourFaces : AxisChoice::Thirteen;
    }
    node.forEach("disable", axisCount, [&](const JsonNode& axis) { options.disabled.set(readAxis(axis), true); });
    node.read("force", options.forced, readAxis);
    node.read("contact_method", options.policy, &JsonNode::choice<ContactPolicy>);
    node.read("edge_bias", stated.edgeBias, &JsonNode::numberIn, 1, limits::coordinate);
    node.read("edge_slack", stated.edgeSlack, &JsonNode::numberIn, 0, limits::coordinate);
    node.read("one_sided", options.oneSided, &JsonNode::flag);
    node.read("max_contacts", stated.maxContacts,
              [](const JsonNode& cap) { return static_cast<int>(cap.index(limits::contactCap)); });
    node.read("seams", handleSeams, &JsonNode::flag);
}

void writeRotation(JsonWriter& out, const Quat& rotation) {
    out.key("quaternion_wxyz").list(std::array{rotation.w(), rotation.x(), rotation.y(), rotation.z()});
}

void writeBox(JsonWriter& out, const PosedBox& box) {
    out.field("center", box.center);
    out.field("half_extents", box.halfExtents);
    if (box.rotation != Quat::Identity()) {
        writeRotation(out, box.rotation);
    }
}

void writeAnswer(JsonWriter& out, const Answer& answer) {
    out.field("hit", answer.hit);
    if (answer.normal) {
        out.field("normal", *answer.normal);
    }
    if (answer.depth) {
        out.field("depth", *answer.depth);
    }
    if (!answer.points.empty()) {
        out.key("points").list(answer.points);
    }
}

void writeOptions(JsonWriter& out, const StatedOptions& stated, bool handleSeams) {
    const PairOptions& options = stated.others;
    if (options.axes == AxisChoice::FourFaces) {
        out.field("axes", 4);
    }
    if (!options.disabled.empty()) {
        out.key("disable").list(allAxes, [&](Axis axis) {
            if (options.disabled.contains(axis)) {
                out.value(numberOf(axis));
            }
        });
    }
    if (options.forced != Axis::None) {
        out.field("force", numberOf(options.forced));
    }
    if (options.policy != ContactPolicy::Automatic) {
        out.field("contact_method", idOf(options.policy));
    }
    if (stated.edgeBias) {
        out.field("edge_bias", *stated.edgeBias);
    }
    if (stated.edgeSlack) {
        out.field("edge_slack", *stated.edgeSlack);
    }
    if (options.oneSided) {
        out.field("one_sided", true);
    }
    if (stated.maxContacts) {
        out.field("max_contacts", *stated.maxContacts);
    }
    if (!handleSeams) {
        out.field("seams", false);
    }
}

} // namespace hitscope
