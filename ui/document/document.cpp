#include "ui/document/document.h"

#include "core/base/input_error.h"
#include "ui/paint/theme.h"

namespace hitscope {
class Document::Edit final : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, Scene before, Undo undo)
        : QUndoCommand(name), document_(document), before_(std::move(before)), after_(document.scene()), undo_(undo) {}

    void undo() override { restore(before_); }
    // The stack also calls this when it is given the edit, which has been made by then.
    void redo() override {
        if (std::exchange(pushed_, true)) {
            restore(after_);
        }
    }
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
        if (document_.tryChange([&](Scene& current) { current = scene; })) {
            document_.ask();
        }
    }

    Document& document_;
    Scene before_;
    Scene after_;
    Undo undo_;
    bool pushed_ = false;
};

Document::Document()
    : changer_([this](const QString& message) {
          Q_EMIT failed(message);
          finishGesture();
      }) {
    announcement_.setSingleShot(true);
    announcement_.setInterval(33);
    dueTime_.setSingleShot(true);
    dueTime_.setInterval(100);
    connect(&announcement_, &QTimer::timeout, this, &Document::announce);
    connect(&dueTime_, &QTimer::timeout, this, [this] {
        overdue_ = changer_.busy() || analyst_.behind();
        announce();
    });
    connect(&analyst_, &Analyst::shownChanged, this, [this] {
        overdue_ = false;
        dueTime_.stop();
        noteWork();
        announceSoon();
    });
    connect(&analyst_, &Analyst::surveyingChanged, this, &Document::surveyingChanged);
    connect(&analyst_, &Analyst::surveyFailed, this, &Document::failed);
    // Queued, since the analysis may fail in the middle of an undo.
    connect(&analyst_, &Analyst::refused, this, &Document::takeBack, Qt::QueuedConnection);
}

void Document::replace(SharedPresentation opened) {
    dropSlowEdits();
    gesture_.reset();
    reloaded_ = {};
    hovered_ = {};
    overdue_ = false;
    scene_ = opened->study.scene;
    view_ = opened->study.view;
    analyst_.restart(std::move(opened));
    Q_EMIT replaced(); // Before the panels refresh, since the kind of scene may have changed.
    Q_EMIT gestureEnded();
    undo_.clear();
    undo_.setClean(); // Clearing an empty stack does nothing, and one that is empty may be unsaved.
    announce();
}

void Document::reload(const ReloadedFiles& files) {
    finishGesture();
    reloaded_.add(files);
    if (tryChange([](Scene&) {})) {
        if (files.map) {
            view_.selected = {};
            view_.focus.trailPoint.reset();
        }
        ask();
    }
}

bool Document::tryChange(const SceneChange& change) {
    Scene other = scene_;
    try {
        change(other);
        reloaded_.applyTo(other);
    } catch (const InputError& error) {
        Q_EMIT failed(toQt(error.what()));
        return false;
    }
    return std::exchange(scene_, other) != other;
}

void Document::edit(const QString& name, const SceneChange& change, Undo undo) {
    dropSlowEdits();
    commit(name, change, undo);
}

void Document::commit(const QString& name, const SceneChange& change, Undo undo) {
    if (undo == Undo::InGesture) {
        beginGesture(name);
    } else {
        closeGesture();
    }
    Scene before = scene_;
    if (!tryChange(change)) {
        return;
    }
    if (undo != Undo::InGesture) {
        undo_.push(new Edit(*this, name, std::move(before), undo));
    }
    ask();
}

void Document::editSlowly(const QString& name, SlowChange change, Undo undo) {
    if (undo == Undo::InGesture) {
        beginGesture(name);
    }
    // A held key must not go on for long after it is let go.
    constexpr std::size_t mostWaiting = 16;
    if (!slowEdits_.empty() &&
        (slowEdits_.size() >= mostWaiting || (undo == Undo::InGesture && slowEdits_.back().undo == undo))) {
        slowEdits_.pop_back();
    }
    slowEdits_.push_back({name, std::move(change), undo});
    if (!changer_.busy()) {
        startSlowEdit();
        changer_.finishIfDoneWithin(std::chrono::milliseconds(5));
    }
    noteWork();
}

