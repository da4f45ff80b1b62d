//! The bar chart of which constants matter.

use super::Plot;
use crate::measure::{Estimate, rank, sweep::Results};
use crate::picture::chart::{Axis, Chart, Series, Style};

/// The table has the rest.
const BARS_MAX: usize = 8;

impl Plot {
    pub(super) fn ranking(&self, results: &Results) -> Chart {
        let info = &results.sweep.gauges[0].info;
        let factor = info.unit.shown_as().0;
        let side = results.sweep.sides[0];
        let mut effects = rank::effects(results);
        effects.truncate(BARS_MAX);
        // The largest is at the top.
        effects.reverse();

        let mut clear = Series::new("beyond noise".into(), side, Style::Bars, Vec::new());
        let mut unclear = Series { rank: 1, name: "may be noise".into(), ..clear.clone() };
        for (place, effect) in effects.iter().enumerate() {
            let Estimate { value, error } = effect.change;
            let y = place as f64;
            let series = if effect.is_beyond_noise() { &mut clear } else { &mut unclear };
            series.bars.push([[0.0, y - 0.33], [value * factor, y + 0.33]]);
            series.error_bars.push([value - error, value + error].map(|x| [x * factor, y]));
        }
        let x = Axis { name: format!("change of {}", info.label()), ..Axis::of(info, &[0.0]) };
        let caption = "As each slider moves from a little below its value to a little above";
        Chart {
            title: self.title.clone(),
            caption: if self.caption.is_empty() { caption.into() } else { self.caption.clone() },
            notes: effects
                .iter()
                .rev()
                .map(|each| format!("{} went from {} to {}", each.constant, each.from, each.to))
                .collect(),
            x,
            y: Axis::default()
                .with_names(effects.iter().map(|each| each.constant.to_string()).collect()),
            series: [clear, unclear].into_iter().filter(|series| !series.bars.is_empty()).collect(),
            ..Chart::default()
        }
    }
}
