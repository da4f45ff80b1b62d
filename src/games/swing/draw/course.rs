//! How the course and its runner look.

use super::{
    ENERGY, FRAMES, GRAB, PATH, VELOCITY, character, energy_bar, named_arrow, rope, sphere, strobe,
};
use crate::games::swing::{
    body::{Body, Flight},
    clips::{Origin, STANDING},
    constants::{Constants, Stage},
    runner::{LastGrab, PRACTICE_PIVOT, Runner},
    track::{ABYSS, START},
};
use crate::sim::{Anchor, Ink, Random, Rect, Scene, Vec2, maths::heading, scene::TextSize, vec2};

/// An arrow shows where a velocity would take the body in this many seconds.
const ARROW_SECONDS: f64 = 0.3;
/// How long the hook is seen to fly. The physics does not wait for it.
const HOOK_SECONDS: f64 = 0.09;
const CHARACTER_SIZE: f64 = 1.05;

pub fn view(runner: &Runner, c: &Constants) -> Rect {
    let aspect = if c.stage == Stage::Arcade { 1.8 } else { 1.16 };
    Rect::around(runner.camera, vec2(aspect, 1.0) * c.view_h / 2.0)
}

pub fn game(runner: &Runner, c: &Constants, scene: &mut Scene) {
    let flight = runner.body.flight();
    if Runner::is_on_course(c) {
        scenery(scene);
        pivots(runner, c, scene);
        pick_ups(runner, c, scene);
    } else {
        scene.grid(1.0);
        pivot(PRACTICE_PIVOT, scene);
    }
    if scene.shows(PATH) {
        strobe(&runner.strobe, Vec2::ZERO, 0.15, scene);
    }
    body(runner, c, scene);
    if let Some(grab) = runner.last_grab.filter(|_| scene.shows(GRAB)) {
        parts_of_grab(grab, scene);
    }
    if scene.shows(VELOCITY) && runner.has_started {
        scene.arrow(flight.position, flight.velocity * ARROW_SECONDS, Ink::Velocity);
    }
    if scene.shows(ENERGY) {
        energy_bar(
            flight.velocity.length_squared() / 2.0,
            c.gravity * (ABYSS - flight.position.y),
            runner.start_energy,
            scene,
        );
    }
    if scene.shows(FRAMES) {
        frames(runner, c, scene);
    }
    if c.stage == Stage::Arcade {
        let text = format!("{:.0} m · {} coins", runner.distance.floor(), runner.track.coins);
        scene.label(scene.view.min, Anchor::Left, text, Ink::Text);
    }
    if runner.by_player && !runner.has_started {
        scene.label(
            START + vec2(0.9, 1.9),
            Anchor::Left,
            "Space or tap to throw the rope",
            Ink::Text,
        );
    }
}

/// Stars and two ranges of hills. The further away, the slower they pass.
fn scenery(scene: &mut Scene) {
    let view = scene.view;
    // The places, `spacing` apart, that are in view on a layer which passes at `rate`.
    let layer = |rate: f64, spacing: f64| {
        let shift = view.centre().x * (1.0 - rate);
        let places = ((view.min.x - shift) / spacing).floor() as i64 - 1
            ..=((view.max.x - shift) / spacing).ceil() as i64 + 1;
        places.map(move |index| {
            (index as f64 * spacing + shift, Random::new(index as u64 ^ spacing.to_bits()))
        })
    };
    for (x, mut random) in layer(0.08, 0.55) {
        let at = vec2(x, view.at(Vec2::splat(random.between(0.0, 0.65))).y);
        scene.disc(
            at,
            scene.points(random.between(0.5, 1.3)),
            Ink::Text.faded(random.between(0.2, 0.7)),
        );
    }
    for (rate, spacing, tallest, paint) in
        [(0.25, 3.4, 4.6, Ink::Violet.tinted(-0.78)), (0.55, 2.3, 2.4, Ink::Sky.tinted(-0.76))]
    {
        for (x, mut random) in layer(rate, spacing) {
            let peak = vec2(x, ABYSS - tallest * random.between(0.45, 1.0));
            scene.polygon(
                [peak, vec2(x + spacing * 1.3, ABYSS + 1.5), vec2(x - spacing * 1.3, ABYSS + 1.5)],
                paint,
            );
        }
    }
    for depth in [0.0, 0.12, 0.24] {
        scene.rect(
            Rect::spanning(vec2(view.min.x, ABYSS - 0.2 + depth), vec2(view.max.x, ABYSS + 40.0)),
            0.0,
            Ink::Rose.faded(0.16),
        );
    }
    let ledge = Rect::new(START.x - 30.0, START.y + 0.62, 30.6, 40.0);
    if ledge.overlaps(view) {
        scene.rect(ledge, 0.15, Ink::Steel.tinted(-0.45));
        scene.rect(Rect { max: vec2(ledge.max.x, ledge.min.y + 0.18), ..ledge }, 0.09, Ink::Mint);
    }
}

