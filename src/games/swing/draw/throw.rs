//! How the thrown ball looks.

use super::{
    layers::{APEXES, ENERGY, PARABOLA, VELOCITY},
    parts::{energy_bar, named_arrow, sphere, strobe},
};
use crate::games::swing::{
    constants::Constants,
    throw::{ARROW_SECONDS, Throw, launch_velocity},
};
use crate::sim::{
    Anchor, Ink, Rect, Scene, Vec2,
    maths::{heading, round_spacing},
    number::rounded,
    scene::TextSize,
    vec2,
};

/// The closest view, in metres. The throw starts at the origin.
const NEAR: Rect = Rect::new(-0.9, -4.7, 12.6, 5.6);
/// The ball's radius, in screen points.
const BALL_POINTS: f64 = 10.0;

/// The range and the height of a flight that starts on the ground.
fn flight_size(launch: Vec2, c: &Constants) -> Vec2 {
    // The flight lasts 2·|vy| / g, so its range is 2·vx·|vy| / g. Its height is vy² / 2g.
    vec2(-2.0 * launch.x * launch.y, launch.y * launch.y / 2.0) / c.gravity
}

/// The view backs away if the first flight would not fit, and follows a ball that goes further.
pub fn view(game: &Throw, c: &Constants) -> Rect {
    let needed = flight_size(game.ball.launch, c).max(Vec2::Y * game.ball.height());
    let room = vec2(NEAR.max.x * 0.85, -NEAR.min.y * 0.87);
    let zoom = (needed / room).max_element().max(1.0);
    let beyond = (game.ball.flight.position.x - NEAR.max.x * zoom * 0.92).max(0.0);
    // A player who is aiming needs to see where the throw starts.
    let pan = if game.aim.is_some() { Vec2::ZERO } else { Vec2::X * beyond };
    Rect { min: NEAR.min * zoom + pan, max: NEAR.max * zoom + pan }
}

pub fn game(game: &Throw, c: &Constants, scene: &mut Scene) {
    // The ball is drawn the same size at any zoom, resting on the point that is simulated.
    let lift = Vec2::NEG_Y * scene.points(BALL_POINTS);
    let centre = game.ball.flight.position + lift;
    ground(scene);
    if scene.shows(PARABOLA) {
        parabola(game.ball.launch, lift, Ink::Muted, c, scene);
    }
    strobe(&game.strobe, lift, 0.5, scene);
    if scene.shows(APEXES) {
        apexes(game, lift, scene);
    }
    ball(game, centre, scene);
    if scene.shows(VELOCITY) {
        velocity(centre, game.ball.flight.velocity, scene);
    }
    if let Some(aim) = game.aim {
        parabola(aim, lift, Ink::Highlight, c, scene);
        scene.arrow(Vec2::ZERO, aim * ARROW_SECONDS, Ink::Highlight);
        scene.label(aim * ARROW_SECONDS + lift * 1.6, Anchor::Left, described(aim), Ink::Highlight);
    } else if game.ball.launch != launch_velocity(c) {
        own_throw(game, scene);
    }
    if scene.shows(ENERGY) {
        let kinetic = game.ball.flight.velocity.length_squared() / 2.0;
        let potential = c.gravity * game.ball.height();
        let start = game.ball.launch.length_squared() / 2.0;
        energy_bar(kinetic, potential, start, scene);
    }
}

fn apexes(game: &Throw, lift: Vec2, scene: &mut Scene) {
    // A small board has room for only the first height.
    let has_room_for_all = scene.view.size().x > scene.points(480.0);
    let in_the_air = game.ball.apexes.iter().filter(|apex| apex.y < 0.0);
    for (index, apex) in in_the_air.enumerate() {
        scene.line([*apex + lift, vec2(apex.x, 0.0)], Ink::Highlight.faded(0.3).stroke(1.0));
        if index == 0 || has_room_for_all {
            // The text goes above the ball, as far as the view allows.
            let y = (apex.y + lift.y * 2.9).max(scene.view.min.y - lift.y).min(apex.y);
            let text = format!("{} m", rounded(-apex.y, 3));
            scene.text(vec2(apex.x, y), Anchor::Centre, TextSize::Label, text, Ink::Highlight);
        }
    }
}

/// No slider shows a player's own throw, so a label does.
fn own_throw(game: &Throw, scene: &mut Scene) {
    let mut text = format!("Thrown at {}", described(game.ball.launch));
    if let Some(range) = game.ball.range {
        text += &format!(": first flight {} m", rounded(range.measured, 3));
    }
    scene.label(scene.view.min, Anchor::Left, text, Ink::Text);
}

fn described(launch: Vec2) -> String {
    let degrees = libm::atan2(-launch.y, launch.x).to_degrees().abs();
    format!("{:.1} m/s, {degrees:.0}°", launch.length())
}

/// A grid, and a ruler along the ground.
fn ground(scene: &mut Scene) {
    let spacing = round_spacing(scene.points(36.0));
    let view = scene.view;
    scene.grid(spacing);
    scene.rect(Rect::spanning(vec2(view.min.x, 0.0), view.max), 0.0, Ink::Mint.tinted(-0.78));
    scene.line([vec2(view.min.x, 0.0), vec2(view.max.x, 0.0)], Ink::Mint.stroke(2.0));
    let margin = scene.points(16.0);
    let first = ((view.min.x + margin) / spacing).ceil() as i64;
    let last = ((view.max.x - margin) / spacing) as i64;
    for mark in first..=last {
        let foot = Vec2::X * mark as f64 * spacing;
        scene.line([foot, foot + Vec2::Y * scene.points(5.0)], Ink::Mint.stroke(1.0));
        let text = format!("{} m", rounded(foot.x, 3));
        let below = foot + Vec2::Y * scene.points(13.0);
        scene.text(below, Anchor::Centre, TextSize::Small, text, Ink::Muted);
    }
}

fn parabola(launch: Vec2, lift: Vec2, ink: Ink, c: &Constants, scene: &mut Scene) {
    let size = flight_size(launch, c);
    // The parabola 4s(1 − s) is 0 at both ends and 1 in the middle.
    let point = |share: f64| lift + size * vec2(share, -4.0 * share * (1.0 - share));
    scene.line((0..=48).map(|n| point(f64::from(n) / 48.0)), ink.stroke(1.2).dashed());
}

fn ball(game: &Throw, centre: Vec2, scene: &mut Scene) {
    let radius = scene.points(BALL_POINTS);
    // The shadow is larger and darker when the ball is near the ground.
    let nearness = 1.0 / (1.0 + game.ball.height() / (8.0 * radius));
    let shadow = Rect::around(
        vec2(centre.x, radius * 0.15),
        vec2(radius * (0.5 + 0.6 * nearness), radius * 0.2),
    );
    scene.rect(shadow, radius * 0.2, Ink::Inset.faded(0.8 * nearness));
    sphere(centre, radius, Ink::Amber, scene);
    // The seam turns as if the ball had rolled all the way.
    let seam = heading((centre.x / radius).to_degrees()) * radius * 0.92;
    scene.line([centre - seam, centre + seam], Ink::Amber.tinted(-0.5).stroke(1.3));
}

fn velocity(centre: Vec2, velocity: Vec2, scene: &mut Scene) {
    let arrow = velocity * ARROW_SECONDS;
    named_arrow(centre, arrow * Vec2::X, "vx", Ink::Mint, scene);
    named_arrow(centre, arrow * Vec2::Y, "vy", Ink::Violet, scene);
    scene.arrow(centre, arrow, Ink::Velocity);
}
