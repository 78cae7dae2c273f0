#pragma once

#include "core/base/diagnostics.h"
#include "editor/look/theme.h"

#include <QIcon>

namespace diorama::editor {

/// One of those that editor/CMakeLists.txt lists, in the theme's colour of the moment.
QIcon icon(const QString& name, QColor Theme::* colour = &Theme::text);
QIcon severityIcon(Severity severity);

/// Shares the pixels, so that a painter keeps one texture for each image.
QImage imageOf(const SharedImage& image);
/// In the painter's own units.
void drawSprite(QPainter& painter, const Sprite& sprite, const QPointF& origin);
/// Its sprites, or a marker in its type's colour.
QPixmap thumbnail(const Look& look, std::string_view type, int side, std::string_view title = {});

} // namespace diorama::editor
