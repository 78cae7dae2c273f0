for i = 1, INT32_MAX do end -- stops: this script would never end; warns: no Lua after this is loaded
