#pragma once

#include "core/scene/reloaded_files.h"
#include "ui/document/analyst.h"

#include <QUndoStack>

#include <deque>

namespace hitscope {

enum class ViewId : std::uint8_t { ThreeD, TwoD };

enum class Undo : std::uint8_t {
    OwnStep,
    JoinsRepeat, // With the edit before it, if that has the same name: a held key is one gesture.
    InGesture,   // With all the changes until the gesture is finished.
};

// The open scene and its undo history. Every change to it goes through here.
//
// The scene and the view change at once. What is shown of them follows, within the same call if that is cheap. Until
// then, the study and the presentation are those of an earlier scene, and their indexes may not fit the present one.
class Document : public QObject {
    Q_OBJECT
public:
    using SceneChange = std::function<void(Scene&)>;
    // It runs on another thread, so it may use only its arguments and what it has copied.
    using SlowChange = std::function<void(Scene&, Focus&, const std::stop_token&)>;

    Document();

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const ViewState& view() const { return view_; }
    [[nodiscard]] QUndoStack& undoStack() { return undo_; }
    [[nodiscard]] Item hovered() const { return hovered_; }

    [[nodiscard]] const SharedPresentation& shown() const { return analyst_.shown(); }
    [[nodiscard]] const Study& study() const { return shown()->study; }
    [[nodiscard]] const Presentation& presentation() const { return shown()->presentation; }
    [[nodiscard]] const DrawList& drawList(ViewId id) const {
        return id == ViewId::ThreeD ? presentation().view3d : presentation().view2d;
    }

    // Whether the scene has yet to catch up with a slow edit.
    [[nodiscard]] bool editing() const { return changer_.busy(); }
    // Whether what is shown has yet to catch up.
    [[nodiscard]] bool working() const { return changer_.busy() || analyst_.analyzing(); }
    // Whether the answer has been outdated for long enough that the user must be told.
    [[nodiscard]] bool overdue() const { return overdue_; }
    [[nodiscard]] bool surveying() const { return analyst_.surveying(); }

    // Clears the undo history.
    void replace(SharedPresentation opened);
    // Files have changed on disk. That is no edit, and undo never brings the old ones back.
    void reload(const ReloadedFiles& files);

    // A change that throws InputError, or that cannot be analyzed, is reported and leaves the scene as it was.
    void edit(const QString& name, const SceneChange& change, Undo undo = Undo::OwnStep);
    // For a change that itself takes queries, such as a walk. They are made in order, but a drag skips to its latest.
    // Any other edit cancels them.
    void editSlowly(const QString& name, SlowChange change, Undo undo);
    // Finishes the gesture once its slow changes have been made.
    void releaseGesture();
    void finishGesture();
    void cancelGesture();
    [[nodiscard]] bool inGesture() const { return gesture_.has_value(); }

    void changeView(const std::function<void(ViewState&)>& change);
    [[nodiscard]] std::ptrdiff_t step() const;
    void goToStep(std::ptrdiff_t index);
    void setCamera(ViewId id, const std::optional<Camera>& camera);
    void setHovered(Item item);
    void setVisibleMap(const SampleGrid& grid) { analyst_.setVisibleMap(grid); }

Q_SIGNALS:
    void replaced();
    // During a gesture it comes at most 30 times a second, so that the panels do not hold up the view that is dragged
    // in.
    void changed();

    void cameraMoved(hitscope::ViewId id);
    void hoverChanged();
    void gestureEnded();
    void surveyingChanged();
    void failed(const QString& message);

private:
    class Edit;
    struct Gesture {
        QString name;
        Scene before;
        bool released = false;
    };
    struct SlowEdit {
        QString name;
        SlowChange change;
        Undo undo;
    };

    void commit(const QString& name, const SceneChange& change, Undo undo);
    bool tryChange(const SceneChange& change);
    void beginGesture(const QString& name);
    void closeGesture();
    void startSlowEdit();
    void dropSlowEdits();
    void takeBack(const QString& reason);
    void ask();
    void noteWork();
    void announceSoon();
    void announce();

    Scene scene_;
    ViewState view_;
    QUndoStack undo_;
    std::optional<Gesture> gesture_;
    std::deque<SlowEdit> slowEdits_; // Those that wait for the one that runs.
    ReloadedFiles reloaded_;
    Item hovered_;
    bool overdue_ = false;
    QTimer announcement_;
    QTimer dueTime_;
    Analyst analyst_;
    Worker changer_;
};

} // namespace hitscope
