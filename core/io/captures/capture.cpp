#include "core/io/captures/capture.h"

#include "core/io/files/files.h"
#include "core/io/files/line_reader.h"
#include "core/io/json/pair_json.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

LineReader::Source bytesFrom(std::ifstream& stream) {
    return [&](std::span<char> buffer) { return stream.read(buffer.data(), std::ssize(buffer)).gcount(); };
}

std::size_t digestWith(std::size_t digest, const TextLine& line) {
    return 31 * (digest + line.offset) + std::hash<std::string_view>()(trimmed(line.text));
}

} // namespace

std::vector<CaptureEntry> CaptureScanner::scan(std::size_t most) {
    std::ifstream stream = atPlace(path_.string(), [&] { return openFile(path_); });
    stream.seekg(static_cast<std::streamoff>(offset_));
    LineReader lines(bytesFrom(stream), linesBefore_, offset_);
    JsonDocument document;
    std::vector<CaptureEntry> entries;
    cutOff_ = false;
    while (entries.size() < most) {
        const auto line = lines.next();
        if (!line) {
            break;
        }
        CaptureEntry entry{
            line->offset, line->number, static_cast<std::uint32_t>(line->text.size()), RecordState::NoAnswer, {}};
        try {
            if (const ReportedPair pair = readReportedPair(document.parse(line->text)); pair.answer) {
                Diagnosis diagnosis = diagnose(pair.box, pair.triangle, *pair.answer);
                history_.add(diagnosis);
                entry.state = diagnosis.agrees ? RecordState::Agrees : RecordState::Disagrees;
                if (!diagnosis.causes.empty()) {
                    entry.cause = diagnosis.causes[0].cause;
                }
            }
        } catch (const InputError&) {
            cutOff_ = !line->ended;
            if (cutOff_) {
                break;
            }
            entry.state = RecordState::Unreadable;
        }
        entries.push_back(entry);
        // Scanning resumes at this line's ending, which then reads as a blank line with the same number.
        offset_ = line->end;
        linesBefore_ = line->number - 1;
        digest_ = digestWith(digest_, *line);
    }
    return entries;
}

bool CaptureScanner::wasReplaced(const std::stop_token& stop) const {
    std::ifstream stream = atPlace(path_.string(), [&] { return openFile(path_); });
    LineReader lines(bytesFrom(stream));
    std::size_t digest = 0;
    for (auto line = lines.next(); line && line->offset < offset_; line = lines.next()) {
        throwIfCanceled(stop);
        digest = digestWith(digest, *line);
    }
    return digest != digest_;
}

std::size_t openingRecord(std::span<const CaptureEntry> entries) {
    const auto dullness = [](const CaptureEntry& entry) {
        return std::tuple(entry.state == RecordState::Unreadable, entry.cause == Cause::NotFinite,
                          entry.state != RecordState::Disagrees);
    };
    return std::ranges::min_element(entries, {}, dullness) - entries.begin();
}

CaptureRecord readCaptureRecord(const std::filesystem::path& path, const CaptureEntry& entry) {
    return atPlace(fmt::format("{}: line {}", path.string(), entry.line), [&] {
        if (entry.length == 0) {
            throw InputError(lineTooLong());
        }
        JsonDocument document;
        const JsonNode root = document.parse(readPart(path, entry.offset, entry.length));
        CaptureRecord record{readReportedPair(root), {}, {}};
        // These two only describe the record, so a program may put what it likes in them.
        if (const auto frame = root.find("frame"); frame && frame->raw().IsNumber()) {
            record.frame = frame->raw().GetDouble();
        }
        if (const auto label = root.find("label"); label && label->raw().IsString()) {
            record.label = label->text();
        }
        return record;
    });
}

} // namespace hitscope
