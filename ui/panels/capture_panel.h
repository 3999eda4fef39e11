#pragma once

#include "ui/models/capture_model.h"
#include "ui/panels/row_view.h"

namespace hitscope {

// A capture's summary and records.
class CapturePanel final : public QWidget {
public:
    using Show = std::function<void(const std::filesystem::path&, const CaptureEntry&)>;

    CapturePanel(const std::filesystem::path& path, const Show& show);

    [[nodiscard]] const CaptureModel& model() const { return model_; }

private:
    CaptureModel model_;
    std::uint64_t shownLine_ = 0;
};

} // namespace hitscope
