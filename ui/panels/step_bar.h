#pragma once

#include "ui/document/document.h"

#include <QLabel>
#include <QSlider>
#include <QTimer>

namespace hitscope {

// The buttons, the slider and the sentence of the current step.
class StepBar final : public QWidget {
public:
    explicit StepBar(Document& document);

    void addButtons(const QList<QAction*>& actions);
    [[nodiscard]] bool playing() const { return timer_.isActive(); }
    void setPlaying(bool play);

    std::function<void()> playingChanged = [] {};

private:
    void refresh();

    Document& document_;
    QWidget* buttons_;
    QSlider* slider_;
    QLabel* position_;
    QLabel* sentence_;
    QTimer timer_;
};

} // namespace hitscope
