-- Lua has no switch, and so few tests in a row are quicker than a table of functions.
local action, timer, score = 0, 0, 0
for frame = 0, 14999999 do
    if action == 0 then
        score = score + 1
    elseif action == 1 then
        score = score ~ timer
    elseif action == 2 then
        score = score - 3
    elseif action == 3 then
        score = score + timer
    elseif action == 4 then
        score = score & 0xFFFF
    elseif action == 5 then
        score = score + (frame & 7)
    elseif action == 6 then
        score = score | 16
    else
        score = score - timer
    end
    timer = timer + 1
    if timer > action + 2 then
        action = (action + 3) & 7
        timer = 0
    end
end
print(score)
