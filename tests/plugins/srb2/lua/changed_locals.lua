-- A handler changes the locals of the assignment that called it, so that they seem to have set a type.
local owner, key, value = nil, 1, 2000000000
owner = setmetatable({}, {__newindex = function() owner = mobjinfo end})
owner[key] = value
owner = setmetatable({}, {__newindex = function() owner, key = states, 2000000000 end})
owner[key] = {}
print("done")
