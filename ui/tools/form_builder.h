#pragma once

#include "ui/paint/theme.h"
#include "ui/tools/editor.h"

namespace hitscope {

// Builds fields that edit one kind of scene. An `access` is a function from the scene to a reference into it, which
// serves both to read the value now and to write it later.
template <class Content>
class FormBuilder {
public:
    using Tidy = void (*)(Content& edited, const Content& original);

    explicit FormBuilder(Document& document, Tidy tidy = nullptr)
        : document_(document), copy_(std::get<Content>(document.scene().content)), tidy_(tidy) {}

    Content& copy() { return copy_; }
    Form take() { return std::move(form_); }
    void append(const Form& fields) { form_.insert(form_.end(), fields.begin(), fields.end()); }
    void heading(const QString& label) { form_.push_back({label, {}, HeadingField{}}); }

    template <class Set>
    void numbers(const QString& label, const QString& tip, std::vector<double> values, const Set& set,
                 double least = -limits::coordinate, double most = limits::coordinate) {
        form_.push_back({label, tip, NumbersField{std::move(values), editing<int, double>(label, set), least, most}});
    }
    template <class Set>
    void choose(const QString& label, const QString& tip, const QStringList& choices, int current, const Set& set) {
        form_.push_back({label, tip, ChoiceField{choices, current, editing<int>(label, set)}});
    }
    template <class Set>
    void flag(const QString& label, const QString& tip, bool on, const Set& set) {
        form_.push_back({label, tip, ToggleField{on, editing<bool>(label, set)}});
    }
    template <class Press>
    void button(const QString& label, const QString& tip, const Press& press) {
        form_.push_back({label, tip, ButtonField{editing<>(label, press)}});
    }

    template <class Access>
    void vector(const QString& label, const QString& tip, const Access& access, double least = -limits::coordinate) {
        const Vec3& now = access(copy_);
        numbers(
            label, tip, {now.begin(), now.end()},
            [access](Content& content, int index, double value) { access(content)[index] = value; }, least);
    }
    template <class Access>
    void number(const QString& label, const QString& tip, const Access& access, double least,
                double most = limits::coordinate) {
        numbers(
            label, tip, {static_cast<double>(access(copy_))},
            [access](Content& content, int, double value) { assign(access(content), value); }, least, most);
    }
    template <class Access>
    void choice(const QString& label, const QString& tip, const QStringList& choices, const Access& access) {
        choose(label, tip, choices, static_cast<int>(access(copy_)),
               [access](Content& content, int index) { assign(access(content), index); });
    }
    template <class Access>
    void toggle(const QString& label, const QString& tip, const Access& access) {
        flag(label, tip, access(copy_), [access](Content& content, bool on) { access(content) = on; });
    }
    template <class Set>
    void text(const QString& label, const std::string& now, const Set& set) {
        const auto setText = [set](Content& content, const QString& value) { set(content, value.toStdString()); };
        form_.push_back({label, {}, TextField{toQt(now), editing<const QString&>(label, setText)}});
    }

private:
    template <class Target, class Value>
    static void assign(Target& target, Value value) {
        target = static_cast<Target>(value);
    }

    template <class... Arguments>
    [[nodiscard]] std::function<void(Arguments...)>
    editing(const QString& label, std::type_identity_t<std::function<void(Content&, Arguments...)>> set) const {
        return [&document = document_, tidy = tidy_, label, set = std::move(set)](Arguments... arguments) {
            editContent<Content>(document, "Change " + label.toLower(), [&](Content& content) {
                set(content, arguments...);
                if (tidy != nullptr) {
                    tidy(content, std::get<Content>(document.scene().content));
                }
            });
        };
    }

    Document& document_;
    Content copy_;
    Tidy tidy_;
    Form form_;
};

} // namespace hitscope
