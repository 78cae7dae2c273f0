#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/level/blame.h"
#include "core/level/validate.h"
#include "plugins/opensnes/checks/checks.h"
#include "plugins/opensnes/files/placements.h"
#include "plugins/opensnes/files/read.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

class ObjectChecker {
public:
    ObjectChecker(const Level& level, const Survey* survey, const Placement& placement,
                  Diagnostics& diagnostics)
        : level_(level), scenery_(readingOf(level).scenery), survey_(survey), placement_(placement),
          row_(rowOf(placement)), diagnostics_(diagnostics) {}

    void check(const tiled::Object* object) {
        checkType();
        checkPosition();
        const bool misspelt = object && checkSpelling(*object);
        if (!misspelt)
            checkPatrol();
        if (!object)
            return;
        if (object->type.value.empty())
            report(Severity::Warning, "type", "has no type, and is exported as type 0");
        checkWritten(*object, Severity::Error);
    }

    /// `offMap` is how grave a position that does not fit is.
    void checkWritten(const tiled::Object& object, Severity offMap) {
        if (!object.type.value.empty())
            checkNumber("type", object.type.value, row_.type);
        for (const auto& [name, exported] : {std::pair{"minx", row_.minx}, {"maxx", row_.maxx}})
            if (const auto* property = tiled::findProperty(object.properties, name))
                checkNumber(name, property->text.value, exported);
        for (const auto& [name, written] : {std::pair{"x", object.x.value}, {"y", object.y.value}})
            if (written < INT16_MIN || written > UINT16_MAX)
                report(offMap, name, "has {} = {}, off the map: it does not fit 16 bits", name, written);
    }

private:
    template <class... Args>
    Diagnostic& report(Severity severity, std::string_view field, fmt::format_string<Args...> text,
                       Args&&... args) {
        auto message =
            objectName(level_, placement_) + ' ' + fmt::vformat(text, fmt::make_format_args(args...));
        return blame(diagnostics_.add({severity, spanOfField(placement_, field), std::move(message)}),
                     placement_, field);
    }

    void checkType() {
        if (row_.type >= typeCount)
            report(Severity::Error, "type", "has a type above {}, the highest that the engine has",
                   typeCount - 1);
        else if (survey_ && survey_->complete && !survey_->findType(placement_.type))
            report(Severity::Error, "type",
                   "has a type that is never registered; call objInitFunctions({}, ...) "
                   "before objLoadObjects, or change the type",
                   row_.type);
    }

    const Shape* hitbox() const {
        if (!survey_)
            return nullptr;
        const auto own = survey_->looks.find(placement_.id);
        const auto* type = survey_->findType(placement_.type);
        const auto* look = own != survey_->looks.end() ? &own->second : type ? &type->look : nullptr;
        if (!look)
            return nullptr;
        const auto found = std::ranges::find(look->shapes, ShapeRole::Hitbox, &Shape::role);
        return found == look->shapes.end() ? nullptr : &*found;
    }

    bool isOnMap(const Vec3& point) const {
        return point.x >= 0 && point.y >= 0 && point.x < scenery_.columns * tileSize &&
               point.y < scenery_.rows * tileSize;
    }

    void checkPosition() {
        if (scenery_.columns == 0)
            return;
        const auto& position = placement_.position;
        if (!isOnMap(position)) {
            report(Severity::Error, isOnMap({position.x, 0, 0}) ? "y" : "x",
                   "is at {}, {}, off the map, which is {} by {} pixels", position.x, position.y,
                   scenery_.columns * tileSize, scenery_.rows * tileSize);
            return;
        }
        // The engine pushes out a box that only dips into a wall, so it is the middle that counts.
        const auto* box = hitbox();
        const auto point = position + (box ? box->bounds.centre() : Vec3());
        if (scenery_.layers.empty() || !isOnMap(point))
            return;
        const auto column = static_cast<std::size_t>(point.x) / tileSize;
        const auto row = static_cast<std::size_t>(point.y) / tileSize;
        if (isSolid(scenery_.attributeOf(
                scenery_.layers[scenery_.solidLayer].map.cells[row * scenery_.columns + column])))
            report(Severity::Warning, "x", "is inside a wall: the cell at column {}, row {} is solid", column,
                   row);
    }

