//! How Breakout looks. Nothing here changes the game.

mod bricks;
mod checks;
mod flashes;
mod layers;
mod magnifier;
mod motion;
mod rooms;
mod words;

pub use layers::OVERLAYS;

use super::{
    ball::{Ball, BallState},
    constants::{Constants, Mode, Stage},
    court::Court,
    game::Breakout,
    layout::{CLOSE_UP, COURT},
    tally::STUCK_STEPS,
    test_stages::GUNS,
};
use crate::sim::{Ink, Overlays, Rect, Rules, Scene, Vec2, vec2};
use layers::{ANGLE, CHECKS, CONTACT, HASH, LANDING, PATH, SPIN, VELOCITY};

/// Pixels between the lines of the background, on the whole court and close up.
const GRID: f64 = 32.0;
const CLOSE_UP_GRID: f64 = 18.0;
/// The paddle dips by so many pixels at a bounce, and takes so long to come back.
const RECOIL_DEPTH: f64 = 2.5;
const RECOIL_SECONDS: f64 = 0.18;
/// The most dots in the trail of a shot at the pillar.
const SHORT_TRAIL: usize = 8;

pub fn view(c: &Constants, overlays: &Overlays) -> Rect {
    match c.stage {
        Stage::ThinRow => CLOSE_UP,
        Stage::Level if overlays.contains(LANDING.name) => rooms::VIEW,
        _ => COURT,
    }
}

/// What is drawn later lies on top.
pub fn game(game: &Breakout, c: &Constants, rules: &Rules, scene: &mut Scene) {
    let court = game.court();
    scene.grid(if c.stage == Stage::ThinRow { CLOSE_UP_GRID } else { GRID });
    bricks::all(court, c, scene);
    if scene.shows(PATH) {
        motion::paths(&game.displays, c, scene);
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
    for each in &court.balls {
        if each.state != BallState::Lost {
            trail(each, c, scene);
            ball(each, c, scene);
        }
    }
    if scene.shows(ANGLE) && c.stage.has_paddle() {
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
        words::hash(game.fingerprint(), scene);
    } else if c.mode == Mode::Arcade && c.stage == Stage::Level {
        words::status(court, scene);
    }
    words::banner(court, scene);
}

fn paddle(court: &Court, c: &Constants, scene: &mut Scene) {
    // The recoil falls from 1 at a bounce to 0.
    let recoil = match court.tally.last_bounce {
        Some(bounce) => (1.0 - (court.time - bounce.time) / RECOIL_SECONDS).max(0.0),
        None => 0.0,
    };
    let at_rest = court.paddle.rect(c);
    let centre = at_rest.centre() + Vec2::Y * RECOIL_DEPTH * recoil;
    let body = Rect::around(centre, at_rest.size() / 2.0);
    let glow = body.grown(Vec2::splat(3.0));
    let top = Rect { min: body.min, max: body.max - Vec2::Y * 2.5 };
    let shine = Rect::spanning(body.at(vec2(0.08, 0.15)), body.at(vec2(0.92, 0.3)));
    scene.rect(glow, 7.5, Ink::Board.faded(0.12 + 0.3 * recoil));
    scene.rect(body, 4.5, Ink::Board.tinted(-0.25));
    scene.rect(top, 4.0, Ink::Board.tinted(0.6 * recoil));
    scene.rect(shine, 1.0, Ink::White.faded(0.45));
}

fn guns(court: &Court, c: &Constants, scene: &mut Scene) {
    if !court.is_by_player() {
        for gun in GUNS {
            scene.ring(gun, 6.0, Ink::Steel.stroke(1.5));
        }
    }
    let firing = court.gun(court.balls_made, c);
    scene.disc(firing, 11.0, Ink::Board.faded(0.25));
    scene.disc(firing, 7.0, Ink::Board);
}

fn trail(ball: &Ball, c: &Constants, scene: &mut Scene) {
    // A test shot's trail would hide what it is there to show.
    let dots = match c.stage {
        Stage::ThinRow => 0,
        Stage::Pillar => ball.trail.len().min(SHORT_TRAIL),
        Stage::Level | Stage::Drill => ball.trail.len(),
    };
    for index in 0..dots {
        let life = 1.0 - index as f64 / dots as f64;
        let radius = c.ball_r * (0.25 + 0.65 * life);
        scene.disc(ball.trail[index], radius, Ink::Board.faded(0.32 * life));
    }
}

/// A ball is a glow, a shaded disc and a lit one. It turns red when it is stuck.
fn ball(ball: &Ball, c: &Constants, scene: &mut Scene) {
    let ink = if ball.steps_inside >= STUCK_STEPS { Ink::Velocity } else { Ink::White };
    scene.disc(ball.position, c.ball_r * 1.7, ink.faded(0.1));
    scene.disc(ball.position, c.ball_r, ink.tinted(-0.16));
    scene.disc(ball.position - c.ball_r * 0.14, c.ball_r * 0.78, ink);
}
