//! What can be measured.

use super::{
    constants::Constants,
    game::Blocks,
    particles::Particle,
    piece::{Kind, Piece},
    well::COLUMNS,
};
use crate::sim::{self, Vec2, maths::degrees_from_up};

type Probe = sim::Probe<Blocks>;

#[rustfmt::skip]
pub const ALL: &[Probe] = &[
    Probe::new("lines", "", "Rows cleared", |game, _| Some(game.round.tally.lines as f64)),
    Probe::new("pieces", "", "Pieces placed", |game, _| Some(game.round.tally.pieces as f64)),
    Probe::new("score", "", "Points", |game, _| Some(game.round.tally.score)),
    Probe::new("player_score", "", "Points, in a game of your own", |game, _| game.by_player.then_some(game.round.tally.score)),
    Probe::new("level", "", "From 1", |game, c| Some(game.round.tally.level(c))),
    Probe::new("stack_height", "rows", "The top of the stack", |game, _| Some(game.round.well.height() as f64)),
    Probe::new("top", "rows", "ROWS", |_, c| Some(c.rows.into())),
    Probe::new("over", "", "1 once the game has ended", |game, _| Some(game.round.is_over().into())),
    Probe::new("top_outs", "", "Times that a demo has started again", |game, _| Some(game.round.tally.top_outs.into())),

    Probe::new("overlaps", "", "Cells that were locked onto filled ones", |game, _| Some(game.round.tally.overlaps.into())),
    Probe::new("tunnelled", "", "Pieces that fell past their landing row", |game, _| Some(game.round.tally.tunnelled.into())),

    Probe::new("turns", "", "Turns tried", |game, _| Some(game.round.tally.turns.into())),
    Probe::new("kicks", "", "Turns that needed a push aside", |game, _| Some(game.round.tally.kicks.into())),
    Probe::new("refusals", "", "Turns that did not fit", |game, _| Some(game.round.tally.refusals.into())),
    Probe::new("pointing", "°", "Where a falling T points, clockwise from up", |game, _| game.pointing()),
    Probe::new("cells_moved", "", "Cells of the piece that are not where they entered, in its box", |game, _| game.cells_moved()),

    Probe::new("cells", "", "Filled cells", |game, _| Some(game.round.well.filled().into())),
    Probe::new("cells_theory", "", "4 × pieces + refill − 10 × lines", |game, _| Some(game.cells_by_formula())).theory(),
    Probe::new("cleared", "", "Lines in the last clear", |game, _| Some(game.round.tally.last_clear?.lines.into())),
    Probe::new("points", "", "What it scored", |game, _| Some(game.round.tally.last_clear?.points)),
    Probe::new("left_full", "", "Full rows that it left on the board", |game, _| Some(game.round.tally.left_full.count().into())),
    Probe::new("bad_clears", "", "Clears that left a full row", |game, _| Some(game.round.tally.bad_clears.into())),

    Probe::new("interval", "s", "The fall interval: the time for one row on this level", |game, _| game.round.tally.interval),
    Probe::new("timed_level", "", "The level of the last long fall", |game, _| Some(game.round.tally.timed_fall?.level)),
    Probe::new("timed_interval", "s", "Its time, over its rows", |game, _| Some(game.round.tally.timed_fall?.seconds_a_row)),
    Probe::new("interval_theory", "s", "The same, worked out level by level", Blocks::interval_theory).theory(),

    Probe::new("wait", "", "Pieces between the last two I", |game, _| game.round.dealer.wait.map(f64::from)),
    Probe::new("longest_wait", "", "The longest wait for an I so far", |game, _| Some(game.round.dealer.wait_max.into())),
    Probe::new("spread", "", "The count of the commonest piece, less that of the rarest", |game, _| game.spread()),

    Probe::new("drop_distance", "rows", "From the piece down to its ghost", Blocks::drop_distance),
    Probe::new("ghost_error", "rows", "How far below its ghost the last hard drop ended", |game, _| game.round.tally.ghost_error.map(f64::from)),
    Probe::new("swaps", "", "Holds that were allowed", |game, _| Some(game.round.tally.swaps.into())),
    Probe::new("holds_refused", "", "Holds that were refused", |game, _| Some(game.round.tally.hold_refusals.into())),
    Probe::new("holds_tried", "", "Both together", |game, _| Some((game.round.tally.swaps + game.round.tally.hold_refusals).into())),

    Probe::new("particles", "", "Particles alive", |game, _| Some(game.round.marks.particles.live.len() as f64)),
    Probe::new("born", "", "Particles so far", |game, _| Some(game.round.marks.particles.born as f64)),
    Probe::new("rise", "cells", "How far the youngest particle is above its start", |game, _| game.rise(|spark| spark.position)),
    Probe::new("rise_theory", "cells", "The same on its parabola", |game, c| game.rise(|spark| spark.on_parabola(spark.age, c))).theory(),
];

impl Blocks {
    fn pointing(&self) -> Option<f64> {
        let piece = self.round.falling()?.piece;
        if piece.kind != Kind::T {
            return None;
        }
        // Its arms cancel, which leaves its nose.
        let nose: Vec2 = piece.cells.iter().map(|cell| cell.as_dvec2() - 1.0).sum();
        Some(degrees_from_up(nose).rem_euclid(360.0))
    }

    fn cells_moved(&self) -> Option<f64> {
        let piece = self.round.falling()?.piece;
        let pairs = piece.cells.into_iter().zip(Piece::entering(piece.kind).cells);
        Some(pairs.filter(|(now, first)| now != first).count() as f64)
    }

    fn cells_by_formula(&self) -> f64 {
        let tally = &self.round.tally;
        4.0 * tally.pieces as f64 + tally.refill as f64 - f64::from(COLUMNS) * tally.lines as f64
    }

    /// Each level multiplies the interval by `LEVEL_FACTOR`. This takes nothing from the rule.
    fn interval_theory(&self, c: &Constants) -> Option<f64> {
        let mut interval = c.fall_interval;
        for _ in 1..self.round.tally.timed_fall?.level as u64 {
            interval *= c.level_factor;
        }
        Some(interval)
    }

    fn spread(&self) -> Option<f64> {
        let counts = self.round.dealer.counts;
        Some((counts.iter().max()? - counts.iter().min()?).into())
    }

    fn drop_distance(&self, c: &Constants) -> Option<f64> {
        let falling = self.round.falling()?;
        Some((falling.ghost(&self.round.well, c).at.y - falling.piece.at.y).into())
    }

    fn rise(&self, place: impl Fn(&Particle) -> Vec2) -> Option<f64> {
        let spark = self.round.marks.particles.youngest()?;
        Some(spark.start_position.y - place(spark).y)
    }
}
