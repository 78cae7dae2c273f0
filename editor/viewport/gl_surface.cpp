#include "editor/viewport/gl_surface.h"

#include <QGuiApplication>
#include <QOpenGLContext>
#include <QOpenGLPaintDevice>

namespace diorama::editor {

bool hasOpenGl() {
    static const bool has = [] {
        // These may give a context, but cannot show it.
        if (QStringList{"offscreen", "minimal"}.contains(QGuiApplication::platformName()))
            return false;
        const auto* context = QOpenGLContext::globalShareContext();
        return context && context->isValid() && !context->isOpenGLES() &&
               context->format().version() >= qMakePair(3, 3);
    }();
    return has;
}

GlSurface::GlSurface(QWidget* parent, std::function<void(QPaintDevice&)> paint, std::function<void()> release)
    : QOpenGLWidget(parent), paint_(std::move(paint)), release_(std::move(release)) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

GlSurface::~GlSurface() {
    if (context()) {
        context()->disconnect(this);
        release();
    }
}

void GlSurface::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GlSurface::release);
}

void GlSurface::paintGL() {
    // A painter on the widget itself is redirected by `grab`, and would end up beneath the meshes.
    QOpenGLPaintDevice device(size() * devicePixelRatioF());
    device.setDevicePixelRatio(devicePixelRatioF());
    paint_(device);
}

void GlSurface::release() {
    makeCurrent();
    release_();
    doneCurrent();
}

} // namespace diorama::editor
