//! The search for constants, as one plain function.
//!
//! It cannot wait for runs, or the window would freeze. So when it needs runs that have not been made, it gives
//! up with a [`Request`]. Once they are made it starts again from the top, and gets one step further.

use super::{
    Aim, Free,
    simplex::{Point, distance_squared, minimise},
    surface::{Sample, Surface},
};
use crate::measure::{Estimate, Statistics};
use std::{cell::RefCell, collections::BTreeMap, ops::Range};

/// Refining and judging take this many times the seeds of the search.
pub const MORE_SEEDS: u64 = 10;
/// The seeds that judge begin here, beyond all that the search has seen.
const FRESH_SEEDS: u64 = 1_000_000;
/// Of the simplex, for each free constant.
const STEPS_MAX: usize = 60;
/// What it costs to move across a whole range, from one try to the next.
const LOYALTY: f64 = 0.0003;
/// The cost of a candidate that gives nothing to measure.
const WORST: f64 = 1e30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// All over the ranges, with few seeds.
    Scanning,
    Searching,
    /// With many seeds.
    Refining,
    /// With fresh seeds.
    Judging,
}

/// Runs that the search needs.
#[derive(Clone, Debug)]
pub struct Request {
    pub phase: Phase,
    /// For each candidate, a value of each free constant.
    pub candidates: Vec<Vec<f64>>,
    /// Counted from the experiment's own seed.
    pub seeds: Range<u64>,
}

/// Values of the free constants, and how they did.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub values: Vec<f64>,
    pub seeds: Range<u64>,
    /// One for each aim, unless a run faulted or most had nothing to measure.
    pub estimates: Option<Vec<Estimate>>,
    /// Whether its seeds gave different readings.
    pub is_noisy: bool,
    pub cut_short: usize,
    /// The most runs that had nothing to measure, for any one aim.
    pub empty: usize,
}

/// Where a search has come to.
pub struct Found {
    /// As it was judged. It has no estimates if nothing could be measured.
    pub candidate: Candidate,
    /// For each aim, what counts as a lot.
    pub scales: Vec<f64>,
}

pub struct Search {
    free: Vec<Free>,
    aims: Vec<Aim>,
    /// Every candidate is tried on this many seeds, and on the same ones.
    trials: u64,
    pub tried: Vec<Candidate>,
    /// Their places, by their seeds and values.
    places: BTreeMap<Vec<u64>, usize>,
}

/// How the search goes on, once the scan has shown what the ranges hold.
struct Plan {
    scales: Vec<f64>,
    is_noisy: bool,
    /// Noise would make finer values meaningless.
    digits: f64,
}

impl Candidate {
    /// One for each aim.
    fn figures(&self) -> Option<Vec<f64>> {
        Some(self.estimates.as_ref()?.iter().map(|estimate| estimate.value).collect())
    }
}

fn key_of(values: &[f64], seeds: &Range<u64>) -> Vec<u64> {
    values.iter().map(|value| value.to_bits()).chain([seeds.start, seeds.end]).collect()
}

impl Search {
    pub fn new(free: Vec<Free>, aims: Vec<Aim>, trials: u64) -> Self {
        Self { free, aims, trials, tried: Vec::new(), places: BTreeMap::new() }
    }

    pub fn add(&mut self, candidate: Candidate) {
        self.places.insert(key_of(&candidate.values, &candidate.seeds), self.tried.len());
        self.tried.push(candidate);
    }

    /// Goes as far as the runs so far allow.
    pub fn go(&self) -> Result<Found, Request> {
        let scan_seeds = 0..(self.trials / 2).max(2);
        let scanned = self.tried_at(&self.scan_points(), 3.0, scan_seeds, Phase::Scanning)?;
        let plan = self.plan_from(&scanned);
        let cheapest =
            scanned.iter().min_by(|a, b| self.cost_of(a, &plan).total_cmp(&self.cost_of(b, &plan)));
        let cheapest = *cheapest.expect("the scan has points");
        if cheapest.estimates.is_none() {
            return Ok(Found { candidate: cheapest.clone(), scales: plan.scales });
        }

        let mut best = self.point_of(cheapest);
        let mut judging_seeds = self.trials;
        if plan.is_noisy {
            best = self.close_in(scanned, &plan)?;
            judging_seeds *= MORE_SEEDS;
        } else {
            // A simplex can flatten before it arrives, so a fresh one sets out from where it stopped.
            for reach in [0.15, 0.03] {
                best = self.descend(&best, reach, &plan)?;
            }
        }
        let fresh = FRESH_SEEDS..FRESH_SEEDS + judging_seeds;
        let judged = self.tried_at(&[best], plan.digits, fresh, Phase::Judging)?[0];
        Ok(Found { candidate: judged.clone(), scales: plan.scales })
    }

