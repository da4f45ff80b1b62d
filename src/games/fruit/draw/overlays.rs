//! The layers that show what a player cannot see.

use super::{
    layers::{OVERLAPS, PASSES, SIZES, TIMERS, VELOCITY, WAVE},
    layout::on_board,
    panels,
};
use crate::games::fruit::{
    basket::Basket,
    constants::{Constants, Stage},
    game::FruitGame,
};
use crate::sim::{Anchor, Ink, Scene, Vec2, maths::heading, number::rounded};

pub fn draw(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let basket = &game.basket;
    if scene.shows(OVERLAPS) {
        overlaps(basket, scene);
    }
    if scene.shows(VELOCITY) {
        velocities(basket, c, scene);
    }
    if scene.shows(TIMERS) {
        timers(basket, c, scene);
    }
    if scene.shows(PASSES) && !basket.overlap_by_pass.is_empty() {
        passes(game, c, scene);
    }
    if scene.shows(SIZES) {
        panels::next_and_score(game, c, scene);
        panels::sizes(basket, c, scene);
    }
    if scene.shows(WAVE)
        && let Some(merge) = game.merging.last
    {
        panels::wave(merge.size.tone(), scene);
    }
}

/// Each overlap is a dot, whose area shows its depth as a share of the smaller radius.
fn overlaps(basket: &Basket, scene: &mut Scene) {
    /// A deeper overlap is drawn in red.
    const HOT: f64 = 0.1;
    for [a, b] in basket.touching(0.0) {
        let a = basket.circles()[a];
        let b = basket.circles()[b];
        let depth = a.radius + b.radius - a.position.distance(b.position);
        let normal = (b.position - a.position).normalize_or_zero();
        let middle = a.position + normal * (a.radius - depth / 2.0);
        let heat = f64::from(depth / a.radius.min(b.radius));
        let ink = if heat < HOT { Ink::Highlight } else { Ink::Velocity };
        scene.disc(on_board(middle), 19.0 * heat.min(1.0).sqrt(), ink.faded(0.85));
    }
}

fn velocities(basket: &Basket, c: &Constants, scene: &mut Scene) {
    // An arrow shows where a fruit would be in so many seconds.
    let seconds = if c.stage == Stage::Bounce { 0.12 } else { 0.25 };
    let ink = if c.stage == Stage::Heap { Ink::Velocity } else { Ink::White };
    for circle in basket.circles() {
        let at = on_board(circle.position);
        scene.arrow(at, on_board(circle.velocity) * seconds, ink);
        if c.stage == Stage::Collide && scene.view.contains(at) {
            let below = at + Vec2::Y * (f64::from(circle.radius) + scene.points(14.0));
            let text = format!("{} px/s", rounded(f64::from(circle.velocity.x).round(), 4));
            scene.label(below, Anchor::Centre, text, Ink::Text);
        }
    }
}

/// A timer is an arc around its fruit, which closes when the game ends.
fn timers(basket: &Basket, c: &Constants, scene: &mut Scene) {
    for (fruit, circle) in basket.iter() {
        if fruit.timer > 0.0 {
            let degrees = 360.0 * (fruit.timer / c.grace.max(1e-9)).min(1.0);
            let centre = on_board(circle.position);
            let radius = f64::from(circle.radius) + scene.points(2.0);
            let arc = (0..=32).map(|n| centre + heading(degrees * f64::from(n) / 32.0) * radius);
            scene.line(arc, Ink::White.stroke(2.5));
        }
    }
}

/// One step in slow motion: the fall, and then the pushes of each pass.
fn passes(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    const SECONDS_EACH: f64 = 0.8;
    const MAGNIFIED: f64 = 40.0;
    let basket = &game.basket;
    // Pass 0 stands for the fall.
    let pass = (game.hand.since_drop / SECONDS_EACH) as usize % (basket.overlap_by_pass.len() + 1);
    let before =
        if pass == 0 { basket.circles().to_vec() } else { basket.after_passes(pass as u32 - 1, c) };
    let after = basket.after_passes(pass as u32, c);
    let ink = if pass == 0 { Ink::Sky } else { Ink::White };
    for (from, to) in before.iter().zip(after) {
        let arrow = on_board(to.position - from.position) * MAGNIFIED;
        let diameter = 2.0 * f64::from(to.radius);
        scene.arrow(on_board(from.position), arrow.clamp_length_max(diameter), ink);
    }
    panels::passes(&basket.overlap_by_pass, pass, MAGNIFIED, ink, c, scene);
}
