#include "ui/models/capture_model.h"

#include "core/base/input_error.h"
#include "core/present/common/words.h"
#include "core/present/pair/diagnosis_words.h"
#include "core/scene/ids.h"
#include "ui/paint/theme.h"

namespace hitscope {
namespace {

constexpr std::size_t batchSize = 20'000;

bool needsALook(const CaptureEntry& entry) {
    return entry.state == RecordState::Disagrees || entry.state == RecordState::Unreadable;
}

} // namespace

CaptureModel::CaptureModel(std::filesystem::path path)
    : path_(std::move(path)), scanner_(path_), worker_([this](const QString& message) {
          failure_ = message;
          progressed();
      }) {
    follower_.follow({{path_, FileStamp::of(path_)}});
    connect(&follower_, &FileFollower::changed, this, [this] {
        changed_ = true;
        if (!worker_.busy()) {
            scanOn();
        }
    });
    scanOn();
}

void CaptureModel::scanOn() {
    worker_.start([this, scanner = scanner_, path = path_,
                   changed = std::exchange(changed_, false)](const std::stop_token& stop) mutable -> Worker::Finish {
        const bool replaced = changed && scanner.wasReplaced(stop);
        if (replaced) {
            scanner = CaptureScanner(path);
        }
        const std::vector<CaptureEntry> batch = scanner.scan(batchSize);
        return [=, this] {
            if (replaced) {
                beginResetModel();
                entries_.clear();
                disagreements_.clear();
                unreadable_ = 0;
                lastRow_.reset();
                endResetModel();
                restarted();
            }
            scanner_ = scanner;
            failure_.clear();
            append(batch);
            if (batch.size() == batchSize || changed_) {
                scanOn();
            }
            progressed();
        };
    });
}

void CaptureModel::append(const std::vector<CaptureEntry>& batch) {
    const auto added =
        static_cast<int>(onlyDisagreements_ ? std::ranges::count_if(batch, needsALook) : std::ssize(batch));
    if (added > 0) {
        beginInsertRows({}, rowCount({}), rowCount({}) + added - 1);
    }
    for (const CaptureEntry& entry : batch) {
        if (needsALook(entry)) {
            disagreements_.push_back(static_cast<std::uint32_t>(entries_.size()));
        }
        unreadable_ += entry.state == RecordState::Unreadable ? 1 : 0;
        entries_.push_back(entry);
    }
    if (added > 0) {
        endInsertRows();
    }
}

void CaptureModel::showOnlyDisagreements(bool only) {
    beginResetModel();
    onlyDisagreements_ = only;
    endResetModel();
}

QString CaptureModel::summary() const {
    std::string text = historySummary(scanner_.history()) + ".";
    if (scanner_.history().cases() == 0) {
        text = counted(entries_.size() - unreadable_, "pair") + ", with no answer to compare.";
    }
    if (unreadable_ > 0) {
        text += " " + counted(unreadable_, "line") + " cannot be read.";
    }
    if (scanner_.endsInCutOffLine()) {
        text += " The last line is not whole yet.";
    }
    return toQt(text) + (scanning() ? " Still reading…" : "") + (failure_.isEmpty() ? "" : " " + failure_);
}

const Row& CaptureModel::rowAt(int index) const {
    const CaptureEntry& entry = entryAt(index);
    if (lastRow_ && lastRow_->first == entry.line) {
        return lastRow_->second;
    }
    const std::string_view state =
        std::array{"agrees", "no known cause", "no answer", "unreadable"}[static_cast<std::size_t>(entry.state)];
    Row row{{"#" + std::to_string(entry.line), "", std::string(entry.cause ? idOf(*entry.cause) : state)},
            {ItemKind::None, static_cast<std::uint32_t>(entry.line)},
            needsALook(entry) ? Role::Bad : Role::Good,
            needsALook(entry) ? Emphasis::Plain : Emphasis::Faint};
    try {
        const CaptureRecord record = readCaptureRecord(path_, entry);
        if (record.frame) {
            row.cells[0] = shortNumber(*record.frame, 12);
        }
        row.cells[1] = record.label;
        row.tip = "Line " + std::to_string(entry.line) + (record.label.empty() ? "" : ": " + record.label);
    } catch (const InputError& error) {
        row.tip = error.what();
    }
    return lastRow_.emplace(entry.line, std::move(row)).second;
}

} // namespace hitscope
