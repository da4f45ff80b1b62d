//! Throwing the ball, by the autopilot or by a player.

use super::{
    ball::{Ball, Range},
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

#[derive(Clone, Debug)]
pub struct Throw {
    pub ball: Ball,
    pub throws: u32,
    /// The throw that the player is lining up.
    pub aim: Option<Vec2>,
    /// Seconds for which the ball has lain still.
    rested: f64,
    /// The measurements of earlier throws, which stand until this one has its own.
    earlier_range: Option<Range>,
    earlier_apex_ratio: Option<f64>,
    pub strobe: Strobe,
}

pub fn set_launch(c: &Constants) -> Vec2 {
    heading(90.0 - c.launch_deg) * c.launch_speed
}

impl Throw {
    pub fn new(c: &Constants) -> Self {
        let ball = Ball::thrown(set_launch(c));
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

    pub fn step(&mut self, input: &Input, step: &mut Step<Constants>) {
        let c = step.constants;
        if input.by_player {
            self.take_aim(input, c);
        } else if self.rested >= REST_SECONDS || self.aim.is_some() {
            self.throw(set_launch(c));
        }
        if self.ball.is_at_rest() {
            self.rested += c.step_h;
        } else {
            self.ball.step(c, step.events);
            self.strobe.wait(c.step_h, 400, || self.ball.flight.position);
        }
    }

    pub fn range(&self) -> Option<Range> {
        self.ball.range.or(self.earlier_range)
    }

    pub fn apex_ratio(&self) -> Option<f64> {
        self.ball.apex_ratio.or(self.earlier_apex_ratio)
    }

    fn throw(&mut self, launch: Vec2) {
        (self.earlier_range, self.earlier_apex_ratio) = (self.range(), self.apex_ratio());
        self.ball = Ball::thrown(launch);
        self.throws += 1;
        (self.aim, self.rested, self.strobe) = (None, 0.0, Strobe::default());
    }

    /// Dragging, or the arrow keys, move the tip of the launch arrow. Letting go, or Space, throws.
    fn take_aim(&mut self, input: &Input, c: &Constants) {
        let keys =
            vec2(input.axis(Button::Left, Button::Right), input.axis(Button::Up, Button::Down));
        let is_dragging = input.is_held(Button::Pointer) || input.was_pressed(Button::Pointer);
        let aim = self.aim.unwrap_or(self.ball.launch);
        let upward =
            |aim: Vec2| vec2(aim.x.max(0.0), aim.y.min(0.0)).clamp_length_max(AIM_SPEED_MAX);
        match input.pointer {
            Some(pointer) if is_dragging => self.aim = Some(upward(pointer / ARROW_SECONDS)),
            Some(_) if self.aim.is_some() => self.throw(aim),
            _ if input.was_pressed(Button::Action) => self.throw(aim),
            _ if keys != Vec2::ZERO => self.aim = Some(upward(aim + keys * AIM_RATE * c.step_h)),
            _ => {}
        }
    }

    /// The height of the first flight's parabola where the ball now is.
    pub fn parabola(&self, c: &Constants) -> Option<f64> {
        let (x, launch) = (self.ball.flight.position.x, self.ball.launch);
        let is_first_flight = self.ball.bounces == 0 && launch.x > 0.0;
        is_first_flight
            .then(|| x * -launch.y / launch.x - c.gravity * x * x / (2.0 * launch.x * launch.x))
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.ball.hash(hash);
        hash.point(self.aim.unwrap_or(self.ball.launch));
        hash.number(self.rested);
    }
}
