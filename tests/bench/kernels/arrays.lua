local depths = {}
local seed, sum = 1, 0
for round = 0, 79 do
    for at = 1, 1000 do
        seed = (seed * 1021 + 24631) & 0xFFFF
        depths[at] = seed
    end
    for next = 2, 1000 do
        local depth, at = depths[next], next - 1
        while at >= 1 and depths[at] > depth do
            depths[at + 1] = depths[at]
            at = at - 1
        end
        depths[at + 1] = depth
    end
    sum = sum + depths[round * 12 + 1]
end
print(sum)
