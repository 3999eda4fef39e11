#pragma once

#include "ui/tools/editor.h"

namespace hitscope {

Form mapProperties(Document& document);
Form mapOptions(Document& document);
Form mapLayers(Document& document);

// The maps of the scene's file, with their counts.
// Each opens as a scene of its own, through `show`.
Field mapPicker(Document& document, const std::function<void(ViewedScene)>& show);

} // namespace hitscope
