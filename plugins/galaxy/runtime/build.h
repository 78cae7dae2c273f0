// What a runtime holds that never changes in play.
#pragma once

#include "core/c/program.h"
#include "core/engine.h"
#include "plugins/galaxy/files/stage.h"
#include "plugins/galaxy/geometry/gravity.h"
#include "plugins/galaxy/geometry/rail.h"
#include "plugins/galaxy/runtime/guest.h"

namespace diorama::galaxy {

class ActorSources;

/// A table that is there in the chosen scenario.
struct PlayedTable {
    std::size_t zone = 0;
    StageTable source;
};

struct PlayedRail {
    std::size_t zone = 0;
    guest::Row row;
    std::uint32_t points = 0;
    Rail path;
};

struct PlayedField {
    guest::Row row;
    GravityField field;
};

/// A row, and the user's class or the checkout's function that makes its object. With neither, it is only its
/// body.
struct Spawn {
    guest::Row row;
    const c::Record* type = nullptr;
    std::optional<std::size_t> body;
    std::optional<c::FunctionId> creator;

    bool isGround() const { return !type && !creator; }
};

struct NamedBody {
    std::string name;
    Body body;
};

/// The slots of the virtual functions that the host calls.
struct Slots {
    std::uint32_t init, initAfterPlacement, movement, calcAnim, startClipped, endClipped, receiveMessage;
};

struct Build {
    /// Keeps `stage` alive.
    std::any native;
    const Stage* stage = nullptr;
    std::size_t scenario = 0;
    std::uint32_t seed = 0;
    bool tracksOrigins = false;
    bool hasStandIn = false;

    std::shared_ptr<const c::Program> program;
    /// Null outside a checkout.
    std::shared_ptr<const ActorSources> actors;
    std::map<FileId, Bytes> sources;
    Slots slots{};
    /// The user's that a placement can name.
    std::vector<const c::Record*> classes;

    std::vector<PlayedTable> tables;
    std::vector<PlayedRail> rails;
    /// Those that move actors.
    std::vector<PlayedField> fields;
    std::vector<NamedBody> bodies;
    /// In the order in which they are made.
    std::vector<Spawn> spawns;
    /// The row of StartInfo where play begins, if there is one.
    guest::Row start;

    /// A row of the usual values, for an actor that the user drops in.
    guest::Row dropRow;

    /// Null if there is no such row.
    const jmap::Table* tableOf(const guest::Row& row) const;
    const Zone& zoneOf(const guest::Row& row) const { return stage->zones[tables[row.table - 1].zone]; }
    PlacementId placementOf(const guest::Row& row) const;
    Span spanOf(const guest::Row& row) const;
    /// As the game reads a signed number, which fails for some kinds of column.
    std::optional<std::int32_t> integer(const guest::Row& row, std::string_view column) const;
    std::string_view text(const guest::Row& row, std::string_view column) const;
    Vec3f vector(const guest::Row& row, const std::string& prefix, float absent) const;
    /// These three give the level's coordinates.
    Vec3f pointOf(const guest::Row& row, const std::string& prefix = "pos") const;
    Vec3f anglesInLevel(const guest::Row& row, const Vec3f& degrees) const;
    Vec3f anglesOf(const guest::Row& row) const { return anglesInLevel(row, vector(row, "dir", 0)); }

    /// The one that the row's CommonPath_ID names.
    std::optional<std::size_t> railOf(const guest::Row& row) const;
    std::optional<std::size_t> findBody(std::string_view name) const;
    /// Empty unless the checkout has a class for this name, and the stage places one.
    std::optional<c::FunctionId> findCreator(std::string_view name) const;
};

/// Fills in the tables, rails, fields, spawns and start, and warns of the names that have no class.
void arrangeStage(Build& build, Diagnostics& diagnostics);

/// Whether a world that one has run makes sense to the other, apart from the code.
bool playSameStage(const Build& left, const Build& right);

} // namespace diorama::galaxy
