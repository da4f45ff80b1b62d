//! How the pendulum and its instruments look.

use super::{
    layers::{ENERGY, EXACT, FORCES, INSTRUMENTS, PATH, PROTRACTOR, VELOCITY},
    parts::{NAMED_LENGTH_MIN, energy_bar, named_arrow, rope, sphere, strobe},
};
use crate::games::swing::{
    body::{Body, Flight},
    constants::{Constants, Rope},
    instruments::{STOPWATCH_SWINGS, Stopwatch},
    pendulum::Pendulum,
};
use crate::sim::{
    Anchor, Ink, Rect, Scene, Vec2,
    maths::{from_down, round_spacing},
    number::rounded,
    scene::TextSize,
    vec2,
};

/// The view's width over its height.
const ASPECT: f64 = 1.16;
/// The bob's radius, in screen points.
const BOB_POINTS: f64 = 11.0;
/// Swings of up to so many degrees fit the closest view, and the middle one.
const NARROW_DEG: f64 = 45.0;
const LEVEL_DEG: f64 = 95.0;
/// A harder push than this, as `START_V2`, needs the view of the whole circle.
const HARD_PUSH: f64 = 0.7;
/// How long the photogate's lamp is lit after a pass.
const LAMP_SECONDS: f64 = 0.1;

/// How the view's height is shared out.
struct Framing {
    rod: f64,
    above_pivot: f64,
}

fn framing(widest_deg: f64, c: &Constants) -> Framing {
    if c.start_v2 > HARD_PUSH || widest_deg > LEVEL_DEG {
        Framing { rod: 0.45, above_pivot: 0.48 }
    } else if widest_deg > NARROW_DEG {
        Framing { rod: 0.55, above_pivot: 0.33 }
    } else {
        Framing { rod: 0.7, above_pivot: 0.17 }
    }
}

pub fn view(pendulum: &Pendulum, c: &Constants) -> Rect {
    let let_go_at = pendulum.start.body.arc().map_or(0.0, |arc| arc.theta.to_degrees().abs());
    // The pivot must stay put under a hand, so a drag only widens the view.
    let is_let_go_high = !pendulum.is_held && let_go_at > LEVEL_DEG;
    let framing = framing(if is_let_go_high { let_go_at } else { c.start_deg.abs() }, c);
    // A longer pendulum looks longer, but not in proportion: the grid gives the true scale.
    let fill = (0.88 + 0.12 * libm::log10(c.length)).clamp(0.6, 1.0);
    let height = c.length / (fill * framing.rod);
    let mut width = height * ASPECT;
    if let_go_at > NARROW_DEG {
        width = width.max(2.4 * c.length);
    }
    Rect::new(-width / 2.0, -height * framing.above_pivot, width, height)
}

pub fn game(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let flight = pendulum.body.flight();
    grid_and_scale(scene);
    if scene.shows(PROTRACTOR) {
        protractor(pendulum, c, scene);
    }
    if scene.shows(PATH) {
        strobe(&pendulum.strobe, Vec2::ZERO, 0.0, scene);
    }
    if scene.shows(EXACT) {
        exact_bob(pendulum, c, scene);
    }
    if scene.shows(INSTRUMENTS) {
        photogate(pendulum, c, scene);
        readings(pendulum, scene);
    }
    rod_and_bob(pendulum, c, scene);
    if scene.shows(FORCES) {
        forces(pendulum.body, c, scene);
    }
    if scene.shows(VELOCITY) {
        velocity(flight, c, scene);
    }
    if scene.shows(ENERGY) {
        let kinetic = flight.velocity.length_squared() / 2.0;
        let potential = c.gravity * (c.length - flight.position.y);
        let start = pendulum.start.body.flight().energy(c.length, c.gravity);
        energy_bar(kinetic, potential, start, scene);
    }
}

fn rod_and_bob(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let bob = pendulum.body.flight().position;
    let radius = scene.points(BOB_POINTS);
    match pendulum.body {
        Body::Flying(_) => {}
        Body::Swinging(_) if c.rope == Rope::Rod => {
            scene.line([Vec2::ZERO, bob], Ink::Muted.stroke(3.0));
        }
        Body::Swinging(_) | Body::Slack { .. } => rope(Vec2::ZERO, bob, c.length, scene),
    }
    scene.disc(Vec2::ZERO, scene.points(6.0), Ink::Steel);
    scene.disc(Vec2::ZERO, scene.points(2.4), Ink::Inset);
    if pendulum.is_held {
        scene.disc(bob, radius * 1.7, Ink::Board.faded(0.25));
    }
    sphere(bob, radius, Ink::Board, scene);
}

/// A ring shows where the formula puts the bob.
fn exact_bob(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let Some([theta, _]) = pendulum.exact(c) else { return };
    let at = from_down(theta.to_degrees()) * c.length;
    let radius = scene.points(BOB_POINTS);
    scene.line([Vec2::ZERO, at * (1.0 - radius / c.length)], Ink::Muted.stroke(1.0).dashed());
    scene.ring(at, radius + scene.points(3.0), Ink::Text.stroke(1.3));
}

/// A grid, and the size of one of its squares.
fn grid_and_scale(scene: &mut Scene) {
    let spacing = round_spacing(scene.points(30.0));
    scene.grid(spacing);
    let left = vec2(scene.view.min.x + scene.points(12.0), scene.view.max.y - scene.points(28.0));
    let right = left + Vec2::X * spacing;
    let tick = Vec2::Y * scene.points(4.0);
    scene.line([left - tick, left, right, right - tick], Ink::Muted.stroke(1.2));
    let above = left + vec2(spacing / 2.0, -scene.points(11.0));
    let size = format!("{} m", rounded(spacing, 2));
    scene.text(above, Anchor::Centre, TextSize::Small, size, Ink::Muted);
}

