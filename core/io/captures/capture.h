#pragma once

#include "core/engines/diagnosis/diagnosis.h"

#include <filesystem>
#include <span>
#include <stop_token>

namespace hitscope {

enum class RecordState : std::uint8_t { Agrees, Disagrees, NoAnswer, Unreadable };

// Just enough to list a record and find it again.
struct CaptureEntry {
    std::uint64_t offset;
    std::uint64_t line;
    std::uint32_t length;
    RecordState state;
    std::optional<Cause> cause;
};

struct CaptureRecord {
    ReportedPair pair;
    std::optional<double> frame;
    std::string label;
};

// Judges a capture's records a batch at a time, and can go on when the file has grown.
class CaptureScanner {
public:
    explicit CaptureScanner(std::filesystem::path path) : path_(std::move(path)) {}

    // Up to `most` new records. A last line that is cut off is left for later.
    std::vector<CaptureEntry> scan(std::size_t most);

    [[nodiscard]] const CaseHistory& history() const { return history_; }
    [[nodiscard]] bool endsInCutOffLine() const { return cutOff_; }
    // Whether the file is no longer the one that was scanned, as when a new run has started it afresh. It reads
    // all that was scanned again, since two runs may differ in any one line.
    [[nodiscard]] bool wasReplaced(const std::stop_token& stop = {}) const;

private:
    std::filesystem::path path_;
    std::uint64_t offset_ = 0;
    std::uint64_t linesBefore_ = 0;
    std::size_t digest_ = 0; // Of the lines before offset_.
    bool cutOff_ = false;
    CaseHistory history_;
};

// A capture opens on the first disagreement among this many records, or else on the first that can be drawn.
inline constexpr std::size_t openingBatch = 2000;
std::size_t openingRecord(std::span<const CaptureEntry> entries);

// Throws an InputError that names the file and the line.
CaptureRecord readCaptureRecord(const std::filesystem::path& path, const CaptureEntry& entry);

} // namespace hitscope
