//! Sparks and rings. Each is worked out from its age, so none needs stepping.

use super::bricks;
use crate::games::breakout::{
    constants::{Constants, Mode},
    court::Court,
    marks::{Flash, FlashKind},
};
use crate::sim::{Anchor, Ink, Random, Rect, Scene, Vec2, maths::heading, scene::TextSize, vec2};

/// How long each kind of flash lasts.
const RIPPLE_SECONDS: f64 = 0.22;
const GLARE_SECONDS: f64 = 0.12;
const SHARD_SECONDS: f64 = 0.6;
const AFTERGLOW_SECONDS: f64 = 0.3;
const MISS_SECONDS: f64 = 0.9;

pub fn all(court: &Court, c: &Constants, scene: &mut Scene) {
    for flash in &court.marks.flashes {
        let age = court.time - flash.time;
        match flash.kind {
            FlashKind::Paddle | FlashKind::Contact => ripple(flash.at, age, c, scene),
            FlashKind::Broke { cell, tile, points } => {
                glare(flash.at, age, court.wall.pitch, scene);
                shards(flash, age, bricks::ink(cell, tile), scene);
                if c.mode == Mode::Arcade {
                    rising_points(flash.at, age, points, scene);
                }
            }
            FlashKind::Blast { duration } => {
                blast(flash.at, age, duration, c.blast_r * court.wall.pitch.x, scene);
            }
            FlashKind::Missed => miss(flash.at, age, scene),
            FlashKind::Passed { .. } => {}
        }
    }
}

/// The share of its life that a flash has had, while it lasts.
fn progress(age: f64, seconds: f64) -> Option<f64> {
    if age < seconds { Some(age / seconds) } else { None }
}

fn ripple(at: Vec2, age: f64, c: &Constants, scene: &mut Scene) {
    let Some(spent) = progress(age, RIPPLE_SECONDS) else { return };
    let stroke = Ink::Highlight.faded(0.9 * (1.0 - spent)).stroke(1.5);
    scene.ring(at, c.ball_r + 10.0 * spent.sqrt(), stroke);
}

fn glare(at: Vec2, age: f64, size: Vec2, scene: &mut Scene) {
    let Some(spent) = progress(age, GLARE_SECONDS) else { return };
    let rect = Rect::around(at, size / 2.0 + 2.0 * spent);
    scene.rect(rect, 3.0, Ink::White.faded(0.8 * (1.0 - spent)));
}

fn rising_points(start: Vec2, age: f64, points: u32, scene: &mut Scene) {
    let Some(spent) = progress(age, SHARD_SECONDS) else { return };
    let at = start - Vec2::Y * 14.0 * spent;
    let paint = Ink::White.faded(2.0 - 2.0 * spent);
    scene.text(at, Anchor::Centre, TextSize::Small, format!("+{points}"), paint);
}

/// The ring is the wave itself: it is at full size as the last fuse ends.
fn blast(at: Vec2, age: f64, duration: f64, reach: f64, scene: &mut Scene) {
    // A blast that takes no time would divide by zero.
    let duration = duration.max(1e-3);
    if age < duration + AFTERGLOW_SECONDS {
        let radius = reach * (age / duration).min(1.0);
        let glow = 1.0 - (age - duration).max(0.0) / AFTERGLOW_SECONDS;
        scene.disc(at, radius, Ink::Amber.faded(0.2 * glow));
        scene.ring(at, radius, Ink::Highlight.faded(glow).stroke(2.5));
    }
}

fn miss(at: Vec2, age: f64, scene: &mut Scene) {
    let Some(spent) = progress(age, MISS_SECONDS) else { return };
    scene.disc(at, 14.0 + 30.0 * spent.sqrt(), Ink::Velocity.faded(0.5 * (1.0 - spent)));
    let above = at - Vec2::Y * (60.0 + 12.0 * spent);
    scene.label(above, Anchor::Centre, "miss", Ink::Velocity);
}

/// Each shard is a spinning triangle on a parabola. The same seed throws it the same way in every frame.
fn shards(flash: &Flash, age: f64, ink: Ink, scene: &mut Scene) {
    const COUNT: u32 = 8;
    const GRAVITY: Vec2 = vec2(0.0, 420.0);
    let Some(spent) = progress(age, SHARD_SECONDS) else { return };
    let paint = ink.faded(1.6 * (1.0 - spent));
    let mut random = Random::new(flash.at.x.to_bits() ^ flash.time.to_bits());
    for _ in 0..COUNT {
        let start = flash.at + Vec2::X * random.between(-10.0, 10.0);
        let velocity = heading(random.between(-130.0, 130.0)) * random.between(30.0, 110.0);
        let degrees_per_second = random.between(-900.0, 900.0);
        let size = random.between(2.0, 3.8);
        let at = start + velocity * age + GRAVITY * age * age / 2.0;
        let arm = heading(degrees_per_second * age) * size;
        scene.polygon([at + arm, at + arm.perp(), at - arm * 0.8], paint);
    }
}
