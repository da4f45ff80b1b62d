//! What the solver can be tuned by.

use super::grid::Reach;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolverSettings {
    pub step_h: f32,
    pub substeps: u32,
    pub gravity: f32,
    pub restitution: f32,
    /// A slower impact does not bounce, or nothing would ever lie still.
    pub bounce_speed_min: f32,
    pub friction: f32,
    /// A contact is a stiff, heavily damped spring of this frequency.
    pub contact_hz: f32,
    pub damping_ratio: f32,
    /// However deep an overlap is, it is undone no faster than this.
    pub push_speed_max: f32,
    /// Where the game caps speeds, no bounce starts from a higher one.
    pub speed_max: f32,
    pub reach: Reach,
}
