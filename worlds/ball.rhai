const GRAVITY = slider(9.81, 0, 30, "m/s²");   // downward pull
const BOUNCE = slider(0.8, 0, 1);              // share of the speed that a bounce returns
let pos = keep(vec(0, 5));
let vel = keep(vec(0, 0));
vel.y -= GRAVITY * dt;
pos += vel * dt;
if pos.y < 0 { pos.y = 0; vel.y *= -BOUNCE; }
circle(pos, 0.3);
plot("height", pos.y, "m");
