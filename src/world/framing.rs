//! The part of a world that its board shows: what `view` asks for, or else all that was drawn.

use crate::script::Stepped;
use crate::sim::{Rect, Vec2, maths::ease, vec2};

/// Width over height, where the script does not say.
const ASPECT: f64 = 1.6;
/// A view that is given is widened or heightened until it lies between these.
const ASPECTS: [f64; 2] = [0.5, 2.5];
const EMPTY: Rect = Rect::new(-8.0, -5.0, 16.0, 10.0);
/// The room that is left around what was drawn, as a share of its size.
const ROOM: f64 = 0.14;
/// The view grows when anything comes within this share of its edge.
const EDGE: f64 = 0.07;
/// How fast the view moves to its goal, per second.
const RATE: f64 = 5.0;
/// So long after an edit, a view that has become far too large shrinks again.
const SETTLING_SECONDS: f64 = 3.0;
/// Sizes beyond this would overflow.
const FAR: f64 = 1e100;

/// What one step asks of the view.
#[derive(Clone, Copy, Default)]
pub enum Wanted {
    #[default]
    Nothing,
    ToHold(Rect),
    Exactly(Rect),
}

#[derive(Clone, Copy, Default)]
pub struct Framing {
    view: Option<Rect>,
    /// Where the view is going. There is none while the script gives the view.
    goal: Option<Rect>,
    /// Around all that was drawn.
    covered: Option<Rect>,
    /// The seconds since the last edit, while `covered` is being found out anew.
    since_edit: Option<f64>,
}

impl Wanted {
    pub fn by(stepped: &Stepped) -> Self {
        let near = |rect: Rect| {
            Rect::spanning(
                rect.min.clamp(-Vec2::splat(FAR), Vec2::splat(FAR)),
                rect.max.clamp(-Vec2::splat(FAR), Vec2::splat(FAR)),
            )
        };
        match (stepped.view, stepped.extent) {
            (Some(view), _) => Self::Exactly(near(view)),
            (None, Some(extent)) => Self::ToHold(near(extent)),
            (None, None) => Self::Nothing,
        }
    }
}

impl Framing {
    pub fn view(&self) -> Rect {
        self.view.unwrap_or(EMPTY)
    }

    pub fn is_given(&self) -> bool {
        self.view.is_some() && self.goal.is_none()
    }

    /// The new text may draw far less than the old did.
    pub fn reconsider(&mut self) {
        self.covered = None;
        self.since_edit = Some(0.0);
    }

    pub fn follow(&mut self, wanted: Wanted, seconds: f64) {
        match wanted {
            Wanted::Nothing => {}
            Wanted::Exactly(view) => {
                *self = Self { view: Some(shaped(view, ASPECTS)), ..Self::default() }
            }
            Wanted::ToHold(extent) => self.hold(extent, seconds),
        }
    }

    fn hold(&mut self, extent: Rect, seconds: f64) {
        let covered =
            self.covered.map_or_else(|| with_the_origin(extent), |covered| covered.union(extent));
        self.covered = Some(covered);
        let with_room = |share: f64| {
            shaped(covered.grown(Vec2::splat(share * covered.size().max_element())), [ASPECT; 2])
        };
        let fitted = with_room(ROOM);

        // The goal moves only when something comes near its edge, so the view mostly stands still.
        let mut goal = *self.goal.get_or_insert(fitted);
        let inner = goal.grown(-EDGE * goal.size());
        if inner.union(extent) != inner {
            goal = with_room(1.5 * ROOM);
        }
        self.since_edit = self.since_edit.map(|since| since + seconds);
        let has_settled = self.since_edit.take_if(|since| *since > SETTLING_SECONDS).is_some();
        if has_settled && fitted.size().x < goal.size().x / 2.0 {
            goal = fitted;
        }
        self.goal = Some(goal);

        let view = self.view.unwrap_or(goal);
        let share = ease(RATE, seconds);
        let eased =
            Rect { min: view.min.lerp(goal.min, share), max: view.max.lerp(goal.max, share) };
        self.view = Some(shaped(eased.union(extent), [ASPECT; 2]));
    }
}

/// Things fall to the origin and circle around it, so it is in view unless it is far away.
fn with_the_origin(extent: Rect) -> Rect {
    const FAR_AWAY: f64 = 200.0;
    let size = extent.size().max_element();
    let both = extent.union(Rect::spanning(Vec2::ZERO, Vec2::ZERO));
    if both.size() == Vec2::ZERO {
        EMPTY.grown(Vec2::splat(-2.0))
    } else if size == 0.0 || both.size().max_element() < FAR_AWAY * size {
        both
    } else {
        extent
    }
}

/// Grows `rect` about its centre until its width over its height lies between the two.
fn shaped(rect: Rect, [narrowest, widest]: [f64; 2]) -> Rect {
    // Anything smaller would be lost in the rounding of its own corners.
    let least = (rect.centre().abs().max_element() * 1e-9).max(1.0 / FAR);
    let size = rect.size().max(Vec2::splat(least));
    Rect::around(
        rect.centre(),
        vec2(size.x.max(size.y * narrowest), size.y.max(size.x / widest)) / 2.0,
    )
}
