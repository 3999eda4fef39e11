#pragma once

#include "core/draw/draw_list.h"
#include "core/scene/limits.h"

#include <QStringList>

#include <functional>
#include <variant>

// A form is described as data, and one widget builds them all.
namespace hitscope {

struct HeadingField {};

struct NumbersField {
    std::vector<double> values;
    std::function<void(int index, double value)> set;
    double least = -limits::coordinate;
    double most = limits::coordinate;
};

struct ChoiceField {
    QStringList choices;
    int current;
    std::function<void(int)> set;
};

struct ToggleField {
    bool on;
    std::function<void(bool)> set;
    std::vector<LegendEntry> legend = {};
};

struct TextField {
    QString text;
    std::function<void(const QString&)> set;
};

struct ButtonField {
    std::function<void()> press;
};

struct Field {
    QString label;
    QString tip;
    std::variant<HeadingField, NumbersField, ChoiceField, ToggleField, TextField, ButtonField> control;
};

using Form = std::vector<Field>;

} // namespace hitscope
