const ATOMS = count(400, 2, 2000);       // how many there are
const SIZE = slider(0.06, 0.01, 0.2);    // the radius of each
let atoms = keep({
    let all = [];
    for n in 0..ATOMS {
        let pos = vec(10 * random(), 10 * random());
        all.push(#{ pos: pos, vel: polar(2, 2 * PI * random()) });
    }
    all
});

let reach = 4 * SIZE * SIZE;
for i in 0..len(atoms) {
    let pos = atoms[i].pos;
    for j in 0..i {
        let gap = atoms[j].pos - pos;
        let squared = dot(gap, gap);
        if squared < reach {
            let closing = dot(atoms[j].vel - atoms[i].vel, gap);
            if closing < 0 {
                atoms[i].vel += gap * (closing / squared);
                atoms[j].vel -= gap * (closing / squared);
            }
        }
    }
}

view(vec(-0.4, -0.4), vec(16.8, 10.4));
polygon([vec(0, 0), vec(10, 0), vec(10, 10), vec(0, 10)], "black");
let speeds = [];
let sum = 0;
for atom in atoms {
    atom.pos += atom.vel * dt;
    if atom.pos.x < 0 { atom.vel.x = abs(atom.vel.x); }
    if atom.pos.x > 10 { atom.vel.x = -abs(atom.vel.x); }
    if atom.pos.y < 0 { atom.vel.y = abs(atom.vel.y); }
    if atom.pos.y > 10 { atom.vel.y = -abs(atom.vel.y); }
    speeds.push(length(atom.vel));
    sum += length(atom.vel);
    circle(atom.pos, SIZE);
}
histogram("speeds", speeds);
plot("mean speed", sum / len(atoms));
theory("mean speed", sqrt(PI));
