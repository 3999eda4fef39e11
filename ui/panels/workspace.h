#pragma once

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

    Picture& picture(ViewId id) { return id == ViewId::ThreeD ? static_cast<Picture&>(picture3d) : picture2d; }

    Document document;
    std::unique_ptr<Editor> editor = makeEditor(document);
    Picture3d picture3d;
    Picture2d picture2d;
    bool snap = false;
};

} // namespace hitscope