void Document::startSlowEdit() {
    changer_.start([this, edit = slowEdits_.front(), scene = scene_,
                    before = view_.focus](const std::stop_token& stop) mutable -> Worker::Finish {
        Focus focus = before;
        edit.change(scene, focus, stop);
        return [=, this, name = edit.name, undo = edit.undo] {
            const bool refocused = focus != before && view_.focus == before;
            const bool moved = scene != scene_;
            view_.focus = refocused ? focus : view_.focus;
            commit(name, [&](Scene& current) { current = scene; }, undo);
            if (!moved && (refocused || overdue_)) {
                ask();
            }
            if (!slowEdits_.empty()) {
                startSlowEdit();
                noteWork();
            } else if (gesture_ && gesture_->released) {
                closeGesture();
            }
        };
    });
    slowEdits_.pop_front();
}

void Document::dropSlowEdits() {
    slowEdits_.clear();
    changer_.cancel();
    if (overdue_ && !analyst_.behind()) {
        overdue_ = false;
        announceSoon();
    }
}

void Document::beginGesture(const QString& name) {
    if (!gesture_) {
        gesture_ = {name, scene_};
    }
}

void Document::releaseGesture() {
    if (!changer_.busy()) {
        closeGesture();
    } else if (gesture_) {
        gesture_->released = true;
    }
}

void Document::finishGesture() {
    dropSlowEdits();
    closeGesture();
}

void Document::closeGesture() {
    if (auto gesture = std::exchange(gesture_, std::nullopt)) {
        if (gesture->before != scene_) {
            undo_.push(new Edit(*this, gesture->name, std::move(gesture->before), Undo::OwnStep));
        }
        if (announcement_.isActive()) {
            announce();
        }
        Q_EMIT gestureEnded();
    }
}

void Document::cancelGesture() {
    dropSlowEdits();
    if (const auto gesture = std::exchange(gesture_, std::nullopt)) {
        tryChange([&](Scene& scene) { scene = gesture->before; });
        ask();
        Q_EMIT gestureEnded();
    }
}

// A scene that cannot be analyzed could not be opened again either.
void Document::takeBack(const QString& reason) {
    if (analyst_.analyzing() || !analyst_.behind()) {
        return; // A later edit has overtaken it.
    }
    Q_EMIT failed(reason);
    dropSlowEdits();
    const Scene refused = scene_;
    if (!gesture_ && undo_.canUndo() && scene_.content != study().scene.content) {
        undo_.undo();
    }
    if (scene_ == refused) {
        scene_ = study().scene;
        view_.focus = study().view.focus;
        view_.layers = study().view.layers;
        ask();
    }
}

void Document::changeView(const std::function<void(ViewState&)>& change) {
    const ViewState before = view_;
    change(view_);
    if (view_ != before) {
        ask();
    }
}

std::ptrdiff_t Document::step() const {
    return static_cast<std::ptrdiff_t>(presentation().story.indexOf(view_.step));
}

void Document::goToStep(std::ptrdiff_t index) {
    const std::vector<StepKey>& keys = presentation().story.keys;
    const StepKey key = keys[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(keys) - 1)];
    changeView([&](ViewState& view) {
        view.step = key;
        view.axis = Axis::None;
    });
}

void Document::setCamera(ViewId id, const std::optional<Camera>& camera) {
    (id == ViewId::ThreeD ? view_.camera3d : view_.camera2d) = camera;
    Q_EMIT cameraMoved(id);
}

void Document::setHovered(Item item) {
    if (std::exchange(hovered_, item) != item) {
        Q_EMIT hoverChanged();
    }
}

void Document::ask() {
    analyst_.ask({scene_, view_});
    if (analyst_.analyzing()) {
        noteWork();
        announceSoon();
    }
}

void Document::noteWork() {
    if (working() && !overdue_ && !dueTime_.isActive()) {
        dueTime_.start();
    }
}

void Document::announceSoon() {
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

} // namespace hitscope
