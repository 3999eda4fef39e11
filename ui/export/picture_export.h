#pragma once

#include "ui/document/document.h"
#include "ui/paint/picture.h"

namespace hitscope {

// How a view of this size sees the presentation.
Viewport viewportOf(const ViewState& view, const Presentation& presentation, ViewId id, QSizeF size);
// The part of a map that a 2D viewport shows, in cells of about a pixel.
SampleGrid visibleGrid(const Viewport& viewport);

// A large export is a sharper picture of an ordinary view, and not one with tiny text.
double exportScale(QSize pixels, QSize ordinary = {960, 600});

// One view, under the verdict and the step's sentence.
struct ViewExport {
    SharedPresentation shown;
    ViewId view;
    QSize pixels;

    // Runs the surveys that the picture needs, which may cover more of a map than the window does.
    static ViewExport of(Study study, ViewId view, QSize pixels, const Presenter& earlier = {},
                         const std::stop_token& stop = {});

    // That of the part below the heading.
    [[nodiscard]] Viewport viewport() const;
    [[nodiscard]] QImage image(Picture& picture) const;
    // Of the 2D view.
    [[nodiscard]] QByteArray svg() const;
};

QByteArray pngBytes(const QImage& image);

} // namespace hitscope
