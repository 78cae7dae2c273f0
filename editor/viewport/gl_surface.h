#pragma once

#include <QOpenGLWidget>

#include <functional>

namespace diorama::editor {

/// Whether this display has OpenGL 3.3. Without it, no OpenGL widget may be made: showing one can crash Qt.
bool hasOpenGl();

/// Covers its parent, and leaves the mouse and the keys to it.
class GlSurface : public QOpenGLWidget {
public:
    /// `release` frees what `paint` keeps in the context. Both are called while that is current.
    GlSurface(QWidget* parent, std::function<void(QPaintDevice&)> paint, std::function<void()> release);
    ~GlSurface() override;

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void release();

    std::function<void(QPaintDevice&)> paint_;
    std::function<void()> release_;
};

} // namespace diorama::editor
