//! The gravity, cloth and gas of worlds/, in plain Rust and with no drawing.

use std::f64::consts::PI;
use tweaklab::sim::{Random, Vec2, vec2};

const DT: f64 = 1.0 / 60.0;

/// Takes the step that begins at that time, and gives the figure that the world plots.
pub type Step = Box<dyn FnMut(f64) -> f64>;

#[derive(Clone, Copy)]
struct Body {
    pos: Vec2,
    vel: Vec2,
}

fn polar(r: f64, angle: f64) -> Vec2 {
    vec2(r * libm::cos(angle), r * libm::sin(angle))
}

pub fn gravity(count: usize, mut random: Random) -> Step {
    let star = |_| {
        let pos = polar(4.0 * random.unit().sqrt(), 2.0 * PI * random.unit());
        Body { pos, vel: pos.perp() * 0.5 }
    };
    let mut stars: Vec<Body> = (0..count).map(star).collect();
    Box::new(move |_| {
        for i in 0..count {
            let mut pull = Vec2::ZERO;
            for other in &stars {
                let gap = other.pos - stars[i].pos;
                let squared = gap.dot(gap) + 0.3 * 0.3;
                pull += gap * (1.0 / (squared * squared.sqrt()));
            }
            stars[i].vel += pull * (20.0 / count as f64 * DT);
        }
        for star in &mut stars {
            star.pos += star.vel * DT;
        }
        stars[0].pos.x
    })
}

pub fn cloth(n: usize, _: Random) -> Step {
    #[derive(Clone, Copy)]
    struct Knot {
        pos: Vec2,
        was: Vec2,
        free: f64,
    }
    let gap = 4.0 / n as f64;
    let mut knots = Vec::new();
    let mut links = Vec::new();
    for i in 0..n * n {
        let pos = vec2((i % n) as f64, -((i / n) as f64)) * gap;
        knots.push(Knot { pos, was: pos, free: f64::from(i >= n) });
        links.extend((i % n > 0 && i >= n).then(|| (i - 1, i)));
        links.extend((i >= n).then(|| (i - n, i)));
    }
    Box::new(move |t| {
        let push = vec2(3.0 * libm::sin(t), -9.81) * (DT * DT);
        for knot in &mut knots {
            let moved = (knot.pos - knot.was) * 0.99 + push;
            knot.was = knot.pos;
            knot.pos += moved * knot.free;
        }
        for _ in 0..8 {
            for &(i, j) in &links {
                let (a, b) = (knots[i], knots[j]);
                let along = b.pos - a.pos;
                let mend = along * ((1.0 - gap / along.dot(along).sqrt()) / (a.free + b.free));
                knots[i].pos = a.pos + mend * a.free;
                knots[j].pos = b.pos - mend * b.free;
            }
        }
        knots[n * n - 1].pos.x
    })
}

pub fn gas(count: usize, mut random: Random) -> Step {
    let atom = |_| Body {
        pos: vec2(10.0 * random.unit(), 10.0 * random.unit()),
        vel: polar(2.0, 2.0 * PI * random.unit()),
    };
    let mut atoms: Vec<Body> = (0..count).map(atom).collect();
    Box::new(move |_| {
        for i in 0..count {
            let pos = atoms[i].pos;
            for j in 0..i {
                let gap = atoms[j].pos - pos;
                let squared = gap.dot(gap);
                if squared < 4.0 * 0.06 * 0.06 {
                    let closing = (atoms[j].vel - atoms[i].vel).dot(gap);
                    if closing < 0.0 {
                        atoms[i].vel += gap * (closing / squared);
                        atoms[j].vel -= gap * (closing / squared);
                    }
                }
            }
        }
        let mut sum = 0.0;
        for atom in &mut atoms {
            atom.pos += atom.vel * DT;
            for axis in 0..2 {
                if !(0.0..=10.0).contains(&atom.pos[axis]) {
                    atom.vel[axis] = atom.vel[axis].copysign(-atom.pos[axis]);
                }
            }
            sum += atom.vel.dot(atom.vel).sqrt();
        }
        sum / count as f64
    })
}
