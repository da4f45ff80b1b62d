//! How Breakout looks. Nothing here changes the game.

mod bricks;
mod checks;
mod flashes;
mod magnifier;
mod motion;
mod rooms;

use super::{
    Breakout,
    ball::{Ball, BallState},
    constants::{Constants, Mode, Stage},
    court::Court,
    layout::{CLOSE_UP, COURT, HEIGHT, WIDTH},
    paddle::Steering,
    range::GUNS,
    tally::STUCK_STEPS,
};
use crate::sim::{Anchor, Ink, Overlay, Overlays, Rect, Rules, Scene, Vec2, scene::TextSize, vec2};

const VELOCITY: Overlay = Overlay { name: "velocity", title: "Velocity" };
const PATH: Overlay = Overlay { name: "path", title: "Path" };
const ANGLE: Overlay = Overlay { name: "angle", title: "Bounce angles" };
const SPIN: Overlay = Overlay { name: "spin", title: "Push of spin" };
const CHECKS: Overlay = Overlay { name: "checks", title: "Checked positions" };
const CONTACT: Overlay = Overlay { name: "contact", title: "Overlaps and normal" };
const LANDING: Overlay = Overlay { name: "landing", title: "Predicted landing" };
const HIT_POINTS: Overlay = Overlay { name: "hit-points", title: "Hit points" };
const BLAST: Overlay = Overlay { name: "blast", title: "Reach of bombs" };
const HASH: Overlay = Overlay { name: "hash", title: "State hash" };

pub const OVERLAYS: &[Overlay] =
    &[VELOCITY, PATH, ANGLE, SPIN, CHECKS, CONTACT, LANDING, HIT_POINTS, BLAST, HASH];

/// The height of the middle of the line of text along the top.
const STATUS_Y: f64 = 16.0;

pub fn view(c: &Constants, overlays: &Overlays) -> Rect {
    match c.stage {
        Stage::ThinRow => CLOSE_UP,
        Stage::Level if overlays.contains(LANDING.name) => rooms::VIEW,
        _ => COURT,
    }
}

pub fn game(game: &Breakout, c: &Constants, rules: &Rules, scene: &mut Scene) {
    let court = game.court();
    scene.grid(if c.stage == Stage::ThinRow { 18.0 } else { 32.0 });
    bricks::all(court, c, scene);
    if scene.shows(PATH) {
        motion::paths(&game.screens, c, scene);
    }
    if scene.shows(LANDING) && c.stage == Stage::Level {
        rooms::landing(court, c, scene);
    }
    match c.stage {
        Stage::Level | Stage::Drill => paddle(court, c, scene),
        Stage::Pillar => guns(court, c, scene),
        Stage::ThinRow => {}
    }
    if scene.shows(CHECKS) {
        checks::checked_positions(court, c, scene);
    }
    if scene.is_lively() {
        flashes::all(court, c, scene);
    }
    for each in court.balls.iter().filter(|ball| ball.state != BallState::Lost) {
        ball(each, c, scene);
    }
    if scene.shows(ANGLE) && matches!(c.stage, Stage::Level | Stage::Drill) {
        motion::angles(court, c, rules, scene);
    }
    if scene.shows(SPIN) {
        motion::spin(court, c, scene);
    }
    if scene.shows(VELOCITY) {
        motion::velocities(court, scene);
    }
    if scene.shows(CONTACT) {
        magnifier::contact(court, c, scene);
    }
    if scene.shows(HASH) {
        hash(game, scene);
    } else if c.mode == Mode::Arcade && c.stage == Stage::Level {
        status(court, scene);
    }
    banner(court, scene);
}

fn paddle(court: &Court, c: &Constants, scene: &mut Scene) {
    let since_bounce = court.tally.last_bounce.map_or(1.0, |bounce| court.time - bounce.time);
    let recoil = (1.0 - since_bounce / 0.18).max(0.0);
    let rect = court.paddle.rect(c);
    let rect = Rect::around(rect.centre() + Vec2::Y * 2.5 * recoil, rect.size() / 2.0);
    scene.rect(rect.grown(Vec2::splat(3.0)), 7.5, Ink::Board.faded(0.12 + 0.3 * recoil));
    scene.rect(rect, 4.5, Ink::Board.tinted(-0.25));
    scene.rect(
        Rect { max: rect.max - Vec2::Y * 2.5, ..rect },
        4.0,
        Ink::Board.tinted(0.6 * recoil),
    );
    let shine = Rect::spanning(rect.at(vec2(0.08, 0.15)), rect.at(vec2(0.92, 0.3)));
    scene.rect(shine, 1.0, Ink::White.faded(0.45));
}

