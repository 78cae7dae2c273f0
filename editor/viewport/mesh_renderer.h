#pragma once

#include "core/geometry/mesh.h"
#include "editor/viewport/camera.h"

#include <QColor>
#include <QImage>
#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLFramebufferObject>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>

#include <map>
#include <span>

namespace diorama::editor {

/// In the order in which they are drawn.
enum class Finish : std::uint8_t {
    Solid,
    Facets, ///< solid, with its edges shown
    Tint,   ///< the same, seen through, over a solid in the same place
    Lines,
    Glass,
    Overlay, ///< lines that nothing hides
};

/// All that one picture shows. Each mesh takes one call for each of its parts, however often it appears.
class DrawList {
public:
    struct Instance {
        glm::mat4 transform;
        glm::vec4 colour;

        bool operator==(const Instance&) const = default;
    };
    using Batches = std::map<std::tuple<Finish, int, SharedMesh>, std::vector<Instance>>;

    /// Within a finish, a higher `order` is drawn later.
    void add(const SharedMesh& mesh, Finish finish, const glm::dmat4& transform = glm::dmat4(1),
             const QColor& colour = Qt::white, int order = 0);
    const Batches& batches() const { return batches_; }
    bool operator==(const DrawList&) const = default;

private:
    Batches batches_;
};

/// Draws off the screen, so that no window needs OpenGL. Make one only where `useOpenGl` is true.
class MeshRenderer : private QOpenGLExtraFunctions {
public:
    MeshRenderer();
    ~MeshRenderer();
    MeshRenderer(const MeshRenderer&) = delete;
    MeshRenderer& operator=(const MeshRenderer&) = delete;

    /// Gives the last picture again if nothing has changed. Smooth edges take a software renderer several
    /// times as long.
    const QImage& render(DrawList list, const Camera& camera, const QSize& pixels, const QColor& sky,
                         bool isSmooth);
    bool isSoftware() const { return isSoftware_; }

private:
    struct Buffers {
        QOpenGLBuffer vertices{QOpenGLBuffer::VertexBuffer};
        QOpenGLBuffer indices{QOpenGLBuffer::IndexBuffer};
    };

    /// All that decides a picture.
    struct Shot {
        DrawList list;
        glm::mat4 clip{};
        glm::vec3 toSun{};
        QSize pixels;
        QColor sky;

        bool operator==(const Shot&) const = default;
    };

    /// Into the framebuffer that is bound.
    void drawShot();
    Buffers& buffersOf(const SharedMesh& mesh);
    void bindAttributes(Buffers& buffers, std::span<const DrawList::Instance> instances);
    void setFinish(Finish finish);
    void bindTexture(const Material& material);
    /// A solid's translucent parts are drawn apart from the rest, once all that lies behind them is there.
    void draw(const SharedMesh& mesh, Finish finish, std::span<const DrawList::Instance> instances,
              bool isTranslucentPass);

    QOpenGLShaderProgram program_;
    GLuint vertexArray_ = 0;
    QOpenGLBuffer instances_;
    std::map<SharedMesh, Buffers> uploaded_;
    /// The poses of one model are many meshes, and share these.
    std::map<SharedImage, std::unique_ptr<QOpenGLTexture>> textures_;
    std::unique_ptr<QOpenGLFramebufferObject> plain_;
    std::unique_ptr<QOpenGLFramebufferObject> smooth_;
    Shot shot_;
    QImage picture_;
    bool isPictureSmooth_ = false;
    bool isSoftware_ = false;
};

} // namespace diorama::editor
