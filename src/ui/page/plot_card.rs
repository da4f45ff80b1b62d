//! One plot with its title, its menu and, if it shows a sweep, that sweep in progress.

use super::chart::{ChartView, Pick};
use crate::lab::{
    Time,
    chart::{Chart, Series},
    clock::budget,
    plot::Plot,
    svg,
    sweep::{Row, Runner},
};
use crate::ui::egui::{self, Label, Ui};
use crate::ui::export::{self, Data};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::ui::{Action, bench::Bench};

/// The milliseconds of each frame that a sweep gets where there are no threads.
const SLICE: u64 = 7;

pub struct Card {
    pub plot: Plot,
    view: ChartView,
    runner: Option<Runner>,
    /// The rows on show. Those of the last sweep stay until the new one reaches them, so that a
    /// moving slider does not make the plot flicker.
    rows: Vec<Row>,
    /// Whether more was to come when those rows were read.
    was_running: bool,
    /// The curves of each pinned run.
    pinned: Vec<Vec<Series>>,
}

impl Card {
    pub fn new(plot: Plot, pins: usize) -> Self {
        Self {
            plot,
            view: ChartView::default(),
            runner: None,
            rows: Vec::new(),
            was_running: false,
            pinned: vec![Vec::new(); pins],
        }
    }

    /// Out of sight, it sweeps no further.
    pub fn rest(&mut self) {
        self.runner.take_if(|runner| runner.is_running());
    }

    /// Gets on with its sweep, if one is under way, and says so.
    pub fn sweep_on(&mut self) -> bool {
        let Some(runner) = self.runner.as_mut().filter(|runner| runner.is_running()) else {
            return false;
        };
        match Runner::threads_available() {
            0 => runner.work(budget(SLICE)),
            // One core is left for the frames, if there is more than one.
            threads => runner.use_threads((threads - 1).max(1)),
        }
        true
    }

    pub fn pin(&mut self, bench: &Bench) {
        let present = bench.player.as_it_stands();
        let is_current =
            self.runner.as_ref().map(Runner::sweep) == self.plot.sweep(present.clone()).as_ref();
        self.pinned.push(match &self.runner {
            _ if !is_current => Vec::new(),
            Some(runner) => self.plot.sweep_chart(&runner.rows(), &present).series,
            None => self.plot.curves_to_pin(&bench.player.run),
        });
    }

    pub fn unpin(&mut self, pin: usize) {
        self.pinned.remove(pin);
    }

