#pragma once

#include <Qt3DRender/QMaterial>

namespace hitscope {

enum class Shading : std::uint8_t {
    SolidFaces, // Opaque, with optional wireframe.
    SolidLines,
    CopyBackdrop, // The kept color and depth of the two above.
    CopyColor,    // The same for a backdrop that hides nothing. Leaving out the depth halves the time in software.
    GlassFaces,   // Translucent, and denser where nearest, which shows where two bodies cut each other.
    GlassLines,   // Faint where hidden.
};

Qt3DRender::QMaterial* makeMaterial(Shading shading);

} // namespace hitscope
