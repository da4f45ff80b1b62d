const PULL = slider(40, 0, 100);    // how hard the sun pulls
const SPEED = slider(2.4, 0, 5);    // at the start
let pos = keep(vec(5, 0));
let vel = keep(vec(0, SPEED));

fn accel(pos, vel) {
    -unit(pos) * PULL / length(pos) ** 2
}
integrate(pos, vel, accel);

circle(vec(0, 0), 0.6, "yellow");
trail(pos);
circle(pos, 0.2);
arrow(pos, vel / 2);
plot("distance", length(pos));
plot("energy", dot(vel, vel) / 2 - PULL / length(pos));
