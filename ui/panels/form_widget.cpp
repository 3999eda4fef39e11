#include "ui/panels/form_widget.h"

#include "ui/paint/picture.h"
#include "ui/panels/row_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QLocale>
#include <QPushButton>
#include <QRegularExpression>
#include <QToolTip>
#include <QWheelEvent>

namespace hitscope {
namespace {

// Short while it is only looked at, and exact while it is edited.
class NumberEdit final : public QLineEdit {
public:
    void setValue(double value) {
        if (value != value_ || text().isEmpty()) {
            value_ = value;
            showValue();
        }
    }

    void showValue() {
        setText(hasFocus() ? QString::number(value_ + 0.0, 'g', QLocale::FloatingPointShortest) : shortened());
        setCursorPosition(0);
    }

protected:
    void focusInEvent(QFocusEvent* event) override {
        showValue();
        selectAll();
        QLineEdit::focusInEvent(event);
    }

    void focusOutEvent(QFocusEvent* event) override {
        QLineEdit::focusOutEvent(event);
        showValue();
    }

    void resizeEvent(QResizeEvent* /*event*/) override {
        if (!hasFocus()) {
            showValue();
        }
    }

private:
    [[nodiscard]] QString shortened() const {
        QString text;
        for (int digits = 7; digits >= 2 && (text.isEmpty() || fontMetrics().horizontalAdvance(text) > width() - 10);
             --digits) {
            text = QString::number(value_ + 0.0, 'g', digits);
        }
        return text;
    }

    double value_ = 0;
};

// The wheel scrolls the form, and never changes a choice in passing.
class SteadyComboBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class Swatches final : public QWidget {
public:
    explicit Swatches(std::vector<LegendEntry> legend) : legend_(std::move(legend)) {
        setFixedSize(pitch * static_cast<int>(legend_.size()), pitch);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        for (int i = 0; i < std::ssize(legend_); ++i) {
            paintSwatch(painter, legend_[i], {pitch * (i + 0.5), pitch / 2.0});
        }
    }

private:
    static constexpr int pitch = 16;
    std::vector<LegendEntry> legend_;
};

QWidget* makeRow() {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    return row;
}

bool sameWidgets(const Field& a, const Field& b) {
    const auto* choice = std::get_if<ChoiceField>(&a.control);
    return a.label == b.label && a.control.index() == b.control.index() &&
           (choice == nullptr || choice->choices == std::get<ChoiceField>(b.control).choices);
}

} // namespace

FormWidget::FormWidget() {
    (new QVBoxLayout(this))->setContentsMargins({});
}

void FormWidget::setForm(Form form) {
    const bool same = body_ != nullptr && std::ranges::equal(form, form_, sameWidgets);
    form_ = std::move(form);
    if (!same) {
        rebuild();
    }
    for (const auto& refresh : refreshers_) {
        refresh();
    }
}

void FormWidget::rebuild() {
    if (body_ != nullptr) {
        // It may be in the middle of the very signal that changed the form.
        for (QWidget* child : body_->findChildren<QWidget*>()) {
            child->disconnect(this);
        }
        body_->hide();
        body_->deleteLater();
    }
    refreshers_.clear();
    body_ = new QWidget;
    auto* grid = new QGridLayout(body_);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (std::size_t i = 0; i < form_.size(); ++i, ++row) {
        const Field& field = form_[i];
        QWidget* widget = std::visit([&](const auto& control) { return makeControl(i, control); }, field.control);
        widget->setToolTip(plainTip(field.tip));
        widget->setAccessibleName(field.label);
        const auto* numbers = std::get_if<NumbersField>(&field.control);
        const bool labeled = numbers != nullptr || std::holds_alternative<ChoiceField>(field.control) ||
                             std::holds_alternative<TextField>(field.control);
        const bool beside = labeled && (numbers == nullptr || numbers->values.size() == 1);
        if (labeled) {
            QLabel* label = makeTextLabel(true);
            label->setWordWrap(false);
            label->setMinimumWidth(0);
            label->setAlignment(Qt::AlignVCenter);
            label->setText(field.label);
            label->setToolTip(widget->toolTip());
            grid->addWidget(label, beside ? row : row++, 0, 1, beside ? 1 : 2);
        }
        grid->addWidget(widget, row, beside ? 1 : 0, 1, beside ? 1 : 2);
    }
    layout()->addWidget(body_);
    body_->show();
}

QWidget* FormWidget::makeControl(std::size_t field, const NumbersField& numbers) {
    QWidget* row = makeRow();
    for (int index = 0; index < std::ssize(numbers.values); ++index) {
        auto* edit = new NumberEdit;
        edit->setObjectName(form_[field].label + QString::number(index));
        edit->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->layout()->addWidget(edit);
        refreshers_.emplace_back(
            [=, this] { edit->setValue(std::get<NumbersField>(form_[field].control).values[index]); });
        connect(edit, &QLineEdit::editingFinished, this, [=, this] {
            if (!edit->isModified()) {
                return;
            }
            const auto now = control<NumbersField>(field);
            bool valid = false;
            // A comma is a decimal point, except in 1,284, where it could be either.
            const bool ambiguous = edit->text().contains(QRegularExpression(R"([1-9]\d*,\d{3}\s*$)"));
            const double value = edit->text().replace(',', '.').replace(QChar(0x2212), '-').toDouble(&valid);
            edit->showValue();
            if (ambiguous) {
                QToolTip::showText(
                    edit->mapToGlobal(QPoint()),
                    "That comma could mean two things. Use a point for decimals, and nothing for thousands.");
            } else if (valid && value >= now.least && value <= now.most) {
                now.set(index, value);
            } else {
                QToolTip::showText(edit->mapToGlobal(QPoint()),
                                   QString("Type a number from %1 to %2.").arg(now.least).arg(now.most));
            }
        });
    }
    return row;
}

QWidget* FormWidget::makeControl(std::size_t field, const ChoiceField& choice) {
    auto* box = new SteadyComboBox;
    box->setObjectName(form_[field].label);
    box->addItems(choice.choices);
    box->setMaxVisibleItems(24);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
    refreshers_.emplace_back([=, this] { box->setCurrentIndex(std::get<ChoiceField>(form_[field].control).current); });
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        const auto now = control<ChoiceField>(field);
        box->setCurrentIndex(now.current); // It stays so if the choice is refused.
        if (index != now.current) {
            now.set(index);
        }
    });
    return box;
}

