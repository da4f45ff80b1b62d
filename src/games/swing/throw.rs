//! Throwing the ball, by the autopilot or by a player.

use super::{
    ball::{FirstFlight, ThrownBall},
    constants::Constants,
    strobe::Strobe,
};
use crate::sim::{Button, Input, StateHash, Step, Vec2, maths::heading, vec2};

/// How long the autopilot lets a ball lie before it throws again.
const REST_SECONDS: f64 = 1.2;
/// An arrow shows where a velocity would take the ball in this many seconds.
pub const ARROW_SECONDS: f64 = 0.22;
/// How fast the arrow keys change a throw, in m/s each second.
const AIM_RATE: f64 = 5.0;
const AIM_SPEED_MAX: f64 = 100.0;
const STROBE_DOTS: usize = 400;

#[derive(Clone, Debug)]
pub struct Throw {
    pub ball: ThrownBall,
    pub throws: u32,
    /// The throw that the player is lining up.
    pub aim: Option<Vec2>,
    /// Seconds for which the ball has lain still.
    rested: f64,
    /// The measurements of earlier throws, which stand until this one has its own.
    earlier_range: Option<FirstFlight>,
    earlier_apex_ratio: Option<f64>,
    pub strobe: Strobe,
}

/// The throw that the constants ask for.
pub fn launch_velocity(c: &Constants) -> Vec2 {
    heading(90.0 - c.launch_deg) * c.launch_speed
}

/// A throw can only go up and to the right.
fn allowed(aim: Vec2) -> Vec2 {
    vec2(aim.x.max(0.0), aim.y.min(0.0)).clamp_length_max(AIM_SPEED_MAX)
}

impl Throw {
    pub fn new(c: &Constants) -> Self {
        let ball = ThrownBall::thrown(launch_velocity(c));
        Self {
            ball,
            throws: 1,
            aim: None,
            rested: 0.0,
            earlier_range: None,
            earlier_apex_ratio: None,
            strobe: Strobe::default(),
        }
    }

    pub fn step(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        if step.input.by_player {
            self.take_aim(step.input, c);
        } else if self.rested >= REST_SECONDS || self.aim.is_some() {
            self.throw(launch_velocity(c));
        }
        if self.ball.is_at_rest() {
            self.rested += c.step_h;
        } else {
            self.ball.step(c, step.events);
            self.strobe.pass_time(c.step_h, STROBE_DOTS, || self.ball.flight.position);
        }
    }

    pub fn range(&self) -> Option<FirstFlight> {
        self.ball.range.or(self.earlier_range)
    }

    pub fn apex_ratio(&self) -> Option<f64> {
        self.ball.apex_ratio.or(self.earlier_apex_ratio)
    }

    fn throw(&mut self, launch: Vec2) {
        self.earlier_range = self.range();
        self.earlier_apex_ratio = self.apex_ratio();
        self.ball = ThrownBall::thrown(launch);
        self.throws += 1;
        self.aim = None;
        self.rested = 0.0;
        self.strobe = Strobe::default();
    }

    /// Dragging, or the arrow keys, move the tip of the launch arrow. Letting go, or Space, throws.
    fn take_aim(&mut self, input: &Input, c: &Constants) {
        if let Some(pointer) = input.pointer
            && input.is_down(Button::Pointer)
        {
            self.aim = Some(allowed(pointer / ARROW_SECONDS));
            return;
        }
        let aim = self.aim.unwrap_or(self.ball.launch);
        let has_let_go = input.pointer.is_some() && self.aim.is_some();
        let keys =
            vec2(input.axis(Button::Left, Button::Right), input.axis(Button::Up, Button::Down));
        if has_let_go || input.was_pressed(Button::Action) {
            self.throw(aim);
        } else if keys != Vec2::ZERO {
            self.aim = Some(allowed(aim + keys * AIM_RATE * c.step_h));
        }
    }

    /// The height of the first flight's parabola where the ball now is.
    pub fn parabola(&self, c: &Constants) -> Option<f64> {
        let x = self.ball.flight.position.x;
        let vx = self.ball.launch.x;
        let upward = -self.ball.launch.y;
        if self.ball.bounces > 0 || vx <= 0.0 {
            return None;
        }
        // The ball gets to x at the time t = x / vx, and its height is then upward·t − g·t²/2.
        Some(x * upward / vx - c.gravity * x * x / (2.0 * vx * vx))
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.ball.hash(hash);
        hash.point(self.aim.unwrap_or(self.ball.launch));
        hash.whole(self.aim.is_some());
        hash.number(self.rested);
    }
}
