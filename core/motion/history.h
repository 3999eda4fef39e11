#pragma once

#include "core/motion/incidents.h"

#include <stop_token>
#include <string>

namespace hitscope {

struct MotionSample {
    int frame;
    double height; // Of the center, along `up`.
    double speed;
    double depth;
};

MotionSample sampleOf(const Frame& frame, std::size_t body, const MeshResult& contacts, const Vec3& up);

// A finished run. It keeps as many frames as its budget allows; the rest are replayed from the one before.
class History {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{64} << 20U;
    static constexpr std::size_t mostIncidents = 1000;

    History(std::shared_ptr<const Simulator> simulator, int frames, const std::stop_token& stop,
            std::size_t budgetBytes = defaultBudgetBytes);

    [[nodiscard]] const std::shared_ptr<const Simulator>& simulator() const { return simulator_; }
    [[nodiscard]] const std::string& failure() const { return failure_; } // Why it ended early, if it did.
    [[nodiscard]] std::size_t bytes() const;
    // In order, up to mostIncidents. One that goes on from frame to frame is listed once.
    [[nodiscard]] const std::vector<Incident>& incidents() const { return incidents_; }

    [[nodiscard]] const Frame& keptAtOrBefore(int frame) const;
    // One body's motion at up to `count` kept frames.
    [[nodiscard]] std::vector<MotionSample> motionOf(std::size_t body, const Vec3& up, std::size_t count) const;

private:
    void noteIncidents(const Frame& before, const Frame& after);

    std::shared_ptr<const Simulator> simulator_;
    int stride_ = 1;
    std::vector<Frame> kept_;
    std::vector<Incident> incidents_;
    std::string failure_;
};

// Steps `frame` on to `index`, or as far as the simulation holds together.
Frame advance(const Simulator& simulator, Frame frame, int index, const std::stop_token& stop = {});

} // namespace hitscope
