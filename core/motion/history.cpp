#include "core/motion/history.h"

#include "core/base/input_error.h"

#include <utility>

namespace hitscope {
namespace {

std::size_t bytesOf(const Frame& frame) {
    return sizeof(Frame) + frame.bodies.size() * sizeof(BodyState);
}

} // namespace

MotionSample sampleOf(const Frame& frame, std::size_t body, const MeshResult& contacts, const Vec3& up) {
    const BodyState& state = frame.bodies[body];
    return {frame.index, state.box.center.dot(up), state.velocity.norm(),
            contacts.contacts.empty() ? 0 : contacts.deepest()->depth};
}

History::History(std::shared_ptr<const Simulator> simulator, int frames, const std::stop_token& stop,
                 std::size_t budgetBytes)
    : simulator_(std::move(simulator)), kept_{simulator_->setup().start} {
    const std::size_t room = std::max<std::size_t>(budgetBytes / bytesOf(kept_[0]), 2) - 1;
    stride_ = std::max(1, static_cast<int>((static_cast<std::size_t>(frames) + room - 1) / room));
    kept_.reserve(frames / stride_ + 1);
    try {
        noteIncidents(kept_[0], kept_[0]);
        for (Frame frame = kept_[0]; frame.index < frames && !stop.stop_requested();) {
            const Frame before = std::exchange(frame, simulator_->next(frame));
            noteIncidents(before, frame);
            if (frame.index % stride_ == 0) {
                kept_.push_back(frame);
            }
        }
    } catch (const InputError& error) {
        failure_ = error.what();
    }
}

void History::noteIncidents(const Frame& before, const Frame& after) {
    if (incidents_.size() >= mostIncidents) {
        return;
    }
    for (const Incident& incident : incidentsOf(*simulator_, before, after)) {
        const auto goesOn = [&](const Incident& known) {
            return known.kind == incident.kind && known.box == incident.box && known.lastFrame == before.index;
        };
        if (const auto known = std::ranges::find_if(incidents_, goesOn); known != incidents_.end()) {
            known->lastFrame = after.index;
        } else {
            incidents_.push_back(incident);
        }
    }
}

std::size_t History::bytes() const {
    return kept_.size() * bytesOf(kept_[0]);
}

const Frame& History::keptAtOrBefore(int frame) const {
    return kept_[std::min<std::size_t>(frame / stride_, kept_.size() - 1)];
}

std::vector<MotionSample> History::motionOf(std::size_t body, const Vec3& up, std::size_t count) const {
    std::vector<MotionSample> samples;
    for (std::size_t i = 0; i < kept_.size(); i += (kept_.size() + count - 1) / count) {
        samples.push_back(sampleOf(kept_[i], body, simulator_->contactsOf(kept_[i].bodies[body]), up));
    }
    return samples;
}

Frame advance(const Simulator& simulator, Frame frame, int index, const std::stop_token& stop) {
    try {
        while (frame.index < index && !stop.stop_requested()) {
            frame = simulator.next(frame);
        }
    } catch (const InputError&) {
        return frame; // The run's History reports why.
    }
    return frame;
}

} // namespace hitscope
