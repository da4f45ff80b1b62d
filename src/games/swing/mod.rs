//! The swing course. It begins with a thrown, bouncing ball.

mod ball;
mod constants;
mod draw;
mod probes;

use crate::sim::{
    About, Button, Event, Game, Input, Overlays, Probe, Rect, Rules, Scene, StateHash, Track, Vec2,
    maths::heading, vec2,
};
use ball::{Ball, Range};
use constants::Constants;
use std::collections::VecDeque;

/// How long the autopilot lets a ball lie before it throws again.
const REST_SECONDS: f64 = 1.2;
/// An arrow shows where a velocity would take the ball in this many seconds.
const ARROW_SECONDS: f64 = 0.22;
/// How fast the arrow keys change a throw, in m/s each second.
const AIM_RATE: f64 = 5.0;
const AIM_SPEED_MAX: f64 = 100.0;

#[derive(Clone, Debug)]
pub struct Swing {
    ball: Ball,
    throws: u32,
    /// The throw that the player is lining up.
    aim: Option<Vec2>,
    /// Seconds for which the ball has lain still.
    rested: f64,
    /// The measurements of earlier throws, which stand until this one has its own.
    earlier_range: Option<Range>,
    earlier_apex_ratio: Option<f64>,
    /// Where the ball was at even intervals, as under a strobe light. For drawing only.
    strobe: VecDeque<Vec2>,
    since_strobe: f64,
}

fn set_launch(c: &Constants) -> Vec2 {
    heading(90.0 - c.launch_deg) * c.launch_speed
}

impl Swing {
    fn range(&self) -> Option<Range> {
        self.ball.range.or(self.earlier_range)
    }

    fn apex_ratio(&self) -> Option<f64> {
        self.ball.apex_ratio.or(self.earlier_apex_ratio)
    }

    fn throw(&mut self, launch: Vec2) {
        (self.earlier_range, self.earlier_apex_ratio) = (self.range(), self.apex_ratio());
        self.ball = Ball::thrown(launch);
        self.throws += 1;
        (self.aim, self.rested, self.since_strobe) = (None, 0.0, 0.0);
        self.strobe.clear();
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

    fn flash_strobe(&mut self, c: &Constants) {
        const STROBE_SECONDS: f64 = 0.05;
        const STROBE_MAX: usize = 400;
        self.since_strobe += c.step_h;
        if self.since_strobe + 1e-9 >= STROBE_SECONDS {
            self.since_strobe = 0.0;
            self.strobe.push_front(self.ball.position);
            self.strobe.truncate(STROBE_MAX);
        }
    }
}

impl Game for Swing {
    type Constants = Constants;

    const ABOUT: About = About {
        id: "swing",
        title: "Swing",
        summary: "Gravity, bounces and energy",
        overlays: draw::OVERLAYS,
        events: &[ball::BOUNCE],
        rules: &[],
    };
    const PROBES: &'static [Probe<Self>] = probes::ALL;
    const TRACK: Option<fn(&Self) -> Option<Track>> =
        Some(|game| Some(Track { id: game.throws, at: game.ball.position }));

    fn new(c: &Constants, _seed: u64) -> Self {
        Self {
            ball: Ball::thrown(set_launch(c)),
            throws: 1,
            aim: None,
            rested: 0.0,
            earlier_range: None,
            earlier_apex_ratio: None,
            strobe: VecDeque::new(),
            since_strobe: 0.0,
        }
    }

    fn step(&mut self, c: &Constants, input: &Input, _: &mut Rules, events: &mut Vec<Event>) {
        if input.by_player {
            self.take_aim(input, c);
        } else if self.rested >= REST_SECONDS || self.aim.is_some() {
            self.throw(set_launch(c));
        }
        if self.ball.is_at_rest() {
            self.rested += c.step_h;
        } else {
            self.ball.step(c, events);
            self.flash_strobe(c);
        }
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ball.hash(hash);
        hash.point(self.aim.unwrap_or(self.ball.launch));
        hash.number(self.rested);
    }

    fn view(&self, c: &Constants, _: &Overlays) -> Rect {
        draw::view(self, c)
    }

    fn draw(&self, c: &Constants, _: &Rules, scene: &mut Scene) {
        draw::game(self, c, scene);
    }

    fn controls(_: &Constants) -> &'static str {
        "Drag to throw · or aim with arrows, then Space"
    }
}
