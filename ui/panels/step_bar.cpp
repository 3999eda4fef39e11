#include "ui/panels/step_bar.h"

#include "ui/paint/theme.h"
#include "ui/panels/row_view.h"

#include <QGridLayout>

namespace hitscope {

StepBar::StepBar(Document& document)
    : document_(document), buttons_(new QWidget), slider_(new QSlider(Qt::Horizontal)), position_(makeTextLabel(true)),
      sentence_(makeTextLabel()) {
    auto* buttonRow = new QHBoxLayout(buttons_);
    buttonRow->setContentsMargins({});
    buttonRow->setSpacing(0);
    slider_->setObjectName("stepSlider");
    slider_->setAccessibleName("Step");
    slider_->setPageStep(1);
    position_->setFixedWidth(96);
    position_->setWordWrap(false);
    position_->setAlignment(Qt::AlignCenter);
    sentence_->setObjectName("sentence");
    QFont larger = font();
    larger.setPixelSize(13);
    sentence_->setFont(larger);
    sentence_->setAlignment(Qt::AlignVCenter);
    sentence_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    slider_->setFixedWidth(170);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 2, 12, 2);
    layout->setSpacing(10);
    layout->addWidget(buttons_);
    layout->addWidget(slider_);
    layout->addWidget(position_);
    layout->addWidget(sentence_, 1);
    setFixedHeight(48);

    connect(slider_, &QSlider::valueChanged, this, [this](int step) { document_.goToStep(step); });
    connect(&document, &Document::changed, this, &StepBar::refresh);
    connect(&document, &Document::replaced, this, [this] { setPlaying(false); });
    connect(&timer_, &QTimer::timeout, this, [this] {
        document_.goToStep(slider_->value() + 1);
        if (slider_->value() == slider_->maximum()) {
            setPlaying(false);
        }
    });
}

void StepBar::addButtons(const QList<QAction*>& actions) {
    addButtonsTo(*buttons_, actions);
}

void StepBar::setPlaying(bool play) {
    // Slow enough to read a short story, and quick enough to sit through a long one.
    constexpr int wholeStoryMilliseconds = 25'000;
    if (play) {
        if (slider_->value() == slider_->maximum()) {
            document_.goToStep(0);
        }
        timer_.start(std::clamp(wholeStoryMilliseconds / (slider_->maximum() + 1), 120, 1100));
    } else {
        timer_.stop();
    }
    playingChanged();
}

void StepBar::refresh() {
    const Presentation& shown = document_.presentation();
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(static_cast<int>(shown.story.keys.size()) - 1);
    slider_->setValue(static_cast<int>(document_.step()));
    position_->setText(QString("Step %1 of %2").arg(shown.cursor + 1).arg(shown.story.keys.size()));
    position_->setFixedWidth(std::max(96, position_->sizeHint().width()));
    sentence_->setText(document_.overdue() ? "Working…" : toQt(shown.story.sentence(shown.cursor)));
}

} // namespace hitscope
