#include "core/motion/simulator.h"

#include "core/base/input_error.h"
#include "core/collision/contact_reduction.h"
#include "core/engines/adapters/ode_support.h"
#include "core/mesh/collide_mesh.h"
#include "core/mesh/least_move.h"
#include "core/motion/tunneling.h"

namespace hitscope {
namespace {

constexpr int solverIterations = 64;
constexpr int maxContactsPerBox = 48;
constexpr double largestSaneNumber = 1e12;
// Of the smallest box's size. Contacts are left this deep, so that they last from frame to frame.
constexpr double restingDepthRatio = 1e-3;
// Of the thinnest box's least half extent: but no deeper than this, which is well within its skin.
constexpr double restingThicknessRatio = 0.1;
// One of ODE's contacts is a ghost if none of ours is within 10° of its line. It may point the other way,
// since ODE pushes only to a triangle's front.
constexpr double agreeingCosine = 0.985;

// A flat box still needs a mass and an inertia.
Vec3 massiveSides(const PosedBox& box) {
    return (2 * solidOf(box).halfExtents).cwiseMax(std::max(0.02 * box.halfExtents.maxCoeff(), 1e-12));
}

// No move obeys the contacts of two walls that are too close. A solver that tried to would shake the box for ever.
bool isSqueezed(const PosedBox& box, const MeshResult& result) {
    if (result.wayOut && result.wayOut->norm() <= box.halfExtents.minCoeff() / 2) {
        return false;
    }
    std::vector<MoveLimit> limits(result.contacts.size());
    std::ranges::transform(result.contacts, limits.begin(), [&](const MeshContact& contact) {
        return MoveLimit{contact.normal, contact.depth, 1e-9 * box.halfExtents.maxCoeff()};
    });
    const std::optional<Vec3> move = leastMove(limits);
    return !move || move->norm() > 2 * box.halfExtents.norm();
}

} // namespace

class Simulator::World {
public:
    explicit World(const SimulationSetup& setup)
        : setup_(setup), world_(dWorldCreate(), dWorldDestroy), joints_(dJointGroupCreate(0), dJointGroupDestroy) {
        double heaviest = 0;
        double smallest = largestSaneNumber;
        double thinnest = largestSaneNumber;
        for (const BodyState& state : setup.start.bodies) {
            thinnest = std::min(thinnest, solidOf(state.box).halfExtents.minCoeff());
            heaviest = std::max(heaviest, massiveSides(state.box).prod());
            smallest = std::min(smallest, massiveSides(state.box).maxCoeff());
        }
        dWorldSetGravity(world_.get(), setup.gravity.x(), setup.gravity.y(), setup.gravity.z());
        dWorldSetQuickStepNumIterations(world_.get(), solverIterations);
        dWorldSetContactSurfaceLayer(world_.get(),
                                     std::min(restingDepthRatio * smallest, restingThicknessRatio * thinnest));
        // Else a deep hit is undone so fast that the box leaps.
        dWorldSetContactMaxCorrectingVel(world_.get(), smallest);
        for (const BodyState& state : setup.start.bodies) {
            const Vec3 sides = massiveSides(state.box);
            dMass mass;
            dMassSetBox(&mass, 1 / heaviest, sides.x(), sides.y(), sides.z());
            bodies_.push_back(dBodyCreate(world_.get()));
            dBodySetMass(bodies_.back(), &mass);
        }
    }

    MeshResult odeContacts(const Box& box) {
        if (meshes_.empty()) {
            for (const auto& part : setup_.surface.parts()) {
                meshes_.emplace_back(part->vertices(), part->faces());
            }
        }
        MeshResult result;
        const OdeGeom geom = makeOdeBox(box);
        std::array<dContactGeom, maxContactsPerBox> found{};
        TriangleId first = 0;
        for (std::size_t part = 0; part < meshes_.size(); first += setup_.surface.parts()[part++]->size()) {
            for (const dContactGeom& contact : std::span(found).first(meshes_[part].collide(geom.get(), found))) {
                const Vec3 point = fromOde(contact.pos);
                const Vec3 normal = fromOde(contact.normal);
                result.contacts.push_back({{point, point + contact.depth * normal, contact.depth, {}},
                                           normal,
                                           first + std::max(contact.side2, 0),
                                           Axis::None,
                                           false});
                result.verdict = Verdict::Overlapping;
            }
        }
        return result;
    }

    void step(Frame& frame, const std::vector<MeshResult>& contacts) {
        dJointGroupEmpty(joints_.get());
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            load(bodies_[i], frame.bodies[i]);
            joinToSurface(bodies_[i], contacts[i].contacts,
                          !setup_.stopsTunneling() || !isSqueezed(frame.bodies[i].box, contacts[i]));
        }
        joinBoxes(frame);
        dRandSetSeed(static_cast<unsigned long>(frame.index)); // The solver shuffles its rows.
        dWorldQuickStep(world_.get(), setup_.timeStep);
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            store(bodies_[i], frame.bodies[i]);
        }
    }

