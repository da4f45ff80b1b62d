//! Where a board's tracked thing goes over some seconds, for previews and ghosts.

use super::{
    Board, Run, Time,
    clock::{Slice, in_slices},
};
use crate::sim::{Anchor, Ink, Scene, Tracked, Vec2};
use std::ops::Range;

/// A path gets no more points than this in a second.
const RATE: f64 = 120.0;
/// How much of a path is drawn, behind the present and ahead of it.
const BEHIND: Time = Time::from_seconds(1.0);
pub const AHEAD: Time = Time::from_seconds(2.5);

#[derive(Clone, Debug, Default)]
pub struct Path(Vec<(Time, Tracked)>);

impl Path {
    /// One for each board. They are cut short if `has_time` fails.
    pub fn all_of(run: &Run, times: Range<Time>, has_time: impl Fn() -> bool) -> Vec<Self> {
        if !run.experiment().schema().has_track {
            return Vec::new();
        }
        let mut boards = run.boards_before(times.start);
        let mut paths = vec![Self::default(); boards.len()];
        in_slices(boards[0].time(), times.end, run.shortest_step(), has_time, |time| {
            for (board, path) in boards.iter_mut().zip(&mut paths) {
                board.play(&run.experiment().log, time, |board| path.extend(board));
            }
            Slice::Played
        });
        paths
    }

    fn extend(&mut self, board: &Board) {
        if board.tick.is_multiple_of((0.999 / (RATE * board.step_h)).ceil() as u64) {
            self.0.extend(board.game.track().map(|track| (board.time(), track)));
        }
    }

    fn during(&self, times: Range<Time>) -> &[(Time, Tracked)] {
        let index = |time: Time| self.0.partition_point(|(when, _)| *when < time);
        &self.0[index(times.start)..index(times.end)]
    }

    pub fn draw_as_preview(&self, now: Time, scene: &mut Scene) {
        let flight = self.during(now..now + AHEAD).chunk_by(|a, b| a.1.id == b.1.id).next();
        scene.line(
            flight.into_iter().flatten().map(|(_, track)| track.at),
            Ink::Highlight.stroke(2.0),
        );
    }

    pub fn draw_as_ghost(&self, now: Time, present: Option<Tracked>, scene: &mut Scene) {
        for flight in self.during(now - BEHIND..now + AHEAD).chunk_by(|a, b| a.1.id == b.1.id) {
            scene.line(
                flight.iter().map(|(_, track)| track.at),
                Ink::Text.faded(0.55).stroke(1.3).dashed(),
            );
        }
        let ghost = self.during(now - Time::from_seconds(0.1)..now + Time(1)).last();
        let is_apart = |track: &Tracked| {
            present.is_none_or(|present| present.at.distance(track.at) > scene.points(5.0))
        };
        if let Some(track) = ghost.map(|(_, track)| *track).filter(is_apart) {
            scene.ring(track.at, scene.points(6.0), Ink::Text.faded(0.8).stroke(1.5));
            scene.label(
                track.at + Vec2::X * scene.points(14.0),
                Anchor::Left,
                "before",
                Ink::Muted,
            );
        }
    }
}
