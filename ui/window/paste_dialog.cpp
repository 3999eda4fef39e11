#include "ui/window/paste_dialog.h"

#include "core/present/common/words.h"
#include "core/present/presenter.h"
#include "core/scene/starting_scenes.h"
#include "ui/paint/theme.h"
#include "ui/panels/row_view.h"

#include <QFontDatabase>
#include <QPushButton>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

std::string listOf(std::span<const double> numbers) {
    constexpr std::size_t mostShown = 6;
    return fmt::format("{:g}{}", fmt::join(numbers.first(std::min(numbers.size(), mostShown)), ", "),
                       numbers.size() > mostShown ? ", …" : "");
}

Headline headlineOf(const PastedPair& pasted) {
    if (!pasted.pair) {
        return {capitalized(pasted.error), "", Role::Bad};
    }
    if (pasted.leftOverIsOpen) {
        return {"No verdict yet",
                "Nothing in the pair takes " + listOf(pasted.leftOver) +
                    ", so the reading may be wrong. Choose above, or mend the text.",
                Role::Triangle};
    }
    if (!pasted.settled()) {
        return {"No verdict yet", "The text does not say whether the quaternion's w is first or last. Choose above.",
                Role::Triangle};
    }
    Headline headline = storyOf(Study::of({sceneOfPair(*pasted.pair, {})})).headline;
    if (std::ranges::count(std::array{pasted.order.certainty, pasted.form.certainty, pasted.matrix.certainty},
                           Certainty::Assumed) > 0) {
        headline.title = "If read as assumed: " + headline.title;
    }
    return headline;
}

// A switch that starts on none of its answers.
Field question(const QString& label, const QStringList& answers, const std::function<void(int)>& choose) {
    return {label, {}, ChoiceField{QStringList{"Choose…"} + answers, 0, [choose](int index) {
                                       if (index > 0) {
                                           choose(index - 1);
                                       }
                                   }}};
}

std::string previewOf(const PastedPair& pasted) {
    const ReportedPair& pair = pasted.pair.value();
    const auto row = [](std::string_view name, const auto& numbers) {
        return fmt::format("{:<20}{:<14.9g}\n", name, fmt::join(numbers, " "));
    };
    const Quat& q = pair.box.rotation;
    std::string text = row("Center", pair.box.center) + row("Half extents", pair.box.halfExtents);
    text += pasted.quaternion.certainty == Certainty::Open
                ? std::string("Quaternion          (choose its order above)\n")
                : row("Quaternion w x y z", std::array{q.w(), q.x(), q.y(), q.z()});
    for (int i = 0; i < 3; ++i) {
        text += row(fmt::format("Vertex {}", i), pair.triangle[i]);
    }
    if (pair.answer && pair.answer->normal) {
        text += row("Your normal", *pair.answer->normal);
    }
    if (pair.answer && pair.answer->depth) {
        text += row("Your depth", std::array{*pair.answer->depth});
    }
    text.pop_back();
    return text;
}

} // namespace

PasteDialog::PasteDialog(const QString& text, QWidget* parent)
    : QDialog(parent), text_(new QPlainTextEdit(text.left(limits::pasteBytes + 1))), switches_(new FormWidget),
      preview_(makeTextLabel()), verdict_(makeTextLabel()),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel)) {
    setWindowTitle("Paste a box and a triangle");
    QFont fixed({"DejaVu Sans Mono", "monospace"});
    fixed.setPixelSize(12);
    text_->setFont(fixed);
    text_->setTabChangesFocus(true);
    text_->setPlaceholderText("center = {x = 0, y = 0, z = 0.45}\nhalf_extents = Vec3(0.5f, 0.5f, 0.5f)\ntriangle = "
                              "[[-5, -5, 0], [5, -5, 0], [0, 5, 0]]\nnormal = (0, 0, 1), depth = 0.05   // Optional: "
                              "your answer, to have it diagnosed");
    preview_->setFont(fixed);
    preview_->setWordWrap(false);
    preview_->setObjectName("preview");
    preview_->setMinimumHeight(7 * QFontMetrics(fixed).lineSpacing());
    verdict_->setObjectName("pasteVerdict");
    verdict_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    for (QWidget* part : std::initializer_list<QWidget*>{text_, switches_, preview_, verdict_, buttons_}) {
        layout->addWidget(part, part == text_ ? 1 : 0);
    }
    resize(640, 480);
    connect(text_, &QPlainTextEdit::textChanged, this, &PasteDialog::reread);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    reread();
    if (pasted_.settled()) {
        buttons_->button(QDialogButtonBox::Open)->setFocus();
    }
}

void PasteDialog::reread() {
    pasted_ = readPaste(text_->toPlainText().toStdString(), choices_);
    Form form;
    const auto addSwitch = [&]<class Value>(const QString& label, const QStringList& names,
                                            const Reading<Value>& reading, std::optional<Value>& choice) {
        if (reading.certainty == Certainty::DoesNotApply) {
            return;
        }
        const auto choose = [this, &choice](int index) {
            choice = static_cast<Value>(index);
            reread();
        };
        if (reading.certainty == Certainty::Open) {
            form.push_back(question(label, names, choose));
            return;
        }
        const QString source = std::array{"", "as the text says", "assumed: check this",
                                          "your choice"}[static_cast<std::size_t>(reading.certainty)];
        QStringList shown = names;
        shown[static_cast<int>(reading.value)] += "   (" + source + ")";
        form.push_back({label, {}, ChoiceField{shown, static_cast<int>(reading.value), choose}});
    };
    addSwitch("Order", {"Box, then triangle", "Triangle, then box"}, pasted_.order, choices_.order);
    addSwitch("Box", {"Center and half extents", "Center and full size", "Min and max", "Min and full size"},
              pasted_.form, choices_.form);
    addSwitch("Quaternion", {"w, x, y, z", "x, y, z, w"}, pasted_.quaternion, choices_.quaternion);
    addSwitch("Matrix",
              {"Each three numbers are a row; the box's axes are its columns",
               "Each three numbers are one of the box's axes"},
              pasted_.matrix, choices_.matrix);
    if (const QString leftOut = toQt("Leave out these numbers: " + listOf(pasted_.leftOver));
        pasted_.pair && pasted_.leftOverIsOpen) {
        form.push_back(question("Left over", {leftOut}, [this](int) {
            choices_.leftOut = pasted_.leftOver;
            reread();
        }));
    } else if (pasted_.pair && !pasted_.leftOver.empty()) {
        form.push_back({"Left over", {}, ChoiceField{{leftOut + "   (your choice)"}, 0, [](int) {}}});
    }
    switches_->setForm(std::move(form));
    buttons_->button(QDialogButtonBox::Open)->setEnabled(pasted_.settled());
    preview_->setText(pasted_.pair ? toQt(previewOf(pasted_)) : "");
    const Headline headline =
        text_->document()->isEmpty() ? Headline{"Paste or type a box and a triangle"} : headlineOf(pasted_);
    verdict_->setStyleSheet("color: " + colorOf(headline.role).name());
    verdict_->setText(toQt(headline.title + ". " + headline.detail + " " + headline.caution));
}

} // namespace hitscope
