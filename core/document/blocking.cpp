#include "core/document/blocking.h"

#include "core/base/numbers.h"
#include "core/document/manifest.h"
#include "core/geometry/rotation.h"
#include "core/level/values.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

constexpr PlacementId firstBlockId = PlacementId{0xB10C} << 48;
constexpr std::array<std::string_view, 3> typeKeys{"block:box", "block:ramp", "block:sphere"};
constexpr std::array<const char*, 3> sizeFields{"blockWidth", "blockHeight", "blockDepth"};
constexpr double largestSize = 30000;

/// What a level with blocks keeps as its `native`.
struct OwnLevel {
    std::shared_ptr<const Level> level;
};

const Level& ownOf(const Level& level) {
    const auto* own = std::any_cast<OwnLevel>(&level.native);
    return own ? *own->level : level;
}

bool isBlockId(PlacementId id) {
    return id >> 48 == firstBlockId >> 48;
}

Vec3 usualSize(BlockKind kind, const Description& description) {
    const double side = std::round(description.unitsPerMetre * 2) * 2;
    return {side, kind == BlockKind::Sphere ? side : side / 2, side};
}

const Selector* areaSelector(const Level& level) {
    const auto found = std::ranges::find(level.selectors, "area", &Selector::name);
    return found == level.selectors.end() ? nullptr : &*found;
}

/// A face moves alone, so the middle follows it by half.
Shape resizer(const Block& block) {
    const Vec3 half(block.size.x / 2, 0, block.size.z / 2);
    Shape shape{.name = "Size",
                .kind = ShapeKind::Outline,
                .role = ShapeRole::Area,
                .bounds = {-half, half + Vec3(0, block.size.y, 0)},
                .turns = true};
    const Origin field{Origin::Kind::Field};
    for (int axis = 0; axis < 3; ++axis)
        shape.dimensions.push_back(
            {sizeFields[axis], block.size[axis], 2, largestSize, axis == 1 ? 1.0 : 2.0, field});
    for (int axis = 0; axis < 3; ++axis)
        shape.dimensions.push_back(
            {std::string(axisFields[axis]), block.position[axis], -1e9, 1e9, 0, field});
    const auto turn = turnAbout(unitAxis(1), block.yaw);
    shape.handles.push_back({1, true, {{1, 1}}});
    for (const int axis : {0, 2}) {
        for (const bool high : {false, true}) {
            Handle handle{axis, high, {{static_cast<std::size_t>(axis), high ? 1.0 : -1.0}}};
            for (const int along : {0, 2})
                if (std::abs(turn[axis][along]) > 1e-6)
                    handle.changes.push_back({static_cast<std::size_t>(3 + along), turn[axis][along] / 2});
            shape.handles.push_back(std::move(handle));
        }
    }
    return shape;
}

class BlockingEngine : public Engine {
public:
    explicit BlockingEngine(const Engine& own) : own_(own) {}

