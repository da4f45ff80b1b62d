//! The character on its rope: on the course, or practising at one pivot.

use super::{
    body::{Arc, Body, Change, Flight, LENGTH_MIN},
    clips::{Animation, Doing},
    constants::{Constants, Rope, Stage},
    events, pilot,
    strobe::Strobe,
    track::{ABYSS, START, Track},
};
use crate::sim::{
    Button, Input, StateHash, Step, Vec2,
    maths::{ease, heading},
    vec2,
};

/// The one pivot of the practice stages, the rope's length there, and the speed of the approach.
pub const PRACTICE_PIVOT: Vec2 = vec2(0.0, 0.5);
const PRACTICE_LENGTH: f64 = 3.5;
const APPROACH_SPEED: f64 = 7.0;
/// How long the approach takes, and the whole of a practice run.
const APPROACH_SECONDS: f64 = 0.5;
const PRACTICE_SECONDS: f64 = 2.4;
/// The dive from the ledge, and how long the autopilot waits before it.
const LEAP: Vec2 = vec2(2.0, 2.8);
const WAIT_SECONDS: f64 = 0.4;
const COIN_POINTS: f64 = 5.0;

#[derive(Clone, Debug)]
pub struct Runner {
    pub seed: u64,
    pub by_player: bool,
    /// Seconds since this attempt began, and since the body last grabbed or let go.
    pub time: f64,
    pub since_change: f64,
    /// False while it stands on the ledge.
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

/// The approach takes a whole number of steps, so that the grab comes at exactly the set place.
pub fn approach_seconds(c: &Constants) -> f64 {
    (APPROACH_SECONDS / c.step_h).round() * c.step_h
}

fn start(c: &Constants) -> Body {
    let hanging_at = |degrees: f64| Arc {
        pivot: PRACTICE_PIVOT,
        length: PRACTICE_LENGTH,
        theta: degrees.to_radians(),
        omega: 0.0,
    };
    match c.stage {
        Stage::Hang => Body::Swinging(hanging_at(-c.start_deg)),
        Stage::Grab => {
            let at_grab = Flight {
                position: hanging_at(c.grab_deg).position(),
                velocity: heading(90.0 + c.dive_deg) * APPROACH_SPEED,
            };
            Body::Flying(at_grab.after(-approach_seconds(c), c.gravity))
        }
        _ => Body::Flying(Flight { position: START, velocity: LEAP }),
    }
}

impl Runner {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let body = start(c);
        Self {
            seed,
            by_player: false,
            time: 0.0,
            since_change: 0.0,
            has_started: !Self::is_on_course(c),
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
            camera: Self::camera_target(body.flight(), c),
            strobe: Strobe::default(),
        }
    }

    pub fn is_on_course(c: &Constants) -> bool {
        matches!(c.stage, Stage::Course | Stage::Arcade)
    }

    /// A trajectory breaks off here: the body did not travel back to the start.
    pub fn was_just_put_back(&self) -> bool {
        (self.attempt > 0 || self.by_player) && self.time < 0.05
    }

    pub fn score(&self) -> f64 {
        self.distance.floor() + COIN_POINTS * f64::from(self.track.coins)
    }

    pub fn step(&mut self, input: &Input, step: &mut Step<Constants>) {
        let c = step.constants;
        self.by_player = input.by_player;
        let is_pressed = match input.by_player {
            true => [Button::Action, Button::Pointer, Button::Up]
                .into_iter()
                .any(|button| input.was_pressed(button)),
            false if self.has_started => pilot::presses(self, c),
            false => self.time >= WAIT_SECONDS,
        };
        self.time += c.step_h;
        self.has_started |= is_pressed;
        if !self.has_started {
            return;
        }

        // ANCHOR: step
        if is_pressed {
            self.grab_or_release(step);
        }
        let change = self.body.step(step);
        if change == Some(Change::ReachedLevel) {
            self.release(step);
        }
        // ANCHOR_END
        self.since_change += c.step_h;
        self.follow(self.body.flight(), step);
    }

    /// The pivot that a throw would go to: its number and its place.
    pub fn target(&self, position: Vec2, c: &Constants) -> Option<(u32, Vec2)> {
        match Self::is_on_course(c) {
            true => Some(self.track.first_beyond(position.x, c).max(self.next_pivot))
                .map(|index| (index, self.track.pivot(index, c))),
            false => (self.next_pivot == 0).then_some((0, PRACTICE_PIVOT)),
        }
    }

