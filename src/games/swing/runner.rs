//! The character on its rope: on the course, or practising at one pivot.

use super::{
    body::{Arc, Body, Flight},
    camera,
    clips::{Activity, Animation},
    constants::{Constants, Rope, Stage},
    events,
    pilot::Reflexes,
    practice,
    rope::{LENGTH_MIN, RopeEvent},
    rules,
    strobe::Strobe,
    track::{ABYSS, START, Track},
};
use crate::sim::{StateHash, Step, Vec2, vec2};

/// The velocity of the dive from the ledge.
const LEAP: Vec2 = vec2(2.0, 2.8);
/// A body that sinks below the first height starts to flail, and below the second it has fallen out.
const FLAILING_Y: f64 = ABYSS - 2.0;
const FALLEN_Y: f64 = ABYSS + 1.0;
/// A plotted trajectory has a gap of so many seconds between two attempts.
pub const GAP_SECONDS: f64 = 0.05;
const STROBE_DOTS: usize = 70;
const COIN_POINTS: f64 = 5.0;

#[derive(Clone, Debug)]
pub struct Runner {
    pub seed: u64,
    pub by_player: bool,
    pub reflexes: Reflexes,
    /// Seconds since this attempt began.
    pub time: f64,
    pub since_grab_or_release: f64,
    /// Whether it has left the ledge.
    pub has_started: bool,
    pub body: Body,
    /// A pivot can be used only once, and none before it: this is the first that is left.
    next_pivot: u32,
    pub track: Track,
    pub distance: f64,
    pub falls: u32,
    pub attempt: u32,
    pub is_over: bool,
    pub last_grab: Option<LastGrab>,
    /// When a throw of the rope last found nothing to catch.
    pub missed_at: Option<f64>,
    pub start_energy: f64,
    /// The most energy that it has had, over what it started with.
    pub surplus_max: f64,
    pub animation: Animation,
    pub camera: Vec2,
    pub strobe: Strobe,
}

#[derive(Clone, Copy, Debug)]
pub struct LastGrab {
    pub before: Flight,
    pub after: Arc,
}

fn starting_body(c: &Constants) -> Body {
    match c.stage {
        Stage::Hang => practice::hanging(c),
        Stage::Grab => practice::approaching(c),
        _ => Body::Flying(Flight { position: START, velocity: LEAP }),
    }
}

/// A boost stops at `SPEED_MAX`, but a body that is already faster keeps its speed.
fn boost_limit(flight: Flight, c: &Constants) -> f64 {
    c.speed_max.max(flight.velocity.length())
}

