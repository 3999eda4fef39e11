#pragma once

#include "ui/paint/easel.h"
#include "ui/tools/editor.h"
#include "ui/view2d/picture2d.h"
#include "ui/view3d/picture3d.h"

namespace hitscope {

// What all the panels of one window share.
struct Workspace {
    Workspace() {
        // Connected first, so that every panel sees the new editor.
        QObject::connect(&document, &Document::replaced, [this] { editor = makeEditor(document); });
    }

    Easel& easel(ViewId id) { return id == ViewId::ThreeD ? easel3d : easel2d; }

    Document document;
    std::unique_ptr<Editor> editor = makeEditor(document);
    Easel easel3d{std::make_unique<Picture3d>()};
    Easel easel2d{std::make_unique<Picture2d>()};
    std::optional<double> exportScale; // While the whole window is exported, the views are painted this sharp.
    bool snap = false;
};

} // namespace hitscope
