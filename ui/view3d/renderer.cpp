#include "ui/view3d/renderer.h"

#include <QMatrix4x4>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QViewport>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hitscope {
namespace {

using namespace Qt3DRender;
using Qt3DCore::QAttribute;

constexpr float noCeiling = 1e30F;

struct AttributeLayout {
    const char* name;
    QAttribute::VertexBaseType type;
    unsigned size;
    std::size_t offset;
};

std::vector<AttributeLayout> attributesOf(bool lines) {
    if (lines) {
        return {{"vertexPosition", QAttribute::Float, 3, offsetof(LineVertex, position)},
                {"end", QAttribute::Float, 3, offsetof(LineVertex, end)},
                {"color", QAttribute::UnsignedByte, 4, offsetof(LineVertex, color)},
                {"width", QAttribute::Float, 1, offsetof(LineVertex, width)}};
    }
    constexpr std::size_t edges = offsetof(FaceVertex, edges);
    return {{"vertexPosition", QAttribute::Float, 3, offsetof(FaceVertex, position)},
            {"color", QAttribute::UnsignedByte, 4, offsetof(FaceVertex, color)},
            {"edge0", QAttribute::UnsignedByte, 4, edges},
            {"edge1", QAttribute::UnsignedByte, 4, edges + 4},
            {"edge2", QAttribute::UnsignedByte, 4, edges + 8}};
}

void prepareProcessForQt3d() {
    qputenv("QT3D_RENDERER", "opengl"); // The default backend crashes offscreen.
#ifdef __GLIBC__
    // It allocates several images for each frame. Fetching their pages anew from the system would take a third of the
    // time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

const Eigen::AlignedBox2d wholeView(Vec2(-1, -1), Vec2(1, 1));

// From -1 to 1 each way, upward.
Eigen::AlignedBox2d areaCoveredBy(const DrawLayer& layer, const Viewport& viewport) {
    Eigen::AlignedBox2d area;
    const auto include = [&](const Vec3& point, double width) {
        const auto pixel = viewport.project(point);
        if (!pixel) {
            area.extend(wholeView);
            return;
        }
        const Vec2 place = (2 * pixel->cwiseQuotient(viewport.size()) - Vec2::Ones()).cwiseProduct(Vec2(1, -1));
        const Vec2 reach = (width + 4) * viewport.size().cwiseInverse();
        area.extend(place - reach).extend(place + reach);
    };
    for (const Face& face : layer.faces) {
        for (const Vec3& corner : face.corners) {
            include(corner, 0);
        }
    }
    for (const Line& line : layer.lines) {
        include(line.from, line.width);
        include(line.to, line.width);
    }
    return layer.meshes.empty() ? area.intersection(wholeView) : wholeView;
}

QMatrix4x4 clipMatrixFor(const Viewport& viewport, const VertexFrame& frame) {
    const Eigen::Matrix<float, 4, 4, Eigen::RowMajor> matrix =
        viewport.clipMatrix(frame.origin, frame.unit).cast<float>();
    return QMatrix4x4(matrix.data());
}

} // namespace

std::optional<int> Renderer::probeOpenGl() {
    prepareProcessForQt3d();
    // With no display, only OpenGL ES is to be had.
    for (const bool embedded : {false, true}) {
        QSurfaceFormat format;
        format.setRenderableType(embedded ? QSurfaceFormat::OpenGLES : QSurfaceFormat::OpenGL);
        format.setProfile(embedded ? QSurfaceFormat::NoProfile : QSurfaceFormat::CoreProfile);
        format.setVersion(3, embedded ? 0 : 3);
        QSurfaceFormat::setDefaultFormat(format);
        QOpenGLContext context;
        QOffscreenSurface surface;
        if (!context.create()) {
            continue;
        }
        surface.create();
        if (context.makeCurrent(&surface) && context.format().version() >= format.version()) {
            GLint largest = 0;
            context.functions()->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
            context.doneCurrent();
            return largest;
        }
    }
    return std::nullopt;
}

Renderer::Renderer(QOffscreenSurface& surface, int largestSide)
    : largestSide_(largestSide), root_(new Qt3DCore::QEntity), selector_(new QRenderSurfaceSelector),
      light_(new QParameter("light", QVector3D(), root_)), pixelScale_(new QParameter("pixelScale", 1.0F, root_)),
      halfView_(new QParameter("halfView", QVector2D(1, 1), root_)) {
    engine_.setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_.registerAspect(new QRenderAspect(&engine_));
    selector_->setSurface(&surface);
    // Qt3D culls back faces unless it is told not to.
    const auto cullingUnder = [](QFrameGraphNode* parent) {
        auto* states = new QRenderStateSet(parent);
        auto* culling = new QCullFace(states);
        culling->setMode(QCullFace::NoCulling);
        states->addRenderState(culling);
        return std::pair(states, culling);
    };
    QFrameGraphNode* top = cullingUnder(new QViewport(selector_)).first;

    backdropBranch_ = new QSubtreeEnabler(top);
    QFrameGraphNode* kept = makeTarget(backdropBranch_);
    clear_ = new QClearBuffers(kept);
    clear_->setBuffers(QClearBuffers::ColorDepthBuffer);
    const auto [culled, culling] = cullingUnder(clear_);
    culling_ = culling;
    backdropFaces_ = makeBatch(Shading::SolidFaces, culled);
    backdropLines_ = makeBatch(Shading::SolidLines, kept);

    QFrameGraphNode* target = makeTarget(top);
    QFrameGraphNode* shown = shownBranch_ = new QSubtreeEnabler(target);
    backdropCopy_ = makeBatch(Shading::CopyBackdrop, shown);
    colorCopy_ = makeBatch(Shading::CopyColor, shown);
    for (const Batch* copy : {&backdropCopy_, &colorCopy_}) {
        copy->material->addParameter(new QParameter("keptColor", textures_[0]));
        copy->material->addParameter(new QParameter("keptDepth", textures_[1]));
    }
    bodyFaces_ = makeBatch(Shading::GlassFaces, shown);
    bodyLines_ = makeBatch(Shading::GlassLines, shown);
    capture_ = new QRenderCapture(target);
    new QNoDraw(capture_);

    auto* settings = new QRenderSettings(root_);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    settings->setActiveFrameGraph(selector_);
    root_->addComponent(settings);
}

Renderer::~Renderer() {
    if (!started_) {
        delete root_;
    }
    engine_.setRootEntity({});
}

QFrameGraphNode* Renderer::makeTarget(QFrameGraphNode* parent) {
    auto* selector = new QRenderTargetSelector(parent);
    auto* target = new QRenderTarget(selector);
    for (const bool depth : {false, true}) {
        auto* texture = textures_.emplace_back(new QTexture2D(target));
        texture->setFormat(depth ? QAbstractTexture::D24 : QAbstractTexture::RGBA8_UNorm);
        auto* output = new QRenderTargetOutput(target);
        output->setAttachmentPoint(depth ? QRenderTargetOutput::Depth : QRenderTargetOutput::Color0);
        output->setTexture(texture);
        target->addOutput(output);
    }
    selector->setTarget(target);
    return selector;
}

Renderer::Batch Renderer::makeBatch(Shading shading, QFrameGraphNode* parent) {
    const bool lines = shading == Shading::SolidLines || shading == Shading::GlassLines;
    auto* entity = new Qt3DCore::QEntity(root_);
    auto* geometry = new Qt3DCore::QGeometry(entity);
    Batch batch{new Qt3DCore::QBuffer(geometry),
                new QGeometryRenderer(entity),
                makeMaterial(shading),
                new QParameter("toClip", QMatrix4x4()),
                new QParameter("ceiling", noCeiling),
                lines ? sizeof(LineVertex) : sizeof(FaceVertex)};
    for (const AttributeLayout& layout : attributesOf(lines)) {
        geometry->addAttribute(
            new QAttribute(batch.buffer, layout.name, layout.type, layout.size, 0, layout.offset, batch.stride));
    }
    batch.geometry->setGeometry(geometry);
    // Nothing is culled or picked by Qt3D. Given bounds keep it from computing them over a million triangles.
    batch.geometry->setMinPoint({-1, -1, -1});
    batch.geometry->setMaxPoint({1, 1, 1});
    for (QParameter* parameter : {batch.toClip, batch.ceiling, light_, pixelScale_, halfView_}) {
        batch.material->addParameter(parameter);
    }
    auto* layer = new QLayer(entity);
    entity->addComponent(batch.geometry);
    entity->addComponent(batch.material);
    entity->addComponent(layer);
    (new QLayerFilter(parent))->addLayer(layer);
    batch.upload({});
    return batch;
}

void Renderer::Batch::upload(const QByteArray& bytes) const {
    // Never empty, since Qt3D reads a count of zero as "all". Three zeroed vertices draw nothing.
    const QByteArray data = bytes.isEmpty() ? QByteArray(static_cast<qsizetype>(3 * stride), '\0') : bytes;
    const auto count = static_cast<int>(data.size() / stride);
    buffer->setData(data);
    geometry->setVertexCount(count);
}

void Renderer::setBackdrop(const DrawLayer& layer) {
    backdropFrame_ = VertexFrame::around(layer);
    backdropFaces_.upload(packFaces(layer, backdropFrame_, currentTheme()));
    backdropLines_.upload(packLines(layer, backdropFrame_, currentTheme()));
    // A map's near walls vanish so that its rooms can be seen. A mesh's winding cannot be trusted for that.
    culling_->setMode(layer.meshes.empty() ? QCullFace::Back : QCullFace::NoCulling);
    clear_->setClearColor(colorOf(Role::Canvas));
    backdropHides_ = !layer.faces.empty() || !layer.meshes.empty();
}

void Renderer::restoreBackdrop(const Bounds2& area) {
    DrawLayer patch;
    if (!area.isEmpty()) {
        const auto corner = [&](Bounds2::CornerType which) {
            return Vec3(area.corner(which).x(), area.corner(which).y(), 0);
        };
        for (const auto third : {Bounds2::BottomRight, Bounds2::TopLeft}) {
            patch.faces.push_back(
                {{corner(Bounds2::BottomLeft), corner(Bounds2::TopRight), corner(third)}, Role::Canvas});
        }
    }
    (backdropHides_ ? backdropCopy_ : colorCopy_).upload(packFaces(patch, {}, Theme::Dark));
    (backdropHides_ ? colorCopy_ : backdropCopy_).upload({});
}

void Renderer::resize(QSize size) {
    if (size == size_) {
        return;
    }
    size_ = size;
    for (QTexture2D* texture : textures_) {
        texture->setSize(size.width(), size.height());
    }
    selector_->setExternalRenderTargetSize(size);
    halfView_->setValue(QVector2D(static_cast<float>(size.width()), static_cast<float>(size.height())) / 2);
}

QImage Renderer::render(const DrawList& list, const Viewport& viewport, double scale, bool redrawBackdrop) {
    scale = std::min(scale, largestSide_ / viewport.size().maxCoeff());
    resize(QSize(qRound(viewport.size().x() * scale), qRound(viewport.size().y() * scale)).expandedTo({1, 1}));
    pixelScale_->setValue(static_cast<float>(scale));
    const Eigen::Vector3f light =
        (0.75 * viewport.up() - 0.35 * viewport.right() - 0.55 * viewport.forward()).normalized().cast<float>();
    light_->setValue(QVector3D(light.x(), light.y(), light.z()));

    const VertexFrame frame{viewport.camera().target, viewport.camera().span};
    bodyFaces_.upload(packFaces(list.bodies, frame, currentTheme()));
    bodyLines_.upload(packLines(list.bodies, frame, currentTheme()));
    for (const Batch* batch : {&bodyFaces_, &bodyLines_}) {
        batch->toClip->setValue(clipMatrixFor(viewport, frame));
    }
    for (const Batch* batch : {&backdropFaces_, &backdropLines_}) {
        batch->toClip->setValue(clipMatrixFor(viewport, backdropFrame_));
        batch->ceiling->setValue(
            list.cutawaySpans ? backdropFrame_.pack(frame.origin + *list.cutawaySpans * frame.unit * Vec3::UnitZ())[2]
                              : noCeiling);
    }
    const Bounds2 covered = areaCoveredBy(list.bodies, viewport);
    const Bounds2 coveredBefore = std::exchange(drawnOver_, covered);
    restoreBackdrop(redrawBackdrop ? wholeView : covered.merged(coveredBefore));
    if (!std::exchange(started_, true)) {
        // The first two frames only set up shaders and buffers.
        engine_.setRootEntity(Qt3DCore::QEntityPtr(root_));
        engine_.processFrame();
        engine_.processFrame();
    }
    backdropBranch_->setEnabled(redrawBackdrop);
    shownBranch_->setEnabled(true);
    return capture();
}

QImage Renderer::capture() {
    constexpr int mostFrames = 10;
    const std::unique_ptr<QRenderCaptureReply> reply(capture_->requestCapture());
    for (int frame = 0; frame < mostFrames && !reply->isComplete(); ++frame) {
        engine_.processFrame();
        // The next frame only hands the picture over, and would otherwise draw it again.
        backdropBranch_->setEnabled(false);
        shownBranch_->setEnabled(false);
    }
    QImage image = reply->image();
    if (!image.isNull()) {
        image.reinterpretAsFormat(QImage::Format_RGB32);
    }
    return image;
}

} // namespace hitscope
