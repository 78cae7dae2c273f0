assert(not (debug or require or load or loadstring or package))
assert(io.open("a.lua") == nil) -- warns: the preview lacks io.open
assert(loadfile("a.lua") == nil) -- warns: the preview lacks loadfile
assert(not pcall(dofile, "../TEXTMAP") and not pcall(dofile, "/room/a.lua"))
print("done")
