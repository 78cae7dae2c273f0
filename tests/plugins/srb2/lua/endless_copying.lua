local text = string.rep("a", 8000000)
while true do local _ = ("%.1s"):format(text) end -- stops: this script would never end; warns: no Lua after this is loaded
