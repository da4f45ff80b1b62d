//! Moving through a desk's run, and a person's play in it.

use super::{
    command::{News, Play, Transport},
    desk::Desk,
};
use crate::run::{Time, ending::Ending};
use crate::sim::InputEvent;
use crate::store::Store;

impl Desk {
    pub fn is_by_player(&self) -> bool {
        self.boards()[0].input.by_player
    }

    /// A game made easier would set a score that no other could beat. What was set before it began does not matter.
    pub fn counts_for_best(&self) -> bool {
        let entries = self.boards()[0].entries_since_takeover();
        let given = &self.lesson().experiment.settings;
        !self.is_borrowed() && self.playback.run.experiment().keeps_to(given, entries)
    }

    pub(super) fn is_borrowed(&self) -> bool {
        self.borrows_recording && self.playback.run.experiment().recorded.is_some()
    }

    /// Tells if a recording that was opened has come to another end than it did.
    pub(super) fn check_ending(&mut self) {
        let run = &self.playback.run;
        if self.awaits_ending && run.is_at_recorded_end() {
            self.awaits_ending = false;
            if Ending::of(run.experiment(), run.boards()) == Ending::Different {
                self.news.push(News::Ending(Ending::Different));
            }
        }
    }

    pub(super) fn follow_score(&self, store: &mut Store) {
        let lesson = self.lesson();
        // On the way to another moment, the boards on show may be of a run that has since been edited.
        let Some(probe) = lesson.best.filter(|_| self.playback.progress().is_none()) else {
            return;
        };
        let best = store.progress().best_on(lesson).unwrap_or(0.0);
        if let Some(score) = self.boards()[0].probe(probe)
            && score > best
            && (self.is_by_player() || !lesson.game().is_a_world())
            && self.counts_for_best()
        {
            store.progress_mut().note_score(lesson.address(), score);
        }
    }

    pub(super) fn transport(&mut self, transport: Transport, store: &mut Store) {
        let lesson = self.lesson().clone();
        let playback = &mut self.playback;
        match transport {
            Transport::TogglePause => playback.clock.is_paused = !playback.clock.is_paused,
            Transport::Pause => playback.clock.is_paused = true,
            Transport::SetPace(pace) => playback.clock.pace = pace,
            Transport::Seek(time) => playback.seek(time.min(playback.end())),
            Transport::SeekToEnd => playback.seek(playback.end()),
            Transport::Advance(time) => {
                playback.clock.is_paused = true;
                playback.seek(playback.now() + time);
            }
            Transport::Step(steps) => playback.step_by(steps),
            Transport::PlayToNext(kinds) => {
                playback.pause_on = Some(kinds);
                playback.clock.is_paused = false;
            }
            Transport::FindFirstDifference => playback.find_first_difference(lesson.duration),
            Transport::ShowStill => {
                playback.clock.is_paused = true;
                playback.seek(
                    lesson.still.min(playback.run.experiment().recorded.unwrap_or(Time::NEVER)),
                );
            }
            Transport::Restart => self.restart(store),
        }
    }

    /// Whoever was playing a whole game gets a new one.
    pub(super) fn restart(&mut self, store: &mut Store) {
        let was_playing = self.is_by_player() && self.playback.is_at_end();
        self.keep_played_run();
        self.playback.start(self.document().experiment());
        if was_playing {
            self.begin_own_game(store);
        }
    }

    pub(super) fn play(&mut self, play: Play, store: &mut Store) {
        match play {
            Play::Press(button, at) => {
                if self.playback.run.is_over() {
                    self.restart(store);
                }
                self.playback.clock.is_paused = false;
                if !self.is_by_player() {
                    self.begin_own_game(store);
                }
                if let Some(at) = at {
                    self.input(InputEvent::Point(at));
                }
                self.input(InputEvent::Press(button));
            }
            // In a replay, the log has its own moves and releases.
            Play::Release(_) | Play::Point(_) if self.playback.is_in_the_past() => {}
            Play::Release(button) => self.input(InputEvent::Release(button)),
            Play::Point(at) => self.input(InputEvent::Point(at)),
            Play::HandBack => {
                // Taking over again begins another game, so only Undo leads back to this one.
                self.keep_played_run();
                self.playback.input(InputEvent::Autopilot);
            }
        }
    }

    fn input(&mut self, event: InputEvent) {
        if self.playback.is_in_the_past() && self.playback.takes_input() {
            self.keep_played_run();
        }
        self.playback.input(event);
    }

    /// On a lesson that is a whole game.
    fn begin_own_game(&mut self, store: &mut Store) {
        if self.lesson().best.is_some() {
            // A game begins afresh by itself. A world would hand the autopilot's points over.
            if self.lesson().game().is_a_world() {
                self.keep_played_run();
                self.playback.start(self.document().experiment());
            }
            self.input(InputEvent::Luck(store.luck()));
            self.input(InputEvent::Player);
            self.news.push(News::GameBegun);
        }
    }
}