    std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                              Diagnostics& diagnostics) const override {
        auto level = own_.read(project, files, previous ? &ownOf(*previous) : nullptr, diagnostics);
        if (level && !project.blocks.empty())
            listBlocks(*level, project, files);
        return level;
    }

    Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                  Diagnostics& diagnostics) const override {
        if (level.project.blocks.empty() && edit.adds.empty() &&
            std::ranges::count(edit.sets, typeField, &Edit::Set::field) == 0)
            return own_.patch(level, edit, files, diagnostics);
        auto rest = edit;
        const auto blocks = takeBlockEdits(level, rest, diagnostics);
        if (blocks && !level.project.manifest) {
            diagnostics.error({},
                              "a collision shape is kept in the level's .diorama file, and this level has "
                              "none yet; use File > Save Project As");
            return {};
        }
        auto patches = own_.patch(ownOf(level), rest, files, diagnostics);
        if (blocks)
            std::ranges::move(patchBlocks(level.project, *blocks, files), std::back_inserter(patches));
        return patches;
    }

    const Checkouts* checkouts() const override { return own_.checkouts(); }
    const Description& describe() const override { return own_.describe(); }
    bool recognises(FileId path, const FileReader& files) const override {
        return own_.recognises(path, files);
    }
    Project locate(Project named, Reach reach, const FileReader& files, Diagnostics& out) const override {
        return own_.locate(std::move(named), reach, files, out);
    }
    void check(const Level& level, const Survey* survey, Diagnostics& out) const override {
        own_.check(ownOf(level), survey, out);
    }
    std::vector<Output> exportLevel(const Level& level, Diagnostics& out) const override {
        return own_.exportLevel(ownOf(level), out);
    }
    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& out) const override {
        return own_.load(ownOf(level), files, options, out);
    }
    std::optional<NewType> newType(const Level& level, const Survey& survey, TypeTemplate from,
                                   std::string_view name, const FileReader& files,
                                   Diagnostics& out) const override {
        return own_.newType(ownOf(level), survey, from, name, files, out);
    }
    StateGraph stateGraph(const Level& level, const ObjectType& type,
                          const FileReader& files) const override {
        return isBlockType(type.key) ? StateGraph{.note = "A collision shape has no behaviour."}
                                     : own_.stateGraph(ownOf(level), type, files);
    }
    std::optional<Edit> linkEdit(const Level& level, const Placement& from, std::string_view field,
                                 const Placement& to, Diagnostics& out) const override {
        const auto& own = ownOf(level);
        if (own.find(from.id) && own.find(to.id))
            return own_.linkEdit(own, *own.find(from.id), field, *own.find(to.id), out);
        out.error({}, "a collision shape cannot be linked");
        return std::nullopt;
    }
    std::optional<Table> readTable(FileId file, const FileReader& files, Diagnostics& out) const override {
        return own_.readTable(file, files, out);
    }
    Patches patchTable(FileId file, const TableEdit& edit, const FileReader& files,
                       Diagnostics& out) const override {
        return own_.patchTable(file, edit, files, out);
    }

