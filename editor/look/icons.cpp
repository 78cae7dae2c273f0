#include "editor/look/icons.h"

#include "core/base/numbers.h"
#include "editor/look/model_picture.h"
#include "editor/model/qt_text.h"

#include <QApplication>
#include <QCache>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace diorama::editor {
namespace {

/// A short key as it is; of a name such as "bhvBigCoin", "BC"; for a long number, the title's.
QString initialsOf(std::string_view type, std::string_view title) {
    if (type.size() > 2 && !title.empty() && parseInteger(type))
        type = title;
    auto capitals = toQt(type).removeIf([](QChar letter) { return !letter.isUpper(); });
    return (capitals.isEmpty() ? toQt(type) : capitals).left(2);
}

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, QColor Theme::* colour) : name_(std::move(name)), colour_(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(name_, colour_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        auto colour = theme().*colour_;
        colour.setAlpha(mode == QIcon::Disabled ? 80 : 255);
        const auto key = QString("%1 %2 %3").arg(name_, colour.name(QColor::HexArgb)).arg(size.width());
        QPixmap pixmap;
        if (size.isEmpty() || QPixmapCache::find(key, &pixmap))
            return pixmap;
        pixmap = QPixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        QSvgRenderer(":/icons/" + name_ + ".svg").render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(pixmap.rect(), colour);
        painter.end();
        QPixmapCache::insert(key, pixmap);
        return pixmap;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

private:
    QString name_;
    QColor Theme::* colour_;
};

} // namespace

QIcon icon(const QString& name, QColor Theme::* colour) {
    return QIcon(new TintedIcon(name, colour));
}

QIcon severityIcon(Severity severity) {
    return severity == Severity::Error ? icon("x-octagon", &Theme::error)
                                       : icon("exclamation-triangle", &Theme::warning);
}

QImage imageOf(const SharedImage& image) {
    // Each entry keeps its image alive, so no other can come to have its address.
    static QCache<const Image*, QImage> wrapped(1024);
    if (const auto* known = wrapped.object(image.get()))
        return *known;
    QImage wrapper(
        reinterpret_cast<const uchar*>(image->pixels.data()), image->width, image->height,
        QImage::Format_ARGB32, [](void* owner) { delete static_cast<SharedImage*>(owner); },
        new SharedImage(image));
    wrapped.insert(image.get(), new QImage(wrapper));
    return wrapper;
}

void drawSprite(QPainter& painter, const Sprite& sprite, const QPointF& origin) {
    if (!sprite.image)
        return;
    const QSizeF size(sprite.width, sprite.height);
    const QPointF half(size.width() / 2, size.height() / 2);
    const auto transform = painter.transform();
    painter.translate(origin + QPointF(sprite.corner.x, sprite.corner.y) + half);
    painter.scale(sprite.flipX ? -1 : 1, sprite.flipY ? -1 : 1);
    painter.drawImage(QRectF(-half, size), imageOf(sprite.image),
                      QRectF(QPointF(sprite.sourceX, sprite.sourceY), size));
    painter.setTransform(transform);
}

QPixmap thumbnail(const Look& look, std::string_view type, int side, std::string_view title) {
    const double ratio = qApp->devicePixelRatio();
    QPixmap pixmap(QSize(side, side) * ratio);
    pixmap.fill(Qt::transparent);
    auto sprites = look.sprites;
    for (const auto& billboard : look.billboards)
        if (const auto& [image, anchor, flipX] = billboard.views->front(); image)
            sprites.push_back({image, 0, 0, image->width, image->height, -anchor, flipX});
    QRectF drawn;
    for (const auto& sprite : sprites)
        drawn |= QRectF(sprite.corner.x, sprite.corner.y, sprite.width, sprite.height);
    QPainter painter(&pixmap);
    if (!look.models.empty()) {
        drawModels(painter, look.models, pixmap.rect());
    } else if (drawn.isEmpty()) {
        const auto marker = QRectF(pixmap.rect()).adjusted(1, 1, -1, -1);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink::ofType(type));
        painter.drawRoundedRect(marker, 3 * ratio, 3 * ratio);
        auto font = painter.font();
        font.setPixelSize(pixmap.height() * 9 / 16);
        painter.setFont(font);
        painter.setPen(Qt::black);
        painter.drawText(marker, Qt::AlignCenter, initialsOf(type, title));
    } else {
        const double fit = pixmap.width() / std::max(drawn.width(), drawn.height());
        const double scale = fit >= 1 ? std::floor(fit) : fit;
        painter.setRenderHint(QPainter::SmoothPixmapTransform, fit < 1);
        painter.translate(QRectF(pixmap.rect()).center());
        painter.scale(scale, scale);
        for (const auto& sprite : sprites)
            drawSprite(painter, sprite, -drawn.center());
    }
    painter.end();
    pixmap.setDevicePixelRatio(ratio);
    return pixmap;
}

} // namespace diorama::editor