fn protractor(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let radius = scene.points(62.0).min(c.length * 0.55);
    let has_room_for_numbers = radius > scene.points(44.0);
    let shows_the_top = scene.view.min.y < -c.length * 0.5;
    let reach: i32 = if shows_the_top { 180 } else { 90 };
    scene.line([Vec2::ZERO, Vec2::Y * c.length * 1.1], Ink::Steel.stroke(1.0).dashed());
    for degrees in (-reach..=reach).step_by(10) {
        let along = from_down(degrees.into());
        let is_major = degrees % 30 == 0;
        let tick = scene.points(if is_major { 8.0 } else { 4.0 });
        scene.line([along * (radius - tick), along * radius], Ink::Steel.stroke(1.0));
        if is_major && has_room_for_numbers && degrees != 0 && degrees != -180 {
            let at = along * (radius + scene.points(11.0));
            let number = degrees.abs().to_string();
            scene.text(at, Anchor::Centre, TextSize::Small, number, Ink::Steel.tinted(0.25));
        }
    }

    let Some(arc) = pendulum.body.arc() else { return };
    let degrees = arc.theta.to_degrees();
    let sweep = (0..=24).map(|n| from_down(degrees * f64::from(n) / 24.0) * radius * 0.8);
    scene.line(sweep, Ink::Highlight.stroke(1.6));
    let above_pivot = Vec2::NEG_Y * scene.points(17.0);
    let text = format!("θ = {}°", rounded(degrees.round(), 3));
    scene.text(above_pivot, Anchor::Centre, TextSize::Label, text, Ink::Highlight);
}

/// The weight always has the same length, and the tension is to its scale.
fn forces(body: Body, c: &Constants, scene: &mut Scene) {
    let at = body.flight().position;
    let weight = scene.points(34.0);
    named_arrow(at, Vec2::Y * weight, "weight", Ink::Violet, scene);

    let Some(arc) = body.arc() else { return };
    let toward_pivot = -at / arc.length;
    let tension = arc.tension(c.gravity) / c.gravity * weight;
    let pull = toward_pivot * tension.clamp(-arc.length, arc.length * 0.95);
    scene.arrow(at, pull, Ink::Force);
    if pull.length() > scene.points(NAMED_LENGTH_MIN) {
        let side = if at.x > 0.0 { 1.0 } else { -1.0 };
        let anchor = if at.x > 0.0 { Anchor::Left } else { Anchor::Right };
        let beside_tip = at + pull + Vec2::X * side * scene.points(9.0);
        scene.text(beside_tip, anchor, TextSize::Label, "tension", Ink::Force);
    }
}

fn velocity(flight: Flight, c: &Constants, scene: &mut Scene) {
    // The arrow's scale is the speed of a fall through the pendulum's own length.
    let fall_speed = (2.0 * c.gravity * c.length).sqrt();
    let arrow = flight.velocity / fall_speed * scene.points(70.0);
    let arrow = arrow.clamp_length_max(scene.points(110.0));
    named_arrow(flight.position, arrow, "v", Ink::Velocity, scene);
}

fn photogate(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let point = scene.points(1.0);
    let post = Rect::around(Vec2::Y * c.length, vec2(5.0, 20.0) * point);
    let foot = post.at(vec2(0.5, 1.0));
    scene.rect(Rect::around(foot, vec2(16.0, 4.0) * point), 2.0 * point, Ink::Steel);
    scene.rect(post, 2.0 * point, Ink::Steel.tinted(-0.3));

    let last_pass = pendulum.instruments.last_pass;
    let is_lit = last_pass.is_some_and(|pass| pendulum.time - pass.time < LAMP_SECONDS);
    scene.disc(foot, 2.5 * point, if is_lit { Ink::Force } else { Ink::Inset });
}

fn readings(pendulum: &Pendulum, scene: &mut Scene) {
    let instruments = &pendulum.instruments;
    let inside = scene.view.grown(Vec2::splat(-12.0 * scene.points(1.0)));

    let name = format!("Photogate, swings: {}", instruments.whole_swings());
    let period = match instruments.gate_period {
        Some(period) => format!("{period:.4} s"),
        None => "wait…".into(),
    };
    reading(name, period, inside.at(Vec2::ZERO), Anchor::Left, scene);

    let name = if instruments.is_timed_by_autopilot {
        format!("Stopwatch, {STOPWATCH_SWINGS} swings")
    } else {
        "Stopwatch".into()
    };
    let seconds = match instruments.stopwatch {
        Stopwatch::Ready => 0.0,
        Stopwatch::Running { since } => (pendulum.time - since).max(0.0),
        Stopwatch::Stopped { reading } => reading,
    };
    reading(name, format!("{seconds:.2} s"), inside.at(Vec2::X), Anchor::Right, scene);
}

fn reading(name: String, value: String, corner: Vec2, anchor: Anchor, scene: &mut Scene) {
    let point = scene.points(1.0);
    scene.text(corner + Vec2::Y * 4.0 * point, anchor, TextSize::Small, name, Ink::Muted);
    scene.text(corner + Vec2::Y * 24.0 * point, anchor, TextSize::Banner, value, Ink::Force);
}
