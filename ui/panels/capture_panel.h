#pragma once

#include "ui/models/capture_model.h"
#include "ui/panels/row_view.h"

namespace hitscope {

// A capture's summary and records.
class CapturePanel final : public QWidget {
public:
    using Show = std::function<void(const CaptureEntry&)>;
    // The file has been written anew, and this is the record to open on, if it has one yet.
    using Renew = std::function<void(const std::optional<CaptureEntry>&)>;

    CapturePanel(const std::filesystem::path& path, const Show& show, const Renew& renew);

    [[nodiscard]] const CaptureModel& model() const { return model_; }

private:
    CaptureModel model_;
    std::uint64_t shownLine_ = 0; // 0 until a run's first records have been read.
    bool renewed_ = false;
};

} // namespace hitscope
