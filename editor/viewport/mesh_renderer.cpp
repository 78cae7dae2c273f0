#include "editor/viewport/mesh_renderer.h"

#include "core/base/readers.h"
#include "editor/look/icons.h"
#include "editor/viewport/open_gl.h"

#include <QOpenGLContext>

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <utility>

namespace diorama::editor {
namespace {

enum Attribute : GLuint { Position, Normal, Uv, Colour, InstanceColour, InstanceTransform };

glm::vec4 vectorOf(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF()};
}

const void* offsetPointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);
}

void fit(std::unique_ptr<QOpenGLFramebufferObject>& buffer, const QSize& pixels, int samples) {
    if (buffer && buffer->size() == pixels)
        return;
    QOpenGLFramebufferObjectFormat format;
    format.setSamples(samples);
    format.setAttachment(QOpenGLFramebufferObject::Depth);
    buffer = std::make_unique<QOpenGLFramebufferObject>(pixels, format);
}

glm::vec3 towardSun(const Camera& camera) {
    Vec3 sun(0.45);
    sun[camera.verticalAxis] = 1;
    sun[(camera.verticalAxis + 2) % 3] = 0.6;
    return camera.tilt * glm::normalize(sun);
}

} // namespace

void DrawList::add(const SharedMesh& mesh, Finish finish, const glm::dmat4& transform, const QColor& colour,
                   int order) {
    if (mesh && !mesh->vertices.empty())
        batches_[{finish, order, mesh}].push_back({transform, vectorOf(colour)});
}

MeshRenderer::MeshRenderer() {
    useOpenGl();
    initializeOpenGLFunctions();
    program_.addShaderFromSourceCode(QOpenGLShader::Vertex,
                                     DiskReader().read(FileId(":/shaders/mesh.vert"))->c_str());
    program_.addShaderFromSourceCode(QOpenGLShader::Fragment,
                                     DiskReader().read(FileId(":/shaders/mesh.frag"))->c_str());
    program_.link();
    glGenVertexArrays(1, &vertexArray_);
    instances_.setUsagePattern(QOpenGLBuffer::StreamDraw);
    instances_.create();
    const QByteArray name(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    isSoftware_ = name.contains("llvmpipe") || name.contains("softpipe") || name.contains("Software");
}

MeshRenderer::~MeshRenderer() {
    useOpenGl();
    glDeleteVertexArrays(1, &vertexArray_);
}

MeshRenderer::Buffers& MeshRenderer::buffersOf(const SharedMesh& mesh) {
    const auto [entry, isNew] = uploaded_.try_emplace(mesh);
    auto& buffers = entry->second;
    if (!isNew)
        return buffers;
    std::vector<std::uint32_t> indices;
    for (const auto& part : mesh->parts)
        indices.insert(indices.end(), part.indices.begin(), part.indices.end());
    const auto fill = [](QOpenGLBuffer& buffer, const auto& items) {
        buffer.create();
        buffer.bind();
        buffer.allocate(items.data(), static_cast<int>(std::span(items).size_bytes()));
    };
    fill(buffers.vertices, mesh->vertices);
    fill(buffers.indices, indices);
    return buffers;
}

void MeshRenderer::bindAttributes(Buffers& buffers, std::span<const DrawList::Instance> instances) {
    const auto point = [this](GLuint attribute, GLint size, std::size_t offset) {
        const bool isShared = attribute >= InstanceColour;
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, size, attribute == Colour ? GL_UNSIGNED_BYTE : GL_FLOAT,
                              attribute == Colour, isShared ? sizeof(DrawList::Instance) : sizeof(Vertex),
                              offsetPointer(offset));
        glVertexAttribDivisor(attribute, isShared ? 1 : 0);
    };
    buffers.indices.bind();
    buffers.vertices.bind();
    point(Position, 3, offsetof(Vertex, position));
    point(Normal, 3, offsetof(Vertex, normal));
    point(Uv, 2, offsetof(Vertex, uv));
    point(Colour, 4, offsetof(Vertex, colour));
    instances_.bind();
    instances_.allocate(instances.data(), static_cast<int>(instances.size_bytes()));
    point(InstanceColour, 4, offsetof(DrawList::Instance, colour));
    for (GLuint column = 0; column < 4; ++column)
        point(InstanceTransform + column, 4,
              offsetof(DrawList::Instance, transform) + column * sizeof(glm::vec4));
}

void MeshRenderer::setFinish(Finish finish) {
    const auto turn = [this](GLenum feature, bool isOn) { isOn ? glEnable(feature) : glDisable(feature); };
    const bool isOpaque = finish == Finish::Solid || finish == Finish::Facets;
    turn(GL_BLEND, !isOpaque);
    glDepthMask(isOpaque);
    turn(GL_DEPTH_TEST, finish != Finish::Overlay);
    // Solids give way to whatever lies on them.
    turn(GL_POLYGON_OFFSET_FILL, isOpaque);
    program_.setUniformValue("showsEdges", finish == Finish::Facets || finish == Finish::Tint);
    program_.setUniformValue("isOpaque", isOpaque);
}

