//! The form with which a plot is made up.

use super::form::{MeasureChoice, choose, number_row, parse_duration, parse_trials, range_row};
use crate::document::Document;
use crate::measure::{
    Average, Quantity,
    plot::{Plot, PlotSource, SweepForm, SweepPlan},
    rank,
    sweep::{Measure, Variation},
};
use crate::parse::Refusal;
use crate::run::{Side, trace::RECENT_SECONDS};
use crate::sim::{ConstantId, ProbeId, constant::Kind, number};
use crate::ui::egui::Ui;

pub struct PlotForm {
    y: MeasureChoice,
    against: Against,
    x: ProbeId,
    /// A curve uses the first, and a map both.
    ranges: [Range; 2],
    average: Average,
    side: Side,
    ranks_all: bool,
    // The numbers of a sweep, as they were typed.
    count: String,
    trials: String,
    seconds: String,
}

struct Range {
    constant: ConstantId,
    from: String,
    to: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Against {
    Time,
    Probe,
    Constant,
    TwoConstants,
    EachConstant,
    Seeds,
    Survival,
}

impl Against {
    const ALL: [Self; 7] = [
        Self::Time,
        Self::Probe,
        Self::Constant,
        Self::TwoConstants,
        Self::EachConstant,
        Self::Seeds,
        Self::Survival,
    ];

    fn label(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Probe => "another probe",
            Self::Constant => "a constant",
            Self::TwoConstants => "two constants: a map",
            Self::EachConstant => "each constant: a ranking",
            Self::Seeds => "seeds: a histogram",
            Self::Survival => "seeds: a survival curve",
        }
    }

    fn is_of_the_run(self) -> bool {
        matches!(self, Self::Time | Self::Probe)
    }

    /// How many values and how many seeds it starts with.
    fn usual_size(self) -> [&'static str; 2] {
        match self {
            Self::Time | Self::Probe | Self::Constant => ["15", "5"],
            Self::TwoConstants => ["17", "10"],
            Self::EachConstant => ["", "50"],
            Self::Seeds | Self::Survival => ["", "200"],
        }
    }
}

/// Of those that the lesson uses. A world with no sliders still has its step.
fn sweepable(document: &Document) -> Vec<ConstantId> {
    let mut constants = document.used_constants();
    constants.retain(|id| !matches!(document.schema().constant(*id).kind, Kind::Text(_)));
    constants.sort_by_key(|id| !document.schema().constant(*id).is_number());
    if constants.is_empty() { vec![ConstantId::STEP_H] } else { constants }
}

impl Range {
    fn of_the_slider(constant: ConstantId, document: &Document) -> Self {
        let ends = document.schema().constant(constant).slider_ends().unwrap_or_default();
        let [from, to] = ends.map(number::exact);
        Self { constant, from, to }
    }

    fn show(&mut self, ui: &mut Ui, label: &str, document: &Document) {
        if choose(ui, label, &mut self.constant, &sweepable(document), ConstantId::name) {
            *self = Self::of_the_slider(self.constant, document);
        }
        let constant = document.schema().constant(self.constant);
        if constant.is_number() {
            range_row(ui, label, [&mut self.from, &mut self.to], &constant.unit);
        }
    }

    fn variation(&self, count: &str, document: &Document) -> Result<Variation, Refusal> {
        let constant = document.schema().constant(self.constant);
        match &constant.kind {
            Kind::Choice(choices) => Ok(Variation::choices(self.constant, choices)),
            _ => Variation::evenly(&constant, &self.from, &self.to, count),
        }
    }
}

impl PlotForm {
    /// Gives nothing where there is nothing to plot.
    pub fn new(document: &Document) -> Option<Self> {
        let constants = sweepable(document);
        let [count, trials] = Against::Time.usual_size().map(String::from);
        Some(Self {
            y: MeasureChoice::new(document),
            against: Against::Time,
            x: *document.experiment().shown_probes().first()?,
            ranges: [0, 1]
                .map(|place| Range::of_the_slider(constants[place % constants.len()], document)),
            average: Average::Mean,
            side: Side::A,
            ranks_all: false,
            count,
            trials,
            seconds: number::exact(document.lesson.duration.seconds()),
        })
    }

