#include "ui/view3d/vertex_data.h"

namespace hitscope {
namespace {

PackedColor packColor(Theme theme, Paint paint) {
    const QRgb color = colorOf(theme, paint).rgba();
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    return {byte(qRed(color)), byte(qGreen(color)), byte(qBlue(color)), byte(qAlpha(color))};
}

template <class Vertex>
class VertexWriter {
public:
    explicit VertexWriter(std::size_t count)
        : bytes_(static_cast<qsizetype>(count * sizeof(Vertex)), Qt::Uninitialized), next_(bytes_.data()) {}

    void add(const Vertex& vertex) {
        std::memcpy(next_, &vertex, sizeof vertex);
        next_ += sizeof vertex;
    }
    QByteArray take() { return std::move(bytes_); }

private:
    QByteArray bytes_;
    char* next_;
};

} // namespace

VertexFrame VertexFrame::around(const DrawLayer& layer) {
    Bounds3 bounds;
    for (const Face& face : layer.faces) {
        bounds.extend(face.corners[0]);
    }
    for (const Line& line : layer.lines) {
        bounds.extend(line.from);
    }
    for (const MeshShape& shape : layer.meshes) {
        bounds.extend(shape.mesh->bvh().bounds());
    }
    return bounds.isEmpty() ? VertexFrame{} : VertexFrame{bounds.center(), std::max(bounds.sizes().maxCoeff(), 1e-12)};
}

std::array<float, 3> VertexFrame::pack(const Vec3& point) const {
    const Eigen::Vector3f local = ((point - origin) / unit).cast<float>();
    return {local.x(), local.y(), local.z()};
}

QByteArray packFaces(const DrawLayer& layer, const VertexFrame& frame, Theme theme) {
    std::size_t count = layer.faces.size();
    for (const MeshShape& shape : layer.meshes) {
        count += shape.mesh->size();
    }
    VertexWriter<FaceVertex> out(3 * count);
    const PackedColor outline = packColor(theme, {Role::TwoSided, 0.6});
    for (const Face& face : layer.faces) {
        const PackedColor color = packColor(theme, face.paint);
        const auto edge = [&](std::size_t index) { return face.edged[index] ? outline : PackedColor{}; };
        for (const Vec3& corner : face.corners) {
            out.add({frame.pack(corner), color, {edge(0), edge(1), edge(2)}});
        }
    }
    const PackedColor surface = packColor(theme, Role::Surface);
    std::array<PackedColor, 4> edgeColors{};
    for (std::size_t kind = 0; kind < edgeColors.size(); ++kind) {
        edgeColors[kind] = packColor(
            theme, {roleOf(static_cast<EdgeKind>(kind)), static_cast<EdgeKind>(kind) == EdgeKind::Flat ? 0.55 : 1});
    }
    for (const MeshShape& shape : layer.meshes) {
        for (TriangleId id = 0; id < shape.mesh->size(); ++id) {
            const auto edge = [&](int index) {
                return edgeColors[static_cast<std::size_t>(shape.edges ? (*shape.edges)[id][index] : EdgeKind::Flat)];
            };
            for (const Vec3& corner : shape.mesh->triangle(id).vertices) {
                out.add({frame.pack(corner), surface, {edge(0), edge(1), edge(2)}});
            }
        }
    }
    return out.take();
}

QByteArray packLines(const DrawLayer& layer, const VertexFrame& frame, Theme theme) {
    constexpr std::size_t verticesPerLine = 6;
    VertexWriter<LineVertex> out(verticesPerLine * layer.lines.size());
    for (const Line& line : layer.lines) {
        const LineVertex vertex{frame.pack(line.from), frame.pack(line.to), packColor(theme, line.paint),
                                static_cast<float>(line.width)};
        for (std::size_t i = 0; i < verticesPerLine; ++i) {
            out.add(vertex);
        }
    }
    return out.take();
}

} // namespace hitscope
