addHook("ThinkFrame", function()
	pcall(function()
		while leveltime == 2 do end -- stops: this script would never end
	end)
end)