fn pivot(at: Vec2, scene: &mut Scene) {
    scene.line([vec2(at.x, scene.view.min.y.min(at.y)), at], Ink::Steel.faded(0.6).stroke(1.5));
    scene.disc(at, 0.2, Ink::Steel.tinted(0.2));
    scene.disc(at, 0.09, Ink::Inset);
}

/// The one that a throw would catch is lit.
fn pivots(runner: &Runner, c: &Constants, scene: &mut Scene) {
    for index in runner.track.first_beyond(scene.view.min.x - 1.0, c)
        ..runner.track.first_beyond(scene.view.max.x + 1.0, c)
    {
        pivot(runner.track.pivot(index, c), scene);
    }
    let Body::Flying(Flight { position, .. }) = runner.body else { return };
    if let Some((_, target)) =
        runner.target(position, c).filter(|(_, target)| Runner::can_grab(position, *target, c))
    {
        scene.disc(target, 0.45, Ink::Highlight.faded(0.2));
        scene.ring(target, 0.34, Ink::Highlight.stroke(2.0));
        if runner.by_player {
            scene.line([position, target], Ink::Highlight.faded(0.35).stroke(1.0).dashed());
        }
    }
}

fn pick_ups(runner: &Runner, c: &Constants, scene: &mut Scene) {
    let view = scene.view.grown(Vec2::ONE);
    for pick_up in runner.track.pick_ups.iter().filter(|pick_up| view.contains(pick_up.at)) {
        if pick_up.is_magnet {
            let horseshoe =
                (0..=10).map(|n| pick_up.at + heading(50.0 + 26.0 * f64::from(n)) * 0.24);
            scene.disc(pick_up.at, 0.45, Ink::Mint.faded(0.2));
            scene.line(horseshoe, Ink::Mint.stroke((0.16 * scene.scale) as f32));
        } else {
            sphere(
                pick_up.at,
                0.17 + 0.015 * libm::sin(runner.time * 6.0 + pick_up.at.x * 2.0),
                Ink::Amber,
                scene,
            );
        }
    }
    // The field: rings that shimmer inward, and fade as the magnet runs out.
    for ring in (0..3).filter(|_| runner.track.magnet > 0.0) {
        let share = 1.0
            - (runner.time * if scene.is_lively() { 0.9 } else { 0.0 } + f64::from(ring) / 3.0)
                .fract();
        let paint = Ink::Mint.faded(runner.track.magnet.min(1.0) * 1.6 * share * (1.0 - share));
        scene.ring(runner.body.flight().position, c.magnet_r * share, paint.stroke(1.6));
    }
}

