//! How the thrown ball looks.

use super::{ARROW_SECONDS, Swing, constants::Constants, set_launch};
use crate::sim::{
    Anchor, Ink, Overlay, Rect, Scene, Vec2,
    maths::{heading, round_spacing},
    number::rounded,
    scene::TextSize,
    vec2,
};

const PARABOLA: Overlay = Overlay { name: "parabola", title: "Predicted parabola" };
const VELOCITY: Overlay = Overlay { name: "velocity", title: "Velocity and its parts" };
const APEXES: Overlay = Overlay { name: "apexes", title: "Height of each apex" };
const ENERGY: Overlay = Overlay { name: "energy", title: "Energy bar" };
pub const OVERLAYS: &[Overlay] = &[PARABOLA, VELOCITY, APEXES, ENERGY];

/// The closest view, in metres. The throw starts at the origin.
const NEAR: Rect = Rect::new(-0.9, -4.7, 12.6, 5.6);
const BALL_POINTS: f64 = 10.0;

/// The range and the height of a flight that starts on the ground.
fn flight_size(launch: Vec2, c: &Constants) -> Vec2 {
    vec2(-2.0 * launch.x * launch.y, launch.y * launch.y / 2.0) / c.gravity
}

/// Backs away if the first flight would not fit, and follows a ball that goes further.
pub fn view(game: &Swing, c: &Constants) -> Rect {
    let flight = flight_size(game.ball.launch, c).max(Vec2::Y * game.ball.height());
    let zoom = (flight / vec2(NEAR.max.x * 0.85, -NEAR.min.y * 0.87)).max_element().max(1.0);
    let beyond = (game.ball.position.x - NEAR.max.x * zoom * 0.92).max(0.0);
    let pan = Vec2::X * if game.aim.is_some() { 0.0 } else { beyond };
    Rect { min: NEAR.min * zoom + pan, max: NEAR.max * zoom + pan }
}

pub fn game(game: &Swing, c: &Constants, scene: &mut Scene) {
    // The ball is drawn the same size at any zoom, resting on the point that is simulated.
    let lift = Vec2::NEG_Y * scene.points(BALL_POINTS);
    let centre = game.ball.position + lift;
    ground(scene);
    if scene.shows(PARABOLA) {
        parabola(game.ball.launch, lift, Ink::Muted, c, scene);
    }
    for (age, dot) in game.strobe.iter().enumerate() {
        let glow = (1.0 - age as f64 / 40.0).max(0.0);
        scene.disc(*dot + lift, scene.points(1.8 + 1.4 * glow), Ink::Board.faded(0.5 + 0.5 * glow));
    }
    if scene.shows(APEXES) {
        for (index, apex) in game.ball.apexes.iter().filter(|apex| apex.y < 0.0).enumerate() {
            scene.line([*apex + lift, vec2(apex.x, 0.0)], Ink::Highlight.faded(0.3).stroke(1.0));
            let text = format!("{} m", rounded(-apex.y, 3));
            // On a small board there is room for only the first.
            if index == 0 || scene.view.size().x > scene.points(480.0) {
                let at = vec2(
                    apex.x,
                    (apex.y + lift.y * 2.9).max(scene.view.min.y - lift.y).min(apex.y),
                );
                scene.text(at, Anchor::Centre, TextSize::Label, text, Ink::Highlight);
            }
        }
    }
    ball(game, centre, scene);
    if scene.shows(VELOCITY) {
        velocity(centre, game.ball.velocity, scene);
    }
    if let Some(aim) = game.aim {
        parabola(aim, lift, Ink::Highlight, c, scene);
        scene.arrow(Vec2::ZERO, aim * ARROW_SECONDS, Ink::Highlight);
        scene.label(aim * ARROW_SECONDS + lift * 1.6, Anchor::Left, described(aim), Ink::Highlight);
    } else if game.ball.launch != set_launch(c) {
        let range =
            game.ball.range.map(|range| format!(": first flight {} m", rounded(range.measured, 3)));
        let text =
            format!("Thrown at {}{}", described(game.ball.launch), range.unwrap_or_default());
        scene.label(scene.view.min, Anchor::Left, text, Ink::Text);
    }
    if scene.shows(ENERGY) {
        energy(game, c, scene);
    }
}

fn described(launch: Vec2) -> String {
    format!(
        "{:.1} m/s, {:.0}°",
        launch.length(),
        libm::atan2(-launch.y, launch.x).to_degrees().abs()
    )
}

