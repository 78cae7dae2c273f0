local pool = {}
for slot = 0, 239 do
    pool[slot + 1] = {x = slot * 16, y = 900 + slot, velX = slot % 7 + 1, velY = 0, bounces = 0}
end
for _ = 1, 25000 do
    for slot = 1, 240 do
        local o = pool[slot]
        o.velY = o.velY - 4
        o.x = o.x + o.velX
        o.y = o.y + o.velY
        if o.x < 0 or o.x > 4096 then
            o.velX = -o.velX
        end
        if o.y < 0 then
            o.y = 0
            o.velY = 90
            o.bounces = o.bounces + 1
        end
    end
end
local sum = 0
for slot = 1, 240 do
    sum = sum + pool[slot].x + pool[slot].y + pool[slot].bounces
end
print(sum)
