freeslot("MT_IMP", "MT_OGRE", "S_IMP")
mobjinfo[MT_IMP] = {doomednum = 3000, spawnstate = S_IMP, radius = 8*FU, height = 8*FU, flags = MF_NOGRAVITY}
mobjinfo[MT_OGRE] = {spawnstate = S_IMP, spawnhealth = 3, radius = 8*FU, height = 8*FU, flags = MF_BOSS|MF_SHOOTABLE}
mobjinfo[MT_IMP].flavour = "sour"
states[S_IMP] = {SPR_POSS, A, -1}

local heard = {}
local function hear(what) return function() heard[what] = ($ or 0) + 1 end end
addHook("MapChange", hear("change"))
addHook("PlayerThink", hear("player"))
addHook("BossThinker", function() heard.boss = true return true end, MT_OGRE)
addHook("BossDeath", function() heard.death = true return true end, MT_OGRE)
addHook("MobjLineCollide", function(mo, line)
	heard.line = line.v1.x
	return false
end, MT_IMP)

-- Things spawn before the player does.
addHook("MobjSpawn", function(mo)
	if not players[0] then heard.early = not P_LookForPlayers(mo, 0, true) end
end, MT_IMP)

-- A script that waits between tics.
local script = coroutine.wrap(function()
	local imp = mapthings[1].mobj
	assert(imp.info.flavour == "sour" and imp.subsector.sector.ceilingheight == 512*FU)
	assert(imp.spritexscale == FU and imp.renderflags == 0 and not pcall(do imp.renderflags = {} end))
	assert(P_TryMove(imp, 1030*FU, 0, true) and heard.line == 1024*FU)

	imp.info.radius = 30*FU
	states[S_IMP].action = function(mo) mo.cusval = 5 end
	local second = P_SpawnMobj(0, 300*FU, 0, MT_IMP)
	second.state = S_IMP
	assert(second.radius == 30*FU and second.cusval == 5)
	states[S_IMP].action = nil

	local ogre = P_SpawnMobj(0, -300*FU, 0, MT_OGRE)
	second.note = "kept"
	P_RemoveMobj(second)
	coroutine.yield()
	assert(heard.boss and not ogre.target)
	A_BossDeath(ogre)
	assert(heard.death and not (ogre.flags2 & MF2_BOSSFLEE))

	-- The new object takes the old one's memory, and none of its fields.
	local third = P_SpawnMobj(0, 300*FU, 0, MT_IMP)
	assert(third ~= second and not second.valid and third.note == nil)

	assert(heard.change == 1 and heard.early and heard.player == 4)
	print("done")
	while true do coroutine.yield() end
end)
addHook("ThinkFrame", function() if heard.player > 2 then script() end end)