private:
    const std::string& yawField() const { return describe().rotationFields[1]; }

    void listBlocks(Level& level, const Project& project, const FileReader& files) const {
        level.native = OwnLevel{std::make_shared<const Level>(level)};
        constexpr std::array labels{"width", "height", "depth"};
        for (int axis = 0; axis < 3; ++axis)
            level.schema.push_back({.name = sizeFields[axis],
                                    .kind = FieldKind::Real,
                                    .minimum = 1,
                                    .maximum = largestSize,
                                    .unit = describe().unit,
                                    .help = "The size of the collision shape.",
                                    .label = labels[axis]});
        if (level.storedPose)
            level.storedPose = [own = level.storedPose](const Placement& placement, const Pose& pose) {
                return isBlockType(placement.type) ? pose : own(placement, pose);
            };
        if (level.member)
            level.member = [own = level.member](const Placement& placement, std::string_view path) {
                return isBlockType(placement.type) ? std::nullopt : own(placement, path);
            };
        const auto spans = blockSpans(project, files);
        for (std::size_t index = 0; index < std::min(spans.size(), project.blocks.size()); ++index)
            level.placements.push_back(placementOf(level, project.blocks[index], index, spans[index]));
    }

    Placement placementOf(const Level& level, const Block& block, std::size_t index, Span span) const {
        Placement placement{.id = firstBlockId + index,
                            .type = std::string(typeKeys[static_cast<std::size_t>(block.kind)]),
                            .position = block.position,
                            .span = span,
                            .shapes = {resizer(block)},
                            .rotation = {0, block.yaw, 0},
                            .scale = block.size / usualSize(block.kind, describe())};
        const auto add = [&](std::string_view name, double number) {
            if (const auto* schema = level.findSchema(name))
                placement.fields.push_back({schema->name, roundedFor(number, *schema), span});
        };
        placement.fields.push_back({std::string(typeField), placement.type, span});
        for (int axis = 0; axis < 3; ++axis)
            add(axisFields[axis], block.position[axis]);
        add(yawField(), block.yaw);
        for (int axis = 0; axis < 3; ++axis)
            add(sizeFields[axis], block.size[axis]);
        for (const auto& selector : level.selectors) {
            const auto& choices = selector.choices;
            const std::size_t choice =
                block.area ? std::ranges::find(choices, *block.area, &NamedValue::value) - choices.begin()
                           : selector.initial;
            placement.presence.push_back(
                &selector == areaSelector(level) && choice < choices.size() ? 1U << choice : ~0U);
        }
        return placement;
    }

    /// A field that only objects have is passed over: an edit of a mixed selection brings those along.
    void set(Block& block, const Level& level, const Field& field, Diagnostics& diagnostics) const {
        const auto number =
            numberOf(field.value) ? numberOf(field.value) : parseReal(formatValue(field.value));
        if (field.name == typeField) {
            const auto* key = std::ranges::find(typeKeys, formatValue(field.value));
            if (key == typeKeys.end())
                diagnostics.error({}, "a collision shape cannot become an object");
            else
                block.kind = static_cast<BlockKind>(key - typeKeys.begin());
        } else if (field.name == yawField()) {
            block.yaw = number.value_or(0);
        } else if (const auto* areas = areaSelector(level); areas && areas->field == field.name && number) {
            block.area = static_cast<int>(*number);
        }
        for (int axis = 0; axis < 3 && number; ++axis) {
            if (field.name == axisFields[axis])
                block.position[axis] = *number;
            else if (field.name == sizeFields[axis])
                block.size[axis] = *number;
        }
    }

    /// As `patchBlocks` wants them; nothing if the edit touches no block.
    std::optional<std::vector<std::optional<Block>>> takeBlockEdits(const Level& level, Edit& edit,
                                                                    Diagnostics& diagnostics) const {
        const auto& former = level.project.blocks;
        std::vector<std::optional<Block>> blocks(former.begin(), former.end());
        auto taken = std::erase_if(edit.sets, [&](const Edit::Set& change) {
            if (isBlockId(change.placement))
                set(*blocks[change.placement - firstBlockId], level, {change.field, change.value},
                    diagnostics);
            else if (change.field == typeField && isBlockType(formatValue(change.value)))
                diagnostics.error({}, "an object cannot become a collision shape");
            return isBlockId(change.placement);
        });
        taken += std::erase_if(edit.removes, [&](PlacementId id) {
            if (isBlockId(id))
                blocks[id - firstBlockId].reset();
            return isBlockId(id);
        });
        taken += std::erase_if(edit.adds, [&](const Edit::Add& add) {
            const auto type = std::ranges::find(add.fields, typeField, &Field::name);
            if (add.copyOf ? !isBlockId(*add.copyOf)
                           : type == add.fields.end() || !isBlockType(formatValue(type->value)))
                return false;
            auto block = add.copyOf ? former[*add.copyOf - firstBlockId] : Block();
            if (!add.copyOf) {
                set(block, level, *type, diagnostics);
                block.size = usualSize(block.kind, describe());
            }
            for (const auto& field : add.fields)
                set(block, level, field, diagnostics);
            blocks.emplace_back(block);
            return true;
        });
        return taken == 0 ? std::nullopt : std::optional(std::move(blocks));
    }

    const Engine& own_;
};

} // namespace

BlockingEngines::BlockingEngines(Engines engines) {
    for (const auto* engine : engines)
        all_.push_back(engine->describe().unitsPerMetre == 0
                           ? engine
                           : owned_.emplace_back(std::make_unique<BlockingEngine>(*engine)).get());
}

bool isBlockType(std::string_view type) {
    return std::ranges::find(typeKeys, type) != typeKeys.end();
}

std::vector<ObjectType> blockTypes(const Description& description) {
    constexpr std::array titles{"Box", "Ramp", "Sphere"};
    std::vector<ObjectType> types;
    for (std::size_t index = 0; index < typeKeys.size() && description.unitsPerMetre != 0; ++index) {
        const auto kind = static_cast<BlockKind>(index);
        Mesh mesh;
        for (const auto& triangle : trianglesOf({kind, {}, usualSize(kind, description)}))
            addTriangle(mesh, triangle, {.name = "block", .colour = 0xFFD9A566});
        types.push_back({.key = std::string(typeKeys[index]),
                         .title = titles[index],
                         .category = "Collision shapes",
                         .help = "Solid in play and in the export. Drag its handles to size it.",
                         .look = {.models = {{.mesh = std::make_shared<const Mesh>(std::move(mesh)),
                                              .isGround = true}}}});
    }
    return types;
}

std::size_t objectCount(const Level& level) {
    return ownOf(level).placements.size();
}

} // namespace diorama
