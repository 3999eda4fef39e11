#include "ui/document/analyst.h"

namespace hitscope {
namespace {

bool sameQuestion(const ViewedScene& asked, const Scene& scene, const ViewState& view) {
    return askTheSame(asked.view, view) && asked.scene.content == scene.content;
}

} // namespace

Analyst::Analyst()
    : analyzer_([this](const QString& message) {
          if (sameQuestion(asked_, running_.scene, running_.view)) {
              Q_EMIT refused(message);
          } else {
              analyze();
          }
      }),
      surveyor_([this](const QString& message) {
          surveys_ = std::make_shared<const Surveys>(Surveys{.failure = message.toStdString()});
          ask(asked_);
          Q_EMIT surveyingChanged();
          Q_EMIT surveyFailed(message);
      }) {
    for (QTimer* grace : {&analysisGrace_, &surveyGrace_}) {
        grace->setSingleShot(true);
        grace->setInterval(200);
    }
    connect(&analysisGrace_, &QTimer::timeout, this, &Analyst::analyzeIfOutdated);
    connect(&surveyGrace_, &QTimer::timeout, this, &Analyst::survey);
    restart(present(Study::of({})));
}

bool Analyst::behind() const {
    return !sameQuestion(asked_, shown_->study.scene, shown_->study.view);
}

void Analyst::restart(SharedPresentation first) {
    analyzer_.cancel();
    surveyor_.cancel();
    shown_ = freedBy(disposer_, std::move(first));
    asked_ = {shown_->study.scene, shown_->study.view};
    surveys_ = freedBy(disposer_, std::make_shared<const Surveys>(shown_->study.surveys));
    requested_ = std::make_shared<const SurveyRequests>();
    survey();
    Q_EMIT surveyingChanged();
}

void Analyst::ask(ViewedScene viewed) {
    asked_ = std::move(viewed);
    if (analyzer_.busy()) {
        askedAgain_ = true;
        analyzeIfOutdated();
        return;
    }
    analyze();
    analyzer_.finishIfDoneWithin(std::chrono::milliseconds(8));
}

void Analyst::analyzeIfOutdated() {
    if (analyzer_.busy() && !analysisGrace_.isActive() && !sameQuestion(asked_, running_.scene, running_.view)) {
        analyze();
    }
}

void Analyst::analyze() {
    running_ = asked_;
    askedAgain_ = false;
    analysisGrace_.start();
    analyzer_.start([this, viewed = asked_, known = shown_, surveys = surveys_](const std::stop_token& stop) {
        return Worker::Finish([this, result = present(known->study.changedTo(viewed, *surveys, stop),
                                                      known->presenter)] { land(result); });
    });
}

void Analyst::land(SharedPresentation result) {
    shown_ = freedBy(disposer_, std::move(result));
    analysisGrace_.stop();
    if (askedAgain_) {
        analyze();
    }
    survey();
    Q_EMIT shownChanged();
}

void Analyst::setVisibleMap(const SampleGrid& grid) {
    if (std::exchange(visibleMap_, grid) != grid) {
        survey();
    }
}

void Analyst::survey() {
    SurveyRequests wanted = shown_->study.wantedSurveys(visibleMap_);
    if (wanted == *requested_ || (surveyor_.busy() && surveyGrace_.isActive())) {
        return;
    }
    requested_ = freedBy(disposer_, std::make_shared<const SurveyRequests>(std::move(wanted)));
    surveyGrace_.start();
    surveyor_.start([this, requests = requested_, known = surveys_](const std::stop_token& stop) -> Worker::Finish {
        return [this, surveys = std::make_shared<const Surveys>(runSurveys(*requests, *known, stop))] {
            surveys_ = freedBy(disposer_, surveys);
            surveyGrace_.stop();
            ask(asked_);
            Q_EMIT surveyingChanged();
        };
    });
    Q_EMIT surveyingChanged();
}

} // namespace hitscope