    /// The present values, and then points that are spread evenly over the ranges, as Halton's are.
    fn scan_points(&self) -> Vec<Point> {
        const PRIMES: [u32; super::FREE_MAX] = [2, 3, 5, 7, 11, 13, 17, 19];
        let mut points = vec![self.free.iter().map(|free| free.share_of(free.present)).collect()];
        for index in 1..=8 * self.free.len().max(2) as u32 {
            points.push(
                PRIMES[..self.free.len()].iter().map(|base| mirrored(index, *base)).collect(),
            );
        }
        points
    }

    fn plan_from(&self, scanned: &[&Candidate]) -> Plan {
        let scale = |(place, aim): (usize, &Aim)| {
            let values =
                scanned.iter().filter_map(|each| Some(each.estimates.as_ref()?[place].value));
            let values = Statistics::of(values);
            aim.scale(
                values
                    .percentile(100.0)
                    .zip(values.percentile(0.0))
                    .map_or(0.0, |(most, least)| most - least),
            )
        };
        let is_noisy = scanned.iter().any(|candidate| candidate.is_noisy);
        let digits = if is_noisy { 3.0 } else { 5.0 };
        Plan { scales: self.aims.iter().enumerate().map(scale).collect(), is_noisy, digits }
    }

    /// With no noise, the simplex follows the cost itself downhill, and one seed is enough.
    fn descend(&self, start: &[f64], reach: f64, plan: &Plan) -> Result<Point, Request> {
        let request = RefCell::new(None);
        let tried = |point: &[f64]| {
            let tried = self.tried_at(&[point.into()], plan.digits, 0..1, Phase::Searching);
            tried
                .map_err(|wanted| _ = request.borrow_mut().get_or_insert(wanted))
                .ok()
                .map(|all| all[0])
        };
        let cost = |point: &[f64]| tried(point).map_or(WORST, |each| self.cost_of(each, plan));
        let is_enough = |point: &[f64]| {
            tried(point).is_some_and(|each| self.is_on_target(each, plan))
                || request.borrow().is_some()
        };
        let best = match is_enough(start) {
            true => start.into(),
            false => minimise(start, reach, STEPS_MAX * self.free.len(), &cost, &is_enough),
        };
        request.into_inner().map_or(Ok(best), Err)
    }

