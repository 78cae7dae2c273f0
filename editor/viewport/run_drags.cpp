#include "editor/viewport/run_drags.h"

#include "core/play/player.h"
#include "editor/look/theme.h"
#include "editor/model/ground.h"
#include "editor/model/qt_text.h"

#include <glm/common.hpp>

#include <algorithm>

namespace diorama::editor {
namespace {

class Carrying : public Drag {
public:
    Carrying(OpenLevel& open, const LiveObject& object)
        : open_(open), object_(object.id), start_(object.position), position_(start_),
          isPuppet_(open.preview().isSimulating() &&
                    playerSignOf(open.level(), open.description()).fits(object)) {
        const auto turn = rotationOf(object.rotation, open.description().rotationOrder);
        foot_ = open.description().dimensions == 3 ? groundUnder(open, start_, turn) : std::nullopt;
        // It would walk out of the hand between two moves of the pointer.
        QObject::connect(&open.preview(), &Preview::momentChanged, &holder_, [this] {
            const auto& moment = open_.preview().moment();
            if (moment && moment->number != heldFrame_ && open_.preview().mode() == PlayMode::Playing)
                hold();
        });
    }

    void update(const DragState& state) override {
        const auto& camera = state.camera;
        if (foot_)
            position_ =
                pointedAt(open_, camera, camera.toView(*foot_) + state.now - state.start) + start_ - *foot_;
        else
            position_ = start_ + state.travelAcross(start_, camera.isFlat() ? camera.forward()
                                                                            : unitAxis(camera.verticalAxis));
        position_ = glm::round(position_);
        hold();
    }
    void finish() override {}
    void cancel() override {
        position_ = start_;
        hold();
    }
    void paint(ScenePainter& painter, const DragState& state) const override {
        painter.label(positionText(position_, open_.description().dimensions) + "   this run only",
                      state.now - QPointF(0, 24));
    }
    QString hint() const override { return "The level stays as it is · Esc puts it back"; }

private:
    void hold() {
        auto& preview = open_.preview();
        heldFrame_ = preview.moment() ? preview.moment()->number : 0;
        if (isPuppet_)
            preview.movePuppet(position_);
        else
            preview.poke({Poke::Kind::Move, object_, position_});
    }

    OpenLevel& open_;
    ObjectId object_;
    Vec3 start_;
    Vec3 position_;
    bool isPuppet_;
    std::optional<Vec3> foot_;
    std::uint32_t heldFrame_ = 0;
    QObject holder_;
};

class DrawingBox : public Drag {
public:
    explicit DrawingBox(OpenLevel& open) : open_(open) {}

    void update(const DragState& state) override {
        const auto from = glm::round(pointedAt(open_, state.camera, state.start));
        const auto to = glm::round(pointedAt(open_, state.camera, state.now));
        box_ = {glm::min(from, to), glm::max(from, to)};
        // Drawn on the ground, it leaves room for a jump and a dip.
        if (const auto& description = open_.description(); description.dimensions == 3) {
            box_.low[description.verticalAxis] -= description.personHeight;
            box_.high[description.verticalAxis] += 3 * description.personHeight;
        }
    }
    void finish() override { Q_EMIT open_.boxDrawn(box_); }
    void cancel() override {}
    void paint(ScenePainter& painter, const DragState&) const override {
        for (int corner = 0; corner < 8; ++corner) {
            const auto from = box_.low + box_.size() * Vec3(corner & 1, corner >> 1 & 1, corner >> 2);
            for (int axis = 0; axis < 3; ++axis)
                if ((corner >> axis & 1) == 0)
                    painter.polyline(std::array{from, from + box_.size() * unitAxis(axis)},
                                     ink::of(ShapeRole::Area));
        }
    }
    QString hint() const override { return "Release to take this box · Esc cancels"; }

private:
    OpenLevel& open_;
    Bounds box_;
};

} // namespace

std::unique_ptr<Drag> startCarrying(OpenLevel& open, ObjectId object) {
    const auto& objects = open.preview().moment()->frame.objects;
    const auto found = std::ranges::find(objects, object, &LiveObject::id);
    return found == objects.end() ? nullptr : std::make_unique<Carrying>(open, *found);
}

std::unique_ptr<Drag> startDrawingBox(OpenLevel& open) {
    return std::make_unique<DrawingBox>(open);
}

} // namespace diorama::editor
