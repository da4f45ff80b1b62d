//! The layers that show what a player cannot see.

use super::{
    OVERLAPS, PASSES, SIDE, SIZES, TIMERS, VELOCITY, WAVE,
    fruit::{self, Look},
    shown,
};
use crate::games::fruit::{
    FruitGame,
    basket::Basket,
    constants::{Constants, Stage},
    size::Size,
};
use crate::sim::{
    Anchor, Ink, Rect, Scene, Tone, Vec2, maths::heading, number::rounded, scene::TextSize, vec2,
};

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
    if scene.shows(PASSES) {
        passes(game, c, scene);
    }
    if scene.shows(SIZES) {
        sizes(game, c, scene);
    }
    if let Some(merge) = game.merging.last.filter(|_| scene.shows(WAVE)) {
        wave(merge.size.tone(), Rect::new(20.0 - SIDE, -140.0, SIDE - 55.0, 110.0), scene);
    }
}

fn title(text: impl Into<String>, at: Vec2, scene: &mut Scene) {
    scene.text(at, Anchor::Centre, TextSize::Small, text, Ink::Muted);
}

fn overlaps(basket: &Basket, scene: &mut Scene) {
    for pair in basket.touching(0.0) {
        let [a, b] = pair.map(|number| basket.circles()[number]);
        let depth = a.radius + b.radius - a.position.distance(b.position);
        let at = shown(
            a.position + (b.position - a.position).normalize_or_zero() * (a.radius - depth / 2.0),
        );
        let heat = f64::from(depth / a.radius.min(b.radius));
        let ink = if heat < 0.1 { Ink::Highlight } else { Ink::Velocity };
        scene.disc(at, 19.0 * heat.min(1.0).sqrt(), ink.faded(0.85));
    }
}

fn velocities(basket: &Basket, c: &Constants, scene: &mut Scene) {
    // An arrow shows the way that so many seconds would take.
    let seconds = if c.stage == Stage::Bounce { 0.12 } else { 0.25 };
    for circle in basket.circles() {
        let at = shown(circle.position);
        scene.arrow(
            at,
            shown(circle.velocity) * seconds,
            if c.stage == Stage::Heap { Ink::Velocity } else { Ink::White },
        );
        if c.stage == Stage::Collide && scene.view.contains(at) {
            let text = format!("{} px/s", rounded(f64::from(circle.velocity.x).round(), 4));
            scene.label(
                at + Vec2::Y * (f64::from(circle.radius) + scene.points(14.0)),
                Anchor::Centre,
                text,
                Ink::Text,
            );
        }
    }
}

fn timers(basket: &Basket, c: &Constants, scene: &mut Scene) {
    for (fruit, circle) in basket.iter().filter(|(fruit, _)| fruit.timer > 0.0) {
        let (share, radius) = (
            (fruit.timer / c.grace.max(1e-9)).min(1.0),
            f64::from(circle.radius) + scene.points(2.0),
        );
        let arc = (0..=32).map(|n| {
            shown(circle.position) + heading(360.0 * share * f64::from(n) / 32.0) * radius
        });
        scene.line(arc, Ink::White.stroke(2.5));
    }
}

/// One step in slow motion: the fall, and then the pushes of each pass. A bar shows what each pass found.
fn passes(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    const SECONDS_EACH: f64 = 0.8;
    const MAGNIFIED: f64 = 40.0;
    let (basket, found) = (&game.basket, &game.basket.passes);
    let Some(most) = found.iter().copied().reduce(f32::max) else { return };
    let shown_pass = (game.hand.since_drop / SECONDS_EACH) as usize % (found.len() + 1);

    let before = shown_pass.checked_sub(1).map(|passes| basket.after_passes(passes as u32, c));
    let after = basket.after_passes(shown_pass as u32, c);
    let ink = if shown_pass == 0 { Ink::Sky } else { Ink::White };
    for (from, to) in before.as_deref().unwrap_or(basket.circles()).iter().zip(after) {
        let shift = shown(to.position - from.position) * MAGNIFIED;
        scene.arrow(shown(from.position), shift.clamp_length_max(2.0 * f64::from(to.radius)), ink);
    }

    let room = Rect::new(c.box_w + 40.0, -c.line_h * 0.8, SIDE - 70.0, c.line_h * 0.6);
    let (top, line) = (room.at(vec2(0.5, 0.0)), Vec2::Y * scene.points(13.0));
    let name = if shown_pass == 0 { "The fall".into() } else { format!("Pass {shown_pass}") };
    scene.text(top - line * 4.2, Anchor::Centre, TextSize::Label, name, ink);
    title(format!("moves × {MAGNIFIED}"), top - line * 3.0, scene);
    title("Left to undo", top - line * 0.8, scene);
    let pitch = room.size().y / found.len().max(8) as f64;
    for (pass, depth) in found.iter().enumerate() {
        let width = room.size().x * f64::from(depth / most.max(1e-9));
        let bar = Rect::new(room.min.x, room.min.y + pitch * pass as f64, width, pitch * 0.7);
        scene.rect(bar, 3.0, Ink::Board.faded(if pass + 1 == shown_pass { 1.0 } else { 0.45 }));
    }
}

/// The sizes that have been reached are lit.
fn sizes(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let next = vec2(-SIDE / 2.0, -c.line_h);
    title("Next", next - Vec2::Y * 70.0, scene);
    fruit::draw(Look::of(game.hand.next), next, game.hand.next.radius().into(), scene);

    let score = vec2(next.x, -c.line_h * 0.74);
    title("Score", score - Vec2::Y * scene.points(20.0), scene);
    scene.text(
        score,
        Anchor::Centre,
        TextSize::Banner,
        rounded(game.merging.score.round(), 9),
        Ink::Text,
    );

    let largest = game.basket.fruit.iter().map(|fruit| fruit.size).max();
    let (unit, mut at) = ((c.line_h + 50.0) / 600.0, vec2(c.box_w + SIDE / 2.0, -c.line_h - 45.0));
    title("Sizes", at - Vec2::Y * 25.0, scene);
    for size in Size::all() {
        let radius = (12.0 + 2.7 * size.number()) * unit;
        at.y += radius + 2.0 * unit;
        fruit::draw(Look { is_dimmed: Some(size) > largest, ..Look::of(size) }, at, radius, scene);
        at.y += radius + 2.0 * unit;
    }
}

/// A hundredth of a second of the very samples that are played.
fn wave(tone: Tone, room: Rect, scene: &mut Scene) {
    const RATE: u32 = 12_000;
    const SHOWN: usize = RATE as usize / 100;
    scene.rect(room, 8.0, Ink::Inset);
    title(
        format!("{:.0} Hz", tone.from_hz),
        room.at(vec2(0.5, 0.0)) - Vec2::Y * scene.points(10.0),
        scene,
    );
    let samples = tone.samples(RATE).into_iter().skip(SHOWN).take(SHOWN).enumerate();
    let point = |(index, sample): (usize, f32)| {
        room.at(vec2(index as f64 / SHOWN as f64, 0.5 - 1.6 * f64::from(sample)))
    };
    scene.line(samples.map(point), Ink::Force.stroke(1.3));
}
