//! One plot with its title, its menu and, if it shows a sweep, that sweep in progress.

use super::chart::{ChartView, Pick};
use crate::measure::{
    plot::{Plot, PlotSource},
    sweep::Row,
};
use crate::picture::{
    chart::{Chart, Series},
    svg,
};
use crate::run::Time;
use crate::ui::Action;
use crate::ui::egui::{self, Label, Ui};
use crate::ui::export::{self, Data};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::workspace::{Command, Desk, Edit, PlotSweep, Transport};

pub struct Card {
    pub plot: Plot,
    view: ChartView,
    /// The curves of each pinned run.
    pinned: Vec<Vec<Series>>,
}

impl Card {
    pub fn new(plot: Plot, pins: usize) -> Self {
        Self { plot, view: ChartView::default(), pinned: vec![Vec::new(); pins] }
    }

    pub fn pin(&mut self, desk: &Desk) {
        self.pinned.push(match desk.sweeps().of(&self.plot) {
            Some(sweep) => {
                self.plot.sweep_chart(&sweep.job.rows(), &desk.document().experiment()).series
            }
            None => self.plot.curves_to_pin(&desk.playback().run),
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
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) -> Option<usize> {
        let sweep = desk.sweeps().of(&self.plot);
        let chart = self.chart(desk, sweep.map_or(&[], |sweep| &sweep.rows));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = space::L;
        let name = format!("Options for {}", chart.title);
        let options =
            |ui: &mut Ui| widgets::small_icon_button(ui, Icon::More, Palette::of(ui).muted, &name);
        let (chosen, options) =
            widgets::row(22.0).show(ui, |ui| title(ui, &chart, others), options);
        widgets::menu(&options, |ui| self.menu(ui, &chart.title, pins, desk, actions));
        match (self.view.show(ui, &chart), sweep) {
            (Some(Pick::Moment(seconds)), _) => {
                actions.push(Transport::Pause.into());
                actions.push(Transport::Seek(Time::from_seconds(seconds)).into());
            }
            (Some(Pick::Value(place)), Some(sweep)) => {
                let is_picked =
                    |value: Option<f64>| value.map(|each| chart.x.place(each)) == Some(place);
                if let Some(row) = sweep.rows.iter().position(|row| is_picked(row.value)) {
                    actions.push(Edit::RunWith(sweep.job.sweep().experiment(row).settings).into());
                }
            }
            _ => {}
        }
        match sweep {
            _ if self.view.is_zoomed() => {
                caption(ui, Type::Caption.quiet("Drag to pan, double-click to see it all"))
            }
            None => caption(ui, Type::Caption.quiet(&chart.caption)),
            Some(sweep) if sweep.is_running || !sweep.job.is_finished() => {
                self.progress(ui, sweep, actions)
            }
            Some(sweep) => caption(ui, outcome(sweep, &chart.caption, Palette::of(ui))),
        }
        chosen
    }

    fn chart(&self, desk: &Desk, rows: &[Row]) -> Chart {
        let mut chart = match self.plot.source {
            PlotSource::Run { .. } => self.plot.chart(&desk.playback().run),
            PlotSource::Sweep(_) => self.plot.sweep_chart(rows, &desk.document().experiment()),
        };
        for (index, curves) in self.pinned.iter().enumerate() {
            chart.add_pinned(index + 1, curves, self.plot.has_window());
        }
        chart
    }

    fn menu(
        &self,
        ui: &mut Ui,
        title: &str,
        pins: &[String],
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) {
        let sweep = desk.sweeps().of(&self.plot);
        let data = || match sweep {
            Some(sweep) => Data::Rows(sweep.job.sweep().table(&sweep.job.rows()).collect()),
            None => Data::Run(self.plot.probes()),
        };
        let picture = || {
            let lesson = desk.lesson();
            // A sweep runs the document from time 0, whatever the boards have been through.
            let changes = match sweep {
                Some(_) => desk.document().experiment().changes_from(&lesson.experiment),
                None => desk.playback().run.experiment().changes_from(&lesson.experiment),
            };
            // The screen keeps the last sweep's rows until new ones come. A picture must not.
            let mut chart =
                self.chart(desk, &sweep.map(|sweep| sweep.job.rows()).unwrap_or_default());
            chart.notes.push(format!("{}, with {changes}", lesson.id));
            chart
                .notes
                .extend((1..).zip(pins).map(|(pin, changes)| format!("Pin {pin}: {changes}")));
            svg::chart(&chart, self.view.zoomed)
        };
        export::menu(ui, desk, title, data, picture, actions);
        if desk.document().plots.contains(&self.plot)
            && widgets::menu_item(ui, "Remove this plot", "", false)
        {
            actions.push(Edit::RemovePlot(self.plot.clone()).into());
        }
    }

    fn progress(&self, ui: &mut Ui, sweep: &PlotSweep, actions: &mut Vec<Action>) {
        let (done, all) = sweep.job.progress();
        let plot = self.plot.clone();
        let (text, verb, command) = if sweep.is_running {
            (format!("Sweeping… {done} of {all} runs"), "Cancel", Command::CancelSweep(plot))
        } else {
            (
                format!("Stopped after {done} of {all} runs"),
                "Sweep again",
                Command::SweepAgain(plot),
            )
        };
        let button =
            egui::Button::new(Type::Caption.text(verb).color(Palette::of(ui).accent)).frame(false);
        let text = |ui: &mut Ui| caption(ui, Type::Caption.quiet(text));
        if widgets::row(space::L).show(ui, text, |ui| ui.add(button)).1.clicked() {
            actions.push(command.into());
        }
    }
}

fn caption(ui: &mut Ui, text: egui::RichText) {
    ui.add(Label::new(text).truncate());
}

/// What there is to say under a finished sweep.
fn outcome(sweep: &PlotSweep, caption: &str, palette: &Palette) -> egui::RichText {
    let (_, all) = sweep.job.progress();
    let count = |of: fn(&Row) -> u32| sweep.rows.iter().map(of).sum::<u32>();
    if let Some(fault) = sweep.rows.iter().find_map(|row| row.first_fault.as_ref()) {
        let faults = count(|row| row.faults);
        Type::Caption
            .text(format!("{faults} runs faulted and are left out. With {fault}"))
            .color(palette.bad)
    } else if let cut @ 1.. = count(|row| row.cut_short) {
        Type::Caption.quiet(format!("{cut} of {all} games were cut short by the time limit"))
    } else if let empty @ 1.. = count(|row| row.empty) {
        Type::Caption.quiet(format!("{empty} of {all} runs ended with nothing to measure"))
    } else if caption.is_empty() {
        Type::Caption.quiet("Click a point to watch that run")
    } else {
        Type::Caption.quiet(caption)
    }
}

fn title(ui: &mut Ui, chart: &Chart, others: &[String]) -> Option<usize> {
    let title = Type::Heading.text(&chart.title);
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
    caption(ui, Type::Caption.quiet(&chart.caption));
}
