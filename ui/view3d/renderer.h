#pragma once

#include "core/draw/viewport.h"
#include "ui/view3d/materials.h"
#include "ui/view3d/vertex_data.h"

#include <QImage>
#include <QOffscreenSurface>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QBuffer>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/qsubtreeenabler.h> // Qt 6.8 has no <QSubtreeEnabler>.

namespace hitscope {

// The backdrop's color and depth are kept in textures, so a frame in which the camera is still draws only the bodies.
// There is no multisampling, which is slow in software: lines smooth their own edges, and they outline every body.
class Renderer {
public:
    // Makes a usable kind of OpenGL the default, and gives the largest side that an image may have. None if there is
    // none.
    static std::optional<int> probeOpenGl();

    Renderer(QOffscreenSurface& surface, int largestSide);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    void setBackdrop(const DrawLayer& layer);
    // Null if OpenGL gives nothing.
    QImage render(const DrawList& list, const Viewport& viewport, double scale, bool redrawBackdrop);

private:
    using Bounds2 = Eigen::AlignedBox2d;
    // One long-lived entity, drawn by a frame graph branch of its own so that the order is certain.
    struct Batch {
        Qt3DCore::QBuffer* buffer = nullptr;
        Qt3DRender::QGeometryRenderer* geometry = nullptr;
        Qt3DRender::QMaterial* material = nullptr;
        Qt3DRender::QParameter* toClip = nullptr;
        Qt3DRender::QParameter* ceiling = nullptr;

        std::size_t stride = 0;

        void upload(const QByteArray& bytes) const;
    };

    Batch makeBatch(Shading shading, Qt3DRender::QFrameGraphNode* parent);
    Qt3DRender::QFrameGraphNode* makeTarget(Qt3DRender::QFrameGraphNode* parent);
    void resize(QSize size);
    void restoreBackdrop(const Bounds2& area);
    QImage capture();

    int largestSide_;
    Qt3DCore::QAspectEngine engine_;
    Qt3DCore::QEntity* root_;
    Qt3DRender::QRenderSurfaceSelector* selector_;
    Qt3DRender::QSubtreeEnabler* backdropBranch_ = nullptr;
    Qt3DRender::QSubtreeEnabler* shownBranch_ = nullptr;
    Qt3DRender::QClearBuffers* clear_ = nullptr;
    Qt3DRender::QCullFace* culling_ = nullptr;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
    Qt3DRender::QParameter* light_;
    Qt3DRender::QParameter* pixelScale_;
    Qt3DRender::QParameter* halfView_;
    std::vector<Qt3DRender::QTexture2D*> textures_;
    Batch backdropFaces_, backdropLines_, backdropCopy_, colorCopy_, bodyFaces_, bodyLines_;
    bool backdropHides_ = false;
    Bounds2 drawnOver_; // Where the last frame's bodies were, from -1 to 1 each way.
    VertexFrame backdropFrame_;
    QSize size_;
    bool started_ = false;
};

} // namespace hitscope
