//! Where things go on the board.

use super::layers::{PASSES, SIZES, WAVE};
use crate::games::fruit::{
    circles,
    constants::{Constants, Stage},
    hand::CLEARANCE,
    trial::{LANE_H, LANE_W},
};
use crate::sim::{Overlay, Overlays, Rect, Vec2, vec2};

/// The room beside the box for a panel.
pub const SIDE: f64 = 230.0;
/// The least room beside the box.
const MARGIN_MIN: f64 = 40.0;

/// The solver has y up, and a board has it down.
pub fn on_board(point: circles::Vec2) -> Vec2 {
    vec2(point.x.into(), (-point.y).into())
}

/// The view of every stage but the big pile.
pub fn view(c: &Constants, overlays: &Overlays) -> Rect {
    if c.stage == Stage::Collide {
        let centre = vec2(LANE_W / 2.0 - 10.0, (-LANE_H).into());
        return Rect::around(centre, vec2(420.0, 290.0));
    }
    let has = |overlay: Overlay| overlays.contains(overlay.name);
    let top = if c.stage == Stage::Bounce { c.drop_h + 110.0 } else { c.line_h + CLEARANCE + 70.0 };
    // The margins make the view of a tall box nearly square.
    let margin = ((0.92 * top - c.box_w) / 2.0).max(MARGIN_MIN);
    let left = if has(SIZES) || has(WAVE) {
        SIDE
    } else if has(PASSES) {
        MARGIN_MIN
    } else {
        margin
    };
    let right = if has(SIZES) || has(PASSES) { SIDE } else { margin };
    Rect::new(-left, -top, left + c.box_w + right, top * 1.09)
}
