//! How the course and its runner look.

use super::{
    character,
    layers::{ENERGY, FRAMES, GRAB, PATH, VELOCITY},
    parts::{energy_bar, named_arrow, rope, sphere, strobe},
    scenery,
};
use crate::games::swing::{
    body::Body,
    clips::{Origin, STANDING},
    constants::{Constants, Stage},
    practice,
    runner::{LastGrab, Runner},
    track::{ABYSS, START},
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, maths::heading, scene::TextSize, vec2};

/// An arrow shows where a velocity would take the body in this many seconds.
const ARROW_SECONDS: f64 = 0.3;
/// How long the hook is seen to fly. The physics does not wait for it.
const HOOK_SECONDS: f64 = 0.09;
/// A hook that finds nothing flies out and back in this time.
const MISS_SECONDS: f64 = 3.0 * HOOK_SECONDS;
const CHARACTER_SIZE: f64 = 1.05;
/// The view's width over its height, in the arcade and on the other stages.
const ARCADE_ASPECT: f64 = 1.8;
const ASPECT: f64 = 1.16;

pub fn view(runner: &Runner, c: &Constants) -> Rect {
    let aspect = if c.stage == Stage::Arcade { ARCADE_ASPECT } else { ASPECT };
    Rect::around(runner.camera, vec2(aspect, 1.0) * c.view_h / 2.0)
}

pub fn game(runner: &Runner, c: &Constants, scene: &mut Scene) {
    let flight = runner.body.flight();
    if c.stage.is_on_course() {
        scenery::draw(scene);
        pivots(runner, c, scene);
        pick_ups(runner, scene);
        magnet_field(runner, c, scene);
    } else {
        scene.grid(1.0);
        pivot(practice::PIVOT, scene);
    }
    if scene.shows(PATH) {
        strobe(&runner.strobe, Vec2::ZERO, 0.15, scene);
    }
    thrown_rope(runner, scene);
    body(runner, c, scene);
    if scene.shows(GRAB)
        && let Some(grab) = runner.last_grab
    {
        parts_of_grab(grab, scene);
    }
    if scene.shows(VELOCITY) && runner.has_started {
        scene.arrow(flight.position, flight.velocity * ARROW_SECONDS, Ink::Velocity);
    }
    if scene.shows(ENERGY) {
        let kinetic = flight.velocity.length_squared() / 2.0;
        let potential = c.gravity * (ABYSS - flight.position.y);
        energy_bar(kinetic, potential, runner.start_energy, scene);
    }
    if scene.shows(FRAMES) {
        frames(runner, c, scene);
    }
    if c.stage == Stage::Arcade {
        let text = format!("{:.0} m · {} coins", runner.distance.floor(), runner.track.coins);
        scene.label(scene.view.min, Anchor::Left, text, Ink::Text);
    }
    if runner.by_player && !runner.has_started {
        let at = START + vec2(0.9, 1.9);
        scene.label(at, Anchor::Left, "Space or tap to throw the rope", Ink::Text);
    }
}

fn pivot(at: Vec2, scene: &mut Scene) {
    scene.line([vec2(at.x, scene.view.min.y.min(at.y)), at], Ink::Steel.faded(0.6).stroke(1.5));
    scene.disc(at, 0.2, Ink::Steel.tinted(0.2));
    scene.disc(at, 0.09, Ink::Inset);
}

/// The pivot that a throw would catch is lit.
fn pivots(runner: &Runner, c: &Constants, scene: &mut Scene) {
    let first = runner.track.first_beyond(scene.view.min.x - 1.0, c);
    let end = runner.track.first_beyond(scene.view.max.x + 1.0, c);
    for index in first..end {
        pivot(runner.track.pivot(index, c), scene);
    }

    let Body::Flying(flight) = runner.body else { return };
    let Some((_, target)) = runner.pivot_in_reach(flight.position, c) else { return };
    scene.disc(target, 0.45, Ink::Highlight.faded(0.2));
    scene.ring(target, 0.34, Ink::Highlight.stroke(2.0));
    if runner.by_player {
        scene.line([flight.position, target], Ink::Highlight.faded(0.35).stroke(1.0).dashed());
    }
}

fn pick_ups(runner: &Runner, scene: &mut Scene) {
    let view = scene.view.grown(Vec2::ONE);
    for pick_up in &runner.track.pick_ups {
        let at = pick_up.at;
        if !view.contains(at) {
            continue;
        }
        if pick_up.is_magnet {
            let horseshoe = (0..=10).map(|n| at + heading(50.0 + 26.0 * f64::from(n)) * 0.24);
            scene.disc(at, 0.45, Ink::Mint.faded(0.2));
            scene.line(horseshoe, Ink::Mint.stroke((0.16 * scene.scale) as f32));
        } else {
            let pulse = libm::sin(runner.time * 6.0 + at.x * 2.0);
            sphere(at, 0.17 + 0.015 * pulse, Ink::Amber, scene);
        }
    }
}

