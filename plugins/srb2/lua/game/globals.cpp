// The names that a script can read without anyone having set them.
#include "core/base/text.h"
#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/lua/game/bridge.h"
#include "plugins/srb2/map/leading_number.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

template <Kind Which, int Index = 0>
Field always(std::string_view name, std::string_view help, std::string_view type = "") {
    return {.name = name,
            .help = help,
            .get = [](Bridge&, Value) { return handle(Which, Index); },
            .type = type,
            .lasts = true};
}

Value localPlayer(Bridge& bridge, Value) {
    return bridge.isLoading() || bridge.game().player().removed ? Value() : handle(Kind::Player);
}

Value super(Bridge& bridge, Value) {
    const auto action = bridge.replacedAction();
    return action.isNil() ? bridge.vm.native(refuseSuper) : action;
}

} // namespace

Value refuseSuper(Call& call) {
    call.vm.fail("super only works in an action that replaces one of the game's");
}

Class globalsClass() {
    constexpr std::string_view kept =
        "The preview keeps what scripts put in it, and has none of the game's own.";
    Class globals{
        Kind::Globals,
        "",
        {
            {"leveltime", "The level clock, in tics.",
             [](Bridge& bridge, Value) {
                 return number(bridge.isLoading() ? 0 : bridge.game().world.leveltime);
             }},
            {"gamemap", "The map's number.",
             [](Bridge& bridge, Value) { return number(bridge.isLoading() ? 1 : mapNumber(bridge.game())); }},
            {"udmf", "Whether the map is in UDMF.",
             [](Bridge& bridge, Value) {
                 return boolean(!bridge.isLoading() &&
                                bridge.game().build.reading.map->format == MapFormat::Udmf);
             }},
            {"gamestate", "GS_LEVEL in play.",
             [](Bridge& bridge, Value) { return number(!bridge.isLoading()); }},
            {"gravity", "What falling gains in a tic.",
             [](Bridge& bridge, Value) {
                 return number(bridge.isLoading() ? fracUnit / 2 : bridge.game().world.gravity);
             },
             [](Bridge& bridge, Value, Value value) {
                 if (const auto pull = bridge.number(value); !bridge.isLoading())
                     bridge.game().world.gravity = pull;
             }},
            {"super", "In an action that replaces one of the game's: the definition before it.", super},
            {"consoleplayer", "The player.", localPlayer, nullptr, "player_t"},
            {"displayplayer", "The player.", localPlayer, nullptr, "player_t"},
            {"server", "The player.", localPlayer, nullptr, "player_t"},
            always<Kind::Players>("players", "players[0], or: for player in players.iterate", "players"),
            always<Kind::Things>("mapthings", "The map's Things, from 0.", "mapthings"),
            always<Kind::Sectors>("sectors", "The map's sectors, from 0.", "sectors"),
            always<Kind::Lines>("lines", "The map's linedefs, from 0.", "lines"),
            always<Kind::Types>("mobjinfo", ""),
            always<Kind::States>("states", ""),
            always<Kind::Rows, colourRows>(
                "skincolors", "Of these, the preview uses the ramps that scripts set as they load."),
            always<Kind::Rows, 1>("sfxinfo", kept),
            always<Kind::Rows, 1>("S_sfx", kept),
            always<Kind::Rows, 2>("spriteinfo", kept),
            always<Kind::Rows, 3>("skins", kept),
            always<Kind::Rows, 4>("mapheaderinfo", kept),
            always<Kind::Rows, 5>("hudinfo", kept),
            always<Kind::Rows, 6>("spr2defaults", kept),
        }};
    addKept(globals,
            "netgame multiplayer splitscreen modeattacking ultimatemode mariomode twodlevel circuitmap "
            "stoppedclock "
            "metalrecording gamecomplete devparm menuactive paused titlemapinaction tutorialmode "
            "isdedicatedserver chatactive",
            boolean(false));
    addKept(globals, "isserver modifiedgame", boolean(true));
    addKept(globals,
            "gametype marathonmode redscore bluescore timelimit pointlimit emeralds token curWeather",
            number(0));
    addKept(globals, "maptol", number(1));
    addKept(globals, "gametyperules",
            number(*stockDefinitions().constant("GTR_CAMPAIGN") |
                   *stockDefinitions().constant("GTR_FRIENDLY") | *stockDefinitions().constant("GTR_LIVES") |
                   *stockDefinitions().constant("GTR_SPAWNENEMIES")));
    addKept(globals, "flashingtics", number(3 * ticRate));
    addKept(globals, "invulntics sneakertics", number(20 * ticRate));
    addKept(globals, "VERSION", number(202));
    addKept(globals, "SUBVERSION", number(15));
    return globals;
}

std::optional<std::int32_t> luaConstant(const Definitions& definitions, std::string_view name) {
    // The frames' letters go on past Z, so no name of one letter is ever nil.
    if (name.size() == 1)
        return name[0] >= 'A' && name[0] <= '~' ? std::optional(name[0] - 'A') : std::nullopt;
    if (const auto slot = std::ranges::find(definitions.otherSlots, name);
        slot != definitions.otherSlots.end())
        return otherSlotNumber(definitions, static_cast<std::size_t>(slot - definitions.otherSlots.begin()));
    const auto constant = name.size() < 200 ? findConstant(definitions, name) : std::nullopt;
    const bool isSpeltSo = constant && (constant->first == name || name.starts_with("SFX_"));
    return isSpeltSo ? std::optional(constant->second) : std::nullopt;
}

std::string whyNoConstant(const Definitions& definitions, std::string_view name) {
    const auto constant = findConstant(definitions, name);
    return constant ? fmt::format("Lua spells {} as {}", name, constant->first) : whyUnknown(name);
}

bool mustBeConstant(std::string_view name) {
    return name.starts_with("MT_") || name.starts_with("S_") || name.starts_with("SKINCOLOR_");
}

// From MAPA0 on, the second character is a digit or a letter.
std::int32_t mapNumber(const Game& game) {
    const std::string_view name = game.build.reading.map->name;
    if (name.size() != 5)
        return 1;
    return name[3] < 'A' ? leadingInteger(name.substr(3))
                         : 100 + 36 * (name[3] - 'A') + (name[4] < 'A' ? name[4] - '0' : name[4] - 'A' + 10);
}

} // namespace diorama::srb2::lua