QWidget* FormWidget::makeControl(std::size_t field, const ToggleField& toggle) {
    QWidget* row = makeRow();
    auto* box = new QCheckBox(form_[field].label);
    box->setObjectName(form_[field].label);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row->layout()->addWidget(box);
    row->layout()->addWidget(new Swatches(toggle.legend));
    refreshers_.emplace_back([=, this] { box->setChecked(std::get<ToggleField>(form_[field].control).on); });
    connect(box, &QCheckBox::clicked, this, [=, this](bool on) { control<ToggleField>(field).set(on); });
    return row;
}

QWidget* FormWidget::makeControl(std::size_t field, const TextField& /*text*/) {
    auto* edit = new QLineEdit;
    edit->setObjectName(form_[field].label);
    edit->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    refreshers_.emplace_back([=, this] {
        if (const QString& text = std::get<TextField>(form_[field].control).text;
            !edit->isModified() && edit->text() != text) {
            edit->setText(text);
            edit->setCursorPosition(0);
        }
    });
    connect(edit, &QLineEdit::editingFinished, this, [=, this] {
        if (!edit->isModified()) {
            return;
        }
        edit->setModified(false);
        control<TextField>(field).set(edit->text());
    });
    return edit;
}

QWidget* FormWidget::makeControl(std::size_t field, const ButtonField& /*button*/) {
    auto* button = new QPushButton(form_[field].label);
    button->setObjectName(form_[field].label);
    connect(button, &QPushButton::clicked, this, [=, this] { control<ButtonField>(field).press(); });
    return button;
}

QWidget* FormWidget::makeControl(std::size_t field, const HeadingField& /*heading*/) {
    QLabel* label = makeTextLabel();
    label->setText(form_[field].label);
    label->setStyleSheet("font-weight: 600");
    label->setContentsMargins(0, field == 0 ? 0 : 8, 0, 0);
    return label;
}

} // namespace hitscope
