const SIDE = count(32, 4, 64);        // knots along each edge
const PASSES = count(8, 1, 20);       // mendings in a step
const WIND = slider(3, 0, 20);        // sideways push
let n = SIDE;
let gap = 4 / n;
let knots = keep({
    let all = [];
    for i in 0..n * n {
        let pos = vec(i % n, -floor(i / n)) * gap;
        all.push(#{ pos: pos, was: pos, free: if i < n { 0 } else { 1 } });
    }
    all
});
let threads = keep({
    let all = [];
    for i in 0..n * n {
        if i % n > 0 && i >= n { all.push(#{ a: i - 1, b: i }); }
        if i >= n { all.push(#{ a: i - n, b: i }); }
    }
    all
});

let push = vec(WIND * sin(t), -9.81) * (dt * dt);
for knot in knots {
    let moved = (knot.pos - knot.was) * 0.99 + push;
    knot.was = knot.pos;
    knot.pos += moved * knot.free;
}
for pass in 0..PASSES {
    for link in threads {
        let a = knots[link.a];
        let b = knots[link.b];
        let along = b.pos - a.pos;
        let mend = along * ((1 - gap / length(along)) / (a.free + b.free));
        knots[link.a].pos = a.pos + mend * a.free;
        knots[link.b].pos = b.pos - mend * b.free;
    }
}

view(vec(-3, -5.8), vec(7, 0.4));
for link in threads {
    line(knots[link.a].pos, knots[link.b].pos, "blue");
}
plot("corner", knots[-1].pos.x);
