// Lists within records within lists, which grow and shrink. Its hash must be the same everywhere.
const KIND = choice("odd", "even");
const INTEGRATOR = choice("rk4", "velocity-verlet");
let families = keep([#{ name: KIND, is_old: false, pos: vec(1, 0), vel: vec(0, 1), ages: [] }]);

fn sum(list, from) {
    if from >= len(list) { 0 } else { list[from] + sum(list, from + 1) }
}
fn accel(pos, vel) { -pos - vel * 0.1 }

for family in families {
    integrate(family.pos, family.vel, accel);
    family.ages.push(random());
    if len(family.ages) > 9 { family.ages.remove(floor(random() * 9)); }
    family.is_old = sum(family.ages, 0) > 4;
    try { family.pos.x += sqrt(gauss()) * dt; } catch { family.name = "even"; }
}
if random() < 0.2 { families.push(families[-1]); }
if len(families) > 20 { families.remove(0); }