    /// Whether the document still has all that was chosen.
    pub fn fits(&self, document: &Document) -> bool {
        let constants = sweepable(document);
        document.schema().probes.contains_key(&self.x)
            && self.ranges.iter().all(|range| constants.contains(&range.constant))
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document) {
        let before = self.against;
        // Only a probe has a value at every step.
        if self.y.show(ui, document)
            && !matches!(self.y, MeasureChoice::Listed(Quantity::Probe(_)))
            && before.is_of_the_run()
        {
            self.against = Against::Constant;
        }
        choose(ui, "Against", &mut self.against, &Against::ALL, Against::label);
        if self.against.usual_size() != before.usual_size() {
            [self.count, self.trials] = self.against.usual_size().map(String::from);
        }
        if self.against == Against::Survival {
            self.y = MeasureChoice::Listed(Quantity::Seconds);
        }
        match self.against {
            Against::Time => {}
            Against::Probe => {
                _ = choose(
                    ui,
                    "Along x",
                    &mut self.x,
                    &document.experiment().shown_probes(),
                    ProbeId::name,
                )
            }
            _ => self.sweep_rows(ui, document),
        }
    }

    fn sweep_rows(&mut self, ui: &mut Ui, document: &Document) {
        let labels: &[&str] = match self.against {
            Against::Constant => &["Constant"],
            Against::TwoConstants => &["Across", "Up"],
            _ => &[],
        };
        for (range, label) in self.ranges.iter_mut().zip(labels) {
            range.show(ui, label, document);
        }
        if !labels.is_empty() {
            number_row(ui, "Values", &mut self.count, "");
            choose(
                ui,
                "Average",
                &mut self.average,
                &[Average::Mean, Average::Median],
                Average::name,
            );
        }
        let is_of_one_board = matches!(self.against, Against::TwoConstants | Against::EachConstant);
        if is_of_one_board && document.experiment().sides().len() > 1 {
            choose(ui, "Board", &mut self.side, &Side::BOTH, Side::letter);
        }
        if self.against == Against::EachConstant {
            ui.checkbox(&mut self.ranks_all, "All of the game's constants");
        }
        number_row(
            ui,
            if labels.is_empty() { "Seeds" } else { "Seeds for each" },
            &mut self.trials,
            "",
        );
        number_row(ui, "Length of a run", &mut self.seconds, "s");
    }

    pub fn plot(&self, document: &Document) -> Result<Plot, Refusal> {
        let measure = document.measure_of(self.y.quantity(document)?);
        let y = measure.quantity;
        let [first, second] = self.ranges.each_ref().map(|range| range.constant);
        let title = match self.against {
            Against::Time => format!("{y} against time"),
            Against::Probe => format!("{y} against {}", self.x),
            Against::Constant => format!("{y} against {first}"),
            Against::TwoConstants => format!("{y} against {first} and {second}"),
            Against::EachConstant => format!("What moves {y}"),
            Against::Seeds => format!("Histogram of {y}"),
            Against::Survival => "Games still going".into(),
        };
        let caption = match (self.against, measure.theory) {
            (Against::Probe, _) => format!("The last {RECENT_SECONDS} seconds"),
            (Against::Time | Against::Constant, Some(theory)) => {
                format!("Dashed: {}", document.schema().probe(theory).meaning)
            }
            _ => String::new(),
        };
        Ok(Plot::new(title, caption, self.source(measure, document)?))
    }

    fn source(&self, measure: Measure, document: &Document) -> Result<PlotSource, Refusal> {
        let experiment = document.experiment();
        let variation = |place: usize| self.ranges[place].variation(&self.count, document);
        let side = if experiment.sides().contains(&self.side) { self.side } else { Side::A };
        let form = match self.against {
            Against::Time | Against::Probe => {
                let Quantity::Probe(y) = measure.quantity else {
                    return Err(Refusal::OnlyAtTheEnd);
                };
                let x = (self.against == Against::Probe).then_some(self.x);
                let window = x.map(|_| RECENT_SECONDS);
                return Ok(PlotSource::Run {
                    x,
                    y: vec![y],
                    theory: measure.theory,
                    window,
                    dots: false,
                });
            }
            Against::Constant => SweepForm::Curve(variation(0)?, self.average),
            Against::TwoConstants => {
                SweepForm::Map([variation(0)?, variation(1)?].into(), self.average, side)
            }
            Against::EachConstant => {
                let used = sweepable(document);
                let mut constants = rank::rankable(&experiment);
                constants.retain(|id| self.ranks_all || used.contains(id));
                SweepForm::Ranking(constants, side)
            }
            Against::Seeds => SweepForm::Histogram,
            Against::Survival => SweepForm::Survival,
        };
        let plan = SweepPlan::new(
            &experiment,
            form,
            measure,
            parse_trials(&self.trials)?,
            parse_duration(&self.seconds)?,
        )?;
        plan.around(&experiment)?;
        Ok(PlotSource::Sweep(plan))
    }
}
