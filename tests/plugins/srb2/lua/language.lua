local function same(got, wanted)
	if got ~= wanted then error("got "..tostring(got)..", not "..tostring(wanted), 2) end
end
local function list(...)
	local parts = {}
	for i = 1, select("#", ...) do parts[i] = tostring((select(i, ...))) end
	return table.concat(parts, ",")
end

-- Numbers that the compiler knows are true; those that it leaves for later are not.
local zero, none = 0, nil
same(list(0 and 5, zero and 5, 0 or 5, not 0, not zero, not (2 - 2), not (1 & 2)), "5,0,5,false,true,false,true")
same((none or 0) and 7, 7)
same((zero and 1) or 9, 9)
same(list(INT32_MIN / -1, INT32_MIN % -1, -7 / 2, -7 % 2, 2^40), "-2147483648,0,-3,-1,-2147483648")

-- A local is read when its operator runs, and a result does not spoil the local that it is made from.
local n = 1
local function bump() n = n + 10 return 1 end
same(n + bump(), 12)
local a, b = 1, false
a = b or a
a = {a}
same(a[1], 1)
a, b = {}, 1
b, a[b] = 2, "first"
same(list(a[1], a[2]), "first,nil")

-- Each turn of a loop has its own locals.
local makers = {}
for i = 1, 3 do makers[i] = function() i = $ + 1 return i end end
same(list(makers[1](), makers[1](), makers[3]()), "2,3,4")
local turns = 0
repeat
	turns = $ + 1
	if turns < 3 then continue end
	local late = turns
until (function() return late == 3 or turns > 9 end)()
same(turns, 3)

local function countDown(left) if left == 0 then return "end" end return countDown(left - 1) end
same(countDown(100000), "end")
local function dive(depth) return 1 + dive(depth + 1) end
assert(select(2, pcall(dive, 0)):find("stack overflow"))

local function spread(first, ...) return #{...}, first, ... end
same(list(spread(1, 2, nil, 4)), "3,1,2,nil,4")
same(list(spread()), "0,nil")
same(#{unpack({}, 1, 40)}, 0)
same(#{string.rep("x", 100):byte(1, -1)}, 100)

-- A table can be emptied while it is traversed, and a list is found however it was filled.
local mixed, met = {1, 2, 3, x = 4, [10] = 5}, 0
for key, value in pairs(mixed) do mixed[key], met = nil, met + value end
same(list(met, next(mixed)), "15,nil")
for i = 50, 1, -1 do mixed[i] = i end
same(#mixed, 50)

-- Enough garbage for many collections, around what must survive them.
local kept = {}
for i = 1, 20000 do
	local text = "item"..i
	kept[i % 50] = {text, function() return text end}
end
same(kept[7][1] == kept[7][2]() and kept[7][1], "item19957")
assert(collectgarbage("count") < 1000)

same(list(("key = some value"):match("^(%w+)%s*=%s*(.-)$")), "key,some value")
same(list(("f(a(b)c)d"):find("%b()")), "2,8")
same(list(("THE (quick) fox"):gsub("%f[%a]%a+", string.lower)), "the (quick) fox,3")
same(list(("abab"):match("()(ab)%2()")), "1,ab,5")
same(list(("a-b]"):gsub("[]%-]", {["-"] = "+"})), "a+b],2")
same(("%5.2f|%-4d|%04x|%q|%%"):format(3*FU/2, 7, 255, 'a"'), ' 1.50|7   |00ff|"a\\""|%')
same(pcall(string.find, "a", "[a"), false)
local order = {5, 2, 8, 1, 9, 3}
table.sort(order, function(x, y) return x > y end)
same(list(unpack(order)), "9,8,5,3,2,1")
table.sort(order, function() return true end)
same(#order, 6)

local counter = coroutine.wrap(function(from, ...)
	for i = from, from + 1 do from = select("#", ...) + coroutine.yield(i, "more") end
	return from
end)
same(list(counter(5, "x", "y")), "5,more")
same(list(counter(0)), "6,more")
same(list(counter(40)), "42")
same(list(pcall(counter)), "false,cannot resume dead coroutine")
local failing = coroutine.create(function() return pcall(coroutine.yield) end)
same((select(2, coroutine.resume(failing))), false)
same(list(coroutine.resume(coroutine.create(function() error("x", 0) end))), "false,x")

rawset(_G, "made", 1)
same(made, 1)
made = 2
same(made, 2)
same(ease.linear(FU/4, 100, 200), 125)
same(ease.outquad(FU/2), 3*FU/4)

print("done")
