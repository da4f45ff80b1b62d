//! How the fruit course looks. Nothing here changes the game.

mod crowd;
mod fruit;
mod overlays;

use super::{
    FruitGame, circles,
    constants::{Constants, Stage},
    hand::CLEARANCE,
    merging::{Merge, POP_SECONDS},
    pilot,
    size::Size,
    trial::{LANE_H, LANE_W},
};
use crate::sim::{
    Anchor, Ink, Overlay, Overlays, Rect, Scene, Vec2, maths::heading, number::rounded,
    scene::TextSize, vec2,
};

const VELOCITY: Overlay = Overlay { name: "velocity", title: "Stored velocity" };
const OVERLAPS: Overlay = Overlay { name: "overlaps", title: "Overlaps as heat" };
const PASSES: Overlay = Overlay { name: "passes", title: "Each pass in slow motion" };
const TIMERS: Overlay = Overlay { name: "timers", title: "Each fruit's timer" };
const SIZES: Overlay = Overlay { name: "sizes", title: "Next fruit, score and sizes" };
const WAVE: Overlay = Overlay { name: "wave", title: "The last tone's waveform" };
const GRID: Overlay = Overlay { name: "grid", title: "The pile's grid, magnified" };

pub const OVERLAYS: &[Overlay] = &[VELOCITY, OVERLAPS, PASSES, TIMERS, SIZES, WAVE, GRID];

const WALL: f64 = 12.0;
/// The room beside the box for a chart.
const SIDE: f64 = 230.0;

/// A board has y down.
fn shown(point: circles::Vec2) -> Vec2 {
    vec2(point.x.into(), (-point.y).into())
}

pub fn view(game: &FruitGame, c: &Constants, overlays: &Overlays) -> Rect {
    if let Some(crowd) = &game.crowd {
        return crowd::view(crowd);
    }
    let has = |overlay: Overlay| overlays.contains(overlay.name);
    let top = match c.stage {
        Stage::Collide => {
            return Rect::around(vec2(LANE_W / 2.0 - 10.0, (-LANE_H).into()), vec2(420.0, 290.0));
        }
        Stage::Bounce => c.drop_h + 110.0,
        _ => c.line_h + CLEARANCE + 70.0,
    };
    let margin = ((0.92 * top - c.box_w) / 2.0).max(40.0);
    let left = if has(SIZES) || has(WAVE) {
        SIDE
    } else if has(PASSES) {
        40.0
    } else {
        margin
    };
    let right = if has(SIZES) || has(PASSES) { SIDE } else { margin };
    Rect::new(-left, -top, left + c.box_w + right, top * 1.09)
}

pub fn game(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    if let Some(crowd) = &game.crowd {
        return crowd::draw(crowd, c, scene);
    }
    match c.stage {
        Stage::Collide => scene.grid(100.0),
        Stage::Bounce => {
            the_box(c.drop_h, c, scene);
            if let Some(fallen) = game.trial.capped_after {
                let y = fallen - c.drop_h;
                scene.line([vec2(0.0, y), vec2(c.box_w, y)], Ink::Highlight.stroke(1.2).dashed());
                let text = format!("capped after {fallen:.0} px");
                scene.label(
                    vec2(c.box_w / 2.0, y + scene.points(13.0)),
                    Anchor::Centre,
                    text,
                    Ink::Highlight,
                );
            }
        }
        _ => the_box(c.line_h + CLEARANCE / 2.0, c, scene),
    }
    if c.stage == Stage::Game || c.stage == Stage::Heap && game.by_player {
        hand(game, c, scene);
    }
    let is_dimmed = scene.shows(OVERLAPS) || scene.shows(VELOCITY) && c.stage == Stage::Heap;
    for (each, circle) in game.basket.iter() {
        // A new fruit swells past its size, and springs back.
        let swell = each
            .merged_for
            .filter(|_| scene.is_lively())
            .map_or(0.0, |age| -0.25 * libm::exp(-9.0 * age) * libm::cos(24.0 * age));
        let look = fruit::Look {
            size: each.size,
            angle: circle.angle.into(),
            is_worried: each.timer > 0.4,
            is_dimmed,
        };
        fruit::draw(look, shown(circle.position), f64::from(circle.radius) * (1.0 + swell), scene);
    }
    if c.stage == Stage::Game {
        line(game, c, scene);
        if scene.is_lively() {
            game.merging.on_show.iter().for_each(|merge| pop(merge, scene));
        }
        combo(game, c, scene);
    }
    overlays::draw(game, c, scene);
}

