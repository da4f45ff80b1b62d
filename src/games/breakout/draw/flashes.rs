//! Sparks and rings. Each is worked out from its age, so none needs stepping.

use super::bricks;
use crate::games::breakout::{
    constants::{Constants, Mode},
    court::Court,
    marks::{Flash, FlashKind},
};
use crate::sim::{Anchor, Ink, Random, Rect, Scene, Vec2, maths::heading, scene::TextSize, vec2};

pub fn all(court: &Court, c: &Constants, scene: &mut Scene) {
    for flash in &court.marks.flashes {
        let age = court.time - flash.time;
        // The share of its life that a flash of so many seconds has had, while it lasts.
        let lasting = |seconds: f64| (age < seconds).then_some(age / seconds);
        match flash.kind {
            FlashKind::Paddle | FlashKind::Contact => {
                if let Some(spent) = lasting(0.22) {
                    let stroke = Ink::Highlight.faded(0.9 * (1.0 - spent)).stroke(1.5);
                    scene.ring(flash.at, c.ball_r + 10.0 * spent.sqrt(), stroke);
                }
            }
            FlashKind::Broke { cell, tile, points } => {
                if let Some(spent) = lasting(0.12) {
                    let rect = Rect::around(flash.at, court.wall.pitch / 2.0 + 2.0 * spent);
                    scene.rect(rect, 3.0, Ink::White.faded(0.8 * (1.0 - spent)));
                }
                if let Some(spent) = lasting(0.6) {
                    shards(flash, age, bricks::ink(cell, tile), 1.0 - spent, scene);
                    if c.mode == Mode::Arcade {
                        let (at, paint) = (
                            flash.at - Vec2::Y * 14.0 * spent,
                            Ink::White.faded(2.0 - 2.0 * spent),
                        );
                        scene.text(
                            at,
                            Anchor::Centre,
                            TextSize::Small,
                            format!("+{points}"),
                            paint,
                        );
                    }
                }
            }
            FlashKind::Blast { travel } => {
                // The ring is the wave itself: it is at full size as the last fuse ends.
                let travel = travel.max(1e-3);
                if lasting(travel + 0.3).is_some() {
                    let radius = c.blast_r * court.wall.pitch.x * (age / travel).min(1.0);
                    let glow = 1.0 - (age - travel).max(0.0) / 0.3;
                    scene.disc(flash.at, radius, Ink::Amber.faded(0.2 * glow));
                    scene.ring(flash.at, radius, Ink::Highlight.faded(glow).stroke(2.5));
                }
            }
            FlashKind::Missed => {
                if let Some(spent) = lasting(0.9) {
                    scene.disc(
                        flash.at,
                        14.0 + 30.0 * spent.sqrt(),
                        Ink::Velocity.faded(0.5 * (1.0 - spent)),
                    );
                    let at = flash.at - Vec2::Y * (60.0 + 12.0 * spent);
                    scene.label(at, Anchor::Centre, "miss", Ink::Velocity);
                }
            }
            FlashKind::Passed { .. } => {}
        }
    }
}

fn shards(flash: &Flash, age: f64, ink: Ink, life: f64, scene: &mut Scene) {
    const GRAVITY: Vec2 = vec2(0.0, 420.0);
    let mut random = Random::new(flash.at.x.to_bits() ^ flash.time.to_bits());
    for _ in 0..8 {
        let start = flash.at + Vec2::X * random.between(-10.0, 10.0);
        let velocity = heading(random.between(-130.0, 130.0)) * random.between(30.0, 110.0);
        let at = start + velocity * age + GRAVITY * age * age / 2.0;
        let arm = heading(random.between(-900.0, 900.0) * age) * random.between(2.0, 3.8);
        scene.polygon([at + arm, at + arm.perp(), at - arm * 0.8], ink.faded(1.6 * life));
    }
}
