#pragma once

#include "ui/tools/editor.h"

namespace hitscope {

Form bodyProperties(Document& document);
Form bodyOptions(Document& document);
Form bodyLayers(Document& document);

} // namespace hitscope
