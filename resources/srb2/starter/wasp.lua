-- The Wasp circles its post in the east garden, and dives at a player who comes near.
-- It borrows the red Buzz's pictures. Change the thinker while the level plays.

freeslot("MT_WASP", "S_WASP")

mobjinfo[MT_WASP] = {
	--$Name Wasp
	doomednum = 3190,
	spawnstate = S_WASP,
	deathstate = S_XPLD_FLICKY,
	deathsound = sfx_pop,
	attacksound = sfx_zoom,
	speed = 10*FRACUNIT,
	radius = 20*FRACUNIT,
	height = 28*FRACUNIT,
	flags = MF_ENEMY|MF_SPECIAL|MF_SHOOTABLE|MF_NOGRAVITY|MF_SLIDEME,
}

states[S_WASP] = {SPR_RBUZ, A|FF_ANIMATE, -1, nil, 1, 2, S_WASP}

-- Any field that the game lacks is yours to use.
addHook("MobjSpawn", function(wasp)
	wasp.post = {x = wasp.x, y = wasp.y, z = wasp.z}
	wasp.diving = 0
end, MT_WASP)

local function circle(wasp)
	local turn = leveltime*3*ANG1
	local x = wasp.post.x + 96*cos(turn)
	local y = wasp.post.y + 96*sin(turn)
	wasp.angle = R_PointToAngle2(wasp.x, wasp.y, x, y)
	wasp.momx = (x - wasp.x)/16
	wasp.momy = (y - wasp.y)/16
	wasp.momz = (wasp.post.z + 16*sin(2*turn) - wasp.z)/8
end

local function dive(wasp, prey)
	wasp.diving = TICRATE
	wasp.reactiontime = 2*TICRATE
	wasp.angle = R_PointToAngle2(wasp.x, wasp.y, prey.x, prey.y)
	P_InstaThrust(wasp, wasp.angle, wasp.info.speed)
	wasp.momz = (prey.z - wasp.z)/20
	S_StartSound(wasp, wasp.info.attacksound)
end

addHook("MobjThinker", function(wasp)
	-- 0 is false, and $ is what is being assigned to.
	if not wasp.health then return end
	if wasp.diving then
		wasp.diving = $ - 1
		return
	end
	circle(wasp)
	local prey = players[0].mo
	if wasp.reactiontime then
		wasp.reactiontime = $ - 1
	elseif R_PointToDist2(wasp.x, wasp.y, prey.x, prey.y) < 320*FRACUNIT and P_CheckSight(wasp, prey) then
		dive(wasp, prey)
	end
end, MT_WASP)
