#include "ui/view3d/materials.h"

#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QColorMask>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QPolygonOffset>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace hitscope {
namespace {

using namespace Qt3DRender;

constexpr auto faceVertexShader = R"(
uniform mat4 toClip;
in vec3 vertexPosition;
in vec4 color, edge0, edge1, edge2;
out vec3 place, corner;
flat out vec4 tint, edgeTint0, edgeTint1, edgeTint2;
void main() {
    place = vertexPosition;
    corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(2, 0, 1)));
    tint = color; edgeTint0 = edge0; edgeTint1 = edge1; edgeTint2 = edge2;
    gl_Position = toClip * vec4(vertexPosition, 1.0);
})";

constexpr auto faceFragmentShader = R"(
uniform vec3 light;
uniform float ceiling;
uniform float pixelScale;
in vec3 place, corner;
flat in vec4 tint, edgeTint0, edgeTint1, edgeTint2;
out vec4 pixel;
void main() {
#ifdef DEPTH_ONLY
    pixel = vec4(0.0);
#else
    vec3 normal = normalize(cross(normalize(dFdx(place)), normalize(dFdy(place))));
    pixel = vec4(tint.rgb * (0.62 + 0.42 * max(dot(normal, light), 0.0)), tint.a);
#endif
#ifdef WIREFRAME
    if (place.z > ceiling) discard;
    vec3 perPixel = fwidth(corner) * pixelScale;
    vec3 distance = corner / perPixel;
    float nearest = min(distance.x, min(distance.y, distance.z));
    vec4 edge = nearest == distance.x ? edgeTint0 : nearest == distance.y ? edgeTint1 : edgeTint2;
    // Faded out where triangles are only a few pixels wide.
    float room = clamp(0.15 / max(perPixel.x, max(perPixel.y, perPixel.z)) - 0.25, 0.0, 1.0);
    pixel.rgb = mix(pixel.rgb, edge.rgb, edge.a * room * clamp(0.5 + 1.2 * edge.a - nearest, 0.0, 1.0));
#endif
})";

// Core OpenGL has no wide lines, so each is six vertices that spread into a quad.
constexpr auto lineVertexShader = R"(
uniform mat4 toClip;
uniform vec2 halfView;
uniform float pixelScale;
in vec3 vertexPosition, end;
in vec4 color;
in float width;
out vec2 across;
out float height;
flat out vec4 tint;
flat out float halfWidth;
void main() {
    int index = gl_VertexID % 6;
    vec4 a = toClip * vec4(vertexPosition, 1.0), b = toClip * vec4(end, 1.0);
    const float nearest = 0.021;
    if (a.w < nearest && b.w > nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
    if (b.w < nearest && a.w > nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * halfView + vec2(1e-9, 0.0));
    halfWidth = 0.5 * width * pixelScale;
    float side = (index == 1 || index == 4 || index == 5 ? 1.0 : -1.0) * (halfWidth + 0.5);
    bool atEnd = index == 2 || index == 3 || index == 5;
    gl_Position = atEnd ? b : a;
    height = atEnd ? end.z : vertexPosition.z;
    gl_Position.xy += vec2(-along.y, along.x) * side / halfView * gl_Position.w;
    across = vec2(side, 1.0) * gl_Position.w;
    tint = color;
})";

constexpr auto lineFragmentShader = R"(
uniform float ceiling;
in vec2 across;
in float height;
flat in vec4 tint;
flat in float halfWidth;
out vec4 pixel;
void main() {
    float cover = clamp(halfWidth + 0.5 - abs(across.x / across.y), 0.0, 1.0) * step(height, ceiling);
    pixel = vec4(tint.rgb, STRENGTH * tint.a * cover);
})";

constexpr auto copyVertexShader = R"(
in vec3 vertexPosition;
void main() { gl_Position = vec4(vertexPosition.xy, 1.0, 1.0); })";

constexpr auto copyFragmentShader = R"(
uniform highp sampler2D keptColor, keptDepth;
out vec4 pixel;
void main() {
    pixel = texelFetch(keptColor, ivec2(gl_FragCoord.xy), 0);
#ifdef WITH_DEPTH
    gl_FragDepth = texelFetch(keptDepth, ivec2(gl_FragCoord.xy), 0).r;
#endif
})";

