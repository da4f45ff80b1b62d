//! The map of two constants.

use super::{Plot, SweepForm, swept::axis_of};
use crate::measure::{
    Average,
    sweep::{Results, Row, Variation, Varied, is_on_coarse_grid},
};
use crate::picture::chart::{Axis, Chart, HeatMap};
use crate::run::{Settings, Side, trace::Point};
use crate::sim::{Value, constant::Kind};

impl Plot {
    pub(super) fn map(&self, both: &[Variation; 2], average: Average, results: &Results) -> Chart {
        let schema = results.sweep.base().schema();
        let places = both.each_ref().map(Variation::places);
        let row_at = |x: usize, y: usize| x * places[1].len() + y;
        let grid = |stride: usize| {
            places.each_ref().map(|places| -> Vec<usize> {
                (0..places.len())
                    .filter(|index| is_on_coarse_grid(*index, places.len(), stride))
                    .collect()
            })
        };
        let is_whole = |[xs, ys]: &[Vec<usize>; 2]| {
            xs.iter().all(|x| ys.iter().all(|y| results.trials(row_at(*x, *y)).next().is_some()))
        };
        // The finest grid that has a run in every cell.
        let [xs, ys] =
            [1, 2, 4, 8, 16, 32].into_iter().map(grid).find(is_whole).unwrap_or_else(|| grid(64));

        let info = &results.sweep.gauges[0].info;
        let rows: Vec<Row> =
            xs.iter().flat_map(|x| ys.iter().map(|y| results.row(row_at(*x, *y), 0))).collect();
        let cell = |row: &Row| {
            row.measured
                .estimate(average)
                .map_or(f64::NAN, |estimate| estimate.value * info.unit.shown_as().0)
        };
        let [x, y] = both.each_ref().map(|variation| axis_of(variation, schema));
        // The contours of the first few seeds would trace only their luck.
        let is_calm = results.is_whole() || rows.iter().all(|row| row.runs() >= 8);
        let map = HeatMap {
            cells: rows.iter().map(cell).collect(),
            struck: rows.iter().map(|row| 2 * row.cut_short > row.runs()).collect(),
            xs: xs.iter().map(|x| places[0][*x]).collect(),
            ys: ys.iter().map(|y| places[1][*y]).collect(),
            value: Axis::of(info, &[]),
            has_contours: is_calm && x.names.is_empty() && y.names.is_empty(),
        };
        let caption =
            if self.caption.is_empty() { "Drag on the map to set both" } else { &self.caption };
        let struck = "In the cells that are struck through, most games were cut short";
        let notes = Vec::from_iter(map.struck.contains(&true).then(|| struck.to_string()));
        Chart {
            title: self.title.clone(),
            caption: notes.first().map_or(caption.into(), |note| format!("{note}. {caption}")),
            notes,
            x,
            y,
            map: Some(map),
            ..Chart::default()
        }
    }

    /// What its two constants are to be, for a place on a map.
    pub fn values_at(&self, place: Point, settings: &Settings) -> Option<[(Varied, Value); 2]> {
        let SweepForm::Map(both, _, side) = &self.plan()?.form else { return None };
        let value_on = |axis: usize| {
            let mut varied = both[axis].varied;
            if *side == Side::B && settings[varied.constant].b.is_some() {
                varied.side.get_or_insert(Side::B);
            }
            let places = both[axis].places();
            let place = place[axis].clamp(places[0], places[places.len() - 1]);
            let constant = settings.schema().constant(varied.constant);
            let value = match (&constant.kind, constant.slider_ends()) {
                (Kind::Number { slider, .. }, Some([lowest, highest]))
                    if (lowest..=highest).contains(&place) =>
                {
                    let notch = slider.value_at(slider.position_of(place).round() as usize);
                    // A map may be finer than the slider.
                    let is_near =
                        (notch - place).abs() <= (places[places.len() - 1] - places[0]) / 40.0;
                    if is_near { Value::Number(notch) } else { nearest(&both[axis], place) }
                }
                _ => nearest(&both[axis], place),
            };
            (varied, value)
        };
        Some([0, 1].map(value_on))
    }
}

fn nearest(variation: &Variation, place: f64) -> Value {
    let distance = |value: &&Value| (variation.place_of(value).unwrap_or_default() - place).abs();
    variation
        .values()
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .expect("it has a value")
        .clone()
}
