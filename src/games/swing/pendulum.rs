//! A bob on a pivot at the origin.

use super::{
    body::{Arc, Body, wrapped},
    constants::{Constants, Rope, Update},
    events, exact,
    instruments::{Instruments, Pass},
    integrators,
    rope::RopeEvent,
    runner::GAP_SECONDS,
    strobe::Strobe,
};
use crate::sim::{Button, Input, Random, StateHash, Step, Vec2};

/// The per-frame update counts in pixels, and there are this many to the metre.
const PIXELS_PER_METRE: f64 = 60.0;
/// A bob that starts with a push is pushed again after this many small-angle periods.
const REPEAT_PERIODS: f64 = 2.2;
/// The arrow keys push with this share of the bob's weight.
const KEY_PUSH: f64 = 0.4;
/// A hand can lift the bob by so many degrees.
const LIFT_MAX: f64 = 179.0;
/// An angle that jumps by more radians than this has wrapped round at the top.
const JUMP_MAX: f64 = 3.0;
/// Times that differ by less than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;
const STROBE_DOTS: usize = 50;

#[derive(Clone, Debug)]
pub struct Pendulum {
    pub body: Body,
    /// The body one step ago.
    pub previous: Body,
    pub time: f64,
    pub is_held: bool,
    pub instruments: Instruments,
    pub start: SwingStart,
    /// Its last release from rest, if nothing has disturbed it since.
    pub release: Option<Release>,
    /// The angles at which the rope last went slack, and last snapped taut.
    pub slack_at: Option<f64>,
    pub snapped_at: Option<f64>,
    /// Turns over the top with the rope taut.
    pub loops: u32,
    /// Frames of the simulated display so far.
    frames: u64,
    /// When the autopilot last put the bob back at its start.
    repeated_at: Option<f64>,
    pub strobe: Strobe,
}

/// The moment at which the bob was last let go or pushed.
#[derive(Clone, Copy, Debug)]
pub struct SwingStart {
    pub time: f64,
    pub body: Body,
}

#[derive(Clone, Copy, Debug)]
pub struct Release {
    pub time: f64,
    /// The angle from which the bob was let go.
    pub amplitude: f64,
}

fn starting_body(c: &Constants) -> Body {
    // `START_V2` is v² / gL, and ω = v / L.
    let omega = (c.start_v2 * c.gravity / c.length).sqrt();
    let theta = c.start_deg.to_radians();
    Body::Swinging(Arc { pivot: Vec2::ZERO, length: c.length, theta, omega })
}