    /// Noise would lead the simplex astray. So it searches a smooth surface through all that has been tried, and
    /// what it finds there is tried next, on more and more seeds.
    fn close_in<'a>(
        &'a self,
        mut tried: Vec<&'a Candidate>,
        plan: &Plan,
    ) -> Result<Point, Request> {
        for more in [1, 1, 1, 2, 2, 2, 4, 4, 4, MORE_SEEDS, MORE_SEEDS, MORE_SEEDS] {
            let point = self.most_promising(&tried, plan);
            let phase = if more == MORE_SEEDS { Phase::Refining } else { Phase::Searching };
            let next = self.tried_at(&[point], plan.digits, 0..more * self.trials, phase)?[0];
            if more == MORE_SEEDS && self.is_on_target(next, plan) {
                return Ok(self.point_of(next));
            }
            // Its runs hold those of any earlier try of the same values.
            tried.retain(|each| each.values != next.values);
            tried.push(next);
        }
        Ok(self.most_promising(&tried, plan))
    }

    fn most_promising(&self, tried: &[&Candidate], plan: &Plan) -> Point {
        /// The simplex sets out from so many of the best candidates, as there may be more than one valley.
        const STARTS: usize = 4;
        let surface_of = |(aim, scale): (usize, &f64)| {
            let sample = |each: &&Candidate| {
                let estimate = each.estimates.as_ref()?[aim];
                Some(Sample { point: self.point_of(each), estimate, seeds: each.seeds.end })
            };
            Surface::through(&tried.iter().filter_map(sample).collect::<Vec<_>>(), *scale)
        };
        let surfaces: Option<Vec<Surface>> =
            plan.scales.iter().enumerate().map(surface_of).collect();
        let points: Vec<(Point, &Candidate)> =
            tried.iter().map(|each| (self.point_of(each), *each)).collect();
        let cost = |point: &[f64]| {
            // Only whole numbers can be tried, and what is nearest to a failure is likely to fail too.
            let point: Point = self
                .free
                .iter()
                .zip(point)
                .map(|(free, share)| free.nearest_allowed(*share))
                .collect();
            let distance = |(each, _): &&(Point, _)| distance_squared(each, &point);
            let (_, nearest) = points
                .iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .expect("some were tried");
            match surfaces.as_ref().filter(|_| nearest.estimates.is_some()) {
                Some(surfaces) => self.cost(
                    &surfaces.iter().map(|each| each.figure_at(&point)).collect::<Vec<_>>(),
                    plan,
                ),
                None => self.cost_of(nearest, plan),
            }
        };
        // Of equally good points, one near the last keeps the runs so far useful.
        let (last, _) = &points[points.len() - 1];
        let cost = |point: &[f64]| cost(point) + LOYALTY * distance_squared(point, last);
        let mut starts: Vec<(f64, &Point)> =
            points.iter().map(|(point, _)| (cost(point), point)).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let steps = STEPS_MAX / 2 * self.free.len();
        let ends = starts
            .iter()
            .take(STARTS)
            .map(|(_, start)| minimise(start, 0.1, steps, &cost, &|_| false));
        ends.min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("some were tried")
    }

    /// Missing a number by a tenth costs as much as the whole spread of something to be made largest.
    fn cost(&self, values: &[f64], plan: &Plan) -> f64 {
        let mut cost = 0.0;
        for ((aim, value), scale) in self.aims.iter().zip(values).zip(&plan.scales) {
            cost += match aim {
                Aim::Most => -0.01 * value / scale,
                Aim::Least => 0.01 * value / scale,
                Aim::Equal(wanted) => (value - wanted) / scale * ((value - wanted) / scale),
            };
        }
        cost.min(WORST)
    }

    fn cost_of(&self, candidate: &Candidate, plan: &Plan) -> f64 {
        candidate.figures().map_or(WORST, |figures| self.cost(&figures, plan))
    }

    /// Whether its seeds could not tell a better candidate from it.
    fn is_on_target(&self, candidate: &Candidate, plan: &Plan) -> bool {
        let Some(estimates) = &candidate.estimates else { return false };
        self.aims.iter().zip(estimates).zip(&plan.scales).all(
            |((aim, estimate), scale)| match aim {
                Aim::Equal(wanted) => {
                    (estimate.value - wanted).abs() <= estimate.error.max(1e-5 * scale)
                }
                Aim::Most | Aim::Least => false,
            },
        )
    }

    fn point_of(&self, candidate: &Candidate) -> Point {
        self.free.iter().zip(&candidate.values).map(|(free, value)| free.share_of(*value)).collect()
    }

    /// The candidates at `points`, or a request for those that have not been run.
    fn tried_at(
        &self,
        points: &[Point],
        digits: f64,
        seeds: Range<u64>,
        phase: Phase,
    ) -> Result<Vec<&Candidate>, Request> {
        let mut tried = Vec::new();
        let mut candidates = Vec::new();
        for point in points {
            let values: Vec<f64> = self
                .free
                .iter()
                .zip(point)
                .map(|(free, share)| free.value_at(*share, digits))
                .collect();
            match self.places.get(&key_of(&values, &seeds)) {
                Some(place) => tried.push(&self.tried[*place]),
                None if candidates.contains(&values) => {}
                None => candidates.push(values),
            }
        }
        if candidates.is_empty() { Ok(tried) } else { Err(Request { phase, candidates, seeds }) }
    }
}

/// The digits of `index` in that `base`, mirrored at the point: 6 is 110 in base 2, and gives 0.011.
fn mirrored(mut index: u32, base: u32) -> f64 {
    let mut share = 0.0;
    let mut place = 1.0;
    while index > 0 {
        place /= f64::from(base);
        share += place * f64::from(index % base);
        index /= base;
    }
    share
}
