#include "core/io/json/result_json.h"

#include "core/collision/collide.h"
#include "core/io/json/pair_json.h"

namespace hitscope {
namespace {

// Adding zero turns -0 into 0.
Vec3 tidy(const Vec3& vector) {
    return vector.array() + 0.0;
}

void writeContact(JsonWriter& out, const Contact& contact) {
    out.field("on_box", tidy(contact.onBox));
    out.field("on_triangle", tidy(contact.onTriangle));
    out.field("depth", contact.depth);
}

} // namespace

[[gnu::flatten]] void writeResult(JsonWriter& out, const PairResult& result) {
    out.field("verdict", idOf(result.verdict));
    out.field("axis", numberOf(result.axis));
    out.field(result.hit() ? "depth" : "gap", std::abs(result.depth));
    out.field("normal", tidy(result.normal));
    out.key("contacts").objects(result.contacts, [&](const Contact& contact) { writeContact(out, contact); });
}

void writeAxisTable(JsonWriter& out, const PairQuery& query) {
    out.key("axes").objects(measureAxes(query), [&](const AxisShadows& axis) {
        out.field("axis", numberOf(axis.axis));
        out.field("skipped", axis.zeroLength || !query.options.tests(axis.axis));
        if (!axis.zeroLength) {
            out.field("direction", tidy(axis.direction));
            out.field("overlap", axis.overlap + 0.0);
            out.key("box").list(std::array{axis.box.low + 0.0, axis.box.high});
            out.key("triangle").list(std::array{axis.triangle.low + 0.0, axis.triangle.high + 0.0});
        }
    });
}

void writeResult(JsonWriter& out, const MeshResult& result) {
    out.field("verdict", idOf(result.verdict));
    writeWayOut(out, result.wayOut);
    if (result.wayOutUnknown) {
        out.field("way_out_unknown", "the search reached its limit of work");
    }
    out.key("contacts").objects(result.contacts, [&](const MeshContact& contact) {
        writeContact(out, contact);
        out.field("normal", tidy(contact.normal));
        out.field("triangle", contact.triangle);
        if (contact.ghost) {
            out.field("ghost", true);
        }
    });
}

void writeWayOut(JsonWriter& out, const std::optional<Vec3>& wayOut) {
    if (wayOut) {
        out.field("way_out", tidy(*wayOut));
    } else {
        out.key("way_out").raw("null");
    }
}

void writeImpact(JsonWriter& out, const std::optional<Impact>& impact, std::optional<TriangleId> triangle) {
    if (!impact) {
        out.key("impact").raw("null");
        return;
    }
    out.key("impact").object([&] {
        out.field("time", impact->time);
        out.field("axis", numberOf(impact->axis));
        out.field("normal", tidy(impact->normal));
        out.field("point", tidy(impact->point));
        if (triangle) {
            out.field("triangle", *triangle);
        }
    });
}

void writeImpact(JsonWriter& out, const std::optional<MeshImpact>& impact) {
    writeImpact(out, impact, impact ? std::optional(impact->triangle) : std::nullopt);
}

void writeIncidents(JsonWriter& out, std::span<const Incident> incidents) {
    out.key("events").objects(incidents, [&](const Incident& incident) {
        out.key("kind").word(idOf(incident.kind));
        out.field("frame", incident.frame);
        out.field("box", incident.box);
        out.field("triangle", incident.triangle);
    });
}

void writeBlockers(JsonWriter& out, const std::vector<Blocker>& blockers) {
    out.key("blockers").objects(blockers, [&](const Blocker& blocker) {
        out.key("reason").word(idOf(blocker.reason));
        if (blocker.linedef) {
            out.field("linedef", *blocker.linedef);
        }
        if (blocker.thing) {
            out.field(blocker.reason == BlockReason::Mover ? "mover" : "thing", *blocker.thing);
        }
        if (blocker.sector) {
            out.field("sector", *blocker.sector);
        }
    });
}

[[gnu::flatten]] void writeResult(JsonWriter& out, const PositionResult& result) {
    out.field("allowed", result.allowed());
    if (result.hasHeights()) {
        out.field("floor", result.floor.height);
        out.field("ceiling", result.ceiling.height);
    } else {
        out.key("floor").raw("null");
        out.key("ceiling").raw("null");
    }
    out.key("sectors").list(result.sectors);
    out.key("sectors_by_center").list(result.sectorsByCenter);
    out.key("linedefs").list(result.linedefs);
    writeBlockers(out, result.blockers);
}

void writeBodyState(JsonWriter& out, const BodyState& body) {
    out.field("center", body.box.center);
    writeRotation(out, body.box.rotation);
    out.field("velocity", body.velocity);
    out.field("angular_velocity", body.spin);
}

} // namespace hitscope
