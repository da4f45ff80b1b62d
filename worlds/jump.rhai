const JUMP = slider(11, 2, 16, "m/s");      // at take-off
const GRAVITY = slider(25, 5, 60, "m/s²");  // downward pull
const FOLLOW = slider(3, 0.5, 20, "/s");    // of the camera
let pos = keep(vec(0, 0));
let rise = keep(0);
let camera = keep(0);

// Until someone takes over, it runs and jumps by itself.
let run = 0;
if held("right") || !playing { run += 5; }
if held("left") { run -= 5; }
let wants = pressed("action") || !playing && every(1.5);
if wants && pos.y == 0 {
    rise = JUMP;
    event("jump");
}
rise -= GRAVITY * dt;
pos += vec(run, rise) * dt;
if pos.y < 0 { pos.y = 0; rise = 0; }
camera += (pos.x - camera) * FOLLOW * dt;

view(vec(camera - 8, -2), vec(camera + 8, 8));
for n in -1..3 {
    let x = (floor(camera / 9) + n) * 9;
    polygon([vec(x - 3, 0), vec(x, 4), vec(x + 4, 0)], "grey");
}
box(vec(camera, -1), vec(20, 2), "mint");
trail(pos + vec(0, 0.5), "orange");
box(pos + vec(0, 0.5), vec(0.7, 1), "orange");
text(pos + vec(0, 1.6), `${round(pos.x)} m`);
plot("height", pos.y, "m");
