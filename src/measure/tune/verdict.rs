//! What a search has found, as fresh seeds judge it.

use super::{Brief, Goal, search::Found};
use crate::measure::{Estimate, Quantity};
use crate::sim::{
    ConstantId,
    number::{exact, rounded, with_unit},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub constants: Vec<(ConstantId, f64)>,
    pub goals: Vec<Judged>,
    /// How many fresh seeds it was judged on.
    pub seeds: u64,
    /// How many of those runs the time limit cut short.
    pub cut_short: usize,
    /// How many had nothing to measure.
    pub empty: usize,
    /// What a reader must know beside the figures, a sentence each.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub goal: Goal,
    pub measured: Estimate,
    pub is_met: bool,
}

impl Judged {
    /// Such as `89.4 ± 1.5 s`.
    pub fn figure(&self) -> String {
        let (factor, unit) = self.goal.unit.shown_as();
        let [value, error] = [self.measured.value, self.measured.error].map(|each| each * factor);
        match error > 0.0 {
            true => with_unit(&format!("{} ± {}", rounded(value, 3), rounded(error, 2)), unit),
            false => with_unit(&rounded(value, 5), unit),
        }
    }
}

impl Verdict {
    /// Gives nothing if nothing could be measured.
    pub(super) fn of(brief: &Brief, Found { candidate, scales }: Found) -> Option<Self> {
        let seeds = candidate.seeds.end - candidate.seeds.start;
        let mut goals = Vec::new();
        for ((goal, measured), scale) in brief.goals.iter().zip(candidate.estimates?).zip(scales) {
            // Then it is the time limit that has made the figure.
            let is_mostly_cut = goal.measure.quantity == Quantity::Seconds
                && 2 * candidate.cut_short as u64 > seeds;
            let is_met = !is_mostly_cut && goal.aim.is_met_by(measured, scale);
            goals.push(Judged { goal: goal.clone(), measured, is_met });
        }
        let constants: Vec<_> =
            brief.free.iter().map(|free| free.constant).zip(candidate.values).collect();

        let mut remarks = Vec::new();
        for (free, (id, value)) in brief.free.iter().zip(&constants) {
            if [free.from, free.to].contains(value) {
                remarks.push(format!("{id} is at the end of its range."));
            }
        }
        let cut_short = candidate.cut_short;
        if cut_short > 0 {
            let limit = exact(brief.duration.seconds());
            remarks.push(format!("{cut_short} of those games were cut short at {limit} s, and count as they stood then."));
        }
        let empty = candidate.empty;
        if empty > 0 {
            remarks
                .push(format!("{empty} of those runs had nothing to measure, and are left out."));
        }
        Some(Self { constants, goals, seeds, cut_short, empty, remarks })
    }

    pub fn is_met(&self) -> bool {
        self.goals.iter().all(|goal| goal.is_met)
    }

    /// In one sentence.
    pub fn summary(&self) -> String {
        let seeds = self.seeds;
        match self.is_met() {
            true => format!("The goals are met, as judged on {seeds} fresh seeds."),
            false => format!(
                "The search found no values in these ranges that meet every goal. These came closest, as judged on {seeds} fresh seeds."
            ),
        }
    }
}
