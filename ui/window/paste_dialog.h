#pragma once

#include "core/io/text/paste.h"
#include "ui/panels/form_widget.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>

namespace hitscope {

// Shows how pasted numbers were read, with a switch for each thing that the text leaves open.
class PasteDialog final : public QDialog {
public:
    PasteDialog(const QString& text, QWidget* parent);

    [[nodiscard]] std::optional<ReportedPair> pair() const { return pasted_.settled() ? pasted_.pair : std::nullopt; }

private:
    void reread();

    PasteChoices choices_;
    PastedPair pasted_;
    QPlainTextEdit* text_;
    FormWidget* switches_;
    QLabel* preview_;
    QLabel* verdict_;
    QDialogButtonBox* buttons_;
};

} // namespace hitscope
