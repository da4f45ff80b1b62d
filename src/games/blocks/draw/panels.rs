//! What is shown beside the well.

use super::{
    COUNTS, HISTOGRAM, HOLD, KICKS, NEXT, PANEL, SCORE, SWAPS, overlays::tried, room, unit,
};
use crate::games::blocks::{
    constants::{Constants, HoldLimit},
    marks::Swap,
    piece::{Kind, Piece},
    round::Round,
    well::Cell,
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, number::rounded, scene::TextSize, vec2};

/// A column of sections, filled from the top.
struct Column<'a, 'b> {
    /// The middle of the top of what comes next.
    at: Vec2,
    unit: f64,
    c: &'a Constants,
    scene: &'a mut Scene<'b>,
}

/// A piece with cells of that `size`, around `centre`.
pub fn small_piece(piece: Piece, centre: Vec2, size: f64, c: &Constants, scene: &mut Scene) {
    let [least, most] = piece.bounds();
    for cell in piece.on_board() {
        let at = centre + (cell.as_dvec2() - (least + most).as_dvec2() / 2.0) * size;
        c.skin.cell(Cell::Of(piece.kind), at, size, scene);
    }
}

pub fn draw(round: &Round, c: &Constants, scene: &mut Scene) {
    let (room, unit) = (room(c), unit(c));
    let gutter = if scene.shows(COUNTS) { unit } else { 0.0 };
    let offset = (PANEL / 2.0 + 0.3) * unit;
    let mut left = Column { at: vec2(room.min.x - offset, room.min.y), unit, c, scene };
    if left.scene.shows(HOLD) {
        left.hold(round);
    }
    if left.scene.shows(SCORE) {
        let tally = &round.tally;
        for (name, value) in
            [("Score", tally.score), ("Level", tally.level(c)), ("Lines", tally.lines as f64)]
        {
            left.line(name, TextSize::Small, Ink::Muted);
            let size = if value.abs() < 1e4 && unit * left.scene.scale > 13.0 {
                TextSize::Banner
            } else {
                TextSize::Label
            };
            left.line(rounded(value.round(), 9), size, Ink::Text);
            left.at.y += 0.4 * unit;
        }
    }
    if left.scene.shows(KICKS) {
        left.kicks(round);
    }
    if left.scene.shows(HISTOGRAM) {
        left.histogram(round);
    }
    let mut right = Column { at: vec2(room.max.x + gutter + offset, room.min.y), ..left };
    if right.scene.shows(NEXT) && c.preview > 0 {
        right.line("Next", TextSize::Small, Ink::Muted);
        right.tray(&round.dealer.queue[..c.preview as usize]);
    }
    if right.scene.shows(SWAPS) {
        right.swaps(round);
    }
}

impl Column<'_, '_> {
    /// Takes room of that height, and returns its middle.
    fn take(&mut self, height: f64) -> Vec2 {
        self.at.y += height;
        self.at - Vec2::Y * height / 2.0
    }

    fn line(&mut self, text: impl Into<String>, size: TextSize, ink: Ink) {
        let at = self.take(self.scene.points(f64::from(size.points()) + 5.0));
        self.scene.text(at, Anchor::Centre, size, text, ink);
    }

    fn tray(&mut self, kinds: &[Kind]) -> Rect {
        let pitch = 2.3 * self.unit;
        let height = pitch * kinds.len().max(1) as f64 + 0.3 * self.unit;
        let tray = Rect::around(self.take(height), vec2(0.42 * PANEL * self.unit, height / 2.0));
        self.scene.rect(tray, 0.3 * self.unit, self.c.skin.ground());
        for (place, kind) in kinds.iter().enumerate() {
            let centre =
                vec2(self.at.x, tray.min.y + 0.15 * self.unit + pitch * (place as f64 + 0.5));
            small_piece(Piece::entering(*kind), centre, 0.72 * self.unit, self.c, self.scene);
        }
        self.at.y += 0.6 * self.unit;
        tray
    }

    fn hold(&mut self, round: &Round) {
        let is_spent = round.has_held && self.c.hold_limit != HoldLimit::None;
        self.line(if is_spent { "Hold: used" } else { "Hold" }, TextSize::Small, Ink::Muted);
        let tray = self.tray(round.held.as_slice());
        if is_spent {
            self.scene.rect(tray, 0.3 * self.unit, self.c.skin.ground().faded(0.55));
        }
    }

    fn kicks(&mut self, round: &Round) {
        // Clear of the top corner, where pieces are turned.
        self.at.y += 6.0 * self.unit;
        self.line("Last turn", TextSize::Small, Ink::Muted);
        let Some(turn) = round.marks.turn.map(|turn| turn.what) else { return };
        for (kick, fits) in tried(turn, self.c) {
            let kick = match kick.into() {
                (0, 0) => "0".into(),
                (0, y) => format!("↑{}", -y),
                (x, _) => format!("{x:+}").replace('-', "−"),
            };
            let (verdict, ink) =
                if fits { ("fits", Ink::Force) } else { ("blocked", Ink::Velocity) };
            self.line(format!("{kick} {verdict}"), TextSize::Label, ink);
        }
        if turn.kick.is_none() {
            self.line("refused", TextSize::Label, Ink::Highlight);
        }
    }

    fn histogram(&mut self, round: &Round) {
        self.line("So far", TextSize::Small, Ink::Muted);
        let (counts, unit) = (round.dealer.counts, self.unit);
        let most = f64::from(counts.into_iter().fold(1, u32::max));
        for (kind, count) in Kind::ALL.into_iter().zip(counts) {
            let start = self.take(1.85 * unit) - vec2(0.42 * PANEL, 0.3) * unit;
            small_piece(
                Piece::entering(kind),
                start + Vec2::X * 0.7 * unit,
                0.36 * unit,
                self.c,
                self.scene,
            );
            let width = 0.84 * PANEL * unit;
            self.scene.text(
                start + Vec2::X * width,
                Anchor::Right,
                TextSize::Label,
                count.to_string(),
                Ink::Text,
            );
            let bar = Rect::new(
                start.x,
                start.y + 0.55 * unit,
                width * f64::from(count) / most,
                0.35 * unit,
            );
            self.scene.rect(bar, 0.1 * unit, self.c.skin.paint(Cell::Of(kind)));
        }
    }

    fn swaps(&mut self, round: &Round) {
        self.line("Newest first", TextSize::Small, Ink::Muted);
        for swap in &round.marks.swaps {
            match swap.what {
                Swap::Made { stored, taken } => {
                    self.line(format!("{stored:?} → {taken:?}"), TextSize::Label, Ink::Text)
                }
                Swap::Refused(kind) => {
                    self.line(format!("{kind:?} refused"), TextSize::Label, Ink::Velocity)
                }
            }
        }
    }
}