    pub fn can_grab(position: Vec2, pivot: Vec2, c: &Constants) -> bool {
        // A rope that is let go at 90° would be let go at once from above.
        (LENGTH_MIN..=c.reach).contains(&position.distance(pivot))
            && (c.rope != Rope::LetGo || position.y > pivot.y)
    }

    fn grab_or_release(&mut self, step: &mut Step<Constants>) {
        let Body::Flying(before) = self.body else { return self.release(step) };
        let target = self
            .target(before.position, step.constants)
            .filter(|(_, pivot)| Self::can_grab(before.position, *pivot, step.constants));
        let Some((index, pivot)) = target else { return self.missed_at = Some(self.time) };

        let mut after = Arc::through(before.position, pivot);
        let fastest = step.constants.speed_max.max(before.velocity.length()) / after.length;
        after.omega =
            step.grab(before.velocity, after.theta, after.length).clamp(-fastest, fastest);
        (self.body, self.next_pivot, self.since_change) = (Body::Swinging(after), index + 1, 0.0);
        self.last_grab = Some(LastGrab { before, after });
        step.events.push(events::GRAB);
    }

    fn release(&mut self, step: &mut Step<Constants>) {
        let mut flight = self.body.flight();
        if let Some(arc) = self.body.arc() {
            flight.velocity = step
                .release(arc)
                .clamp_length_max(step.constants.speed_max.max(flight.velocity.length()));
        }
        (self.body, self.since_change) = (Body::Flying(flight), 0.0);
        step.events.push(events::RELEASE);
    }

    /// All that follows from where the body has got to.
    fn follow(&mut self, flight: Flight, step: &mut Step<Constants>) {
        let (c, Flight { position, velocity }) = (step.constants, flight);
        let is_free = self.body.pivot().is_none();
        self.surplus_max =
            self.surplus_max.max(flight.energy(ABYSS, c.gravity) - self.start_energy);
        self.camera += (Self::camera_target(flight, c) - self.camera) * ease(6.0, c.step_h);
        self.strobe.wait(c.step_h, 70, || position);
        self.animation.step(
            match is_free {
                false => Doing::Hanging { vx: velocity.x },
                true if position.y > ABYSS - 2.0 && velocity.y > 0.0 => Doing::FallingOut,
                true => Doing::Flying,
            },
            c,
        );
        if Self::is_on_course(c) {
            self.distance = self.distance.max(position.x);
            self.track.step(position, c, step.events);
        }

        let has_fallen = is_free && position.y > ABYSS + 1.0 && velocity.y > 0.0;
        if has_fallen && c.stage != Stage::Grab {
            self.falls += 1;
            self.is_over = c.stage == Stage::Arcade;
            step.events.push(events::FELL);
        }
        let starts_again = match c.stage {
            Stage::Grab => self.time >= PRACTICE_SECONDS && (is_free || !self.by_player),
            _ => has_fallen && c.stage != Stage::Arcade,
        };
        if starts_again {
            let Self { by_player, falls, last_grab, surplus_max, .. } = *self;
            *self = Self {
                by_player,
                falls,
                last_grab,
                surplus_max,
                attempt: self.attempt + 1,
                ..Self::new(c, self.seed)
            };
        }
    }

    /// The middle of the view: ahead of the body, and no lower than shows the abyss.
    fn camera_target(Flight { position, velocity }: Flight, c: &Constants) -> Vec2 {
        match c.stage {
            Stage::Hang => PRACTICE_PIVOT + Vec2::Y * 0.27 * c.view_h,
            Stage::Grab => PRACTICE_PIVOT + vec2(1.2, 0.39 * c.view_h),
            _ => {
                let lowest = ABYSS + 0.4 - c.view_h / 2.0;
                vec2(
                    position.x + 0.2 * c.view_h + 0.16 * velocity.x,
                    lowest.min(position.y + 0.3 * c.view_h - (10.5 - c.view_h).max(0.0) * 0.4),
                )
            }
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.body.hash(hash);
        self.track.hash(hash);
        for number in [self.time, self.since_change, self.distance] {
            hash.number(number);
        }
        hash.whole(self.next_pivot);
        hash.whole(self.falls);
    }
}
