//! The test stages, which fire the same kinds of shot over and over so that they can be counted.

use super::{
    ball::BallState,
    constants::{Constants, Stage},
    court::Court,
    layout::{BARS, CLOSE_UP, HEIGHT, PADDLE_TOP, PILLAR, THIN_ROW_Y, WIDTH},
    paddle::{Paddle, Steering},
    rules,
    tally::STUCK_STEPS,
};
use crate::sim::{
    Rect, Vec2,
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
/// Pixels between one shot at the pillar and the next, and how far each flies.
const FAN_SPACING: f64 = 30.0;
const FAN_RANGE: f64 = 400.0;

/// How far the drill's ball falls.
const DROP: f64 = 80.0;

pub fn fixtures(c: &Constants) -> Vec<Rect> {
    match c.stage {
        Stage::Level | Stage::Drill => Vec::new(),
        Stage::ThinRow => {
            vec![Rect::around(vec2(WIDTH / 2.0, THIN_ROW_Y), vec2(WIDTH, c.brick_h / 2.0))]
        }
        Stage::Pillar => vec![PILLAR, BARS[0], BARS[1]],
    }
}

/// Seconds from one shot to the next. They do not depend on the outcome, so two boards keep time.
pub fn shot_interval(c: &Constants) -> f64 {
    match c.stage {
        Stage::ThinRow => {
            (RUN_UP + c.brick_h + 2.0 * c.ball_r) / c.ball_speed + 2.0 * c.step_h + LINGER
        }
        Stage::Pillar => FAN_SPACING / c.ball_speed,
        Stage::Drill | Stage::Level => (DROP + 1.2 * HEIGHT) / c.ball_speed + 2.0 * c.step_h,
    }
}

impl Court {
    pub fn retune_test_stage(&mut self, new: &Constants) {
        self.fixtures = fixtures(new);
        self.next_shot = self.next_shot.min(self.time + shot_interval(new));
        // Earlier shots would hold the pass-through rate at what it used to be.
        if new.stage == Stage::ThinRow {
            (self.tally.passes, self.tally.contacts) = (0, 0);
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
            self.tally.stuck_shots += u32::from(shot.steps_inside >= STUCK_STEPS);
        }
        if is_due {
            let (position, direction) = self.next_test_shot(c);
            self.add_ball(BallState::Flying, position, direction * c.ball_speed);
            self.next_shot = self.time + shot_interval(c);
        }
    }

    fn next_test_shot(&mut self, c: &Constants) -> (Vec2, Vec2) {
        let gun = self.gun(self.balls_made, c);
        match c.stage {
            Stage::ThinRow => {
                // Where the checks fall depends on where in a step the shot begins.
                let head_start = self.tables.next_phase() * c.ball_speed * c.step_h;
                (gun + Vec2::Y * head_start, Vec2::NEG_Y)
            }
            Stage::Pillar => {
                let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
                let angles = corners.map(|corner| degrees_from_up(PILLAR.at(corner) - gun));
                let first = angles.into_iter().fold(f64::INFINITY, f64::min);
                let last = angles.into_iter().fold(f64::NEG_INFINITY, f64::max);
                let share =
                    f64::from(self.balls_made % ANGLES_PER_GUN) / f64::from(ANGLES_PER_GUN - 1);
                (gun, heading(first + (last - first) * share))
            }
            Stage::Drill | Stage::Level => (gun, Vec2::Y),
        }
    }

    /// Where shot number `shot` comes from. A player moves the gun as they would the paddle.
    pub fn gun(&self, shot: u32, c: &Constants) -> Vec2 {
        let by_player = self.steering != Steering::Autopilot;
        let x = self.paddle.x.clamp(c.ball_r, WIDTH - c.ball_r);
        match c.stage {
            Stage::ThinRow => {
                let brick = f64::from((3 + 2 * (shot % THIN_ROW_BRICKS)) % THIN_ROW_BRICKS) + 0.5;
                let in_turn = CLOSE_UP.at(Vec2::X * brick / f64::from(THIN_ROW_BRICKS)).x;
                vec2(
                    if by_player { x } else { in_turn },
                    THIN_ROW_Y + c.brick_h / 2.0 + c.ball_r + RUN_UP,
                )
            }
            Stage::Pillar if by_player => vec2(x, PADDLE_TOP),
            Stage::Pillar => GUNS[(shot / ANGLES_PER_GUN) as usize % GUNS.len()],
            Stage::Drill | Stage::Level => vec2(WIDTH / 2.0, PADDLE_TOP - c.ball_r - DROP),
        }
    }

    /// Meets the drill's ball at exactly `DRILL_X`, moving at exactly `DRILL_V`.
    pub fn steer_drill(&mut self, h: f64, c: &Constants) {
        let place =
            |seconds_to_go: f64| WIDTH / 2.0 - c.drill_x - c.drill_v * seconds_to_go.max(0.0);
        let falling = self.balls.first().filter(|ball| ball.is_flying() && ball.velocity.y > 0.0);
        let since_bounce =
            self.tally.last_bounce.map_or(f64::INFINITY, |bounce| self.time - bounce.time);
        match falling {
            Some(ball) => {
                let to_go = rules::time_to_land(ball.position, ball.velocity, c) - h;
                self.paddle =
                    Paddle { velocity: c.drill_v, ..Paddle::new(place(to_go).clamp(0.0, WIDTH)) };
            }
            // Follow through, then go back for the next one.
            None if since_bounce < LINGER => {
                self.paddle.move_to(self.paddle.x + c.drill_v * h, h, c)
            }
            None => self.paddle.ease_to(place(DROP / c.ball_speed), h, c),
        }
    }
}