/// Rings shrink toward the body, and fade in the magnet's last second.
fn magnet_field(runner: &Runner, c: &Constants, scene: &mut Scene) {
    const RINGS: u32 = 3;
    if runner.track.magnet_seconds <= 0.0 {
        return;
    }
    let strength = runner.track.magnet_seconds.min(1.0);
    let rate = if scene.is_lively() { 0.9 } else { 0.0 };
    for ring in 0..RINGS {
        let head_start = f64::from(ring) / f64::from(RINGS);
        let share = 1.0 - (runner.time * rate + head_start).fract();
        let paint = Ink::Mint.faded(strength * 1.6 * share * (1.0 - share));
        scene.ring(runner.body.flight().position, c.magnet_r * share, paint.stroke(1.6));
    }
}

fn thrown_rope(runner: &Runner, scene: &mut Scene) {
    let hand = runner.body.flight().position;
    if let Some(pivot) = runner.body.pivot() {
        // A runner that starts on the rope has not thrown it, so its hook is there already.
        let mut progress = 1.0;
        if runner.last_grab.is_some() {
            progress = (runner.since_grab_or_release / HOOK_SECONDS).min(1.0);
        }
        let slack_length = if let Body::Slack { length, .. } = runner.body { length } else { 0.0 };
        hook(hand, hand.lerp(pivot, progress), slack_length, scene);
    } else if let Some(missed_at) = runner.missed_at {
        let progress = (runner.time - missed_at) / MISS_SECONDS;
        if progress < 1.0 {
            let tip = hand + heading(40.0) * 8.0 * progress * (1.0 - progress);
            hook(hand, tip, 0.0, scene);
        }
    }
}

fn body(runner: &Runner, c: &Constants, scene: &mut Scene) {
    let at = runner.body.flight().position;
    if runner.has_started {
        let pose = &runner.animation.clip.poses()[runner.animation.frame(c)];
        let turn = runner.body.arc().map_or(0.0, |arc| arc.theta.to_degrees());
        character::draw(pose, at, turn, CHARACTER_SIZE, 1.0, scene);
    } else {
        character::draw(&STANDING, at, 0.0, CHARACTER_SIZE, 1.0, scene);
    }
}

fn hook(hand: Vec2, tip: Vec2, slack_length: f64, scene: &mut Scene) {
    rope(hand, tip, slack_length, scene);
    let back = (hand - tip).normalize_or_zero() * 0.26;
    let barb = back.perp() * 0.7;
    scene.line([tip + back + barb, tip, tip + back - barb], Ink::Text.stroke(2.0));
}

/// The velocity at a grab is split into the part along the rope, which is lost, and the rest.
fn parts_of_grab(grab: LastGrab, scene: &mut Scene) {
    let LastGrab { before, after } = grab;
    let at = before.position;
    let outward = (at - after.pivot) / after.length;
    let arrival = before.velocity * ARROW_SECONDS;
    let lost = outward * before.velocity.dot(outward) * ARROW_SECONDS;
    scene.line([after.pivot, at], Ink::Steel.stroke(1.0).dashed());
    scene.ring(at, scene.points(4.0), Ink::Text.stroke(1.2));
    scene.line([at + lost, at + arrival, at + arrival - lost], Ink::Steel.stroke(1.0).dashed());
    scene.arrow(at - arrival, arrival, Ink::Muted);
    named_arrow(at, lost, "lost", Ink::Rose, scene);
    named_arrow(at, after.velocity() * ARROW_SECONDS, "kept", Ink::Force, scene);
    // The name goes above the arrow, since the trail of the flight curves away below it.
    let above = at - arrival + Vec2::NEG_Y * scene.points(13.0);
    scene.text(above, Anchor::Centre, TextSize::Label, "arrives", Ink::Muted);
}

/// The present clip as a strip of film along the top, with a dot on each frame's origin.
fn frames(runner: &Runner, c: &Constants, scene: &mut Scene) {
    /// The longest clip has so many frames.
    const FRAMES_MAX: f64 = 8.0;
    let clip = runner.animation.clip;
    let corner = scene.view.min;
    let width = scene.view.size().x / FRAMES_MAX;
    let height = 1.25 * width;
    let strip = Rect::new(corner.x, corner.y, FRAMES_MAX * width, height);
    scene.rect(strip, 0.0, Ink::Inset.faded(0.92));

    for (index, pose) in clip.poses().iter().enumerate() {
        let slot = Rect::new(corner.x + width * index as f64, corner.y, width, height);
        let frame = slot.grown(Vec2::splat(-0.05 * width));
        let origin = frame.at(vec2(0.45, if pose.origin == Origin::Hand { 0.1 } else { 0.52 }));
        let is_present = index == runner.animation.frame(c);
        let stroke = if is_present { Ink::Highlight.stroke(1.8) } else { Ink::Grid.stroke(1.0) };
        let opacity = if is_present { 1.0 } else { 0.6 };
        scene.frame(frame, 0.08 * width, stroke);
        character::draw(pose, origin, 0.0, 0.72 * width, opacity, scene);
        scene.disc(origin, scene.points(2.0), Ink::Force);
    }
    let below = corner + vec2(0.0, height + scene.points(13.0));
    scene.label(below, Anchor::Left, format!("{clip:?}").to_lowercase(), Ink::Highlight);
}
