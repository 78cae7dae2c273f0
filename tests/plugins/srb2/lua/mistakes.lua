addHook("HUD", function() end) -- warns: the preview does not run the HUD hook
COM_AddCommand("go", function() end) -- warns: the preview does not run the console command 'go'
local mode = CV_RegisterVar({"mode", "On"}) -- warns: keeps its default
assert(mode.value == 1)
mobjinfo[MT_THOK] = {MapThingNum = 1} -- warns: in Lua it is 'doomednum'
states[S_THOK] = {SPR_LATE} -- warns: no freeslot declares it before this, so sprite is not set
freeslot("SPR_LATE")

local function unused(mo)
	P_SpawnMobj(0, 0, 0, MT_RIGN) -- warns: MT_RIGN is not in the game
	P_Trust(mo, 0, 0) -- warns: the game has no function P_Trust
	total = 1 -- warns: write 'local' before it
	return math.floor(Fracunit) -- warns: no function math.floor; Lua spells Fracunit as FRACUNIT
end

addHook("ThinkFrame", function()
	P_StartQuake(FU, 5) -- warns: the preview lacks P_StartQuake
	local mo = players[0].mo
	return mo.target.x -- warns: 'mo.target' is nil, so it has no field 'x'
end)
addHook("ThinkFrame", function() P_InstaThrust(players[0].mo, 0) end) -- warns: argument 3 of P_InstaThrust must be a number
addHook("ThinkFrame", function() players[0].mo.state = -1 end) -- warns: a state is a number from 0
addHook("ThinkFrame", function() sectors[0].floorheight = 1 end) -- warns: whose map never changes

addHook("MobjSpawn", function(mo) P_SpawnMobj(0, 0, 0, MT_THOK) end, MT_THOK) -- warns: stack overflow
addHook("ThinkFrame", function()
	if leveltime == 3 then
		P_SpawnMobj(0, 0, 0, MT_THOK)
		print("done")
	end
end)

local file = io.open("secret") -- warns: the preview lacks io.open
assert(file == nil)
P_SpawnMobj(0, 0, 0, MT_RING) -- warns: this only works in a level
