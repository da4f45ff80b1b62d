-- The gravity, cloth and gas of worlds/, in plain Lua with no vector objects, and with no drawing.
-- Arguments: the world, its size and the steps. Random numbers come on standard input.
-- It prints the median milliseconds of a step, and the figure that the world plots.

local sqrt, abs, sin, cos, floor, pi = math.sqrt, math.abs, math.sin, math.cos, math.floor, math.pi
local dt = 1 / 60
local function random() return io.read("*n") end
local worlds = {}

function worlds.gravity(count)
  local stars = {}
  for n = 1, count do
    local r = 4 * sqrt(random())
    local angle = 2 * pi * random()
    local x, y = r * cos(angle), r * sin(angle)
    stars[n] = { x = x, y = y, vx = -y * 0.5, vy = x * 0.5 }
  end
  return function()
    local kick = 20 / count * dt
    for i = 1, count do
      local star = stars[i]
      local x, y, px, py = star.x, star.y, 0.0, 0.0
      for j = 1, count do
        local other = stars[j]
        local gx, gy = other.x - x, other.y - y
        local squared = gx * gx + gy * gy + 0.3 * 0.3
        local factor = 1 / (squared * sqrt(squared))
        px, py = px + gx * factor, py + gy * factor
      end
      star.vx, star.vy = star.vx + px * kick, star.vy + py * kick
    end
    for i = 1, count do
      local star = stars[i]
      star.x, star.y = star.x + star.vx * dt, star.y + star.vy * dt
    end
    return stars[1].x
  end
end

function worlds.cloth(n)
  local gap, knots, links = 4 / n, {}, {}
  for i = 0, n * n - 1 do
    local x, y = i % n * gap, -floor(i / n) * gap
    knots[i + 1] = { x = x, y = y, wx = x, wy = y, free = i < n and 0.0 or 1.0 }
    if i % n > 0 and i >= n then links[#links + 1] = { a = i, b = i + 1 } end
    if i >= n then links[#links + 1] = { a = i - n + 1, b = i + 1 } end
  end
  return function(t)
    local px, py = 3 * sin(t) * (dt * dt), -9.81 * (dt * dt)
    for i = 1, #knots do
      local knot = knots[i]
      local mx, my = (knot.x - knot.wx) * 0.99 + px, (knot.y - knot.wy) * 0.99 + py
      knot.wx, knot.wy = knot.x, knot.y
      knot.x, knot.y = knot.x + mx * knot.free, knot.y + my * knot.free
    end
    for _ = 1, 8 do
      for i = 1, #links do
        local link = links[i]
        local a, b = knots[link.a], knots[link.b]
        local ax, ay = b.x - a.x, b.y - a.y
        local share = (1 - gap / sqrt(ax * ax + ay * ay)) / (a.free + b.free)
        local mx, my = ax * share, ay * share
        a.x, a.y = a.x + mx * a.free, a.y + my * a.free
        b.x, b.y = b.x - mx * b.free, b.y - my * b.free
      end
    end
    return knots[#knots].x
  end
end

function worlds.gas(count)
  local atoms = {}
  for n = 1, count do
    local x = 10 * random()
    local y = 10 * random()
    local angle = 2 * pi * random()
    atoms[n] = { x = x, y = y, vx = 2 * cos(angle), vy = 2 * sin(angle) }
  end
  return function()
    local reach = 4 * 0.06 * 0.06
    for i = 1, count do
      local atom = atoms[i]
      local x, y = atom.x, atom.y
      for j = 1, i - 1 do
        local other = atoms[j]
        local gx, gy = other.x - x, other.y - y
        local squared = gx * gx + gy * gy
        if squared < reach then
          local closing = (other.vx - atom.vx) * gx + (other.vy - atom.vy) * gy
          if closing < 0 then
            local share = closing / squared
            atom.vx, atom.vy = atom.vx + gx * share, atom.vy + gy * share
            other.vx, other.vy = other.vx - gx * share, other.vy - gy * share
          end
        end
      end
    end
    local sum = 0
    for i = 1, count do
      local atom = atoms[i]
      atom.x, atom.y = atom.x + atom.vx * dt, atom.y + atom.vy * dt
      if atom.x < 0 then atom.vx = abs(atom.vx) end
      if atom.x > 10 then atom.vx = -abs(atom.vx) end
      if atom.y < 0 then atom.vy = abs(atom.vy) end
      if atom.y > 10 then atom.vy = -abs(atom.vy) end
      sum = sum + sqrt(atom.vx * atom.vx + atom.vy * atom.vy)
    end
    return sum / count
  end
end

local step, times, figure = worlds[arg[1]](tonumber(arg[2])), {}, nil
for n = 1, tonumber(arg[3]) do
  local start = os.clock()
  figure = step((n - 1) * dt)
  times[n] = (os.clock() - start) * 1000
end
table.sort(times)
print(times[floor(#times / 2) + 1] .. " " .. string.format("%.17g", figure))
