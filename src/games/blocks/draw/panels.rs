//! What is shown beside the well.

use super::{
    layers::{COUNTS, HISTOGRAM, HOLD, KICKS, NEXT, SCORE, SWAPS},
    layout::{PANEL, room, unit},
    overlays::tried,
    pieces,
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

pub fn draw(round: &Round, c: &Constants, scene: &mut Scene) {
    let room = room(c);
    let unit = unit(c);
    let gutter = if scene.shows(COUNTS) { unit } else { 0.0 };
    let offset = (PANEL / 2.0 + 0.3) * unit;
    let mut left = Column { at: vec2(room.min.x - offset, room.min.y), unit, c, scene };
    if left.scene.shows(HOLD) {
        left.hold(round);
    }
    if left.scene.shows(SCORE) {
        left.figure("Score", round.tally.score);
        left.figure("Level", round.tally.level(c));
        left.figure("Lines", round.tally.lines as f64);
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

    fn figure(&mut self, name: &str, value: f64) {
        self.line(name, TextSize::Small, Ink::Muted);
        let has_room = value.abs() < 1e4 && self.unit * self.scene.scale > 13.0;
        let size = if has_room { TextSize::Banner } else { TextSize::Label };
        self.line(rounded(value.round(), 9), size, Ink::Text);
        self.at.y += 0.4 * self.unit;
    }

    fn tray(&mut self, kinds: &[Kind]) -> Rect {
        let pitch = 2.3 * self.unit;
        let height = pitch * kinds.len().max(1) as f64 + 0.3 * self.unit;
        let tray = Rect::around(self.take(height), vec2(0.42 * PANEL * self.unit, height / 2.0));
        self.scene.rect(tray, 0.3 * self.unit, self.c.skin.ground());
        for (place, kind) in kinds.iter().enumerate() {
            let centre =
                vec2(self.at.x, tray.min.y + 0.15 * self.unit + pitch * (place as f64 + 0.5));
            pieces::small(Piece::entering(*kind), centre, 0.72 * self.unit, self.c, self.scene);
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
        // The list keeps clear of the top corner, where pieces are turned.
        self.at.y += 6.0 * self.unit;
        self.line("Last turn", TextSize::Small, Ink::Muted);
        let Some(turn) = round.marks.turn.map(|turn| turn.what) else { return };
        for (kick, fits) in tried(turn, self.c) {
            let kick = match kick.into() {
                (0, 0) => "0".into(),
                (0, y) => format!("↑{}", -y),
                (x, _) => format!("{x:+}").replace('-', "−"),
            };
            if fits {
                self.line(format!("{kick} fits"), TextSize::Label, Ink::Force);
            } else {
                self.line(format!("{kick} blocked"), TextSize::Label, Ink::Velocity);
            }
        }
        if turn.kick.is_none() {
            self.line("refused", TextSize::Label, Ink::Highlight);
        }
    }

    fn histogram(&mut self, round: &Round) {
        self.line("So far", TextSize::Small, Ink::Muted);
        let counts = round.dealer.counts;
        let unit = self.unit;
        let most = f64::from(counts.into_iter().fold(1, u32::max));
        for (kind, count) in Kind::ALL.into_iter().zip(counts) {
            let start = self.take(1.85 * unit) - vec2(0.42 * PANEL, 0.3) * unit;
            let piece_at = start + Vec2::X * 0.7 * unit;
            pieces::small(Piece::entering(kind), piece_at, 0.36 * unit, self.c, self.scene);
            let width = 0.84 * PANEL * unit;
            let end = start + Vec2::X * width;
            self.scene.text(end, Anchor::Right, TextSize::Label, count.to_string(), Ink::Text);
            let length = width * f64::from(count) / most;
            let bar = Rect::new(start.x, start.y + 0.55 * unit, length, 0.35 * unit);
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
