local text = "ab"
addHook("ThinkFrame", function()
	text = text:rep(5000) -- stops: outgrow the preview's 32 MB
end)
