#pragma once

#include "core/present/presenter.h"
#include "ui/document/disposer.h"
#include "ui/document/worker.h"

#include <QTimer>

namespace hitscope {

// Keeps what is shown in step with a scene, off the window's thread: first the analysis and its presentation, then the
// surveys that this asks for.
class Analyst : public QObject {
    Q_OBJECT
public:
    Analyst();

    [[nodiscard]] const SharedPresentation& shown() const { return shown_; }
    [[nodiscard]] bool analyzing() const { return analyzer_.busy(); }
    [[nodiscard]] bool surveying() const { return surveyor_.busy(); }
    // Whether the answer that is shown is to another question than the one last asked.
    [[nodiscard]] bool behind() const;

    void restart(SharedPresentation first);
    // If the answer is cheap, it is shown before this returns.
    void ask(ViewedScene viewed);
    void setVisibleMap(const SampleGrid& grid);

Q_SIGNALS:
    void shownChanged();
    void surveyingChanged();
    // The scene last asked about has no analysis.
    void refused(const QString& message);
    void surveyFailed(const QString& message);

private:
    void analyze();
    void analyzeIfOutdated();
    void land(SharedPresentation result);
    void survey();

    std::shared_ptr<Disposer> disposer_ = std::make_shared<Disposer>();
    SharedPresentation shown_;
    ViewedScene asked_;
    ViewedScene running_;
    bool askedAgain_ = false;
    std::shared_ptr<const Surveys> surveys_;
    std::shared_ptr<const SurveyRequests> requested_;
    SampleGrid visibleMap_;
    // While these run, work that is outdated is left to finish, or a steady drag would cancel all of it.
    QTimer analysisGrace_;
    QTimer surveyGrace_;
    Worker analyzer_;
    Worker surveyor_;
};

} // namespace hitscope
