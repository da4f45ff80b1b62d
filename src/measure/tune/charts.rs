//! Pictures of a search as it goes.

use super::{Aim, Candidate, Goal, TuneJob};
use crate::picture::chart::{Axis, Chart, Series, Style};
use crate::run::{Side, trace::Point};

impl TuneJob {
    /// One for each goal: what every candidate so far has given.
    pub fn charts(&self) -> Vec<Chart> {
        self.brief
            .goals
            .iter()
            .enumerate()
            .map(|(place, goal)| self.chart_of(place, goal))
            .collect()
    }

    fn chart_of(&self, place: usize, goal: &Goal) -> Chart {
        let (factor, unit) = goal.unit.shown_as();
        let count = self.tried().len() as f64;
        // With one free constant, the dots draw its curve. With more, they show the search closing in.
        let (x, along): (Axis, fn(usize, &Candidate) -> f64) = match &self.brief.free[..] {
            [only] => {
                let constant = self.brief.base.schema().constant(only.constant);
                (Axis::of_constant(&constant, vec![only.from, only.to]), |_, tried| tried.values[0])
            }
            _ => {
                let axis = Axis {
                    name: "candidate".into(),
                    include: vec![0.0, count.max(40.0)],
                    ..Axis::default()
                };
                (axis, |index, _| index as f64 + 1.0)
            }
        };
        let point = |(index, tried): (usize, &Candidate)| {
            Some([along(index, tried), tried.estimates.as_ref()?[place].value * factor])
        };
        let mut points: Vec<Point> = self.tried().iter().enumerate().filter_map(point).collect();

        let mut series = Vec::new();
        if let Aim::Equal(wanted) = goal.aim {
            let level = x.include.iter().map(|end| [*end, wanted * factor]).collect();
            series.push(Series::new("goal".into(), Side::A, Style::Theory, level));
        }
        let judged = points.pop_if(|_| matches!(self.verdict, Some(Ok(_))));
        series.push(Series::new("tried".into(), Side::A, Style::Dots, points));
        if let Some(judged) = judged {
            series.push(Series {
                rank: 2,
                ..Series::new("result".into(), Side::A, Style::Dots, vec![judged])
            });
        }
        Chart {
            title: goal.text.clone(),
            caption: "Each dot is one set of constants that was tried".into(),
            x,
            y: Axis {
                name: goal.measure.quantity.to_string(),
                unit: unit.into(),
                ..Axis::default()
            },
            series,
            ..Chart::default()
        }
    }
}
