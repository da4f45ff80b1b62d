const STARS = count(300, 2, 2000);        // how many there are
const SOFTNESS = slider(0.3, 0.05, 1);    // keeps near misses gentle
let stars = keep({
    let all = [];
    for n in 0..STARS {
        let pos = polar(4 * sqrt(random()), 2 * PI * random());
        all.push(#{ pos: pos, vel: vec(-pos.y, pos.x) * 0.5 });
    }
    all
});

let kick = 20 / STARS * dt;
for star in stars {
    let pull = vec(0, 0);
    for other in stars {
        let gap = other.pos - star.pos;
        let squared = dot(gap, gap) + SOFTNESS * SOFTNESS;
        pull += gap * (1 / (squared * sqrt(squared)));
    }
    star.vel += pull * kick;
}

let spin = 0;
for star in stars {
    star.pos += star.vel * dt;
    spin += cross(star.pos, star.vel) / STARS;
    circle(star.pos, 0.04, "yellow");
}
view(vec(-8, -5), vec(8, 5));
plot("angular momentum", spin);
plot("first x", stars[0].pos.x);
