const STIFFNESS = slider(12, 1, 40, "N/m");  // of the spring
const DRAG = slider(0.2, 0, 3, "/s");        // loss of speed
let pos = keep(vec(2, -1.5));
let vel = keep(vec(0, 0));

let stretch = length(pos) - 1.5;
let force = vec(0, -9.81) - unit(pos) * STIFFNESS * stretch;
vel += (force - vel * DRAG) * dt;
pos += vel * dt;
if handle(pos) { vel = vec(0, 0); }

view(vec(-4, -4.5), vec(4, 0.5));
box(vec(0, 0.1), vec(1.2, 0.2));
spring(vec(0, 0), pos);
trail(pos);
circle(pos, 0.22);
plot("stretch", stretch, "m");
plot("path", pos, "m");
