#include "plugins/galaxy/runtime/sight.h"

#include "core/c/debug/fields.h"
#include "core/c/vm/objects.h"
#include "core/geometry/figure.h"
#include "plugins/galaxy/player/player.h"
#include "plugins/galaxy/runtime/events.h"
#include "plugins/galaxy/runtime/sensors.h"

#include <cmath>

namespace diorama::galaxy {
namespace {

/// Beyond this a size is a mistake, and would only swamp the view.
constexpr double largestShown = 1e6;

double shown(double number) {
    return std::isnan(number) ? 0 : std::clamp(number, -largestShown, largestShown);
}

/// Empty if its axes are not a rotation, even with their lengths taken out.
std::optional<Matrix3> rotationIn(const Transform& transform) {
    const Matrix3 turn(unitOrZero(transform.column(0)), unitOrZero(transform.column(1)),
                       unitOrZero(transform.column(2)));
    return glm::dot(glm::cross(turn[0], turn[1]), turn[2]) > 0.5 ? std::optional(turn) : std::nullopt;
}

} // namespace

const c::Record* Sight::classOf(Address object) const {
    return c::dynamicClassOf(*build_.program, memory_, object);
}

std::string Sight::nerveOf(const guest::Actor& actor) const {
    if (!actor.spine)
        return {};
    const auto& spine = memory_.view(actor.spine);
    const auto* type = classOf(spine.nextNerve != 0 ? spine.nextNerve : spine.nerve);
    return type ? type->tag : "";
}

Dimension Sight::dimensionAt(std::string name, Address field) const {
    const auto value = memory_.peek<float>(field);
    const auto origin = memory_.originAt(field, c::Storage::Float32);
    Dimension dimension{std::move(name), shown(value), -largestShown, largestShown};
    if (origin.kind != c::Origin::Kind::Literal) {
        dimension.origin.span = origin.span.file && !origin.span.file.isBuiltIn() ? origin.span : Span();
        return dimension;
    }
    const auto& literal = build_.program->literals[origin.literal - 1];
    const auto spelling = literal.spelling;
    const auto source = build_.sources.find(spelling.file);
    if (source == build_.sources.end())
        return dimension;
    const auto written = std::string_view(*source->second).substr(spelling.offset, spelling.length);
    dimension.origin = originIfUnchanged(*build_.program, literal, written, value);
    return dimension;
}

/// An offset that is 0 stands for none along that axis.
Shape Sight::sphere(std::string name, ShapeRole role, Address radius,
                    const std::array<Address, 3>& offset) const {
    Shape shape{.name = std::move(name), .kind = ShapeKind::Sphere, .role = role, .turns = true};
    shape.dimensions.push_back(dimensionAt("radius", radius));
    shape.dimensions[0].minimum = 0;
    Vec3 centre(0);
    for (int axis = 0; axis < 3; ++axis) {
        if (offset[axis] != 0)
            centre[axis] = shape.dimensions
                               .emplace_back(dimensionAt(fmt::format("offset {}", "xyz"[axis]), offset[axis]))
                               .value;
        shape.handles.push_back({axis, true, {{0, 1}}});
        // The lowest point raises the whole sphere, unless its height is not a number of its own.
        const auto& own = shape.dimensions.back().origin;
        const auto sharesLiteral = [&](Address other) {
            return other != 0 && other != offset[axis] && dimensionAt("", other).origin.span == own.span;
        };
        const bool raises = axis == 1 && own.kind == Origin::Kind::Literal && !sharesLiteral(radius) &&
                            std::ranges::none_of(offset, sharesLiteral);
        shape.handles.push_back(
            {axis, false, {raises ? Handle::Change{shape.dimensions.size() - 1, 1} : Handle::Change{0, -1}}});
    }
    const auto reach = std::max(shape.dimensions[0].value, 0.0);
    shape.bounds = {centre - reach, centre + reach};
    return shape;
}

std::vector<Shape> Sight::shapesOf(const guest::Actor& actor) const {
    std::vector<Shape> shapes;
    for (const auto address : sensorsOf(memory_, actor)) {
        const auto& sensor = memory_.view(address);
        if (sensor.room == 0 && sensor.radius == 0)
            continue;
        const Address offset = address.address + offsetof(guest::Sensor, offset);
        auto& shape = shapes.emplace_back(
            sphere(fmt::format("Sensor {}", memory_.peekString(sensor.name, 64)),
                   groupOf(sensor.type) == SensorGroup::Eye ? ShapeRole::Range : ShapeRole::Hitbox,
                   address.address + offsetof(guest::Sensor, radius), {offset, offset + 4, offset + 8}));
        if (!sensor.isPlacedByHost && !sensor.followedPosition && !sensor.followedMatrix && actor.model)
            continue;
        const Vec3 centre = sensor.position - actor.position;
        const auto half = (shape.bounds.high - shape.bounds.low) / 2.0;
        shape.turns = false;
        if (isFinite(centre))
            shape.bounds = {centre - half, centre + half};
    }
    if (const auto binder = actor.binder.address; binder != 0)
        shapes.push_back(sphere("Binder", ShapeRole::Hurtbox, binder + offsetof(guest::Binder, radius),
                                {0, static_cast<Address>(binder + offsetof(guest::Binder, offsetY)), 0}));
    return shapes;
}

Look Sight::ownLookOf(std::uint32_t index) const {
    const auto& state = world_.actors.items[index];
    const auto* type = classOf(state.address.address);
    Look look;
    if (const auto own = type ? build_.findBody(type->tag) : std::nullopt; own || state.model != 0)
        look.models.push_back(build_.bodies[own.value_or(state.model - 1)].body.model());
    try {
        look.shapes = shapesOf(memory_.view(state.address));
    } catch (const c::Fault&) {
        // The actor has spoilt its own pointers, which its next move will report.
    }
    return look;
}

/// Stands in for a model that a class of the user's names and the level lacks, at the size of its first
/// sensor.
std::vector<Model> Sight::figureOf(std::uint32_t index, std::span<const Shape> shapes) const try {
    const auto address = world_.actors.items[index].address;
    const auto& actor = memory_.view(address);
    const auto* type = classOf(address.address);
    const auto body = std::ranges::find(shapes, ShapeRole::Hitbox, &Shape::role);
    if (!actor.model || !type || type->span.file.isBuiltIn() || body == shapes.end())
        return {};
    const auto group = groupOf(memory_.view(sensorsOf(memory_, actor).front()).type);
    const auto figure = group == SensorGroup::Character ? Figure::Creature
                        : group == SensorGroup::Simple  ? Figure::Gem
                                                        : Figure::Pot;
    const auto centre = body->bounds.centre();
    return {{meshOf(figure), {centre.x, body->bounds.low.y, centre.z}, body->bounds.size()}};
} catch (const c::Fault&) {
    return {};
}

Look Sight::lookOf(std::uint32_t index) const {
    auto look = ownLookOf(index);
    if (look.models.empty())
        look.models = figureOf(index, look.shapes);
    return look;
}

LiveObject Sight::liveActor(std::uint32_t index) const {
    const auto& state = world_.actors.items[index];
    const auto& actor = memory_.view(state.address);
    const auto* type = classOf(state.address.address);
    auto look = ownLookOf(index);
    LiveObject object{.id = index - unnumberedActors,
                      .type = type ? type->tag : "",
                      .position = isFinite(actor.position) ? actor.position : Vec3f(0),
                      .active = !actor.isClipped,
                      .shapes = std::move(look.shapes),
                      .rotation = isFinite(actor.rotation) ? actor.rotation : Vec3f(0),
                      .models = std::move(look.models),
                      .visible = !actor.isHidden};
    if (state.spawn != 0) {
        object.placement = build_.placementOf(build_.spawns[state.spawn - 1].row);
        object.type = build_.text(build_.spawns[state.spawn - 1].row, "name");
    }
    for (auto& model : object.models)
        model.scale = isFinite(actor.scale) ? actor.scale : Vec3f(1);
    try {
        object.state = nerveOf(actor);
        const auto base = actor.model ? memory_.view(actor.model) : Transform();
        if (const auto turn = isFinite(base.position()) ? rotationIn(base) : std::nullopt) {
            object.rotation = anglesOf(*turn, rotationOrder, object.rotation);
            for (auto& model : object.models)
                model.offset = (Vec3(base.position()) - object.position) * *turn;
        }
    } catch (const c::Fault&) {
        // As for its shapes.
    }
    if (object.models.empty())
        object.models = figureOf(index, object.shapes);
    const auto connection = static_cast<std::uint32_t>(actor.object.connection);
    object.list = index == 0 ? "Player"
                             : movementName(connection < world_.connections.count
                                                ? world_.connections.items[connection].movement
                                                : -1);
    if (state.maker != 0)
        object.spawner = idOfActor(state.maker - 1);
    return object;
}

void Sight::addPlayer(Frame& frame) const {
    const auto& player = world_.player;
    auto object = liveActor(0);
    object.id = playerId;
    object.type = startType;
    if (build_.tableOf(build_.start))
        object.placement = build_.placementOf(build_.start);
    if (build_.hasStandIn) {
        object.state = actionOf(player);
        const auto spun =
            rotationOf(object.rotation, rotationOrder) * turnAbout(unitAxis(1), -30.0 * player.spin);
        object.rotation = anglesOf(spun, rotationOrder, {});
        frame.viewpoint = viewpointOf(build_, player);
        frame.status.push_back({"Player", "a stand-in (approximate)"});
        frame.status.push_back({"Health", std::int64_t{player.health}});
    }
    frame.objects.push_back(std::move(object));
}

std::vector<ObjectId> Sight::livingActors() const {
    std::vector<ObjectId> ids;
    for (auto index = unnumberedActors; index < world_.actors.count; ++index)
        if (!memory_.view(world_.actors.items[index].address).isDead)
            ids.push_back(index - unnumberedActors);
    return ids;
}

Frame Sight::frame() const {
    Frame frame{.poolSize = maxActors};
    for (const auto id : livingActors())
        frame.objects.push_back(liveActor(id + unnumberedActors));
    addPlayer(frame);
    for (std::uint32_t index = 0; index < build_.spawns.size(); ++index) {
        const auto& spawn = build_.spawns[index];
        if (!spawn.isGround() && std::ranges::count(world_.stoppedSpawns, index + 1) == 0)
            continue;
        auto& object =
            frame.objects.emplace_back(LiveObject{.id = firstBodyId + index,
                                                  .placement = build_.placementOf(spawn.row),
                                                  .type = std::string(build_.text(spawn.row, "name")),
                                                  .position = build_.pointOf(spawn.row),
                                                  .active = spawn.isGround(),
                                                  .rotation = build_.anglesOf(spawn.row)});
        if (spawn.body)
            object.models.emplace_back(build_.bodies[*spawn.body].body.model()).scale =
                build_.vector(spawn.row, "scale", 1);
    }
    auto id = firstBodyId + static_cast<ObjectId>(build_.spawns.size());
    for (const auto index : world_.droppedGround) {
        const auto& solid = world_.solids.items[index];
        const auto& [name, body] = build_.bodies[solid.body];
        frame.objects.push_back(
            {.id = id++, .type = name, .position = solid.place.position(), .models = {body.model()}});
    }
    // The game never frees an actor, so the dead count too.
    frame.budgets = sensorBudgets(world_);
    frame.budgets.insert(frame.budgets.begin(),
                         {"actors made", world_.actors.count - unnumberedActors, maxActors, "actors"});
    if (world_.hasAnimated)
        frame.status.push_back({"Animations", "30 frames each (approximate)"});
    return frame;
}

} // namespace diorama::galaxy
