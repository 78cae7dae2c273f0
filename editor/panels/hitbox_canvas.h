#pragma once

#include "editor/viewport/drags.h"

#include <QWidget>

namespace diorama::editor {

/// One type from the side, with the handles of its shapes, and the player beside it for scale.
class HitboxCanvas : public QWidget {
public:
    explicit HitboxCanvas(OpenLevel& open);

    void setSubject(const std::string& type, const Look& look);
    const Camera& camera() const { return camera_; }
    std::vector<ShapeGrip> grips() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    Look playerLook() const;
    Bounds extentOf(const Look& look) const;
    void frameBoth();
    void paintLook(QPainter& painter, const Look& look, const Vec3& position, bool isSubject) const;

    OpenLevel& open_;
    std::string type_;
    Look look_;
    Camera camera_;
    Vec3 playerPosition_{};
    std::optional<QPointF> point_;
    std::unique_ptr<Drag> drag_;
    DragState state_;
};

} // namespace diorama::editor