    /// Returns which of the `others` was chosen in its place.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        others: &[String],
        pins: &[String],
        bench: &mut Bench,
        actions: &mut Vec<Action>,
    ) -> Option<usize> {
        let chart = self.chart(bench);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = space::L;
        let name = format!("Options for {}", chart.title);
        let options =
            |ui: &mut Ui| widgets::small_icon_button(ui, Icon::More, Palette::of(ui).muted, &name);
        let (chosen, options) = widgets::sides(ui, 22.0, |ui| title(ui, &chart, others), options);
        widgets::menu(&options, |ui| self.menu(ui, &chart, pins, bench, actions));

        match (self.view.show(ui, &chart), &self.runner) {
            (Some(Pick::Moment(seconds)), _) => {
                bench.player.clock.is_paused = true;
                bench.player.seek(Time::from_seconds(seconds).min(bench.player.end()));
            }
            (Some(Pick::Value(value)), Some(runner)) => {
                if let Some(row) = self
                    .rows
                    .iter()
                    .position(|row| row.value.map(|each| chart.x.place(each)) == Some(value))
                {
                    bench.open(bench.with(runner.sweep().experiment(row)));
                }
            }
            _ => {}
        }
        self.foot(ui, &chart);
        chosen
    }

    fn chart(&mut self, bench: &Bench) -> Chart {
        let present = bench.player.as_it_stands();
        let mut chart = match self.plot.sweep(present.clone()) {
            None => self.plot.chart(&bench.player.run),
            Some(sweep) => {
                self.runner.take_if(|runner| *runner.sweep() != sweep);
                let runner = self.runner.get_or_insert_with(|| Runner::start(sweep, 0));
                let (is_running, mut rows) = (runner.is_running(), runner.rows());
                if is_running && rows.len() == self.rows.len() {
                    rows.iter_mut()
                        .zip(&self.rows)
                        .filter(|(new, _)| !new.is_begun())
                        .for_each(|(new, old)| *new = old.clone());
                }
                (self.rows, self.was_running) = (rows, is_running);
                self.plot.sweep_chart(&self.rows, &present)
            }
        };
        for (index, curves) in self.pinned.iter().enumerate() {
            chart.add_pinned(index + 1, curves, self.plot.fields.window.is_some());
        }
        chart
    }

    fn menu(
        &self,
        ui: &mut Ui,
        chart: &Chart,
        pins: &[String],
        bench: &mut Bench,
        actions: &mut Vec<Action>,
    ) {
        let data = || match &self.runner {
            Some(runner) => Data::Rows(runner.sweep().table(&runner.rows())),
            None => Data::Run(self.plot.probes().collect()),
        };
        let picture = || {
            let mut chart = chart.clone();
            chart.notes.push(format!("{}, with {}", bench.lesson.id(), bench.changes()));
            chart
                .notes
                .extend((1..).zip(pins).map(|(pin, changes)| format!("Pin {pin}: {changes}")));
            svg::chart(&chart)
        };
        export::menu(ui, bench, &chart.title, data, picture, actions);
        if bench.own_plots().contains(&self.plot)
            && widgets::menu_item(ui, "Remove this plot", "", false)
        {
            bench.change_plots(|plots| plots.retain(|plot| *plot != self.plot));
        }
    }

    /// The caption, or how the sweep is getting on.
    fn foot(&mut self, ui: &mut Ui, chart: &Chart) {
        let caption = |ui: &mut Ui, text: egui::RichText| _ = ui.add(Label::new(text).truncate());
        if self.view.is_zoomed() {
            return caption(ui, Type::Caption.quiet("Drag to pan, double-click to see it all"));
        }
        let Some(runner) = &self.runner else {
            return caption(ui, Type::Caption.quiet(&chart.caption));
        };
        let (done, all) = runner.progress();
        let faults: u64 = self.rows.iter().map(|row| row.faults).sum();
        if self.was_running || !runner.is_finished() {
            let (text, verb) = match self.was_running {
                true => (format!("Sweeping… {done} of {all} runs"), "Cancel"),
                false => (format!("Stopped after {done} of {all} runs"), "Sweep again"),
            };
            let button = |ui: &mut Ui| {
                ui.add(
                    egui::Button::new(Type::Caption.text(verb).color(Palette::of(ui).accent))
                        .frame(false),
                )
            };
            match widgets::sides(ui, space::L, |ui| caption(ui, Type::Caption.quiet(text)), button)
                .1
                .clicked()
            {
                true if self.was_running => runner.cancel(),
                true => self.runner = None,
                false if !self.was_running => return,
                false => {}
            }
            ui.ctx().request_repaint();
        } else if let Some(fault) = self.rows.iter().find_map(|row| row.first_fault.as_ref()) {
            caption(
                ui,
                Type::Caption
                    .text(format!("{faults} runs faulted and are left out. With {fault}"))
                    .color(Palette::of(ui).bad),
            );
        } else if let cut @ 1.. = self.rows.iter().map(|row| row.cut_short).sum::<u64>() {
            caption(
                ui,
                Type::Caption
                    .quiet(format!("{cut} of {all} games were cut short by the time limit")),
            );
        } else if let empty @ 1.. = self.rows.iter().map(|row| row.empty).sum::<u64>() {
            caption(
                ui,
                Type::Caption.quiet(format!("{empty} of {all} runs ended with nothing to measure")),
            );
        } else {
            caption(
                ui,
                Type::Caption.quiet(if chart.caption.is_empty() {
                    "Click a point to watch that run"
                } else {
                    &chart.caption
                }),
            );
        }
    }
}

fn title(ui: &mut Ui, chart: &Chart, others: &[String]) -> Option<usize> {
    let title = Type::Heading.text(chart.heading());
    if others.is_empty() {
        ui.add(Label::new(title).truncate());
        return None;
    }
    let mut chosen = None;
    widgets::menu(&widgets::menu_button(ui, title, &chart.title, false), |ui| {
        widgets::menu_heading(ui, "Show in its place");
        for (index, other) in others.iter().enumerate() {
            if widgets::menu_item(ui, other, "", false) {
                chosen = Some(index);
            }
        }
    });
    chosen
}

/// A chart that is not of the run.
pub fn plain_card(ui: &mut Ui, chart: &Chart, view: &mut ChartView) {
    ui.spacing_mut().item_spacing.y = 2.0;
    title(ui, chart, &[]);
    view.show(ui, chart);
    ui.add(Label::new(Type::Caption.quiet(&chart.caption)).truncate());
}