fn the_box(height: f64, c: &Constants, scene: &mut Scene) {
    scene.rect(
        Rect::new(-WALL, -height, c.box_w + 2.0 * WALL, height + WALL),
        WALL,
        Ink::Steel.tinted(-0.3),
    );
    scene.rect(Rect::new(0.0, -height - 1.0, c.box_w, height + 1.0), 0.0, Ink::Inset);
}

fn hand(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let (hand, at) = (&game.hand, shown(game.hand.position(c)));
    // A fruit that is still falling will be gone by the time that this one arrives.
    let lying = game.basket.iter().filter(|(fruit, _)| fruit.observed_speed < 150.0);
    let lying =
        lying.map(|(_, circle)| circle).filter(|circle| f64::from(circle.position.y) < c.line_h);
    let (landing, radius) =
        (shown(pilot::landing(hand.x as f32, hand.held, lying)), hand.held.radius().into());
    let readiness = (hand.since_drop / c.drop_cooldown).min(1.0);
    if landing.y > at.y {
        scene.line(
            [at, landing - Vec2::Y * radius],
            Ink::Muted.faded(0.5 * readiness).stroke(1.0).dashed(),
        );
        scene.ring(landing, radius, Ink::Muted.faded(0.4 * readiness).stroke(1.0));
    }
    fruit::draw(fruit::Look::of(hand.held), at, radius * readiness.sqrt(), scene);
}

/// It glows as the highest timer runs.
fn line(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let timer = game.basket.fruit.iter().map(|fruit| fruit.timer).fold(0.0, f64::max);
    let alarm = ((timer - 0.35) / 0.4).clamp(0.0, 1.0);
    let stroke = Ink::Velocity.faded(0.55 + 0.45 * alarm).stroke(1.2 + 2.0 * alarm as f32).dashed();
    scene.line([vec2(0.0, -c.line_h), vec2(c.box_w, -c.line_h)], stroke);
}

fn pop(merge: &Merge, scene: &mut Scene) {
    let (at, radius) =
        (shown(merge.at), f64::from(merge.size.next().unwrap_or(Size::WATERMELON).radius()));
    let left = 1.0 - merge.age / POP_SECONDS;
    let (spread, juice) =
        (1.0 - left * left * left, fruit::skin(merge.size).tinted(0.3).faded(left));
    scene.ring(at, radius * (1.0 + 0.5 * spread), Ink::White.faded(left * left * left).stroke(2.5));
    for drop in 0..12 {
        let reach = radius + (30.0 + 22.0 * f64::from(drop % 3)) * spread;
        let fall = Vec2::Y * 110.0 * merge.age * merge.age;
        scene.disc(
            at + heading(30.0 * f64::from(drop) + at.x) * reach + fall,
            (3.0 + radius / 14.0) * left,
            juice,
        );
    }
    let place = at - Vec2::Y * (radius + 45.0 * spread);
    scene.label(place, Anchor::Centre, format!("+{}", rounded(merge.points, 6)), Ink::Highlight);
}

fn combo(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let Some(last) = game.merging.last.filter(|_| game.merging.combo > 1 && scene.shows(SIZES))
    else {
        return;
    };
    let (at, left) =
        (vec2(-SIDE / 2.0, -c.line_h * 0.48), (1.0 - last.age / c.combo_window.max(1e-9)).max(0.0));
    scene.text(
        at - Vec2::Y * scene.points(22.0),
        Anchor::Centre,
        TextSize::Small,
        "Combo",
        Ink::Muted,
    );
    scene.text(
        at,
        Anchor::Centre,
        TextSize::Banner,
        format!("× {}", game.merging.combo),
        Ink::Highlight,
    );
    let (corner, thickness) = (at + vec2(-65.0, scene.points(17.0)), scene.points(5.0));
    for (share, ink) in [(1.0, Ink::Inset), (left, Ink::Highlight)] {
        scene.rect(Rect::new(corner.x, corner.y, 130.0 * share, thickness), thickness / 2.0, ink);
    }
}
