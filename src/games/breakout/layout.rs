//! The fixed measures of the court, in pixels with y down.

use super::constants::{Constants, Stage};
use crate::sim::{Rect, vec2};

pub const WIDTH: f64 = 384.0;
pub const HEIGHT: f64 = 352.0;
pub const COURT: Rect = Rect::new(0.0, 0.0, WIDTH, HEIGHT);

pub const PADDLE_TOP: f64 = 310.0;
pub const PADDLE_H: f64 = 9.0;

/// The wall of bricks hangs from the top of this, and is squeezed to fit if it has many rows.
pub const WALL: Rect = Rect::new(0.0, 32.0, WIDTH, 192.0);

/// The thin row is watched close up.
pub const CLOSE_UP: Rect = Rect::new(84.0, 60.0, 216.0, 198.0);
pub const THIN_ROW_Y: f64 = 138.0;

pub const PILLAR: Rect = Rect::new(172.0, 84.0, 40.0, 132.0);
pub const BARS: [Rect; 2] =
    [Rect::new(24.0, 44.0, 108.0, 14.0), Rect::new(252.0, 44.0, 108.0, 14.0)];

/// The unbreakable shapes that stand on a test stage.
pub fn fixtures(c: &Constants) -> Vec<Rect> {
    match c.stage {
        Stage::Level | Stage::Drill => Vec::new(),
        Stage::ThinRow => {
            let centre = vec2(WIDTH / 2.0, THIN_ROW_Y);
            vec![Rect::around(centre, vec2(WIDTH, c.brick_h / 2.0))]
        }
        Stage::Pillar => vec![PILLAR, BARS[0], BARS[1]],
    }
}
