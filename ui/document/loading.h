#pragma once

#include "core/io/files/load_context.h"
#include "core/present/presenter.h"
#include "ui/document/file_follower.h"

#include <QString>

namespace hitscope {

// Where the open scene came from.
struct Origin {
    QString source;        // Any kind of file, or none.
    bool ownScene = false; // It is a scene of the user's, which Save writes to.
    FileStamp stamp = {};  // Of the source, when it was last read or written.
};

// A scene that is ready to be shown, and the files that it was read from.
struct LoadedScene {
    SharedPresentation shown;
    FileStamps stamps = {};

    static LoadedScene from(const std::function<ViewedScene(const LoadContext&)>& read,
                            const LoadContext& context = {});
};

// The same context, which also stamps each file that is read with it.
LoadContext stamping(LoadContext context, FileStamps& stamps);

} // namespace hitscope
