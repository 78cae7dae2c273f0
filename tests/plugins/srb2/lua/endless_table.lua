local hoard = {}
addHook("ThinkFrame", function()
	for i = 1, INT32_MAX do hoard[i] = {i} end -- stops: outgrow the preview's 32 MB
end)
