local text = string.rep("a", 60)
text:find(string.rep("a*", 20).."b") -- stops: this script would never end; warns: no Lua after this is loaded
