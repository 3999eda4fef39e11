#include "core/collision/axis.h"
#include "core/collision/detail/lanes-inl.h"

// More plumbing: the lanes hold up to three axes in a row, such as 5, 6 and 7, and these find each by its number.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct AxisRow {
    Axis first;
    int count;

    // The axes in whose lanes a < b.
    [[nodiscard]] AxisSet whereBelow(const Lanes& a, const Lanes& b) const {
        return AxisSet::ofBits((a.lanesBelow(b) & ((1U << count) - 1)) << numberOf(first));
    }
};

// A number for each axis.
class AxisColumn {
public:
    double operator[](Axis axis) const { return values_[numberOf(axis)]; }
    // Lanes are stored whole, with their padding, so rows must be set in rising order.
    void set(AxisRow row, const Lanes& lanes) { lanes.store(&values_[numberOf(row.first)]); }

private:
    std::array<double, 1 + axisCount + 1> values_; // With no axis 0, and the last row's padding.
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
