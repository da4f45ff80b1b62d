//! How the pendulum and its instruments look.

use super::{
    ENERGY, EXACT, FORCES, INSTRUMENTS, PATH, PROTRACTOR, VELOCITY, energy_bar, named_arrow, rope,
    sphere, strobe,
};
use crate::games::swing::{
    body::{Arc, Body},
    constants::{Constants, Rope},
    instruments::{STOPWATCH_SWINGS, Stopwatch},
    pendulum::Pendulum,
};
use crate::sim::{
    Anchor, Ink, Rect, Scene, Vec2,
    maths::{heading, round_spacing},
    number::rounded,
    scene::TextSize,
    vec2,
};

const ASPECT: f64 = 1.16;
const BOB_POINTS: f64 = 11.0;

/// The unit vector at so many degrees from straight down.
fn from_down(degrees: f64) -> Vec2 {
    -heading(-degrees)
}

/// A longer pendulum looks longer, but not in proportion: the grid gives the true scale.
pub fn view(pendulum: &Pendulum, c: &Constants) -> Rect {
    let let_go_at = pendulum.started.1.arc().map_or(0.0, |arc| arc.theta.to_degrees().abs());
    // The pivot must stay put under a hand, so a drag only widens the view.
    let widest = if pendulum.is_held || let_go_at <= 95.0 { c.start_deg.abs() } else { let_go_at };
    let fill = (0.88 + 0.12 * libm::log10(c.length)).clamp(0.6, 1.0);
    // The shares of the view's height that the rod takes, and that lie above the pivot.
    let (length_share, pivot_share) = match widest {
        _ if c.start_v2 > 0.7 => (0.45, 0.48),
        ..=45.0 => (0.7, 0.17),
        ..=95.0 => (0.55, 0.33),
        _ => (0.45, 0.48),
    };
    let height = c.length / (fill * length_share);
    let room = if let_go_at > 45.0 { 2.4 * c.length } else { 0.0 };
    let width = (height * ASPECT).max(room);
    Rect::new(-width / 2.0, -height * pivot_share, width, height)
}

pub fn game(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let (flight, radius) = (pendulum.body.flight(), scene.points(BOB_POINTS));
    scale(scene);
    if scene.shows(PROTRACTOR) {
        protractor(pendulum, c, scene);
    }
    if scene.shows(PATH) {
        strobe(&pendulum.strobe, Vec2::ZERO, 0.0, scene);
    }
    if let Some([theta, _]) = pendulum.exact(c).filter(|_| scene.shows(EXACT)) {
        let at = from_down(theta.to_degrees()) * c.length;
        scene.line([Vec2::ZERO, at * (1.0 - radius / c.length)], Ink::Muted.stroke(1.0).dashed());
        scene.ring(at, radius + scene.points(3.0), Ink::Text.stroke(1.3));
    }
    if scene.shows(INSTRUMENTS) {
        instruments(pendulum, c, scene);
    }

    match pendulum.body {
        Body::Flying(_) => {}
        Body::Swinging(_) if c.rope == Rope::Rod => {
            scene.line([Vec2::ZERO, flight.position], Ink::Muted.stroke(3.0))
        }
        Body::Swinging(_) | Body::Slack { .. } => {
            rope(Vec2::ZERO, flight.position, c.length, scene)
        }
    }
    scene.disc(Vec2::ZERO, scene.points(6.0), Ink::Steel);
    scene.disc(Vec2::ZERO, scene.points(2.4), Ink::Inset);
    if pendulum.is_held {
        scene.disc(flight.position, radius * 1.7, Ink::Board.faded(0.25));
    }
    sphere(flight.position, radius, Ink::Board, scene);

    if scene.shows(FORCES) {
        forces(pendulum.body, c, scene);
    }
    if scene.shows(VELOCITY) {
        // Against the speed of a fall through the pendulum's own length.
        let arrow = flight.velocity / (2.0 * c.gravity * c.length).sqrt() * scene.points(70.0);
        named_arrow(
            flight.position,
            arrow.clamp_length_max(scene.points(110.0)),
            "v",
            Ink::Velocity,
            scene,
        );
    }
    if scene.shows(ENERGY) {
        let start = pendulum.started.1.flight().energy(c.length, c.gravity);
        energy_bar(
            flight.velocity.length_squared() / 2.0,
            c.gravity * (c.length - flight.position.y),
            start,
            scene,
        );
    }
}

/// A grid, and the size of one of its squares.
fn scale(scene: &mut Scene) {
    let spacing = round_spacing(scene.points(30.0));
    scene.grid(spacing);
    let left = vec2(scene.view.min.x + scene.points(12.0), scene.view.max.y - scene.points(28.0));
    let tick = Vec2::Y * scene.points(4.0);
    scene.line(
        [left - tick, left, left + Vec2::X * spacing, left + Vec2::X * spacing - tick],
        Ink::Muted.stroke(1.2),
    );
    scene.text(
        left + vec2(spacing / 2.0, -scene.points(11.0)),
        Anchor::Centre,
        TextSize::Small,
        format!("{} m", rounded(spacing, 2)),
        Ink::Muted,
    );
}

