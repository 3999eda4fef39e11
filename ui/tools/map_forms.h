#pragma once

#include "ui/tools/editor.h"

namespace hitscope {

Form mapProperties(Document& document);
Form mapOptions(Document& document);
Form mapLayers(Document& document);

// The maps of the scene's file, with their counts.
Field mapPicker(Document& document);

} // namespace hitscope