impl Runner {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let body = starting_body(c);
        Self {
            seed,
            by_player: false,
            reflexes: Reflexes::new(seed),
            time: 0.0,
            since_grab_or_release: 0.0,
            has_started: !c.stage.is_on_course(),
            body,
            next_pivot: 0,
            track: Track::new(seed),
            distance: 0.0,
            falls: 0,
            attempt: 0,
            is_over: false,
            last_grab: None,
            missed_at: None,
            start_energy: body.flight().energy(ABYSS, c.gravity),
            surplus_max: 0.0,
            animation: Animation::new(),
            camera: camera::target(body.flight(), c),
            strobe: Strobe::default(),
        }
    }

    /// A trajectory breaks off here: the body did not travel back to the start.
    pub fn was_just_put_back(&self) -> bool {
        (self.attempt > 0 || self.by_player) && self.time < GAP_SECONDS
    }

    pub fn score(&self) -> f64 {
        let coins = f64::from(self.track.coins);
        // ANCHOR: score
        // floor() rounds down to a whole number.
        let metres = self.distance.floor();
        metres + COIN_POINTS * coins
        // ANCHOR_END
    }

    /// `is_pressed` says whether the player, or the autopilot, has pressed the one key.
    pub fn step(&mut self, is_pressed: bool, step: &mut Step<Constants>) {
        let c = step.constants;
        self.by_player = step.input.by_player;
        self.time += c.step_h;
        if !self.has_started && !is_pressed {
            return;
        }
        self.has_started = true;

        if is_pressed {
            self.grab_or_release(step);
        }
        let event = self.body.step(step);
        if event == Some(RopeEvent::ReachedLevel) {
            self.release(step);
        }
        self.since_grab_or_release += c.step_h;

        let flight = self.body.flight();
        self.measure(flight, c);
        self.animate(flight, c);
        if c.stage.is_on_course() {
            self.track.step(flight.position, step);
        }
        self.referee(flight, step);
    }

    /// The number and the place of the pivot that a throw from `position` would catch.
    pub fn pivot_in_reach(&self, position: Vec2, c: &Constants) -> Option<(u32, Vec2)> {
        let mut index = 0;
        let mut pivot = practice::PIVOT;
        if c.stage.is_on_course() {
            index = self.track.first_beyond(position.x, c).max(self.next_pivot);
            pivot = self.track.pivot(index, c);
        }
        let is_unused = index >= self.next_pivot;
        let is_in_reach = (LENGTH_MIN..=c.reach).contains(&position.distance(pivot));
        // A rope that is let go at 90° would be let go at once from above.
        let would_hold = c.rope != Rope::LetGo || position.y > pivot.y;
        if is_unused && is_in_reach && would_hold { Some((index, pivot)) } else { None }
    }

    fn grab_or_release(&mut self, step: &mut Step<Constants>) {
        match self.body {
            Body::Flying(flight) => self.grab(flight, step),
            Body::Swinging(_) | Body::Slack { .. } => self.release(step),
        }
    }

    fn grab(&mut self, before: Flight, step: &mut Step<Constants>) {
        let c = step.constants;
        let Some((index, pivot)) = self.pivot_in_reach(before.position, c) else {
            self.missed_at = Some(self.time);
            return;
        };
        let mut after = Arc::through(before.position, pivot);
        let omega = rules::grab(before.velocity, after.theta, after.length, step);
        let omega_max = boost_limit(before, c) / after.length;
        after.omega = omega.clamp(-omega_max, omega_max);

        self.body = Body::Swinging(after);
        self.next_pivot = index + 1;
        self.since_grab_or_release = 0.0;
        self.last_grab = Some(LastGrab { before, after });
        step.events.push(events::GRAB);
    }

    fn release(&mut self, step: &mut Step<Constants>) {
        let mut flight = self.body.flight();
        if let Some(arc) = self.body.arc() {
            let speed_max = boost_limit(flight, step.constants);
            flight.velocity = rules::release(arc, step).clamp_length_max(speed_max);
        }
        self.body = Body::Flying(flight);
        self.since_grab_or_release = 0.0;
        step.events.push(events::RELEASE);
    }

    fn measure(&mut self, flight: Flight, c: &Constants) {
        let surplus = flight.energy(ABYSS, c.gravity) - self.start_energy;
        self.surplus_max = self.surplus_max.max(surplus);
        if c.stage.is_on_course() {
            self.distance = self.distance.max(flight.position.x);
        }
    }

    fn animate(&mut self, flight: Flight, c: &Constants) {
        let activity = if self.body.pivot().is_some() {
            Activity::Hanging { vx: flight.velocity.x }
        } else if flight.position.y > FLAILING_Y && flight.velocity.y > 0.0 {
            Activity::FallingOut
        } else {
            Activity::Flying
        };
        self.animation.step(activity, c);
        self.camera = camera::follow(self.camera, flight, c);
        self.strobe.pass_time(c.step_h, STROBE_DOTS, || flight.position);
    }

    /// Ends the attempt after a fall, or when a practice grab has had its time.
    fn referee(&mut self, flight: Flight, step: &mut Step<Constants>) {
        let c = step.constants;
        let is_free = self.body.pivot().is_none();
        if c.stage == Stage::Grab {
            // A player may swing for as long as they like.
            if self.time >= practice::GRAB_SECONDS && (is_free || !self.by_player) {
                self.start_again(c);
            }
        } else if is_free && flight.position.y > FALLEN_Y && flight.velocity.y > 0.0 {
            self.falls += 1;
            step.events.push(events::FELL);
            if c.stage == Stage::Arcade {
                self.is_over = true;
            } else {
                self.start_again(c);
            }
        }
    }

    fn start_again(&mut self, c: &Constants) {
        *self = Self {
            by_player: self.by_player,
            reflexes: self.reflexes.at_rest(),
            falls: self.falls,
            attempt: self.attempt + 1,
            last_grab: self.last_grab,
            surplus_max: self.surplus_max,
            ..Self::new(c, self.seed)
        };
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.body.hash(hash);
        self.track.hash(hash);
        self.reflexes.hash(hash);
        for number in [self.time, self.since_grab_or_release, self.distance] {
            hash.number(number);
        }
        hash.whole(self.next_pivot);
        hash.whole(self.falls);
        hash.whole(self.attempt);
        hash.whole(self.has_started);
        hash.whole(self.is_over);
    }
}
