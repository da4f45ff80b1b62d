//! Plays a sweep's runs, one after another. Each thread or worker has a runner of its own.

use super::{Reading, Sweep};
use crate::parse::{Place, Refusal};
use crate::run::Board;
use serde::{Deserialize, Serialize};
use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// How one run came out.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Outcome {
    pub run: u64,
    /// Each measure's value, and then the theory of each that has one.
    pub readings: Vec<Option<f64>>,
    pub seconds: f64,
    pub finish: Finish,
    pub fault: Option<String>,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Finish {
    /// It ran for as long as it was meant to.
    Done,
    GameOver,
    /// It was meant to be a whole game, and was still going when the time was up.
    CutShort,
    Fault,
}

pub(super) struct Runner {
    sweep: Arc<Sweep>,
    /// Runners that share this take turns. One that cannot share takes every `stride`th run.
    next_run: Arc<AtomicU64>,
    stride: u64,
    in_hand: Option<RunInHand>,
}

struct RunInHand {
    run: u64,
    board: Board,
    /// For each measure that has been read, its value and its theory.
    read: Vec<Option<[Option<f64>; 2]>>,
}

impl Finish {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::GameOver => "game over",
            Self::CutShort => "cut short",
            Self::Fault => "fault",
        }
    }
}

impl Runner {
    pub fn new(sweep: Arc<Sweep>, next_run: Arc<AtomicU64>, stride: u64) -> Self {
        Self { sweep, next_run, stride, in_hand: None }
    }

    /// Does at least a little, and goes on while `has_time` holds. Says whether no run is left for it.
    pub fn work(&mut self, has_time: &dyn Fn() -> bool, deliver: &mut dyn FnMut(Outcome)) -> bool {
        loop {
            let Some(mut run) = self.in_hand.take().or_else(|| self.take_run()) else {
                return true;
            };
            if !run.play(&self.sweep, has_time) {
                self.in_hand = Some(run);
                return false;
            }
            deliver(run.outcome(&self.sweep));
            if !has_time() {
                return false;
            }
        }
    }

    fn take_run(&self) -> Option<RunInHand> {
        let run = self.next_run.fetch_add(self.stride, Relaxed);
        (run < self.sweep.run_count()).then(|| {
            let (row, trial) = self.sweep.row_and_trial(run);
            let board = Board::new(&self.sweep.experiment(row, trial), self.sweep.side_of(row));
            RunInHand { run, board, read: vec![None; self.sweep.gauges.len()] }
        })
    }
}

impl RunInHand {
    /// Says whether it got to its end.
    fn play(&mut self, sweep: &Sweep, has_time: &dyn Fn() -> bool) -> bool {
        let log = &sweep.base.log;
        let end = sweep.method.duration;
        // A first reading may come in any step.
        while self.awaits_a_first_reading(sweep) {
            let next_step = self.board.time_of(self.board.tick + 1);
            if next_step > end || self.board.has_stopped() {
                break;
            } else if !self.board.play_while(log, next_step, has_time) || !has_time() {
                return false;
            }
        }
        self.is_all_read() || self.board.play_while(log, end, has_time)
    }

    /// Takes those that have come.
    fn awaits_a_first_reading(&mut self, sweep: &Sweep) -> bool {
        let mut awaits = false;
        for (place, measure) in sweep.method.measures.iter().enumerate() {
            if measure.reading == Reading::First && self.read[place].is_none() {
                self.read[place] =
                    Some(self.reading(sweep, place)).filter(|[value, _]| value.is_some());
                awaits |= self.read[place].is_none();
            }
        }
        awaits
    }

    fn is_all_read(&self) -> bool {
        self.read.iter().all(Option::is_some)
    }

    fn reading(&self, sweep: &Sweep, place: usize) -> [Option<f64>; 2] {
        let value = sweep.gauges[place].read(&self.board);
        let theory = sweep.method.measures[place].theory.and_then(|probe| self.board.probe(probe));
        [value, theory.filter(|theory| theory.is_finite())]
    }

    fn outcome(&self, sweep: &Sweep) -> Outcome {
        let mut fault = self.board.fault();
        let mut readings = Vec::new();
        let mut theories = Vec::new();
        for (place, measure) in sweep.method.measures.iter().enumerate() {
            let [value, theory] = self.read[place].unwrap_or_else(|| self.reading(sweep, place));
            if let Some(value) = value.filter(|value| !value.is_finite()) {
                fault.get_or_insert(Refusal::NotFinite {
                    probe: sweep.gauges[place].info.id,
                    value,
                });
            }
            readings.push(value);
            theories.extend(measure.theory.map(|_| theory));
        }
        readings.append(&mut theories);

        let is_a_whole_game =
            self.board.game.runs_to_its_end() || sweep.gauges.iter().any(|gauge| gauge.is_timed());
        let finish = if fault.is_some() {
            readings.fill(None);
            Finish::Fault
        } else if self.board.game.is_over() {
            Finish::GameOver
        } else if is_a_whole_game && !self.is_all_read() {
            Finish::CutShort
        } else {
            Finish::Done
        };
        let seed = Place::Seed(sweep.seed_of(sweep.row_and_trial(self.run).1));
        let fault = fault.map(|fault| fault.within(seed).to_string());
        Outcome { run: self.run, readings, seconds: self.board.time().seconds(), finish, fault }
    }
}