fn guns(court: &Court, c: &Constants, scene: &mut Scene) {
    if court.steering == Steering::Autopilot {
        GUNS.iter().for_each(|gun| scene.ring(*gun, 6.0, Ink::Steel.stroke(1.5)));
    }
    let gun = court.gun(court.balls_made, c);
    scene.disc(gun, 11.0, Ink::Board.faded(0.25));
    scene.disc(gun, 7.0, Ink::Board);
}

fn ball(ball: &Ball, c: &Constants, scene: &mut Scene) {
    // A test shot's trail would hide what it is there to show.
    let dots = match c.stage {
        Stage::ThinRow => 0,
        Stage::Pillar => ball.trail.len().min(8),
        Stage::Level | Stage::Drill => ball.trail.len(),
    };
    for (index, dot) in ball.trail.iter().take(dots).enumerate() {
        let life = 1.0 - index as f64 / dots as f64;
        scene.disc(*dot, c.ball_r * (0.25 + 0.65 * life), Ink::Board.faded(0.32 * life));
    }
    let ink = if ball.steps_inside >= STUCK_STEPS { Ink::Velocity } else { Ink::White };
    scene.disc(ball.position, c.ball_r * 1.7, ink.faded(0.1));
    scene.disc(ball.position, c.ball_r, ink.tinted(-0.16));
    scene.disc(ball.position - c.ball_r * 0.14, c.ball_r * 0.78, ink);
}

fn status(court: &Court, scene: &mut Scene) {
    let size = TextSize::Label;
    let level = court.tally.cleared + u32::from(court.cleared_at.is_none());
    scene.text(
        vec2(12.0, STATUS_Y),
        Anchor::Left,
        size,
        format!("Score {}", court.tally.score),
        Ink::Text,
    );
    scene.text(
        vec2(WIDTH / 2.0, STATUS_Y),
        Anchor::Centre,
        size,
        format!("Level {level}"),
        Ink::Muted,
    );
    for life in 0..court.lives.min(9) {
        scene.disc(vec2(WIDTH - 15.0 - 13.0 * f64::from(life), STATUS_Y), 4.0, Ink::Rose);
    }
}

/// The hash in digits, and as a strip of colours that two boards can be compared by at a glance.
fn hash(game: &Breakout, scene: &mut Scene) {
    const INKS: [Ink; 4] = [Ink::Mint, Ink::Violet, Ink::Rose, Ink::Amber];
    let hash = game.fingerprint();
    let corner = vec2(scene.view.min.x, scene.view.min.y + scene.points(14.0));
    scene.text(
        corner + Vec2::X * scene.points(10.0),
        Anchor::Left,
        TextSize::Label,
        format!("hash {hash}"),
        Ink::Text,
    );
    for index in 0..8 {
        let centre =
            vec2(scene.view.max.x - scene.points(14.0 + 11.0 * f64::from(index)), corner.y);
        let half_size = Vec2::splat(scene.points(4.5));
        scene.rect(
            Rect::around(centre, half_size),
            1.5,
            INKS[(hash.bits() >> (2 * index)) as usize % 4],
        );
    }
}

fn banner(court: &Court, scene: &mut Scene) {
    let waits = court.balls.first().is_some_and(|ball| ball.state == BallState::OnPaddle);
    let middle = vec2(WIDTH / 2.0, HEIGHT * 0.6);
    if court.cleared_at.is_some() && court.wall.standing == 0 {
        scene.text(middle, Anchor::Centre, TextSize::Banner, "Wall cleared!", Ink::Highlight);
    } else if waits && court.steering != Steering::Autopilot {
        scene.label(middle + Vec2::Y * 40.0, Anchor::Centre, "Space or tap to serve", Ink::Text);
    }
}
