// What a hidden run tells the editor: the classes, the shapes of each placement, and where gravity pulls.
#include "core/c/syntax/type.h"
#include "plugins/galaxy/checkout/actor_sources.h"
#include "plugins/galaxy/runtime/game.h"
#include "plugins/galaxy/runtime/scene.h"
#include "plugins/galaxy/runtime/sight.h"
#include "plugins/galaxy/types/stage_types.h"

namespace diorama::galaxy {
namespace {

constexpr int watchedFrames = 2;
/// Long enough for most of a checkout's actors to meet what they lack.
constexpr int watchedFramesInCheckout = 300;
constexpr float arrowLength = 180;
/// How far from a field's surface its arrows start.
constexpr float standOff = 400;

/// The middle, and the half sizes, of the box in the field's own axes whose outside or inside is sampled.
std::pair<Vec3f, Vec3f> sampledBox(const GravityField& field) {
    const auto size = glm::abs(field.scale) * GravityField::unit;
    const float around =
        field.distant + (field.range < 0 ? standOff : std::min(standOff, field.range * 0.8F));
    switch (field.shape) {
    case GravityShape::Plane: return {{}, Vec3f(field.range < 0 ? 1000 : field.range * 0.5F)};
    case GravityShape::PlaneInBox: return {{0, size.y, 0}, size * 0.7F};
    case GravityShape::PlaneInCylinder: return {{0, size.y / 2, 0}, Vec3f(size.x, size.y / 2, size.x) * 0.6F};
    case GravityShape::Cube: return {{0, size.y, 0}, size + around};
    case GravityShape::Segment: return {{0, size.y, 0}, Vec3f(0, size.y, 0) + around * 0.7F};
    case GravityShape::Cone:
        return {{0, size.y / 2, 0}, Vec3f(size.x * 0.7F, size.y / 2 + around * 0.7F, size.x * 0.7F)};
    default: {
        const auto radius = std::max({size.x, size.y, size.z});
        return {{}, {radius, around * 0.7F, radius}};
    }
    }
}

std::vector<Vec3f> samplesOf(const GravityField& field) {
    std::vector<Vec3f> samples;
    const auto [middle, half] = sampledBox(field);
    const float around =
        field.distant + (field.range < 0 ? standOff : std::min(standOff, field.range * 0.8F));
    for (int cell = 0; cell < 27; ++cell) {
        const Vec3f side(glm::ivec3(cell % 3, cell / 3 % 3, cell / 9) - 1);
        if (side == Vec3f(0))
            continue;
        if (field.shape == GravityShape::Point)
            samples.push_back(field.position + glm::normalize(side) * around);
        else if (field.shape != GravityShape::Wire)
            samples.push_back(field.position + field.turn * (middle + side * half));
        else if (!field.wire.empty())
            samples.push_back(field.wire[cell * field.wire.size() / 27] + glm::normalize(side) * around);
    }
    return samples;
}

void addForces(const Build& build, const World& world, Survey& survey) {
    for (const auto& [row, field] : build.fields) {
        auto& arrows = survey.forces[build.placementOf(row)];
        for (const auto& point : samplesOf(field))
            if (const auto pull = gravityAt(build, world, point); pull && !isNearZero(*pull))
                arrows.push_back({point, point + *pull * arrowLength});
    }
}

void addCheckoutTypes(const Build& build, const std::map<std::string_view, Look>& placed, Survey& survey) {
    const auto ownCount = std::ssize(survey.types);
    for (const auto& creator : build.actors->catalogue().creators) {
        const auto span = build.actors->spanOf(creator);
        const auto folder = FileId(span.file.folder()).name();
        for (const auto& name : creator.objects) {
            const auto end = survey.types.begin() + ownCount;
            if (std::ranges::find(survey.types.begin(), end, name, &ObjectType::key) != end)
                continue;
            const auto look = placed.find(name);
            survey.types.push_back({.key = name,
                                    .title = name,
                                    .category = span == creator.span ? "Checkout: not written"
                                                                     : fmt::format("Checkout: {}", folder),
                                    .help = fmt::format("The checkout makes it with {}.", creator.name),
                                    .trust = Trust::Approximate,
                                    .span = span,
                                    .fields = {{"name", name, span}},
                                    .look = look == placed.end() ? Look() : look->second});
        }
    }
}

void markStopped(const Build& build, const std::vector<Stopped>& stops, Survey& survey) {
    for (const auto& stop : stops)
        for (auto& type : survey.types)
            if (stop.spawn != 0 && type.whyNotRunning.empty() &&
                type.key == build.text(build.spawns[stop.spawn - 1].row, "name")) {
                type.whyNotRunning = stop.reason;
                type.whereStopped = stop.span;
            }
}

} // namespace

Survey Game::survey(Observer& observer) const {
    Arena arena;
    std::vector<Stopped> stops;
    // Loading has reported what stops at the start.
    Observer starting{.stop = observer.stop};
    tryStart(arena, starting, &stops);
    const Sight sight(build_, arena);
    const auto& world = worldOf(arena);
    Survey survey{.complete = true};
    addForces(build_, world, survey);
    survey.player = sight.lookOf(0);
    std::map<std::string_view, Look> placed;
    for (auto index = unnumberedActors; index < world.actors.count; ++index) {
        const auto number = world.actors.items[index].spawn;
        const auto* spawn = number == 0 ? nullptr : &build_.spawns[number - 1];
        if (!spawn || (spawn->type && spawn->type->span.file.isBuiltIn()))
            continue;
        auto& look = survey.looks[build_.placementOf(spawn->row)] = sight.lookOf(index);
        placed.try_emplace(build_.text(spawn->row, "name"), look);
        const auto& state = world.actors.items[index];
        const Vec3 reach(state.clippingFar + state.clippingRadius);
        look.shapes.push_back(
            {"Clipping distance", ShapeKind::Sphere, ShapeRole::Activation, {-reach, reach}});
    }

    const auto opening = arena.snapshot();
    Observer quiet{.stop = observer.stop};
    const int frames = build_.actors ? watchedFramesInCheckout : watchedFrames;
    for (int frame = 0; frame < frames && play(arena, {}, quiet, &stops); ++frame) {
    }
    observer.diagnostics.append(quiet.diagnostics);

    for (const auto* type : build_.classes) {
        if (!placed.contains(type->tag)) {
            // With no row it may well fail, but what it has made by then still shows its size.
            arena.restore(opening);
            const auto index = world.actors.count;
            change(arena, quiet, [&](Host& host) { createActor(host, *type, type->tag, {}); });
            placed[type->tag] = index < world.actors.count ? sight.lookOf(index) : Look();
        }
        survey.types.push_back({.key = type->tag,
                                .title = type->tag,
                                .category = "Actors",
                                .span = type->span,
                                .fields = {{"name", type->tag, type->span}},
                                .look = placed[type->tag]});
    }
    if (build_.actors)
        addCheckoutTypes(build_, placed, survey);
    completeTypes(*build_.stage, survey.types);
    markStopped(build_, stops, survey);
    return survey;
}

} // namespace diorama::galaxy
