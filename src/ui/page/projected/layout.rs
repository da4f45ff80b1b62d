//! Where the boards, the plot and the sliders go on a projector.

use crate::ui::egui::{Rect, Vec2, vec2};
use crate::ui::theme::space;

/// A smaller plot cannot be read from the back row.
const PLOT_MIN: Vec2 = vec2(320.0, 260.0);
const GAP: f32 = space::M;
/// The boards may shrink to this share of their width, so that the sliders fill the room under them.
const GIVE: f32 = 0.88;

#[derive(Clone, Copy)]
pub struct Layout {
    /// With the transport bar.
    pub boards: Rect,
    pub plot: Rect,
    pub sliders: Rect,
}

/// What the things to lay out need.
pub struct Needs<'a> {
    /// The size that the boards and their bar take up of a room.
    pub boards_in: &'a dyn Fn(Rect) -> Vec2,
    /// The width of one board in a room.
    pub board_width_in: &'a dyn Fn(Rect) -> f32,
    /// The height of the sliders at a width.
    pub sliders_at: &'a dyn Fn(f32) -> f32,
}

impl Needs<'_> {
    /// The layout that gives the largest boards.
    pub fn lay_out(&self, room: Rect) -> Layout {
        let foot = self.all_under_the_boards(room);
        if room.width() < 2.0 * PLOT_MIN.x {
            return foot;
        }
        let width = |layout: &Layout| (self.board_width_in)(layout.boards);
        let side = self.all_beside_the_boards(room);
        let corner = self.sliders_under_the_boards(room);
        let is_side_cramped = side.sliders.height() < (self.sliders_at)(side.sliders.width()) - 1.0;
        let beside =
            if is_side_cramped || width(&corner) >= GIVE * width(&side) { corner } else { side };
        if width(&foot) > width(&beside) { foot } else { beside }
    }

    /// What is left beside a plot, less what the boards would leave empty.
    fn boards_on_the_left(&self, room: Rect) -> Rect {
        let most = room.with_max_x(room.right() - PLOT_MIN.x - GAP);
        Rect::from_min_size(most.min, (self.boards_in)(most))
    }

    fn all_beside_the_boards(&self, room: Rect) -> Layout {
        let boards = self.boards_on_the_left(room);
        let rest = room.with_min_x(boards.right() + GAP);
        let sliders_top = rest.bottom() - (self.sliders_at)(rest.width());
        let plot = rest.with_max_y((sliders_top - GAP).max(rest.top() + PLOT_MIN.y));
        let boards = boards.translate(vec2(0.0, (room.height() - boards.height()) / 2.0));
        Layout { boards, plot, sliders: rest.with_min_y(plot.bottom() + GAP) }
    }

    fn sliders_under_the_boards(&self, room: Rect) -> Layout {
        let left = room.with_max_x(room.right() - PLOT_MIN.x - GAP);
        let most = left.with_max_y(left.bottom() - (self.sliders_at)(left.width()) - GAP);
        let boards = most.with_max_y(most.top() + (self.boards_in)(most).y);
        Layout {
            boards,
            plot: room.with_min_x(left.right() + GAP),
            sliders: left.with_min_y(boards.bottom() + GAP),
        }
    }

    fn all_under_the_boards(&self, room: Rect) -> Layout {
        let half = (room.width() - GAP) / 2.0;
        let height = (self.sliders_at)(half).max(PLOT_MIN.y).min(room.height() * 0.6);
        let most = room.with_max_y(room.bottom() - height - GAP);
        let boards = most.with_max_y(most.top() + (self.boards_in)(most).y);
        let rest = room.with_min_y(boards.bottom() + GAP);
        let (plot, sliders) = if half < 240.0 {
            rest.split_top_bottom_at_fraction(0.55)
        } else {
            rest.split_left_right_at_fraction(0.5)
        };
        let gap = if half < 240.0 { vec2(0.0, GAP / 2.0) } else { vec2(GAP / 2.0, 0.0) };
        Layout {
            boards,
            plot: Rect::from_min_max(plot.min, plot.max - gap),
            sliders: Rect::from_min_max(sliders.min + gap, sliders.max),
        }
    }
}
