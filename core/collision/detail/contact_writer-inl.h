#include "core/collision/detail/observers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// Takes contacts in box space and lists them in world space. On the way it notes what the list will be checked for.
class ContactWriter {
public:
    ContactWriter(const Box& box, const LocalPair& pair, const Local& normal, ContactList& contacts)
        : world_(box), normal_(world_.direction(normal)), across_(normal.cross({0.36, 0.48, 0.8})), contacts_(contacts),
          noise_(pair.noise) {}

    [[nodiscard]] const World& normal() const { return normal_; }

    // Rounding makes no depth.
    [[nodiscard]] double beyondNoise(double depth) const {
        return lanes::ifLess(Quad::all(noise_), Quad::all(depth), Quad::all(depth), Quad::zero()).lane(0);
    }

    // For a contact that will have no others.
    void addLone(const Local& onBox, double depth, Features features) {
        const World offset = world_.direction(onBox);
        Contact& contact = contacts_.grow();
        (world_.center() + offset).storeIn(contact.onBox);
        (world_.center() + (offset + normal_ * depth)).storeIn(contact.onTriangle);
        contact.depth = depth;
        contact.features = features;
        deepest_ = std::max(deepest_, depth);
    }

    void add(const Local& onBox, double depth, Features features) {
        addLone(onBox, depth, features);
        const Quad place = (onBox * across_).sum();
        nearest_ = lanes::min(nearest_, (lastPlaces_ - place).abs());
        lastPlaces_ = Quad::mix<4, 0, 1, 2>(lastPlaces_, place);
    }

    [[nodiscard]] double deepest() const { return deepest_; }
    // False only if no two contacts are within `distance`. Each was held against the four before it, along one line
    // across the normal, which is far quicker than trying every pair in space.
    [[nodiscard]] bool mayCrowd(double distance) const {
        return lanes::less(Quad::all(distance), nearest_) != 0xFU || contacts_.size() > 5;
    }

private:
    OutOfBox world_;
    World normal_;
    Local across_;
    Quad lastPlaces_ = Quad::all(infinity);
    Quad nearest_ = Quad::all(infinity);
    ContactList& contacts_;
    double noise_;
    double deepest_ = -infinity;
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
