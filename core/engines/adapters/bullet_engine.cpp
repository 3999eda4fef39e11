#include "core/engines/adapters/engine.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

namespace hitscope {
namespace {

btVector3 toBullet(const Vec3& vector) {
    return {static_cast<btScalar>(vector.x()), static_cast<btScalar>(vector.y()), static_cast<btScalar>(vector.z())};
}
Vec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

// As a box meets a triangle of a btBvhTriangleMeshShape: the box keeps its default margin, and the triangle has none.
class BulletPair final : public EnginePair {
public:
    BulletPair(const Box& box, const Triangle& triangle)
        : box_(toBullet(box.halfExtents)),
          triangle_(toBullet(triangle[0]), toBullet(triangle[1]), toBullet(triangle[2])) {
        triangle_.setMargin(0);
        input_.m_transformA.setOrigin(toBullet(box.center));
        for (int row = 0; row < 3; ++row) {
            input_.m_transformA.getBasis()[row] = toBullet(box.axes.row(row));
        }
        input_.m_transformB.setIdentity();
        // Only a hit is wanted, so the search may stop once the shapes are known to be apart.
        input_.m_maximumDistanceSquared = btPow(box_.getMargin() + btScalar{0.02F}, 2);
    }

    int collide() override {
        btVoronoiSimplexSolver simplex;
        btGjkEpaPenetrationDepthSolver penetration;
        closest_.m_hasResult = false;
        closest_.m_distance = BT_LARGE_FLOAT;
        btGjkPairDetector(&box_, &triangle_, &simplex, &penetration).getClosestPoints(input_, closest_, nullptr);
        return static_cast<int>(hit());
    }

    [[nodiscard]] Answer answer() const override {
        if (!hit()) {
            return {};
        }
        return {
            true, fromBullet(closest_.m_normalOnBInWorld), -closest_.m_distance, {fromBullet(closest_.m_pointInWorld)}};
    }

    [[nodiscard]] double margin() const override { return box_.getMargin(); }

private:
    [[nodiscard]] bool hit() const { return closest_.m_hasResult && closest_.m_distance <= 0; }

    btBoxShape box_;
    btTriangleShape triangle_;
    btGjkPairDetector::ClosestPointInput input_;
    btPointCollector closest_;
};

} // namespace

Engine bulletEngine() {
    const std::string digits = std::to_string(btGetVersion());
    return {"bullet",
            "Bullet",
            digits.substr(0, 1) + "." + digits.substr(1),
            sizeof(btScalar) == sizeof(float) ? "float" : "double",
            {Cause::Margin, Cause::NotFinite},
            [](const Box& box, const Triangle& triangle) -> std::unique_ptr<EnginePair> {
                return std::make_unique<BulletPair>(box, triangle);
            }};
}

} // namespace hitscope