struct PassRecipe {
    const char* vertexShader;
    const char* fragmentShader;
    const char* defines;
    QDepthTest::DepthFunction depthTest;
    bool writesDepth;
    bool blends;
    float pushBack; // So that lines, and then live faces, win over what they lie on.
    bool writesColor = true;
};

std::vector<PassRecipe> recipesOf(Shading shading) {
    using enum QDepthTest::DepthFunction;
    switch (shading) {
    case Shading::SolidFaces:
        return {{faceVertexShader, faceFragmentShader, "#define WIREFRAME", Less, true, false, 3}};
    case Shading::SolidLines:
        return {{lineVertexShader, lineFragmentShader, "#define STRENGTH 1.0", LessOrEqual, false, true, 0}};
    case Shading::CopyBackdrop:
        return {{copyVertexShader, copyFragmentShader, "#define WITH_DEPTH", Always, true, false, 0}};
    case Shading::CopyColor: return {{copyVertexShader, copyFragmentShader, "", Always, true, false, 0}};
    case Shading::GlassFaces:
        return {{faceVertexShader, faceFragmentShader, "", LessOrEqual, false, true, 2},
                {faceVertexShader, faceFragmentShader, "#define DEPTH_ONLY", LessOrEqual, true, false, 2.2F, false},
                {faceVertexShader, faceFragmentShader, "", LessOrEqual, false, true, 2}};
    case Shading::GlassLines: break;
    }
    return {{lineVertexShader, lineFragmentShader, "#define STRENGTH 0.33", Greater, false, true, 0},
            {lineVertexShader, lineFragmentShader, "#define STRENGTH 1.0", LessOrEqual, false, true, 0}};
}

QRenderPass* makePass(const PassRecipe& recipe, const QByteArray& version) {
    auto* pass = new QRenderPass;
    auto* program = new QShaderProgram(pass);
    program->setVertexShaderCode(version + recipe.vertexShader);
    program->setFragmentShaderCode(version + recipe.defines + recipe.fragmentShader);
    pass->setShaderProgram(program);
    auto* depth = new QDepthTest(pass);
    depth->setDepthFunction(recipe.depthTest);
    pass->addRenderState(depth);
    if (!recipe.writesDepth) {
        pass->addRenderState(new QNoDepthMask(pass));
    }
    if (!recipe.writesColor) {
        auto* mask = new QColorMask(pass);
        mask->setRedMasked(false);
        mask->setGreenMasked(false);
        mask->setBlueMasked(false);
        mask->setAlphaMasked(false);
        pass->addRenderState(mask);
    }
    if (recipe.blends) {
        auto* blend = new QBlendEquationArguments(pass);
        blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        blend->setSourceAlpha(QBlendEquationArguments::One);
        blend->setDestinationAlpha(QBlendEquationArguments::OneMinusSourceAlpha);
        pass->addRenderState(blend);
    }
    if (recipe.pushBack > 0) {
        auto* offset = new QPolygonOffset(pass);
        offset->setScaleFactor(recipe.pushBack);
        offset->setDepthSteps(40 * recipe.pushBack);
        pass->addRenderState(offset);
    }
    return pass;
}

} // namespace

QMaterial* makeMaterial(Shading shading) {
    auto* material = new QMaterial;
    auto* effect = new QEffect(material);
    // With no display, the context is OpenGL ES.
    for (const bool embedded : {false, true}) {
        auto* technique = new QTechnique(effect);
        QGraphicsApiFilter* api = technique->graphicsApiFilter();
        api->setApi(embedded ? QGraphicsApiFilter::OpenGLES : QGraphicsApiFilter::OpenGL);
        api->setProfile(embedded ? QGraphicsApiFilter::NoProfile : QGraphicsApiFilter::CoreProfile);
        api->setMajorVersion(3);
        api->setMinorVersion(embedded ? 0 : 3);
        for (const PassRecipe& recipe : recipesOf(shading)) {
            technique->addRenderPass(
                makePass(recipe, embedded ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n"));
        }
        effect->addTechnique(technique);
    }
    material->setEffect(effect);
    return material;
}

} // namespace hitscope
