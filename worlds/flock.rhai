const BIRDS = count(300, 2, 2000);     // how many there are
const SIGHT = slider(1, 0.1, 3);       // how far each can see
const ALIGN = slider(2, 0, 8);         // how keenly it follows the others
let birds = keep({
    let all = [];
    for n in 0..BIRDS {
        let pos = vec(16 * random(), 10 * random());
        all.push(#{ pos: pos, vel: polar(2, 2 * PI * random()) });
    }
    all
});

for bird in birds {
    let heading = vec(0, 0);
    let apart = vec(0, 0);
    for other in birds {
        let gap = other.pos - bird.pos;
        let squared = dot(gap, gap);
        if squared < SIGHT * SIGHT {
            heading += other.vel;
            apart += gap * (0.1 - 0.05 / (squared + 0.01));
        }
    }
    bird.vel = unit(bird.vel + (unit(heading) * ALIGN + apart) * dt) * 2;
}

view(vec(0, 0), vec(16, 10));
let all = vec(0, 0);
for bird in birds {
    let next = bird.pos + bird.vel * dt;
    bird.pos = vec(rem_euclid(next.x, 16), rem_euclid(next.y, 10));
    all += unit(bird.vel);
    arrow(bird.pos, bird.vel * 0.1, "blue");
}
plot("order", length(all) / len(birds));
