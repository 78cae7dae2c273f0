#pragma once

#include "editor/viewport/mesh_renderer.h"
#include "editor/viewport/navigator.h"
#include "editor/viewport/overlay.h"
#include "editor/viewport/pointer.h"
#include "editor/viewport/terrain_painter.h"
#include "editor/viewport/trails.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace diorama::editor {

/// What the palette drags: a type's key.
inline constexpr auto typeMimeType = "application/x-diorama-type";
/// The property of those of its actions whose keys work during a drag.
inline constexpr auto steersDrags = "steersDrags";

/// The level, in two dimensions or in three. Without OpenGL, the third has only markers.
class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(OpenLevel& open, const ViewOptions& options);

    using Renderer = std::function<void(DrawList)>;
    /// One frame. In three dimensions `render` draws the meshes beneath it; with none, there are markers.
    void paint(QPainter& painter, const Renderer& render);

    const Camera& camera() const { return camera_; }
    /// The view as it is while stopped.
    const Camera& editingCamera() const { return cameraBeforePlay_ ? *cameraBeforePlay_ : camera_; }
    void redraw();
    /// Takes all but its size.
    void setCamera(const Camera& camera);
    /// From the positive end of an axis, without perspective.
    void lookAlong(int axis);
    void togglePerspective();
    /// Between the view from above and the one before it.
    void togglePlan();
    void frameSelection();
    void frameLevel();
    void zoomBy(int steps);
    /// To the right, away and up, along the axes that are nearest to those of the view.
    void nudge(const Vec3& inView);
    void holdToAxis(int axis);

    /// Under the pointer, or in the middle if that is elsewhere.
    Vec3 pointerInLevel() const;
    Vec3 landingPlaceFor(const std::string& type, const Vec3& point) const;
    QString hint() const;
    bool isDragging() const { return pointer_.isDragging(); }
    /// Ends a drag, placing, or the game's hold on the keys: the first that applies. False if none did.
    bool escape();
    void stopPlacing() { pointer_.cancel(); }
    void takeKeysForGame();

Q_SIGNALS:
    void pointerChanged();
    void planChanged(bool isPlan);
    void menuRequested(const QPoint& globalPoint, bool isOnObject);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    double closestZoom() const;
    /// The user has taken the camera.
    void stopFollowing();
    void lookAtPlayer();
    /// Moves with the game's camera, and keeps whatever pan and zoom the user adds.
    void follow(const Bounds& screen);
    void onMoment();
    void revealSelection();
    void paintMarkers(QPainter& painter, std::span<const Item> items);
    void renderMeshes(QPainter& painter, DrawList list);
    void paintObjects(ScenePainter& painter, std::span<const Item> items);
    void paintRun(QPainter& painter, ScenePainter& scene);
    void afterPointerChange();
    bool flyWith(const QKeyEvent& event);
    std::uint32_t gameButton(const QKeyEvent& event) const;
    void holdButtons(std::uint32_t buttons);
    void releaseKeys();

    OpenLevel& open_;
    const ViewOptions& options_;
    Camera camera_;
    bool hasLooked_ = false;
    std::optional<Camera> cameraBeforePlay_;
    std::optional<Camera> cameraBeforePlan_;
    bool wasPlan_ = false;
    /// The game's own camera, as the view last followed it.
    std::optional<Vec3> followed_;
    bool followsViewpoint_ = false;
    Trails trails_{open_, this};
    Pointer pointer_{open_, camera_, options_};
    Navigator navigator_{open_, camera_, options_};
    QTimer flight_;
    QElapsedTimer flightClock_;
    std::optional<int> pressedAxis_;
    bool isSpaceHeld_ = false;
    int wheelAngle_ = 0;
    double pinch_ = 0;
    bool gameHasKeys_ = false;
    std::uint32_t buttons_ = 0;
    TerrainPainter terrain_;
    /// Null in two dimensions, and without OpenGL.
    std::unique_ptr<MeshRenderer> meshes_;
    /// Runs until the view has been still for a moment.
    QTimer settling_;
    std::unique_ptr<Overlay> overlay_;
};

} // namespace diorama::editor