impl Pendulum {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let body = starting_body(c);
        let release = Release { time: 0.0, amplitude: c.start_deg.to_radians() };
        Self {
            body,
            previous: body,
            time: 0.0,
            is_held: false,
            // Each length gets noise of its own, as it would on a real bench.
            instruments: Instruments::new(Random::new(seed ^ c.length.to_bits())),
            start: SwingStart { time: 0.0, body },
            release: if c.start_v2 == 0.0 { Some(release) } else { None },
            slack_at: None,
            snapped_at: None,
            loops: 0,
            frames: 0,
            repeated_at: None,
            strobe: Strobe::default(),
        }
    }

    pub fn step(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        self.previous = self.body;
        self.time += c.step_h;
        self.is_held = false;
        if step.input.by_player {
            self.obey(step.input, c);
        } else {
            self.repeat_if_due(c);
        }
        if self.is_held {
            // The display's frames go by, but they move nothing.
            self.frames = (self.time * c.display_hz) as u64;
        } else {
            match c.update {
                Update::FixedStep => self.swing(step),
                Update::PerFrame => self.swing_by_frames(step),
            }
        }
        self.strobe.pass_time(c.step_h, STROBE_DOTS, || self.body.flight().position);
    }

    /// Measurements made under other forces would be mixed up with the new ones.
    pub fn retune(&mut self, old: &Constants, new: &Constants) {
        let swings_as_before = old.gravity == new.gravity
            && old.damping == new.damping
            && old.integrator == new.integrator;
        if swings_as_before {
            return;
        }
        self.measure_from_now();
        // The exact answer still holds for a bob that has not yet moved.
        let has_moved = self.release.is_some_and(|release| release.time != self.time);
        if has_moved {
            self.release = None;
        }
    }

    fn swing(&mut self, step: &mut Step<Constants>) {
        let before = self.body;
        match self.body.step(step) {
            Some(RopeEvent::WentSlack(theta)) => self.slack_at = Some(theta),
            Some(RopeEvent::SnappedTaut(theta)) => self.snapped_at = Some(theta),
            Some(RopeEvent::WentOverTheTop) => self.loops += 1,
            Some(RopeEvent::ReachedLevel) => self.body = Body::Flying(self.body.flight()),
            None => {}
        }
        if let Some(before) = before.arc()
            && let Some(after) = self.body.arc()
        {
            self.check_pass(before.theta, after.theta, self.time, step.constants.step_h, step);
        }
    }

    /// The update of a game that was written for one display and never tried on another.
    fn swing_by_frames(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        let dt = 1.0 / c.display_hz;
        while let Some(arc) = self.body.arc() {
            let end_of_frame = (self.frames + 1) as f64 * dt;
            if end_of_frame > self.time + ROUNDING {
                return;
            }
            self.frames += 1;
            // That game counts lengths in pixels, and ω in radians a frame.
            let stiffness = c.gravity / (arc.length * PIXELS_PER_METRE);
            let mut theta = arc.theta;
            let mut omega = arc.omega * dt;
            let alpha = integrators::pendulum(theta, 0.0, stiffness, 0.0);
            // ANCHOR: per_frame
            omega += alpha * dt;
            theta += omega; // dt is missing!
            omega *= 0.999; // It is missing here too.
            // ANCHOR_END
            self.body = Body::Swinging(Arc { theta: wrapped(theta), omega: omega / dt, ..arc });
            self.check_pass(arc.theta, theta, end_of_frame, dt, step);
        }
    }

    /// Tells the instruments if the angle went through zero in the `h` seconds up to `now`.
    fn check_pass(
        &mut self,
        before: f64,
        after: f64,
        now: f64,
        h: f64,
        step: &mut Step<Constants>,
    ) {
        let has_changed_sides = before != 0.0 && (before < 0.0) != (after < 0.0);
        if has_changed_sides && (after - before).abs() < JUMP_MAX {
            // The angle changes almost evenly near the bottom, so a straight line finds the moment.
            let time = now - h * after / (after - before);
            let pass = Pass { time, is_rightward: after > before };
            let has_autopilot = !step.input.by_player;
            self.instruments.note_pass(pass, has_autopilot, step.constants);
            step.events.push(events::BOTTOM);
        }
    }

    /// A push, or a bob that flies off, is over quickly. So the autopilot shows it again.
    fn repeat_if_due(&mut self, c: &Constants) {
        let has_flown_off = c.rope == Rope::LetGo && self.body.pivot().is_none();
        if c.start_v2 > 0.0 || has_flown_off {
            let interval = REPEAT_PERIODS * exact::small_angle_period(c.gravity / c.length);
            // Below the circle, a bob would leave the view and stretch every plot's axis.
            let has_dropped_out = has_flown_off && self.body.flight().position.y > c.length;
            if has_dropped_out || self.time - self.start.time > interval {
                self.begin(starting_body(c));
                self.repeated_at = Some(self.time);
            }
        }
    }

    /// A trajectory breaks off here: the bob did not travel back to the start.
    pub fn was_just_put_back(&self) -> bool {
        self.repeated_at.is_some_and(|time| self.time - time < GAP_SECONDS)
    }

    fn begin(&mut self, body: Body) {
        self.body = body;
        self.strobe = Strobe::default();
        self.measure_from_now();
        self.release = None;
        if let Some(arc) = body.arc()
            && arc.omega == 0.0
        {
            self.release = Some(Release { time: self.time, amplitude: arc.theta });
        }
    }

    fn measure_from_now(&mut self) {
        self.start = SwingStart { time: self.time, body: self.body };
        self.instruments.reset();
    }

    fn obey(&mut self, input: &Input, c: &Constants) {
        if let Some(pointer) = input.pointer
            && input.is_down(Button::Pointer)
        {
            self.hold_toward(pointer, c);
        }
        let direction = input.axis(Button::Left, Button::Right);
        if direction != 0.0 {
            self.push(direction, c);
        }
        if input.was_pressed(Button::Action) {
            self.instruments.click(self.time);
        }
    }

    fn hold_toward(&mut self, pointer: Vec2, c: &Constants) {
        // The hand keeps to whole degrees, so that an angle can be set exactly.
        let degrees = Arc::through(pointer, Vec2::ZERO).theta.to_degrees().round();
        let theta = degrees.clamp(-LIFT_MAX, LIFT_MAX).to_radians();
        self.begin(Body::Swinging(Arc { pivot: Vec2::ZERO, length: c.length, theta, omega: 0.0 }));
        self.is_held = true;
    }

    fn push(&mut self, direction: f64, c: &Constants) {
        let Body::Swinging(arc) = &mut self.body else { return };
        // The push is level, so only the share cos θ of it lies along the arc.
        let alpha = direction * KEY_PUSH * c.gravity / arc.length * libm::cos(arc.theta);
        arc.omega += alpha * c.step_h;
        self.release = None;
        self.measure_from_now();
    }

    /// θ and ω by the formula, where it applies.
    pub fn exact(&self, c: &Constants) -> Option<[f64; 2]> {
        let release = self.release?;
        if c.damping != 0.0 || c.update != Update::FixedStep || c.rope != Rope::Rod {
            return None;
        }
        Some(exact::state(release.amplitude, c.gravity / c.length, self.time - release.time))
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.body.hash(hash);
        hash.number(self.time);
        hash.whole(self.is_held);
        self.instruments.hash(hash);
        hash.whole(self.frames);
    }
}
