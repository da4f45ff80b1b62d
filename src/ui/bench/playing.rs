//! A person's play on a bench: their input, their own games, and their best score.

use super::Bench;
use crate::sim::InputEvent;
use crate::ui::luck::fresh_seed;

impl Bench {
    pub fn is_by_player(&self) -> bool {
        self.player.boards()[0].input.by_player
    }

    /// The autopilot can play its run again, but a person cannot. So theirs can be had back by Undo.
    pub fn before_losing_the_run(&mut self) {
        if self.player.run.experiment().has_input() {
            self.remember(self.work_and_play());
        }
    }

    pub fn input(&mut self, event: InputEvent) {
        if !self.player.is_at_end() {
            self.before_losing_the_run();
        }
        self.player.input(event);
    }

    /// On a lesson that is a whole game.
    pub fn begin_own_game(&mut self) {
        if self.lesson.best.is_some() {
            self.input(InputEvent::Luck(fresh_seed()));
            self.input(InputEvent::Player);
            self.wants_keys = true;
        }
    }

    /// Whoever was playing a whole game gets a new one.
    pub fn restart(&mut self) {
        let was_playing = self.is_by_player() && self.player.is_at_end();
        self.before_losing_the_run();
        self.player.start(self.player.as_it_stands());
        if was_playing {
            self.begin_own_game();
        }
    }

    pub(super) fn is_borrowed(&self) -> bool {
        self.borrows_recording && self.player.run.experiment().recorded.is_some()
    }

    /// A game made easier would set a score that no other could beat.
    pub fn counts_for_best(&self) -> bool {
        !self.is_borrowed() && self.player.run.experiment().plays_like(&self.lesson.experiment)
    }

    pub(super) fn follow_score(&mut self) {
        let score = self.lesson.best.and_then(|probe| self.player.boards()[0].probe(probe));
        if score > self.best.or(Some(0.0)) && self.counts_for_best() {
            self.best = score;
        }
    }
}
