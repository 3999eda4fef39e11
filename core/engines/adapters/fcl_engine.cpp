#include "core/engines/adapters/engine.h"

#include <fcl/config.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/box.h>
#include <fcl/math/bv/OBBRSS.h>
#include <fcl/narrowphase/collision_request.h>
#include <fcl/narrowphase/collision_result.h>

namespace fcl {
// libfcl holds this for double. Its header would add a minute to the build.
template <class S>
std::size_t collide(const CollisionGeometry<S>*, const Transform3<S>&, const CollisionGeometry<S>*,
                    const Transform3<S>&, const CollisionRequest<S>&, CollisionResult<S>&);
} // namespace fcl

namespace hitscope {
namespace {

// FCL has no test of a box against a free triangle, so the triangle is a mesh of one.
class FclPair final : public EnginePair {
public:
    FclPair(const Box& box, const Triangle& triangle) : box_(2 * box.halfExtents) {
        pose_.linear() = box.axes;
        pose_.translation() = box.center;
        mesh_.beginModel(1, 3);
        mesh_.addTriangle(triangle[0], triangle[1], triangle[2]);
        mesh_.endModel();
    }

    int collide() override {
        static const fcl::CollisionRequestd withContacts(1, true);
        result_.clear();
        return static_cast<int>(
            fcl::collide<double>(&mesh_, fcl::Transform3d::Identity(), &box_, pose_, withContacts, result_));
    }

    [[nodiscard]] Answer answer() const override {
        if (!result_.isCollision()) {
            return {};
        }
        const fcl::Contactd& contact = result_.getContact(0);
        return {true, contact.normal, contact.penetration_depth, {contact.pos}};
    }

private:
    fcl::Boxd box_;
    fcl::Transform3d pose_ = fcl::Transform3d::Identity();
    fcl::BVHModel<fcl::OBBRSSd> mesh_;
    fcl::CollisionResultd result_;
};

} // namespace

Engine fclEngine() {
    return {"fcl",
            "FCL",
            FCL_VERSION,
            "double",
            {Cause::NotFinite},
            [](const Box& box, const Triangle& triangle) -> std::unique_ptr<EnginePair> {
                return std::make_unique<FclPair>(box, triangle);
            }};
}

} // namespace hitscope
