#pragma once

#include "editor/model/open_level.h"

#include <QSizeF>

struct ImGuiContext;

namespace diorama::editor {

/// The Dear ImGui read-out over a run. Its OpenGL context must be current for every call, and at its end.
class Overlay {
public:
    explicit Overlay(double pixelRatio);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    void draw(const OpenLevel& open, const QSizeF& size, double pixelRatio, bool hasInput);

private:
    ImGuiContext* context_;
    QByteArray font_;
};

} // namespace diorama::editor
