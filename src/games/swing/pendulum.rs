//! A bob on a pivot at the origin.

use super::{
    body::{Arc, Body, Change, wrapped},
    constants::{Constants, Rope, Update},
    events, exact,
    instruments::Instruments,
    integrators,
    strobe::Strobe,
};
use crate::sim::{Button, Input, Random, StateHash, Step, Vec2};

/// The per-frame update counts in pixels, and there are this many to the metre.
const PIXELS_PER_METRE: f64 = 60.0;
/// A bob that starts with a push is pushed again after this many small-angle periods.
const REPEAT_PERIODS: f64 = 2.2;
/// The arrow keys push with this share of the bob's weight.
const KEY_PUSH: f64 = 0.4;

#[derive(Clone, Debug)]
pub struct Pendulum {
    pub body: Body,
    pub time: f64,
    pub is_held: bool,
    pub instruments: Instruments,
    /// When it was last let go from rest and at what angle, if nothing has disturbed it since.
    pub release: Option<(f64, f64)>,
    /// The body when it was last let go or pushed off, and one step ago.
    pub started: (f64, Body),
    pub previous: Body,
    pub slack_at: Option<f64>,
    pub snapped_at: Option<f64>,
    /// Turns over the top with the rope taut.
    pub loops: u32,
    /// Frames of the simulated display so far.
    frames: u64,
    pub strobe: Strobe,
}

fn start(c: &Constants) -> Body {
    let omega = (c.start_v2 * c.gravity / c.length).sqrt();
    Body::Swinging(Arc {
        pivot: Vec2::ZERO,
        length: c.length,
        theta: c.start_deg.to_radians(),
        omega,
    })
}

impl Pendulum {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let body = start(c);
        Self {
            body,
            time: 0.0,
            is_held: false,
            // Each length gets noise of its own, as it would on a real bench.
            instruments: Instruments::new(Random::new(seed ^ c.length.to_bits())),
            release: (c.start_v2 == 0.0).then_some((0.0, c.start_deg.to_radians())),
            started: (0.0, body),
            previous: body,
            slack_at: None,
            snapped_at: None,
            loops: 0,
            frames: 0,
            strobe: Strobe::default(),
        }
    }

    pub fn step(&mut self, input: &Input, step: &mut Step<Constants>) {
        let c = step.constants;
        self.previous = self.body;
        self.time += c.step_h;
        if input.by_player {
            self.handle(input, c);
        } else {
            self.is_held = false;
            self.repeat(c);
        }
        match c.update {
            _ if self.is_held => self.frames = (self.time * c.display_hz) as u64,
            Update::FixedStep => self.swing(!input.by_player, step),
            Update::PerFrame => self.swing_by_frames(!input.by_player, step),
        }
        self.strobe.wait(c.step_h, 50, || self.body.flight().position);
    }

    /// Measurements made under other forces would be mixed up with the new ones.
    pub fn retune(&mut self, old: &Constants, new: &Constants) {
        if (old.gravity, old.damping, old.integrator) != (new.gravity, new.damping, new.integrator)
        {
            self.instruments.reset();
            (self.release, self.started) =
                (self.release.filter(|(time, _)| *time == self.time), (self.time, self.body));
        }
    }

    fn swing(&mut self, has_autopilot: bool, step: &mut Step<Constants>) {
        let before = self.body;
        match self.body.step(step) {
            Some(Change::WentSlack(theta)) => self.slack_at = Some(theta),
            Some(Change::SnappedTaut(theta)) => self.snapped_at = Some(theta),
            Some(Change::WentOverTheTop) => self.loops += 1,
            Some(Change::ReachedLevel) => self.body = Body::Flying(self.body.flight()),
            None => {}
        }
        if let (Some(before), Some(after)) = (before.arc(), self.body.arc()) {
            self.time_pass(
                before.theta,
                after.theta,
                self.time,
                step.constants.step_h,
                has_autopilot,
                step,
            );
        }
    }

    /// The update of a game that was written for one display and never tried on another.
    fn swing_by_frames(&mut self, has_autopilot: bool, step: &mut Step<Constants>) {
        let (c, dt) = (step.constants, 1.0 / step.constants.display_hz);
        while let (Some(arc), true) =
            (self.body.arc(), (self.frames + 1) as f64 * dt <= self.time + 1e-9)
        {
            self.frames += 1;
            let (mut theta, mut omega) = (arc.theta, arc.omega * dt);
            let alpha =
                integrators::pendulum(theta, 0.0, c.gravity / (arc.length * PIXELS_PER_METRE), 0.0);
            // ANCHOR: per_frame
            omega += alpha * dt;
            theta += omega; // dt is missing!
            omega *= 0.999; // and here too
            // ANCHOR_END
            self.body = Body::Swinging(Arc { theta: wrapped(theta), omega: omega / dt, ..arc });
            self.time_pass(arc.theta, theta, self.frames as f64 * dt, dt, has_autopilot, step);
        }
    }

    /// The angle changes almost evenly near the bottom, so a straight line finds the moment of passing it.
    fn time_pass(
        &mut self,
        before: f64,
        after: f64,
        now: f64,
        h: f64,
        has_autopilot: bool,
        step: &mut Step<Constants>,
    ) {
        if (before < 0.0) != (after < 0.0) && before != 0.0 && (after - before).abs() < 3.0 {
            self.instruments.pass(
                now - h * after / (after - before),
                after > before,
                has_autopilot,
                step.constants,
            );
            step.events.push(events::BOTTOM);
        }
    }

    fn repeat(&mut self, c: &Constants) {
        let is_one_off = c.start_v2 > 0.0 || c.rope == Rope::LetGo && self.body.pivot().is_none();
        if is_one_off
            && self.time - self.started.0
                > REPEAT_PERIODS * exact::small_angle_period(c.gravity / c.length)
        {
            self.begin(start(c));
        }
    }

    fn begin(&mut self, body: Body) {
        (self.body, self.started, self.strobe) = (body, (self.time, body), Strobe::default());
        self.release = body.arc().filter(|arc| arc.omega == 0.0).map(|arc| (self.time, arc.theta));
        self.instruments.reset();
    }

    fn handle(&mut self, input: &Input, c: &Constants) {
        let is_down = input.is_held(Button::Pointer) || input.was_pressed(Button::Pointer);
        let grip = input.pointer.filter(|_| is_down);
        self.is_held = grip.is_some();
        if let Some(pointer) = grip {
            // Whole degrees, so that an angle can be set exactly.
            let theta = Arc::through(pointer, Vec2::ZERO)
                .theta
                .to_degrees()
                .round()
                .clamp(-179.0, 179.0)
                .to_radians();
            self.begin(Body::Swinging(Arc {
                pivot: Vec2::ZERO,
                length: c.length,
                theta,
                omega: 0.0,
            }));
        }
        let push = input.axis(Button::Left, Button::Right);
        if let (Body::Swinging(arc), true) = (&mut self.body, push != 0.0) {
            arc.omega += push * KEY_PUSH * c.gravity / arc.length * libm::cos(arc.theta) * c.step_h;
            (self.release, self.started) = (None, (self.time, self.body));
            self.instruments.reset();
        }
        if input.was_pressed(Button::Action) {
            self.instruments.click(self.time);
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.body.hash(hash);
        hash.number(self.time);
        hash.number(self.instruments.gate_period.unwrap_or(0.0));
        hash.whole(self.frames);
    }
}
