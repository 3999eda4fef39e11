#include "ui/document/document.h"

#include "core/base/input_error.h"
#include "core/scene/map_change.h"
#include "ui/paint/theme.h"

namespace hitscope {
class Document::Edit final : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, Scene before, Undo undo)
        : QUndoCommand(name), document_(document), before_(std::move(before)), after_(document.scene()), undo_(undo) {}

    void undo() override { restore(before_); }
    void redo() override { restore(after_); }
    [[nodiscard]] int id() const override { return undo_ == Undo::JoinsRepeat ? 0 : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text()) {
            return false;
        }
        after_ = document_.scene();
        return true;
    }

private:
    void restore(const Scene& scene) {
        document_.cancelGesture();
        document_.tryChange([&](Scene& current) { current = scene; });
    }

    Document& document_;
    Scene before_;
    Scene after_;
    Undo undo_;
};

Document::Document() {
    announcement_.setSingleShot(true);
    announcement_.setInterval(33);
    connect(&announcement_, &QTimer::timeout, this, &Document::announce);
    present();
}

void Document::replace(Study study) {
    gesture_.reset();
    reloadedFile_.reset();
    hovered_ = {};
    study_ = std::move(study);
    presenter_ = {};
    presentation_ = presenter_.present(study_);
    surveyor_.cancel();
    requested_ = {};
    Q_EMIT replaced(); // Before any other signal, since the kind of scene may have changed.
    Q_EMIT gestureEnded();
    undo_.clear();
    present();
}

void Document::reloadMap(const std::shared_ptr<const MapFile>& file, const Study& analyzed) {
    cancelGesture();
    reloadedFile_ = file;
    study_.analysis = analyzed.analysis;
    study_.view.selected = {};
    if (!tryChange([](Scene&) {})) {
        study_.reanalyze();
        present();
    }
}

bool Document::tryChange(const SceneChange& change) {
    Scene other = study_.scene;
    try {
        change(other);
        if (auto* map = std::get_if<MapScene>(&other.content); map != nullptr && reloadedFile_) {
            moveToMap(*map, reloadedFile_);
        }
    } catch (const InputError& error) {
        Q_EMIT failed(toQt(error.what()));
        return false;
    }
    if (other == study_.scene) {
        return false;
    }
    std::swap(other, study_.scene);
    try {
        study_.reanalyze();
    } catch (const InputError& error) {
        study_.scene = std::move(other);
        present();
        Q_EMIT failed(toQt(error.what()));
        return false;
    }
    present();
    return true;
}

void Document::edit(const QString& name, const SceneChange& change, Undo undo) {
    finishGesture();
    Scene before = study_.scene;
    if (tryChange(change)) {
        undo_.push(new Edit(*this, name, std::move(before), undo));
    }
}

void Document::continueGesture(const QString& name, const SceneChange& change) {
    if (!gesture_) {
        gesture_ = {name, study_.scene};
    }
    tryChange(change);
}

void Document::finishGesture() {
    if (auto gesture = std::exchange(gesture_, std::nullopt)) {
        if (gesture->before != study_.scene) {
            undo_.push(new Edit(*this, gesture->name, std::move(gesture->before), Undo::OwnStep));
        }
        if (announcement_.isActive()) {
            announce();
        }
        Q_EMIT gestureEnded();
    }
}

void Document::cancelGesture() {
    if (const auto gesture = std::exchange(gesture_, std::nullopt)) {
        if (!tryChange([&](Scene& scene) { scene = gesture->before; })) {
            announce();
        }
        Q_EMIT gestureEnded();
    }
}

void Document::changeView(const std::function<void(ViewState&)>& change) {
    const ViewState before = study_.view;
    change(study_.view);
    const ViewState& view = study_.view;
    if (view == before) {
        return;
    }
    if (view.focus != before.focus || view.layers.has(Layer::Engines) != before.layers.has(Layer::Engines)) {
        study_.reanalyze();
    }
    present();
}

void Document::goToStep(std::ptrdiff_t index) {
    const std::vector<StepKey>& keys = presentation_.story.keys;
    const StepKey key = keys[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(keys) - 1)];
    changeView([&](ViewState& view) {
        view.step = key;
        view.axis = Axis::None;
    });
}

void Document::setCamera(ViewId id, const std::optional<Camera>& camera) {
    (id == ViewId::ThreeD ? study_.view.camera3d : study_.view.camera2d) = camera;
    Q_EMIT cameraMoved(id);
}

void Document::setHovered(Item item) {
    if (std::exchange(hovered_, item) != item) {
        Q_EMIT hoverChanged();
    }
}

void Document::setVisibleMap(const SampleGrid& grid) {
    if (std::exchange(visibleMap_, grid) != grid) {
        requestSurveys();
    }
}

void Document::finishSurveys() {
    surveyor_.cancel();
    requested_ = study_.wantedSurveys(visibleMap_);
    study_.surveys = runSurveys(requested_, study_.surveys);
    present();
    Q_EMIT surveyingChanged();
}

void Document::present() {
    presentation_ = presenter_.present(study_);
    requestSurveys();
    if (!gesture_) {
        announce();
    } else if (!announcement_.isActive()) {
        announcement_.start();
    }
}

void Document::announce() {
    announcement_.stop();
    Q_EMIT changed();
}

void Document::requestSurveys() {
    // A quick survey is left to finish, or a steady drag would cancel every one. It asks again when it is done.
    constexpr int patienceMilliseconds = 250;
    SurveyRequests wanted = study_.wantedSurveys(visibleMap_);
    if (wanted == requested_ || (surveyor_.busy() && surveyClock_.elapsed() < patienceMilliseconds)) {
        return;
    }
    requested_ = std::move(wanted);
    surveyClock_.start();
    surveyor_.start(
        [this, requests = requested_, previous = study_.surveys](const std::stop_token& stop) -> Worker::Finish {
            return [this, surveys = runSurveys(requests, previous, stop)] {
                study_.surveys = surveys;
                present();
                Q_EMIT surveyingChanged();
            };
        });
    Q_EMIT surveyingChanged();
}

} // namespace hitscope