fn protractor(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let radius = scene.points(62.0).min(c.length * 0.55);
    let has_room = radius > scene.points(44.0);
    let reach = if scene.view.min.y < -c.length * 0.5 { 180 } else { 90 };
    scene.line([Vec2::ZERO, Vec2::Y * c.length * 1.1], Ink::Steel.stroke(1.0).dashed());
    for degrees in (-reach..=reach).step_by(10) {
        let (along, is_major) = (from_down(degrees.into()), degrees % 30 == 0);
        scene.line(
            [along * (radius - scene.points(if is_major { 8.0 } else { 4.0 })), along * radius],
            Ink::Steel.stroke(1.0),
        );
        if is_major && has_room && degrees != 0 && degrees != -180 {
            scene.text(
                along * (radius + scene.points(11.0)),
                Anchor::Centre,
                TextSize::Small,
                i32::abs(degrees).to_string(),
                Ink::Steel.tinted(0.25),
            );
        }
    }
    if let Some(arc) = pendulum.body.arc() {
        let degrees = arc.theta.to_degrees();
        let sweep = (0..=24).map(|n| from_down(degrees * f64::from(n) / 24.0) * radius * 0.8);
        scene.line(sweep, Ink::Highlight.stroke(1.6));
        let text = format!("θ = {}°", rounded(degrees.round(), 3));
        scene.text(
            Vec2::NEG_Y * scene.points(17.0),
            Anchor::Centre,
            TextSize::Label,
            text,
            Ink::Highlight,
        );
    }
}

/// The weight always has the same length, and the tension is to its scale.
fn forces(body: Body, c: &Constants, scene: &mut Scene) {
    let (at, weight) = (body.flight().position, scene.points(34.0));
    named_arrow(at, Vec2::Y * weight, "weight", Ink::Violet, scene);
    if let Some(arc @ Arc { length, .. }) = body.arc() {
        let pull = -at / length
            * (arc.tension(c.gravity) / c.gravity * weight).clamp(-length, length * 0.95);
        scene.arrow(at, pull, Ink::Force);
        if pull.length() > scene.points(16.0) {
            let side = if at.x > 0.0 { (Anchor::Left, 1.0) } else { (Anchor::Right, -1.0) };
            scene.text(
                at + pull + Vec2::X * side.1 * scene.points(9.0),
                side.0,
                TextSize::Label,
                "tension",
                Ink::Force,
            );
        }
    }
}

fn instruments(pendulum: &Pendulum, c: &Constants, scene: &mut Scene) {
    let (instruments, unit) = (&pendulum.instruments, scene.points(1.0));
    let gate = Rect::around(Vec2::Y * c.length, vec2(5.0, 20.0) * unit);
    let has_just_passed = instruments.last_pass.is_some_and(|(time, _)| pendulum.time - time < 0.1);
    scene.rect(
        Rect::around(gate.at(vec2(0.5, 1.0)), vec2(16.0, 4.0) * unit),
        2.0 * unit,
        Ink::Steel,
    );
    scene.rect(gate, 2.0 * unit, Ink::Steel.tinted(-0.3));
    scene.disc(
        gate.at(vec2(0.5, 1.0)),
        2.5 * unit,
        if has_just_passed { Ink::Force } else { Ink::Inset },
    );

    let watch = match instruments.stopwatch {
        Stopwatch::Ready => 0.0,
        Stopwatch::Running { since } => (pendulum.time - since).max(0.0),
        Stopwatch::Stopped { reading } => reading,
    };
    let period =
        instruments.gate_period.map_or("wait…".into(), |period| format!("{period:.4} s"));
    let swings = instruments.passes.saturating_sub(1) / 2;
    let stopwatch = match instruments.is_autopilots {
        true => format!("Stopwatch, {STOPWATCH_SWINGS} swings"),
        false => "Stopwatch".into(),
    };
    let dials = [
        (format!("Photogate, swings: {swings}"), period, 0.0, Anchor::Left),
        (stopwatch, format!("{watch:.2} s"), 1.0, Anchor::Right),
    ];
    for (name, reading, across, anchor) in dials {
        let corner = scene.view.grown(Vec2::splat(-12.0 * unit)).at(vec2(across, 0.0));
        scene.text(corner + Vec2::Y * 4.0 * unit, anchor, TextSize::Small, name, Ink::Muted);
        scene.text(corner + Vec2::Y * 24.0 * unit, anchor, TextSize::Banner, reading, Ink::Force);
    }
}
