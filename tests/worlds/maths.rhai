// Every function of the language, on numbers that never repeat. Its hash must be the same everywhere.
let all = keep([]);
let x = gauss();
let u = random();
all.push([
    abs(x), sign(x), floor(x), ceil(x), round(x * 9), int(x), min(x, u), max(x, u), clamp(x, 0, u),
    rem_euclid(x, u + 0.1), x % 0.3, sqrt(u), pow(u, x), u ** 2, hypot(x, u), exp(x), ln(1 + u),
    sin(x * 1e6), cos(x), tan(x), asin(u), acos(u), atan(x), atan2(x, u), to_radians(x), to_degrees(x),
    angle(rotate(unit(polar(x, u)), t)), cross(vec(x, u), lerp(vec(u, x), vec(t, dt), u)), x * 1e-310,
]);