private:
    static void load(dBodyID body, const BodyState& state) {
        const Quat q = state.box.rotation.normalized();
        dBodySetQuaternion(body, Eigen::Vector4d(q.w(), q.x(), q.y(), q.z()).cast<dReal>().eval().data());
        dBodySetPosition(body, state.box.center.x(), state.box.center.y(), state.box.center.z());
        dBodySetLinearVel(body, state.velocity.x(), state.velocity.y(), state.velocity.z());
        dBodySetAngularVel(body, state.spin.x(), state.spin.y(), state.spin.z());
    }

    static void store(dBodyID body, BodyState& state) {
        const dReal* q = dBodyGetQuaternion(body);
        state.box.rotation = Quat(q[0], q[1], q[2], q[3]);
        state.box.center = fromOde(dBodyGetPosition(body));
        state.velocity = fromOde(dBodyGetLinearVel(body));
        state.spin = fromOde(dBodyGetAngularVel(body));
    }

    void join(const dContactGeom& geometry, dBodyID first, dBodyID second) {
        dContact contact{};
        contact.geom = geometry;
        contact.surface.mode = dContactApprox1;
        contact.surface.mu = setup_.friction;
        dJointAttach(dJointCreateContact(world_.get(), joints_.get(), &contact), first, second);
    }

    void joinToSurface(dBodyID body, const std::vector<MeshContact>& contacts, bool pushesOut) {
        std::vector<ContactFate> fates(contacts.size(), ContactFate::Kept);
        markOverCap(contacts, fates, maxContactsPerBox);
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            if (fates[i] != ContactFate::Kept) {
                continue;
            }
            dContactGeom geometry{};
            std::ranges::copy(contacts[i].onBox, std::begin(geometry.pos));
            std::ranges::copy(contacts[i].normal, std::begin(geometry.normal));
            geometry.depth = pushesOut ? contacts[i].depth : 0;
            join(geometry, body, nullptr);
        }
    }

    void joinBoxes(const Frame& frame) {
        std::vector<Bounds3> bounds;
        bounds.reserve(frame.bodies.size());
        for (const BodyState& state : frame.bodies) {
            bounds.push_back(state.box.box().bounds());
        }
        std::array<dContactGeom, 4> found{};
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (!bounds[i].intersects(bounds[j])) {
                    continue;
                }
                const int count =
                    dCollide(makeOdeBox(frame.bodies[i].box.box()).get(), makeOdeBox(frame.bodies[j].box.box()).get(),
                             found.size(), found.data(), sizeof(dContactGeom));
                for (const dContactGeom& contact : std::span(found).first(count)) {
                    join(contact, bodies_[i], bodies_[j]);
                }
            }
        }
    }

    const SimulationSetup& setup_;
    std::unique_ptr<dxWorld, decltype(&dWorldDestroy)> world_;
    std::unique_ptr<dxJointGroup, decltype(&dJointGroupDestroy)> joints_;
    std::vector<dBodyID> bodies_; // Owned by the world.
    std::vector<OdeMesh> meshes_; // Built when ODE's own collider is first asked.
};

Simulator::Simulator(SimulationSetup setup) : setup_(std::move(setup)) {
    const auto lock = lockOde();
    world_ = std::make_unique<World>(setup_);
}

Simulator::~Simulator() {
    const auto lock = lockOde();
    world_.reset();
}

MeshResult Simulator::sourceContacts(const BodyState& body) const {
    if (setup_.source != ContactSource::Ode) {
        return collide(setup_.surface, setup_.queryFor(body));
    }
    const auto lock = lockOde();
    try {
        return world_->odeContacts(body.box.box());
    } catch (const std::runtime_error& error) {
        throw InputError(error.what());
    }
}

MeshResult Simulator::contactsOf(const BodyState& body) const {
    MeshResult result = sourceContacts(body);
    if (setup_.source == ContactSource::Ode && !result.contacts.empty()) {
        const MeshResult ours = collide(setup_.surface, {.box = body.box.box(), .workLimit = quickWorkLimit});
        result.wayOut = ours.wayOut;
        for (MeshContact& contact : result.contacts) {
            contact.ghost = !ours.contacts.empty() && std::ranges::none_of(ours.contacts, [&](const MeshContact& own) {
                return std::abs(own.normal.dot(contact.normal)) > agreeingCosine;
            });
        }
    }
    return result;
}

Frame Simulator::next(const Frame& frame) const {
    Frame result{frame.index + 1, frame.bodies};
    std::vector<MeshResult> contacts(frame.bodies.size());
    std::ranges::transform(frame.bodies, contacts.begin(), [&](const BodyState& body) { return sourceContacts(body); });
    const auto sane = [](const BodyState& body) {
        return body.box.center.norm() + body.velocity.norm() + body.spin.norm() < largestSaneNumber;
    };
    std::string cause = "a box left the range of numbers";
    try {
        const auto lock = lockOde();
        world_->step(result, contacts);
        if (std::ranges::all_of(result.bodies, sane)) {
            for (std::size_t i = 0; i < frame.bodies.size() && setup_.stopsTunneling(); ++i) {
                stopAtSurface(setup_, frame.bodies[i], result.bodies[i]);
            }
            return result;
        }
    } catch (const std::runtime_error& error) {
        cause = error.what();
    }
    throw InputError("the simulation broke down at frame " + std::to_string(result.index) + ": " + cause);
}

} // namespace hitscope
