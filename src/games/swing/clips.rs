//! The character's animation: clips of poses, and the choice of which to show.

use super::constants::Constants;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clip {
    Backward = -1,
    Neutral = 0,
    Forward = 1,
    Spin = 2,
    Fall = 3,
}

/// Angles are in degrees from straight down, positive toward the way that the character faces.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The turn of the whole body. The other angles are measured from it.
    pub turn: f64,
    /// The upper and the lower part of each limb, the far one first.
    pub legs: [[f64; 2]; 2],
    pub arms: [[f64; 2]; 2],
    pub origin: Origin,
}

/// The point of a pose that is put where the physics says the body is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Hand,
    Belly,
}

const fn hanging(turn: f64, thigh: f64, shin: f64) -> Pose {
    Pose {
        turn,
        legs: [[thigh - 14.0, shin - 22.0], [thigh, shin]],
        arms: [[170.0, 190.0], [165.0, 195.0]],
        origin: Origin::Hand,
    }
}

const fn tucked(turn: f64) -> Pose {
    Pose {
        turn,
        legs: [[105.0, -15.0], [120.0, 0.0]],
        arms: [[35.0, 85.0], [50.0, 95.0]],
        origin: Origin::Belly,
    }
}

const fn flailing(arm: f64, leg: f64) -> Pose {
    Pose {
        turn: 12.0,
        legs: [[-leg, -leg - 30.0], [leg, leg - 30.0]],
        arms: [[-arm, -arm - 25.0], [arm, arm + 25.0]],
        origin: Origin::Belly,
    }
}

pub const STANDING: Pose = Pose {
    turn: 0.0,
    legs: [[-12.0, -14.0], [16.0, 6.0]],
    arms: [[-20.0, 0.0], [25.0, 70.0]],
    origin: Origin::Belly,
};

const NEUTRAL: &[Pose] = &[
    hanging(0.0, 4.0, -4.0),
    hanging(1.0, 8.0, -2.0),
    hanging(2.0, 11.0, 0.0),
    hanging(1.0, 8.0, -2.0),
];
const FORWARD: &[Pose] = &[
    hanging(8.0, 30.0, 0.0),
    hanging(16.0, 50.0, 25.0),
    hanging(22.0, 65.0, 55.0),
    hanging(25.0, 72.0, 70.0),
];
const BACKWARD: &[Pose] = &[
    hanging(-5.0, -5.0, -30.0),
    hanging(-10.0, -14.0, -60.0),
    hanging(-15.0, -20.0, -85.0),
    hanging(-18.0, -24.0, -100.0),
];
const SPIN: &[Pose] = &[
    tucked(0.0),
    tucked(-45.0),
    tucked(-90.0),
    tucked(-135.0),
    tucked(-180.0),
    tucked(-225.0),
    tucked(-270.0),
    tucked(-315.0),
];
const FALL: &[Pose] =
    &[flailing(110.0, 30.0), flailing(135.0, 5.0), flailing(150.0, -25.0), flailing(130.0, 5.0)];

/// What the body is doing, as far as the animation cares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Hanging { vx: f64 },
    Flying,
    FallingOut,
}

#[derive(Clone, Debug)]
pub struct Animation {
    pub clip: Clip,
    /// Seconds since the clip began.
    elapsed: f64,
    /// The least speed at which it has leant.
    pub slowest_lean: Option<f64>,
    /// The greatest speed at which it has not.
    pub fastest_neutral: Option<f64>,
}

impl Clip {
    pub fn poses(self) -> &'static [Pose] {
        match self {
            Self::Backward => BACKWARD,
            Self::Neutral => NEUTRAL,
            Self::Forward => FORWARD,
            Self::Spin => SPIN,
            Self::Fall => FALL,
        }
    }

    fn choose(activity: Activity, lean_speed: f64) -> Self {
        use Activity::{FallingOut, Flying, Hanging};
        use Clip::{Backward, Fall, Forward, Neutral, Spin};
        // ANCHOR: choose_clip
        match activity {
            Hanging { vx } if vx > lean_speed => Forward,
            Hanging { vx } if vx < -lean_speed => Backward,
            Hanging { .. } => Neutral,
            Flying => Spin,
            FallingOut => Fall,
        }
        // ANCHOR_END
    }
}

impl Animation {
    pub fn new() -> Self {
        Self { clip: Clip::Neutral, elapsed: 0.0, slowest_lean: None, fastest_neutral: None }
    }

    pub fn step(&mut self, activity: Activity, c: &Constants) {
        let clip = Clip::choose(activity, c.lean_speed);
        if clip == self.clip {
            self.elapsed += c.step_h;
        } else {
            self.clip = clip;
            self.elapsed = 0.0;
        }
        if let Activity::Hanging { vx } = activity {
            self.note_speed(vx.abs());
        }
    }

    fn note_speed(&mut self, speed: f64) {
        if self.clip == Clip::Neutral {
            let fastest = self.fastest_neutral.unwrap_or(0.0);
            self.fastest_neutral = Some(speed.max(fastest));
        } else {
            let slowest = self.slowest_lean.unwrap_or(f64::INFINITY);
            self.slowest_lean = Some(speed.min(slowest));
        }
    }

    /// The number of the pose to show, from 0.
    pub fn frame(&self, c: &Constants) -> usize {
        let duration = if self.clip == Clip::Forward { c.forward_frame_s } else { c.frame_s };
        let count = self.clip.poses().len();
        let is_lean = matches!(self.clip, Clip::Forward | Clip::Backward);
        // ANCHOR: frame
        // "as usize" rounds down to a whole number.
        let frame = (self.elapsed / duration) as usize;
        if is_lean {
            frame.min(count - 1) // Stay on the last one.
        } else {
            frame % count // Go back to the first one.
        }
        // ANCHOR_END
    }
}
