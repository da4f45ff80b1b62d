//! How the fruit course looks. Nothing here changes the game.

mod big_pile;
mod fruit;
mod layers;
mod layout;
mod overlays;
mod panels;

pub use layers::OVERLAYS;

use super::{
    constants::{Constants, Stage},
    game::FruitGame,
    hand::CLEARANCE,
    merging::{Merge, POP_SECONDS},
    pilot,
    size::Size,
};
use crate::sim::{Anchor, Ink, Overlays, Rect, Scene, Vec2, maths::heading, number::rounded, vec2};
use fruit::FruitLook;
use layers::{OVERLAPS, SIZES, VELOCITY};
use layout::on_board;

/// The thickness of the box's walls.
const WALL: f64 = 12.0;
/// A fruit looks worried once its timer has passed so many seconds.
const WORRIED_SECONDS: f64 = 0.4;
/// The line starts to glow when a timer passes the first time, and takes the second to glow fully.
const ALARM_SECONDS: f64 = 0.35;
const ALARM_RISE_SECONDS: f64 = 0.4;
/// A fruit that moves faster than this, in px/s, is still falling.
const FALLING_SPEED: f32 = 150.0;

pub fn view(game: &FruitGame, c: &Constants, overlays: &Overlays) -> Rect {
    match &game.big_pile {
        Some(pile) => big_pile::view(pile),
        None => layout::view(c, overlays),
    }
}

/// What is drawn later lies on top.
pub fn game(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    if let Some(pile) = &game.big_pile {
        big_pile::draw(pile, c, scene);
        return;
    }
    match c.stage {
        Stage::Collide => scene.grid(100.0),
        Stage::Bounce => {
            the_box(c.drop_h, c, scene);
            cap_line(game, c, scene);
        }
        _ => the_box(c.line_h + CLEARANCE / 2.0, c, scene),
    }
    if c.stage == Stage::Game || (c.stage == Stage::Heap && game.by_player) {
        hand(game, c, scene);
    }
    all_fruit(game, c, scene);
    if c.stage == Stage::Game {
        danger_line(game, c, scene);
        if scene.is_lively() {
            for merge in &game.merging.recent {
                pop(merge, scene);
            }
        }
        if scene.shows(SIZES) {
            panels::combo(&game.merging, c, scene);
        }
    }
    overlays::draw(game, c, scene);
}

fn the_box(height: f64, c: &Constants, scene: &mut Scene) {
    let outside = Rect::new(-WALL, -height, c.box_w + 2.0 * WALL, height + WALL);
    let inside = Rect::new(0.0, -height - 1.0, c.box_w, height + 1.0);
    scene.rect(outside, WALL, Ink::Steel.tinted(-0.3));
    scene.rect(inside, 0.0, Ink::Inset);
}

/// The height at which the falling fruit reached the speed cap.
fn cap_line(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let Some(fallen) = game.trial.capped_after else { return };
    let y = fallen - c.drop_h;
    scene.line([vec2(0.0, y), vec2(c.box_w, y)], Ink::Highlight.stroke(1.2).dashed());
    let below = vec2(c.box_w / 2.0, y + scene.points(13.0));
    scene.label(below, Anchor::Centre, format!("capped after {fallen:.0} px"), Ink::Highlight);
}

fn all_fruit(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let is_dimmed = scene.shows(OVERLAPS) || (scene.shows(VELOCITY) && c.stage == Stage::Heap);
    for (each, circle) in game.basket.iter() {
        let mut radius = f64::from(circle.radius);
        if scene.is_lively()
            && let Some(age) = each.since_merge
        {
            // A new fruit starts small, swells past its size and springs back: a damped oscillation.
            radius *= 1.0 - 0.25 * libm::exp(-9.0 * age) * libm::cos(24.0 * age);
        }
        let is_worried = each.timer > WORRIED_SECONDS;
        let look = FruitLook { size: each.size, angle: circle.angle.into(), is_worried, is_dimmed };
        fruit::draw(look, on_board(circle.position), radius, scene);
    }
}

/// The held fruit grows during the wait between two drops, and a ring shows where it would land.
fn hand(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let hand = &game.hand;
    // A fruit that is still falling will be gone by the time that this one arrives.
    let mut lying = Vec::new();
    for (fruit, circle) in game.basket.iter() {
        if fruit.observed_speed < FALLING_SPEED && f64::from(circle.position.y) < c.line_h {
            lying.push(*circle);
        }
    }
    let at = on_board(hand.position(c));
    let landing = on_board(pilot::landing(hand.x as f32, hand.held, &lying));
    let radius = f64::from(hand.held.radius());
    let readiness = (hand.since_drop / c.drop_cooldown).min(1.0);
    if landing.y > at.y {
        let dashes = Ink::Muted.faded(0.5 * readiness).stroke(1.0).dashed();
        scene.line([at, landing - Vec2::Y * radius], dashes);
        scene.ring(landing, radius, Ink::Muted.faded(0.4 * readiness).stroke(1.0));
    }
    fruit::draw(FruitLook::of(hand.held), at, radius * readiness.sqrt(), scene);
}

/// The line glows as the highest timer runs.
fn danger_line(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let timer = game.basket.fruit.iter().map(|fruit| fruit.timer).fold(0.0, f64::max);
    let alarm = ((timer - ALARM_SECONDS) / ALARM_RISE_SECONDS).clamp(0.0, 1.0);
    let stroke = Ink::Velocity.faded(0.55 + 0.45 * alarm).stroke(1.2 + 2.0 * alarm as f32).dashed();
    scene.line([vec2(0.0, -c.line_h), vec2(c.box_w, -c.line_h)], stroke);
}

/// A merge throws out a ring, drops of juice, and its points.
fn pop(merge: &Merge, scene: &mut Scene) {
    const DROPS: u32 = 12;
    let at = on_board(merge.at);
    let radius = f64::from(merge.size.next().unwrap_or(Size::WATERMELON).radius());
    let life = 1.0 - merge.age / POP_SECONDS;
    // The cube makes it spread fast at first, and then ease out.
    let cubed = life * life * life;
    let spread = 1.0 - cubed;
    scene.ring(at, radius * (1.0 + 0.5 * spread), Ink::White.faded(cubed).stroke(2.5));

    let juice = fruit::skin(merge.size).tinted(0.3).faded(life);
    let fall = Vec2::Y * 110.0 * merge.age * merge.age;
    for drop in 0..DROPS {
        let direction = heading(360.0 / f64::from(DROPS) * f64::from(drop) + at.x);
        let reach = radius + (30.0 + 22.0 * f64::from(drop % 3)) * spread;
        scene.disc(at + direction * reach + fall, (3.0 + radius / 14.0) * life, juice);
    }
    let above = at - Vec2::Y * (radius + 45.0 * spread);
    scene.label(above, Anchor::Centre, format!("+{}", rounded(merge.points, 6)), Ink::Highlight);
}