void MeshRenderer::bindTexture(const Material& material) {
    constexpr std::array modes{QOpenGLTexture::Repeat, QOpenGLTexture::MirroredRepeat,
                               QOpenGLTexture::ClampToEdge};
    auto& texture = textures_[material.texture];
    if (!texture) {
        texture = std::make_unique<QOpenGLTexture>(imageOf(material.texture));
        // Art that brings its own light is pixel art.
        texture->setMinMagFilters(QOpenGLTexture::LinearMipMapNearest,
                                  material.unlit ? QOpenGLTexture::Nearest : QOpenGLTexture::Linear);
    }
    for (const auto direction : {QOpenGLTexture::DirectionS, QOpenGLTexture::DirectionT})
        if (const auto mode =
                modes[static_cast<std::size_t>(material.wrap[direction == QOpenGLTexture::DirectionT])];
            texture->wrapMode(direction) != mode)
            texture->setWrapMode(direction, mode);
    texture->bind(0);
}

void MeshRenderer::draw(const SharedMesh& mesh, Finish finish, std::span<const DrawList::Instance> instances,
                        bool isTranslucentPass) {
    const auto isDrawn = [&](const Mesh::Part& part) {
        return (finish == Finish::Solid && part.material.isTranslucent) == isTranslucentPass;
    };
    if (std::ranges::none_of(mesh->parts, isDrawn))
        return;
    bindAttributes(buffersOf(mesh), instances);
    setFinish(isTranslucentPass ? Finish::Glass : finish);
    std::size_t end = 0;
    for (const auto& part : mesh->parts) {
        const auto& [material, indices] = part;
        const auto first = std::exchange(end, end + indices.size());
        if (!isDrawn(part))
            continue;
        if (material.texture)
            bindTexture(material);
        glPolygonOffset(material.isDecal ? 0.5F : 1, material.isDecal ? 1 : 2);
        program_.setUniformValue("isTextured", material.texture != nullptr);
        program_.setUniformValue("isTranslucent", material.isTranslucent);
        program_.setUniformValue("isLit", !material.unlit);
        program_.setUniformValue("materialColour", QColor::fromRgba(material.colour));
        glDrawElementsInstanced(
            finish == Finish::Lines || finish == Finish::Overlay ? GL_LINES : GL_TRIANGLES,
            static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT,
            offsetPointer(first * sizeof(std::uint32_t)), static_cast<GLsizei>(instances.size()));
    }
}

void MeshRenderer::drawShot() {
    const auto& [list, clip, toSun, pixels, sky] = shot_;
    glViewport(0, 0, pixels.width(), pixels.height());
    glDepthMask(GL_TRUE);
    glClearColor(sky.redF(), sky.greenF(), sky.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    // Plain blending would leave the picture see-through.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(vertexArray_);
    program_.bind();
    // Upside down, since OpenGL gives the bottom row first and an image wants the top one.
    const auto flipped = glm::scale(glm::mat4(1), {1, -1, 1}) * clip;
    glFrontFace(GL_CW);
    glUniformMatrix4fv(program_.uniformLocation("toClip"), 1, GL_FALSE, &flipped[0][0]);
    program_.setUniformValue("toSun", toSun.x, toSun.y, toSun.z);
    const auto drawFinishes = [&](Finish first, Finish last, bool isTranslucentPass) {
        for (const auto& [key, instances] : shot_.list.batches())
            if (const auto finish = std::get<Finish>(key); finish >= first && finish <= last)
                draw(std::get<SharedMesh>(key), finish, instances, isTranslucentPass);
    };
    drawFinishes(Finish::Solid, Finish::Facets, false);
    drawFinishes(Finish::Solid, Finish::Solid, true);
    drawFinishes(Finish::Tint, Finish::Overlay, false);
}

const QImage& MeshRenderer::render(DrawList list, const Camera& camera, const QSize& pixels,
                                   const QColor& sky, bool isSmooth) {
    Shot shot{std::move(list), camera.clipMatrix(), towardSun(camera), pixels, sky};
    if ((shot == shot_ && (isPictureSmooth_ || !isSmooth)) || !useOpenGl())
        return picture_;
    shot_ = std::move(shot);
    isPictureSmooth_ = isSmooth;
    fit(plain_, pixels, 0);
    if (isSmooth)
        fit(smooth_, pixels, 4);
    (isSmooth ? smooth_ : plain_)->bind();
    drawShot();
    if (isSmooth)
        QOpenGLFramebufferObject::blitFramebuffer(plain_.get(), smooth_.get());
    plain_->bind();
    if (picture_.size() != pixels)
        picture_ = QImage(pixels, QImage::Format_RGB32);
    if (!picture_.isNull())
        glReadPixels(0, 0, pixels.width(), pixels.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                     picture_.bits());
    const auto isUnused = [](const auto& entry) { return entry.first.use_count() == 1; };
    std::erase_if(uploaded_, isUnused);
    std::erase_if(textures_, isUnused);
    return picture_;
}

} // namespace diorama::editor
