//! The test stages, which fire the same kinds of shot over and over so that they can be counted.

use super::{
    ball::BallState,
    constants::{Constants, Stage},
    court::Court,
    layout::{self, CLOSE_UP, HEIGHT, PADDLE_TOP, PILLAR, THIN_ROW_Y, WIDTH},
    paddle::Paddle,
    physics,
    tally::STUCK_STEPS,
};
use crate::sim::{
    Vec2,
    maths::{degrees_from_up, heading},
    vec2,
};

/// The thin row is drawn as this many bricks, and shots take them in turn.
pub const THIN_ROW_BRICKS: u32 = 7;
/// Pixels that a shot flies, at least, before it can touch the thin row.
const RUN_UP: f64 = 110.0;
/// Seconds for which a shot's checks can be studied before the next one.
const LINGER: f64 = 0.2;

pub const GUNS: [Vec2; 5] = [
    vec2(56.0, 264.0),
    vec2(336.0, 244.0),
    vec2(112.0, 300.0),
    vec2(284.0, 300.0),
    vec2(192.0, 308.0),
];
const ANGLES_PER_GUN: u32 = 41;
/// Pixels between one shot at the pillar and the next.
const FAN_SPACING: f64 = 30.0;
/// Pixels that each of those shots flies.
const FAN_RANGE: f64 = 400.0;

/// How far the drill's ball falls.
const DROP: f64 = 80.0;
/// How far it is left to fly after the bounce, which takes it well out of sight.
const RISE: f64 = 1.2 * HEIGHT;

/// Seconds from one shot to the next. They do not depend on the outcome, so two boards keep time.
pub fn shot_interval(c: &Constants) -> f64 {
    match c.stage {
        Stage::ThinRow => {
            (RUN_UP + c.brick_h + 2.0 * c.ball_r) / c.ball_speed + 2.0 * c.step_h + LINGER
        }
        Stage::Pillar => FAN_SPACING / c.ball_speed,
        Stage::Drill | Stage::Level => (DROP + RISE) / c.ball_speed + 2.0 * c.step_h,
    }
}

/// A gun's shots fan out evenly, from the pillar's leftmost corner to its rightmost.
fn fan_angle(gun: Vec2, shot: u32) -> f64 {
    let mut first = f64::INFINITY;
    let mut last = f64::NEG_INFINITY;
    for corner in PILLAR.corners() {
        let angle = degrees_from_up(corner - gun);
        first = first.min(angle);
        last = last.max(angle);
    }
    let share = f64::from(shot % ANGLES_PER_GUN) / f64::from(ANGLES_PER_GUN - 1);
    first + (last - first) * share
}

/// The middle of the brick that a shot at the thin row is aimed at.
fn thin_row_target(shot: u32) -> f64 {
    // Shots start in the middle and skip every other brick, so that their marks stand apart.
    let middle = THIN_ROW_BRICKS / 2;
    let brick = (middle + 2 * (shot % THIN_ROW_BRICKS)) % THIN_ROW_BRICKS;
    let share = (f64::from(brick) + 0.5) / f64::from(THIN_ROW_BRICKS);
    CLOSE_UP.at(vec2(share, 0.0)).x
}

impl Court {
    pub fn retune_test_stage(&mut self, new: &Constants) {
        self.fixtures = layout::fixtures(new);
        self.next_shot = self.next_shot.min(self.time + shot_interval(new));
        // Earlier shots would hold the pass-through rate at what it used to be.
        if new.stage == Stage::ThinRow {
            self.tally.passes = 0;
            self.tally.contacts = 0;
        }
    }

    pub fn fire_test_shots(&mut self, c: &Constants) {
        if c.stage == Stage::Level {
            return;
        }
        let is_due = self.time >= self.next_shot;
        let has_ended = |age: f64| match c.stage {
            Stage::Pillar => age * c.ball_speed >= FAN_RANGE,
            _ => is_due,
        };
        for shot in self.balls.extract_if(.., |ball| has_ended(ball.age)) {
            self.tally.shots += 1;
            if shot.steps_inside >= STUCK_STEPS {
                self.tally.stuck_shots += 1;
            }
        }
        if is_due {
            let (position, direction) = self.next_test_shot(c);
            self.add_ball(BallState::Flying, position, direction * c.ball_speed);
            self.next_shot = self.time + shot_interval(c);
        }
    }

    /// Gives the shot's starting point and its direction.
    fn next_test_shot(&mut self, c: &Constants) -> (Vec2, Vec2) {
        let gun = self.gun(self.balls_made, c);
        match c.stage {
            Stage::ThinRow => {
                // Where the checks fall depends on where in a step the shot begins.
                let head_start = self.tables.next_phase() * c.ball_speed * c.step_h;
                (gun + Vec2::Y * head_start, Vec2::NEG_Y)
            }
            Stage::Pillar => (gun, heading(fan_angle(gun, self.balls_made))),
            Stage::Drill | Stage::Level => (gun, Vec2::Y),
        }
    }

    /// Where shot number `shot` comes from. A player moves the gun as they would the paddle.
    pub fn gun(&self, shot: u32, c: &Constants) -> Vec2 {
        let player_x = self.paddle.x.clamp(c.ball_r, WIDTH - c.ball_r);
        match c.stage {
            Stage::ThinRow => {
                let x = if self.is_by_player() { player_x } else { thin_row_target(shot) };
                vec2(x, THIN_ROW_Y + c.brick_h / 2.0 + c.ball_r + RUN_UP)
            }
            Stage::Pillar if self.is_by_player() => vec2(player_x, PADDLE_TOP),
            Stage::Pillar => GUNS[(shot / ANGLES_PER_GUN) as usize % GUNS.len()],
            Stage::Drill | Stage::Level => vec2(WIDTH / 2.0, PADDLE_TOP - c.ball_r - DROP),
        }
    }

    /// Meets the drill's ball at exactly `DRILL_X`, moving at exactly `DRILL_V`.
    pub fn steer_drill(&mut self, c: &Constants) {
        let h = self.h;
        // The paddle must be here when the ball lands in so many seconds.
        let place = |seconds: f64| WIDTH / 2.0 - c.drill_x - c.drill_v * seconds.max(0.0);
        let falling = self.balls.first().filter(|ball| ball.is_flying() && ball.velocity.y > 0.0);
        let has_just_bounced =
            self.tally.last_bounce.is_some_and(|bounce| self.time - bounce.time < LINGER);
        if let Some(ball) = falling {
            let seconds_to_go = physics::time_to_land(ball.position, ball.velocity, c) - h;
            self.paddle = Paddle::new(place(seconds_to_go).clamp(0.0, WIDTH));
            self.paddle.velocity = c.drill_v;
        } else if has_just_bounced {
            // The paddle follows through before it goes back for the next ball.
            self.paddle.move_to(self.paddle.x + c.drill_v * h, h, c);
        } else {
            self.paddle.ease_to(place(DROP / c.ball_speed), h, c);
        }
    }
}