/// A grid, and a ruler along the ground.
fn ground(scene: &mut Scene) {
    let spacing = round_spacing(scene.points(36.0));
    let view = scene.view;
    scene.grid(spacing);
    scene.rect(Rect::spanning(vec2(view.min.x, 0.0), view.max), 0.0, Ink::Mint.tinted(-0.78));
    scene.line([vec2(view.min.x, 0.0), vec2(view.max.x, 0.0)], Ink::Mint.stroke(2.0));
    let margin = scene.points(16.0);
    for mark in
        ((view.min.x + margin) / spacing).ceil() as i64..=((view.max.x - margin) / spacing) as i64
    {
        let foot = Vec2::X * mark as f64 * spacing;
        scene.line([foot, foot + Vec2::Y * scene.points(5.0)], Ink::Mint.stroke(1.0));
        let text = format!("{} m", rounded(foot.x, 3));
        scene.text(
            foot + Vec2::Y * scene.points(13.0),
            Anchor::Centre,
            TextSize::Small,
            text,
            Ink::Muted,
        );
    }
}

fn parabola(launch: Vec2, lift: Vec2, ink: Ink, c: &Constants, scene: &mut Scene) {
    let size = flight_size(launch, c);
    let point = |share: f64| lift + size * vec2(share, -4.0 * share * (1.0 - share));
    scene.line((0..=48).map(|n| point(f64::from(n) / 48.0)), ink.stroke(1.2).dashed());
}

fn ball(game: &Swing, centre: Vec2, scene: &mut Scene) {
    let radius = scene.points(BALL_POINTS);
    let nearness = 1.0 / (1.0 + game.ball.height() / (8.0 * radius));
    let shadow = Rect::around(
        vec2(centre.x, radius * 0.15),
        vec2(radius * (0.5 + 0.6 * nearness), radius * 0.2),
    );
    scene.rect(shadow, radius * 0.2, Ink::Inset.faded(0.8 * nearness));
    scene.disc(centre, radius, Ink::Amber.tinted(-0.25));
    scene.disc(centre - radius * 0.1, radius * 0.84, Ink::Amber);
    let seam = heading((centre.x / radius).to_degrees()) * radius * 0.92;
    scene.line([centre - seam, centre + seam], Ink::Amber.tinted(-0.5).stroke(1.3));
    scene.disc(centre - radius * 0.38, radius * 0.24, Ink::White.faded(0.7));
}

fn velocity(centre: Vec2, velocity: Vec2, scene: &mut Scene) {
    let arrow = velocity * ARROW_SECONDS;
    for (part, name, ink) in
        [(arrow * Vec2::X, "vx", Ink::Mint), (arrow * Vec2::Y, "vy", Ink::Violet)]
    {
        if part.length() > scene.points(BALL_POINTS + 4.0) {
            scene.arrow(centre, part, ink);
            let at = centre + part + part.normalize() * scene.points(10.0);
            scene.text(at, Anchor::Centre, TextSize::Label, name, ink);
        }
    }
    scene.arrow(centre, arrow, Ink::Velocity);
}

/// The energy of the throw, split into what is motion, what is height and what bounces have taken.
fn energy(game: &Swing, c: &Constants, scene: &mut Scene) {
    let (kinetic, potential) = (game.kinetic(), game.potential(c));
    let total = (game.ball.launch.length_squared() / 2.0).max(kinetic + potential).max(1e-9);
    let size = vec2(scene.points(156.0), scene.points(9.0));
    let mut at =
        vec2(scene.view.max.x - size.x - scene.points(14.0), scene.view.min.y + scene.points(14.0));
    let key = at + Vec2::Y * scene.points(20.0);
    let lost = (total - kinetic - potential).max(0.0);
    let parts = [
        ("motion", kinetic, Ink::Velocity),
        ("height", potential, Ink::Sky),
        ("lost", lost, Ink::Muted),
    ];
    for (index, (name, energy, ink)) in parts.into_iter().enumerate() {
        let width = size.x * energy / total;
        scene.rect(Rect::new(at.x, at.y, width, size.y), 0.0, ink);
        at.x += width;
        let anchor = [Anchor::Left, Anchor::Centre, Anchor::Right][index];
        scene.text(key + Vec2::X * size.x * index as f64 / 2.0, anchor, TextSize::Small, name, ink);
    }
}
