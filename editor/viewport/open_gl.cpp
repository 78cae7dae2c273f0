#include "editor/viewport/open_gl.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include <fmt/core.h>

#include <memory>

namespace diorama::editor {
namespace {

class Context {
public:
    bool create() {
        // These may give a context that crashes in use.
        if (QStringList{"offscreen", "minimal"}.contains(QGuiApplication::platformName()))
            return false;
        QSurfaceFormat format;
        format.setVersion(3, 3);
        format.setProfile(QSurfaceFormat::CoreProfile);
        context_.setFormat(format);
        if (!context_.create() || context_.isOpenGLES() || context_.format().version() < format.version())
            return false;
        surface_.setFormat(context_.format());
        surface_.create();
        return makeCurrent();
    }
    bool makeCurrent() { return context_.makeCurrent(&surface_); }

private:
    QOffscreenSurface surface_;
    QOpenGLContext context_;
};

} // namespace

bool useOpenGl() {
    static std::unique_ptr<Context> context = [] {
        auto made = std::make_unique<Context>();
        // It must go before the connection to the display does.
        qAddPostRoutine([] { context.reset(); });
        if (made->create())
            return made;
        fmt::print(stderr, "diorama: warning: there is no OpenGL 3.3, so a 3D view shows only markers\n");
        return std::unique_ptr<Context>();
    }();
    return context && context->makeCurrent();
}

} // namespace diorama::editor
