// Lua: the language and its libraries alone, and then as an add-on of the starter level.
#include "fuzz/levels.h"
#include "plugins/srb2/engine.h"
#include "plugins/srb2/lua/library/standard.h"
#include "plugins/srb2/lua/vm/compiler.h"

namespace diorama::fuzz {
namespace {

namespace lua = srb2::lua;

/// No game, and few steps, so that an endless loop costs little.
class BareHost final : public lua::Host {
public:
    struct Halt {};

    lua::Value index(lua::Value, lua::Value) override { forged(); }
    void assign(lua::Value, lua::Value, lua::Value) override { forged(); }
    lua::Value length(lua::Value) override { forged(); }
    lua::Value call(lua::Value, lua::Call&) override { forged(); }
    lua::Value global(lua::Value, bool&) override { return {}; }
    void assignGlobal(lua::Value, lua::Value) override {}
    void noteAssignment(std::size_t, lua::Value, lua::Value, lua::Value) override {}
    void noteEndOfFile() override {}
    void addRoots(std::vector<lua::Value>&) override {}
    void review() override {}
    [[noreturn]] void halt(std::string) override { throw Halt{}; }
    void reach(Span) override {}

private:
    [[noreturn]] static void forged() {
        require(false, "a script cannot make a handle of the host's");
        std::abort();
    }
};

const lua::Library& standardLibrary() {
    static const auto library = [] {
        lua::Library made;
        for (const auto functions : {lua::basicFunctions(), lua::stringFunctions(), lua::tableFunctions(),
                                     lua::numberFunctions(), lua::easingFunctions()})
            made.add(functions);
        return made;
    }();
    return library;
}

bool runsAsLua(std::string_view input) {
    Files files;
    const auto file = files.put("a.lua", input);
    lua::Program program;
    lua::Outline outline;
    const auto routine = lua::compile(file, files.read(file), program, outline);
    if (!routine) {
        require(!routine.error().message.empty() && routine.error().span.end() <= input.size(),
                "a syntax error has a cause and a place");
        return false;
    }
    Arena arena(4 << 20);
    BareHost host;
    lua::Machine vm(arena, lua::Heap::create(arena), program, standardLibrary(), host, 50'000);
    try {
        const auto error = vm.attempt([&] {
            vm.install();
            vm.loadConstants();
            vm.call(vm.newClosure(*routine, 0), {});
        });
        vm.collectGarbage();
        return !error;
    } catch (const BareHost::Halt&) {
        return false;
    }
}

const Listed language(
    {"lua",
     runsAsLua,
     [] {
         return std::vector<std::string>{
             R"(local t, n = {1, 2, [5] = 'a', k = {}}, 0
for i = 1, 9, 2 do n = $ + i * 3 % 2 << 1 if i > 5 then break elseif not t[i] then continue end end
repeat local x = #t ^^ n; t[x], n = nil, ~n until (function() return x end)()
table.insert(t, 1, 3) table.sort(t, function(a, b) return a > b end) table.remove(t)
for k, v in pairs(t) do t[k] = nil collectgarbage() end
return table.concat({unpack({1, "b"})}, ","), select("#", ...), tonumber("7f", 16)
)",
             R"lua(local s = ("a(b)c "):rep(3) .. "\65\x41\u00e9 \$1 + 2\ " .. [[x]]
s:find("^(%w+)%b()[^%d]-()", 2) s:match("%f[%a](.)%1?$") s:byte(1, -1)
for word in s:gmatch("%S*") do s = word:upper():gsub("(.)", "%1%0", 4) end
s:gsub(".", {a = 1}) s:gsub("a+", function(a) return a:sub(-1) end)
return ("%5.2f %-3s %q %x %c %%"):format(65536, s, s, -1, 65), FixedDiv(1, 3), ease.inback(1, 2, 3)
)lua",
             R"(local m = {__index = function(t, k) return k end, __add = rawequal, __call = type, __concat = rawget}
local o = setmetatable({}, m)
local f = coroutine.wrap(function(a, ...) while true do a = coroutine.yield(o[a], ...) end end)
f(1, o + o, o()) collectgarbage() f(o .. 1)
local c = coroutine.create(function() error({}) end)
return coroutine.resume(c), xpcall(function() return 1 / 0 end, tostring), pcall(next, o)
)"};
     },
     {"__newindex",
      "__usedindex",
      "__len",
      "__eq",
      "__lt",
      "__le",
      "__tostring",
      "__metatable",
      "__unm",
      "_G",
      "rawset(",
      "ipairs(",
      "getmetatable(",
      "table.foreach(",
      "table.foreachi(",
      "table.maxn(",
      "string.char(",
      ":reverse()",
      "coroutine.running()",
      "coroutine.status(",
      "break 2",
      "--[==[",
      "/*",
      "$2",
      "FixedHypot(",
      "FixedSqrt(",
      "FixedAngle(",
      "AngleFixed(",
      "R_PointToAngle2(",
      "R_PointToDist2(",
      "tan(",
      "acos(",
      "abs(",
      "0x80000000",
      " and ",
      " or "}});

const Listed
    addOn({"lua_level",
           [](std::string_view input) { return exerciseStarter(srb2::engine(), "wasp.lua", input, 2); },
           [] {
               return std::vector<std::string>{R"(freeslot("MT_WASP", "S_WASP")
local speed = 10*FRACUNIT
mobjinfo[MT_WASP] = {doomednum = 3190, spawnstate = S_WASP, speed = speed, flags = MF_ENEMY|MF_SHOOTABLE}
function A_Buzz(mo, a, b) mo.movedir = a mo.frame = b A_Chase(mo) end
states[S_WASP] = {SPR_RBUZ, A, 1, A_Buzz, 1, 2, S_WASP}
states[S_WASP].var1 = $ + 1
addHook("MobjThinker", function(mo)
  local p = players[0]
  mo.target, mo.scale, mo.momx, mo.z = p.mo, 2*FU, 9*FU, 0
  P_SpawnMissile(mo, p.mo, MT_ROCKET).fuse = P_RandomRange(1, 9)
  P_TryMove(mo, mo.x + 5, mo.y, true) P_DamageMobj(p.mo, mo, mo, 1, 0) P_Move(mo, 3)
  searchBlockmap("objects", function(a, b) b.state = S_WASP end, mo)
  for slab in mo.subsector.sector.ffloors() do print(slab.topheight) end
  print(lines[1].v1.x, mapthings[2].args[0], p.powers[pw_flashing])
end, MT_WASP)
)"};
           },
           {"P_RemoveMobj(",
            "P_KillMobj(",
            "P_SpawnMobj(",
            "P_SetOrigin(",
            "P_RadiusAttack(",
            "P_SetScale(",
            "P_XYMovement(",
            "P_ZMovement(",
            "P_SlideMove(",
            "P_BounceMove(",
            "P_NewChaseDir(",
            "P_SetMobjStateNF(",
            "P_SpawnGhostMobj(",
            "mobjs.iterate()",
            ".type",
            ".flags",
            ".radius",
            ".sprite",
            ".tics",
            ".tracer",
            ".info",
            ".color",
            ".spawnpoint",
            ".lastlook",
            "MobjSpawn",
            "MobjCollide",
            "MobjRemoved",
            "MapThingSpawn",
            "ThinkFrame",
            "super(",
            "INT32_MAX",
            "INT32_MIN",
            "skincolors[1]",
            "\"lines\""}});

} // namespace
} // namespace diorama::fuzz
