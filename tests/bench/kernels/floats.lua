local x, y, velX, velY, path = 3.0, 40.0, 0.5, 0.0, 0.0
for _ = 1, 8000000 do
    velX = velX - x * 0.002
    velY = velY * 0.999 - 0.25
    x = x + velX
    y = y + velY
    if y < 0 then
        y = -y
        velY = 6.5
    end
    path = path + (velX * velX + velY * velY) / 64
end
print(string.format("%.3f", path))