fn body(runner: &Runner, c: &Constants, scene: &mut Scene) {
    let (at, animation) = (runner.body.flight().position, &runner.animation);
    if let Some(pivot) = runner.body.pivot() {
        let flown = if runner.last_grab.is_some() {
            (runner.since_change / HOOK_SECONDS).min(1.0)
        } else {
            1.0
        };
        let length = if let Body::Slack { length, .. } = runner.body { length } else { 0.0 };
        hook(at, at.lerp(pivot, flown), length, scene);
    } else if let Some(age) = runner
        .missed_at
        .map(|time| (runner.time - time) / (3.0 * HOOK_SECONDS))
        .filter(|age| *age < 1.0)
    {
        hook(at, at + heading(40.0) * 8.0 * age * (1.0 - age), 0.0, scene);
    }
    match runner.has_started {
        true => {
            let turn = runner.body.arc().map_or(0.0, |arc| arc.theta.to_degrees());
            character::draw(
                &animation.clip.poses()[animation.frame(c)],
                at,
                turn,
                CHARACTER_SIZE,
                1.0,
                scene,
            );
        }
        false => character::draw(&STANDING, at, 0.0, CHARACTER_SIZE, 1.0, scene),
    }
}

fn hook(hand: Vec2, tip: Vec2, length: f64, scene: &mut Scene) {
    rope(hand, tip, length, scene);
    let back = (hand - tip).normalize_or_zero() * 0.26;
    scene.line(
        [tip + back + back.perp() * 0.7, tip, tip + back - back.perp() * 0.7],
        Ink::Text.stroke(2.0),
    );
}

fn parts_of_grab(LastGrab { before, after }: LastGrab, scene: &mut Scene) {
    let (at, outward) = (before.position, (before.position - after.pivot) / after.length);
    let (arrow, lost) =
        (before.velocity * ARROW_SECONDS, outward * before.velocity.dot(outward) * ARROW_SECONDS);
    scene.line([after.pivot, at], Ink::Steel.stroke(1.0).dashed());
    scene.ring(at, scene.points(4.0), Ink::Text.stroke(1.2));
    scene.line([at + lost, at + arrow, at + arrow - lost], Ink::Steel.stroke(1.0).dashed());
    scene.arrow(at - arrow, arrow, Ink::Muted);
    named_arrow(at, lost, "lost", Ink::Rose, scene);
    named_arrow(at, after.velocity() * ARROW_SECONDS, "kept", Ink::Force, scene);
    // Above the arrow, since the trail of the flight curves away below it.
    scene.text(
        at - arrow + Vec2::NEG_Y * scene.points(13.0),
        Anchor::Centre,
        TextSize::Label,
        "arrives",
        Ink::Muted,
    );
}

/// The present clip as a strip of film along the top, with a dot on each frame's origin.
fn frames(runner: &Runner, c: &Constants, scene: &mut Scene) {
    let (clip, side) = (runner.animation.clip, scene.view.size().x / 8.0);
    scene.rect(
        Rect::new(scene.view.min.x, scene.view.min.y, 8.0 * side, 1.25 * side),
        0.0,
        Ink::Inset.faded(0.92),
    );
    for (index, pose) in clip.poses().iter().enumerate() {
        let cell =
            Rect::new(scene.view.min.x + side * index as f64, scene.view.min.y, side, 1.25 * side)
                .grown(Vec2::splat(-0.05 * side));
        let is_present = index == runner.animation.frame(c);
        let origin = cell.at(vec2(0.45, if pose.origin == Origin::Hand { 0.1 } else { 0.52 }));
        scene.frame(
            cell,
            0.08 * side,
            if is_present { Ink::Highlight.stroke(1.8) } else { Ink::Grid.stroke(1.0) },
        );
        character::draw(pose, origin, 0.0, 0.72 * side, if is_present { 1.0 } else { 0.6 }, scene);
        scene.disc(origin, scene.points(2.0), Ink::Force);
    }
    let at = scene.view.min + vec2(0.0, 1.25 * side + scene.points(13.0));
    scene.label(at, Anchor::Left, format!("{clip:?}").to_lowercase(), Ink::Highlight);
}
