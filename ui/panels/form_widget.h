#pragma once

#include "ui/tools/field.h"

#include <QVBoxLayout>
#include <QWidget>

namespace hitscope {

// Shows a Form. While its labels stay the same, the widgets stay too and only their values change.
class FormWidget final : public QWidget {
public:
    FormWidget();

    void setForm(Form form);

private:
    void rebuild();
    QWidget* makeControl(std::size_t field, const NumbersField& numbers);
    QWidget* makeControl(std::size_t field, const ChoiceField& choice);
    QWidget* makeControl(std::size_t field, const ToggleField& toggle);
    QWidget* makeControl(std::size_t field, const TextField& text);
    QWidget* makeControl(std::size_t field, const ButtonField& button);
    QWidget* makeControl(std::size_t field, const HeadingField& heading);

    // A copy, since acting on it replaces the form.
    template <class Control>
    [[nodiscard]] Control control(std::size_t field) const {
        return std::get<Control>(form_[field].control);
    }

    Form form_;
    QWidget* body_ = nullptr;
    std::vector<std::function<void()>> refreshers_;
};

} // namespace hitscope
