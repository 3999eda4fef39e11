#pragma once

#include "core/io/captures/capture.h"
#include "ui/document/file_follower.h"
#include "ui/document/worker.h"
#include "ui/models/table_model.h"

namespace hitscope {

// A capture's records, scanned in the background and followed as the file grows. Only their places are held: a row's
// text is read from the file when it is shown.
class CaptureModel final : public RowModel {
public:
    explicit CaptureModel(std::filesystem::path path);

    [[nodiscard]] const std::vector<CaptureEntry>& entries() const { return entries_; }
    [[nodiscard]] const CaptureEntry& entryAt(int row) const {
        return entries_[onlyDisagreements_ ? disagreements_[row] : row];
    }
    [[nodiscard]] bool scanning() const { return worker_.busy(); }
    [[nodiscard]] QString summary() const;
    void showOnlyDisagreements(bool only);

    [[nodiscard]] const Row& rowAt(int index) const override;
    [[nodiscard]] const std::vector<Column>& columns() const override { return columns_; }
    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(onlyDisagreements_ ? disagreements_.size() : entries_.size());
    }

    std::function<void()> progressed = [] {};
    std::function<void()> restarted = [] {}; // The file has been written anew, and the rows are gone.

private:
    void scanOn();
    void append(const std::vector<CaptureEntry>& batch);

    std::filesystem::path path_;
    std::vector<Column> columns_{{"Frame", 0.26}, {"Label", 0.24}, {"Cause", 0.5}};
    CaptureScanner scanner_;
    std::vector<CaptureEntry> entries_;
    std::vector<std::uint32_t> disagreements_; // Unreadable lines too.
    std::size_t unreadable_ = 0;
    bool onlyDisagreements_ = false;
    bool changed_ = false; // Since the last scan began.
    QString failure_;
    mutable std::optional<std::pair<std::uint64_t, Row>> lastRow_;
    FileFollower follower_;
    Worker worker_;
};

} // namespace hitscope
