#include "core/engines/adapters/engine.h"
#include "core/engines/adapters/ode_support.h"

namespace hitscope {
namespace {

class OdePair final : public EnginePair {
public:
    OdePair(const Box& box, const Triangle& triangle) : box_(makeOdeBox(box)), mesh_(triangle.vertices, {{0, 1, 2}}) {}

    int collide() override { return count_ = mesh_.collide(box_.get(), lastContacts()); }

    [[nodiscard]] Answer answer() const override {
        Answer answer;
        for (const dContactGeom& contact : lastContacts().first(count_)) {
            if (!answer.depth || contact.depth > *answer.depth) {
                answer.normal = fromOde(contact.normal);
                answer.depth = contact.depth;
            }
            answer.points.push_back(fromOde(contact.pos));
        }
        answer.hit = count_ > 0;
        return answer;
    }

private:
    // Shared, as a game's contact buffer is; the lock keeps it to one thread.
    static std::span<dContactGeom> lastContacts() {
        static std::array<dContactGeom, 16> contacts;
        return contacts;
    }

    std::unique_lock<std::recursive_mutex> lock_ = lockOde();
    OdeGeom box_;
    OdeMesh mesh_;
    int count_ = 0;
};

} // namespace

Engine odeEngine() {
    return {"ode",
            "ODE",
            dODE_VERSION,
            singlePrecisionOde ? "float" : "double",
            {Cause::EdgeBias, Cause::OneSided, Cause::NotFinite},
            [](const Box& box, const Triangle& triangle) -> std::unique_ptr<EnginePair> {
                return std::make_unique<OdePair>(box, triangle);
            }};
}

} // namespace hitscope
