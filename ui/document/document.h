#pragma once

#include "core/present/presenter.h"
#include "ui/document/worker.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QUndoStack>

namespace hitscope {

enum class ViewId : std::uint8_t { ThreeD, TwoD };

enum class Undo : std::uint8_t {
    OwnStep,
    JoinsRepeat, // With the edit before it, if that has the same name: a held key is one gesture.
};

// The open scene, its undo history, and all that is derived from it. Every change to it goes through here.
class Document : public QObject {
    Q_OBJECT
public:
    using SceneChange = std::function<void(Scene&)>;

    Document();

    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Scene& scene() const { return study_.scene; }
    [[nodiscard]] const ViewState& view() const { return study_.view; }
    [[nodiscard]] const Presentation& presentation() const { return presentation_; }
    [[nodiscard]] const DrawList& drawList(ViewId id) const {
        return id == ViewId::ThreeD ? presentation_.view3d : presentation_.view2d;
    }
    [[nodiscard]] QUndoStack& undoStack() { return undo_; }
    [[nodiscard]] Item hovered() const { return hovered_; }
    [[nodiscard]] bool surveying() const { return surveyor_.busy(); }

    // Clears the undo history.
    void replace(Study study);
    // The map's file has changed on disk. The view and the movers stay, and undo never brings the old map back.
    void reloadMap(const std::shared_ptr<const MapFile>& file, const Study& analyzed);

    // A change that throws InputError, or that cannot be analyzed, is reported and leaves the scene as it was.
    void edit(const QString& name, const SceneChange& change, Undo undo = Undo::OwnStep);
    // A gesture is any number of changes that become one undo step.
    void continueGesture(const QString& name, const SceneChange& change);
    void finishGesture();
    void cancelGesture();
    [[nodiscard]] bool inGesture() const { return gesture_.has_value(); }

    void changeView(const std::function<void(ViewState&)>& change);
    void goToStep(std::ptrdiff_t index);
    void setCamera(ViewId id, const std::optional<Camera>& camera);
    void setHovered(Item item);
    void setVisibleMap(const SampleGrid& grid);
    // Runs what is still wanted at once, for an export.
    void finishSurveys();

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
    };

    bool tryChange(const SceneChange& change);
    void present();
    void announce();
    void requestSurveys();

    Study study_;
    Presenter presenter_;
    Presentation presentation_;
    QUndoStack undo_;
    std::optional<Gesture> gesture_;
    std::shared_ptr<const MapFile> reloadedFile_;
    Item hovered_;
    SampleGrid visibleMap_;
    SurveyRequests requested_;
    QTimer announcement_;
    QElapsedTimer surveyClock_;
    Worker surveyor_;
};

} // namespace hitscope