    void checkPatrol() {
        if (row_.minx == 0 && row_.maxx == 0)
            return;
        if (row_.minx > row_.maxx)
            report(Severity::Warning, "minx",
                   "has a patrol range that runs backwards: minx is {} and maxx is {}", row_.minx, row_.maxx)
                .fix = Fix{"Swap the ends of the patrol range",
                           {{"minx", std::to_string(row_.maxx)}, {"maxx", std::to_string(row_.minx)}}};
        else if (row_.x < row_.minx || row_.x > row_.maxx)
            report(Severity::Warning, row_.x < row_.minx ? "minx" : "maxx",
                   "is at x = {}, outside its patrol range of {} to {}", row_.x, row_.minx, row_.maxx)
                .fix = Fix{"Widen the patrol range",
                           {{row_.x < row_.minx ? "minx" : "maxx", std::to_string(row_.x)}}};
    }

    bool checkSpelling(const tiled::Object& object) {
        bool found = false;
        for (const auto& property : object.properties)
            for (const std::string_view wanted : {"minx", "maxx"}) {
                const auto name = toLower(property.name);
                const auto axisFirst = fmt::format("x{}", wanted.substr(0, 3));
                const bool alike = isMisspelling(property.name, wanted) || name == axisFirst;
                // A vertical range is a property of the user's own.
                if (!alike || name.ends_with('y') || tiled::findProperty(object.properties, wanted))
                    continue;
                report(Severity::Error, property.name,
                       "has a property '{}', which is not exported; rename it '{}'", property.name, wanted);
                found = true;
                break;
            }
        return found;
    }

    void checkNumber(std::string_view field, const std::string& written, std::uint16_t exported) {
        if (parseInteger(written) != exported)
            report(Severity::Warning, field,
                   "has the {} '{}', which is exported as {}; write a decimal number from 0 to {}", field,
                   written, exported, level_.findSchema(field)->maximum);
    }

    const Level& level_;
    const Scenery& scenery_;
    const Survey* survey_;
    const Placement& placement_;
    snes::ObjectRow row_;
    Diagnostics& diagnostics_;
};

void checkObjectLayers(const tiled::Map& map, const tiled::Layer* entities, Diagnostics& diagnostics) {
    for (const auto& layer : map.layers) {
        const auto& name = layer.name.value;
        const auto span = layer.name.span.file ? layer.name.span : Span{map.file, layer.span.offset, 1};
        if (layer.kind != tiled::Layer::Kind::Objects)
            continue;
        if (&layer == entities) {
            if (layer.offsetX != 0 || layer.offsetY != 0)
                diagnostics.warning(span,
                                    "Tiled draws this layer moved by {}, {}, but its objects are exported "
                                    "without that offset",
                                    layer.offsetX, layer.offsetY);
        } else if (isMisspelling(name, entitiesName) || equalsIgnoringCase(name, "Entity")) {
            diagnostics.error(span, "the objects of the layer '{}' are not exported; {} 'Entities'", name,
                              entities ? "move them to" : "rename it");
        } else if (!entities && !layer.objects.empty()) {
            diagnostics.warning(span,
                                "the objects of the layer '{}' are not exported; only those of a layer "
                                "named 'Entities' are",
                                name);
        }
    }
}

} // namespace

void checkWrittenObjects(const Level& level, Diagnostics& diagnostics) {
    const auto* entities = readingOf(level).entities;
    for (std::size_t index = 0; entities && index < level.placements.size(); ++index)
        ObjectChecker(level, nullptr, level.placements[index], diagnostics)
            .checkWritten(entities->objects[index], Severity::Warning);
}

void checkObjects(const Level& level, const Survey* survey, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    if (reading.map)
        checkObjectLayers(*reading.map, reading.entities, diagnostics);
    for (std::size_t index = 0; index < level.placements.size(); ++index)
        ObjectChecker(level, survey, level.placements[index], diagnostics)
            .check(reading.entities ? &reading.entities->objects[index] : nullptr);
}

} // namespace diorama::opensnes
