//! The charts of sweeps: what they all have, and the curve of one constant.

use super::{Plot, SweepForm, SweepPlan};
use crate::measure::{
    Average,
    sweep::{Finish, Reading, Results, Row, Variation},
};
use crate::picture::chart::{Axis, Chart, Series, Style};
use crate::run::{Settings, Side};
use crate::sim::{Schema, Value};

impl Plot {
    /// As far as `results` have got.
    pub fn sweep_chart(&self, results: &Results) -> Chart {
        let Some(plan) = self.plan() else { return Chart::default() };
        let mut chart = match &plan.form {
            SweepForm::Curve(variation, average) => self.curve(variation, *average, results),
            SweepForm::Map(variations, average, _) => self.map(variations, *average, results),
            SweepForm::Histogram => self.histogram(results),
            SweepForm::Survival => self.survival(results),
            SweepForm::Ranking(..) => self.ranking(results),
        };
        chart.notes.push(plan.method_in_words(results));
        chart.notes.extend(caveats(results));
        chart
    }

    /// Marks the values that the swept constants have in `present`.
    pub fn mark_present(&self, chart: &mut Chart, present: &Settings) {
        let place = |variation: &Variation, side: Side| {
            let varied = variation.varied;
            variation.place_of(present[varied.constant].on(varied.side.unwrap_or(side)))
        };
        match self.plan().map(|plan| &plan.form) {
            Some(SweepForm::Curve(variation, _)) => {
                chart.cursor =
                    place(variation, Side::A).map(|x| chart.x.place(x)).filter(|x| x.is_finite());
            }
            Some(SweepForm::Map(both, _, side)) => {
                chart.here = place(&both[0], *side).zip(place(&both[1], *side)).map(Into::into);
            }
            _ => {}
        }
    }

    fn curve(&self, variation: &Variation, average: Average, results: &Results) -> Chart {
        let sweep = &results.sweep;
        let schema = sweep.base().schema();
        let info = &sweep.gauges[0].info;
        let mut x = axis_of(variation, schema);
        x.include.extend(&self.x_scale.include);
        let mut chart = self.frame(x, info);
        if chart.caption.is_empty() {
            chart.caption = "Click a point to watch that run".into();
        }

        let factor = info.unit.shown_as().0;
        let scaled = |value: Option<f64>| value.map_or(f64::NAN, |value| value * factor);
        let place = |row: usize| variation.place_of(&sweep.values_of(row)[0]).unwrap_or_default();
        for side in &sweep.sides {
            let mut rows: Vec<usize> =
                (0..sweep.row_count()).filter(|row| sweep.side_of(*row) == *side).collect();
            rows.sort_by(|a, b| place(*a).total_cmp(&place(*b)));
            let name = if sweep.sides.len() > 1 { side.letter() } else { info.id.name() };
            let mut dots = Series::new(name.into(), *side, Style::Dots, Vec::new());
            let mut theory = Vec::new();
            for row in rows {
                let summed = results.row(row, 0);
                let [middle, low, high] =
                    spread_of(&summed, average).map(|y| [place(row), scaled(y)]);
                dots.points.push(middle);
                dots.error_bars.push([low, high]);
                dots.trials.push((row, 0));
                theory.push([place(row), scaled(summed.theory)]);
            }
            chart.series.push(dots);
            if let Some(probe) = sweep.method.measures[0].theory {
                chart.series.push(Series::theory(&schema.probe(probe), *side, theory));
            }
        }
        self.scaled(chart)
    }
}

/// A dot, and the two ends of its bar.
fn spread_of(Row { measured, .. }: &Row, average: Average) -> [Option<f64>; 3] {
    match average {
        Average::Mean => [0.0, -1.0, 1.0].map(|way| Some(measured.mean()? + way * measured.sd()?)),
        Average::Median => [50.0, 10.0, 90.0].map(|per_cent| measured.percentile(per_cent)),
    }
}

pub(super) fn axis_of(variation: &Variation, schema: &Schema) -> Axis {
    let axis = Axis::of_constant(&schema.constant(variation.varied.constant), variation.places());
    match variation.values() {
        [Value::Number(_), ..] => axis,
        choices => axis.with_names(choices.iter().map(Value::to_string).collect()),
    }
}

impl SweepPlan {
    fn method_in_words(&self, results: &Results) -> String {
        let what = match self.form {
            SweepForm::Curve(_, Average::Mean) => "Mean and standard deviation of ",
            SweepForm::Curve(_, Average::Median) => "Median, and 10th to 90th percentile, of ",
            SweepForm::Map(_, Average::Mean, _) => "Mean of ",
            SweepForm::Map(_, Average::Median, _) => "Median of ",
            SweepForm::Ranking(..) => "Mean change and its standard error, over ",
            SweepForm::Histogram | SweepForm::Survival => "",
        };
        let run = match self.measure.reading {
            Reading::First => "the first reading".into(),
            Reading::Last => format!("{} s", self.duration.seconds()),
        };
        let rows = results.sweep.row_count() as u64;
        let [fewest, most] = [results.done() / rows, results.done().div_ceil(rows)];
        let trials = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        format!("{what}{trials} × {run}, from seed {}", results.sweep.first_seed)
    }
}

/// What a reader must know before trusting the picture, the gravest first.
pub fn caveats(results: &Results) -> Vec<String> {
    let all = results.done();
    let mut caveats = Vec::new();
    caveats.extend(
        results
            .trouble()
            .filter(|_| results.first_fault.is_some())
            .map(|faults| faults.to_string()),
    );
    if let cut @ 1.. = results.count_of(Finish::CutShort) {
        caveats.push(format!("{cut} of {all} games were cut short by the time limit"));
    }
    if let empty @ 1.. = results.count_empty(0) {
        caveats.push(format!("{empty} of {all} runs ended with nothing to measure"));
    }
    if !results.is_whole() {
        caveats.push(format!(
            "The sweep was stopped before it had {} seeds for each",
            results.sweep.method.trials
        ));
    }
    caveats
}
