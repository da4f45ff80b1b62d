//! A sweep that can be made around any settings, and the form in which it is drawn.

use crate::measure::{
    Average, rank,
    sweep::{self, Measure, Method, Results, Sweep, Variation},
};
use crate::parse::Refusal;
use crate::run::{Experiment, Side, Time};
use crate::sim::{ConstantId, Value};

/// More values than this could not be told apart on a curve, or along a map's side.
const VALUES_MAX: usize = 1000;
const MAP_SIDE_MAX: usize = 65;

#[derive(Clone, Debug, PartialEq)]
pub struct SweepPlan {
    pub form: SweepForm,
    pub measure: Measure,
    pub trials: u64,
    pub duration: Time,
    /// Where its seeds begin, if not at the document's. Watching one of its runs then leaves it as it is.
    pub(super) first_seed: Option<u64>,
    /// Constants that the sweep holds at values of its own.
    pub(super) held: Vec<(ConstantId, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SweepForm {
    /// The measure against one constant.
    Curve(Variation, Average),
    /// The measure as colours, over two constants, on one board.
    Map(Box<[Variation; 2]>, Average, Side),
    Histogram,
    /// The share of the runs that are still going, against time.
    Survival,
    /// How much each of these moves the measure, on one board.
    Ranking(Vec<ConstantId>, Side),
}

impl SweepForm {
    pub fn variations(&self) -> &[Variation] {
        match self {
            Self::Curve(variation, _) => std::slice::from_ref(variation),
            Self::Map(variations, ..) => &variations[..],
            Self::Histogram | Self::Survival | Self::Ranking(..) => &[],
        }
    }

    /// Whether pinned runs can be drawn on it too.
    pub fn takes_pins(&self) -> bool {
        matches!(self, Self::Curve(..) | Self::Histogram | Self::Survival)
    }

    fn check(&self, experiment: &Experiment, trials: u64) -> Result<(), Refusal> {
        let mut points = 1;
        for variation in self.variations() {
            experiment.check_settable(variation.varied.constant.into())?;
            points *= variation.values().len() as u64;
        }
        let fits_a_map = |variation: &Variation| {
            let places = variation.places();
            places.len() <= MAP_SIDE_MAX && places.is_sorted_by(|a, b| a < b)
        };
        match self {
            Self::Curve(..) if points > VALUES_MAX as u64 => {
                return Err(Refusal::PlotValues { max: VALUES_MAX });
            }
            Self::Map(both, ..)
                if !both.iter().all(fits_a_map) || both[0].varied == both[1].varied =>
            {
                return Err(Refusal::MapShape { max: MAP_SIDE_MAX });
            }
            Self::Ranking(constants, _) => {
                constants.iter().try_for_each(|id| experiment.check_settable((*id).into()))?;
                points = 2 * constants.len() as u64;
            }
            _ => {}
        }
        sweep::check_size(points, trials)
    }
}

impl SweepPlan {
    pub fn new(
        experiment: &Experiment,
        form: SweepForm,
        measure: Measure,
        trials: u64,
        duration: Time,
    ) -> Result<Self, Refusal> {
        form.check(experiment, trials)?;
        // Where something is hidden, the seed decides the unknown too.
        let keeps_its_seeds = !matches!(form, SweepForm::Curve(..)) && experiment.hidden.is_none();
        let first_seed = keeps_its_seeds.then_some(experiment.seed);
        Ok(Self { form, measure, trials, duration, first_seed, held: Vec::new() })
    }

    pub fn around(&self, experiment: &Experiment) -> Result<Sweep, Refusal> {
        let mut base = experiment.clone();
        base.seed = self.first_seed.filter(|_| base.hidden.is_none()).unwrap_or(base.seed);
        for (id, value) in &self.held {
            base.settings.set(*id, None, value.clone());
        }
        let method = Method::of(self.measure, self.trials, self.duration);
        match &self.form {
            SweepForm::Ranking(constants, side) => {
                let is_there = |id: &ConstantId| {
                    base.schema().constants.get(id).is_some_and(|each| each.is_number())
                };
                let constants: Vec<ConstantId> =
                    constants.iter().copied().filter(is_there).collect();
                rank::sweep(base, &constants, *side, method)
            }
            SweepForm::Map(variations, _, side) => {
                Ok(Sweep::new(base, &variations[..], method)?.on(*side))
            }
            form => Sweep::new(base, form.variations(), method),
        }
    }

    /// Whether there are results enough for a whole picture, however rough.
    pub fn has_a_picture_in(&self, results: &Results) -> bool {
        /// Five by five.
        const COARSE_MAP: u64 = 25;
        const FEW_RUNS: u64 = 20;
        let rows = results.sweep.row_count() as u64;
        let enough = match self.form {
            SweepForm::Curve(..) => rows,
            SweepForm::Map(..) => COARSE_MAP,
            SweepForm::Histogram | SweepForm::Survival => FEW_RUNS * rows,
            SweepForm::Ranking(..) => 2 * rows,
        };
        results.done() >= enough || results.is_whole()
    }
}
