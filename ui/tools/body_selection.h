#pragma once

#include "core/scene/scene.h"

// One way to place whichever body is selected: a box, the end of its path, or a loose triangle.
namespace hitscope {

bool isBody(const BodyScene& scene, Item item);

// These take an item for which isBody holds. A triangle's pose is its centroid, unturned.
Pose poseOf(const BodyScene& scene, Item item);
// Sets `item` in `scene` to what it is in `original`, moved to `center` and turned about that.
void placeBody(BodyScene& scene, const BodyScene& original, Item item, const Vec3& center,
               const Quat& turn = Quat::Identity());

// Someone's answer is about one pair, and is dropped when that pair changes.
void dropStaleAnswer(BodyScene& scene, const BodyScene& original);

// Each adds something beside what is there, at its scale, and gives the new item.
Item addBox(BodyScene& scene, const Camera& camera);
Item addTriangle(BodyScene& scene, const Camera& camera);
Item duplicateBody(BodyScene& scene, Item item);

} // namespace hitscope
