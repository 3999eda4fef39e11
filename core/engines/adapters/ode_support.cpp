#include "core/engines/adapters/ode_support.h"

#include <cstdio>
#include <stdexcept>

namespace hitscope {
namespace {

[[noreturn]] void throwOdeFailure(int /*number*/, const char* format, va_list arguments) {
    std::array<char, 256> message{};
    std::vsnprintf(message.data(), message.size(), format, arguments);
    throw std::runtime_error(std::string("ODE: ") + message.data());
}

} // namespace

std::unique_lock<std::recursive_mutex> lockOde() {
    static std::recursive_mutex mutex;
    std::unique_lock lock(mutex);
    [[maybe_unused]] static const int started = [] {
        dSetDebugHandler(throwOdeFailure);
        dSetErrorHandler(throwOdeFailure);
        return dInitODE2(0);
    }();
    [[maybe_unused]] thread_local const int allocated = dAllocateODEDataForThread(dAllocateMaskAll);
    return lock;
}

OdeGeom makeOdeBox(const Box& box) {
    const Vec3 sides = 2 * box.halfExtents;
    OdeGeom geom(dCreateBox(nullptr, sides.x(), sides.y(), sides.z()), dGeomDestroy);
    Eigen::Matrix<dReal, 3, 4, Eigen::RowMajor> rotation;
    rotation << box.axes.cast<dReal>(), OdeVector::Zero();
    dGeomSetRotation(geom.get(), rotation.data());
    dGeomSetPosition(geom.get(), box.center.x(), box.center.y(), box.center.z());
    return geom;
}

OdeMesh::OdeMesh(std::span<const Vec3> vertices, std::vector<Mesh::Face> faces)
    : vertices_(vertices.size()), faces_(std::move(faces)), data_(dGeomTriMeshDataCreate(), dGeomTriMeshDataDestroy),
      geom_(nullptr, dGeomDestroy) {
    std::ranges::transform(vertices, vertices_.begin(),
                           [](const Vec3& vertex) { return OdeVector(vertex.cast<dReal>()); });
    constexpr auto build = singlePrecisionOde ? dGeomTriMeshDataBuildSingle : dGeomTriMeshDataBuildDouble;
    build(data_.get(), vertices_.data(), sizeof(OdeVector), static_cast<int>(vertices_.size()), faces_.data(),
          static_cast<int>(3 * faces_.size()), sizeof(Mesh::Face));
    geom_.reset(dCreateTriMesh(nullptr, data_.get(), nullptr, nullptr, nullptr));
}

} // namespace hitscope
