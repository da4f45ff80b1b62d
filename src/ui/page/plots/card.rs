//! One plot with its title, its menu and, if it shows a sweep, that sweep in progress.

use super::chart::{ChartView, Pick};
use crate::measure::{
    plot::{Plot, SweepForm},
    rank,
    sweep::{Detail, SweepTable},
    table::{TableCell, TableForm},
};
use crate::picture::{chart::Chart, svg};
use crate::run::{Job, Time};
use crate::ui::Action;
use crate::ui::egui::{self, Label, Ui};
use crate::ui::export::{self, Data, Export};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::workspace::{Command, Desk, Edit, NotebookEdit, PlotSweep, Transport};

pub struct Card {
    pub plot: Plot,
    view: ChartView,
}

impl Card {
    pub fn new(plot: Plot) -> Self {
        Self { plot, view: ChartView::default() }
    }

    /// Returns which of the `others` was chosen in its place.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        others: &[String],
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) -> Option<usize> {
        let sweep = desk.sweeps().of(&self.plot);
        let chart = self.chart(desk, sweep.map(|sweep| sweep.chart.clone()));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = space::L;
        let name = format!("Options for {}", chart.title);
        let options =
            |ui: &mut Ui| widgets::small_icon_button(ui, Icon::More, Palette::of(ui).muted, &name);
        let (chosen, options) =
            widgets::row(22.0).show(ui, |ui| title(ui, &chart, others), options);
        widgets::menu(&options, |ui| self.menu(ui, &chart.title, desk, actions));
        match (self.view.show(ui, &chart), sweep) {
            (Some(Pick::Moment(seconds)), _) => {
                actions.push(Transport::Pause.into());
                actions.push(Transport::Seek(Time::from_seconds(seconds)).into());
            }
            (Some(Pick::Trial(row, trial)), Some(sweep)) if row < sweep.job.sweep().row_count() => {
                let experiment = sweep.job.sweep().experiment(row, trial);
                actions.push(Edit::RunWith(experiment.settings, experiment.seed).into());
            }
            (Some(Pick::Place(place)), _) => {
                let both = self.plot.values_at(place, &desk.document().settings);
                actions.extend(both.map(|both| Edit::DragBoth(both).into()));
            }
            _ => {}
        }
        match sweep {
            _ if self.view.is_zoomed() => {
                caption(ui, Type::Caption.quiet("Drag to pan, double-click to see it all"))
            }
            None if desk.sweeps().refusal_of(&self.plot).is_some()
                && desk.document().stage().is_some() =>
            {
                caption(ui, Type::Caption.quiet("This plot needs a line that is still to come"))
            }
            _ if let Some(refusal) = desk.sweeps().refusal_of(&self.plot) => caption(
                ui,
                Type::Caption
                    .text(format!("This cannot be swept now: {refusal}"))
                    .color(Palette::of(ui).bad),
            ),
            None => caption(ui, Type::Caption.quiet(&chart.caption)),
            Some(sweep) if !sweep.job.results().is_whole() => self.progress(ui, sweep, actions),
            Some(sweep) => caption(ui, outcome(sweep, &chart.caption, Palette::of(ui))),
        }
        chosen
    }

    /// `swept` is its sweep's chart, if it has one.
    fn chart(&self, desk: &Desk, swept: Option<Chart>) -> Chart {
        let mut chart = swept.unwrap_or_else(|| self.plot.chart(&desk.playback().run));
        if self.plot.plan().is_some() {
            self.plot.mark_present(&mut chart, &desk.document().settings);
        }
        let swept_pins =
            desk.sweeps().pinned(&self.plot).map(|(pin, sweep)| (pin, &sweep.chart.series[..]));
        for (pin, curves) in desk.pins().curves_on(&self.plot).chain(swept_pins) {
            chart.add_pinned(pin + 1, curves, self.plot.has_window());
        }
        if let Some(measured) = desk.lab().measured_over(&self.plot, desk.document()) {
            chart.add_measured(measured, self.plot.has_window());
        }
        chart
    }

    /// Of its sweep and of those around the pinned runs: a line for each row, or for each run.
    fn table(&self, desk: &Desk, sweep: &PlotSweep, is_each: bool) -> Vec<Vec<TableCell>> {
        let pinned: Vec<_> = desk
            .sweeps()
            .pinned(&self.plot)
            .map(|(pin, sweep)| (format!("pin {}", pin + 1), sweep))
            .collect();
        let mut set_ups = vec![("now", sweep.job.results())];
        set_ups.extend(pinned.iter().map(|(name, sweep)| (name.as_str(), sweep.job.results())));
        let table = SweepTable::new(set_ups);
        match self.plot.plan().map(|plan| &plan.form) {
            Some(SweepForm::Ranking(..)) => rank::table(sweep.job.results()),
            Some(SweepForm::Curve(..) | SweepForm::Map(..)) if !is_each => {
                table.summary(Detail::Whole).collect()
            }
            _ => table.each_run().collect(),
        }
    }

    fn picture(&self, desk: &Desk) -> String {
        let sweep = desk.sweeps().of(&self.plot);
        let lesson = desk.lesson();
        // A sweep runs the document from time 0, whatever the boards have been through.
        let changes = match sweep {
            Some(_) => desk.document().experiment().changes_from(&lesson.experiment),
            None => desk.playback().run.experiment().changes_from(&lesson.experiment),
        };
        // The screen keeps the last sweep's chart until a new one comes. A picture must not.
        let mut chart =
            self.chart(desk, sweep.map(|sweep| self.plot.sweep_chart(sweep.job.results())));
        chart.notes.push(format!("{}, with {changes}", lesson.id));
        for (number, pin) in (1..).zip(&desk.document().pins) {
            if chart.series.iter().any(|series| series.pin == Some(number)) {
                chart.notes.push(format!("Pin {number}: {}", pin.changes_from(&lesson.experiment)));
            }
        }
        svg::chart(&chart, self.view.zoomed)
    }

    fn menu(&self, ui: &mut Ui, title: &str, desk: &Desk, actions: &mut Vec<Action>) {
        let sweep = desk.sweeps().of(&self.plot);
        let data = || match sweep {
            Some(sweep) => Data::Rows(self.table(desk, sweep, false)),
            None => Data::Run(self.plot.probes()),
        };
        export::menu(ui, desk, title, data, || self.picture(desk), actions);
        let is_averaged = self.plot.plan().is_some_and(|plan| !plan.form.variations().is_empty());
        if let Some(sweep) = sweep.filter(|_| is_averaged)
            && widgets::menu_item(ui, "Save a row for every run as CSV…", "", false)
        {
            let stem = export::stem(desk, &format!("{title} runs"));
            actions.push(Action::Export(Export::rows(
                stem,
                TableForm::Csv,
                self.table(desk, sweep, true),
            )));
        }
        let notebook = &desk.document().notebook;
        let is_over = notebook.view().over.contains(&self.plot.title);
        if (is_over || notebook.row_count() > 0)
            && widgets::menu_switch(ui, "Draw my notebook's rows over it", is_over)
        {
            let mut view = notebook.view().clone();
            view.over.retain(|title| *title != self.plot.title);
            view.over.extend((!is_over).then(|| self.plot.title.clone()));
            actions.push(NotebookEdit::Show(view).into());
        }
        if desk.document().plots.contains(&self.plot)
            && widgets::menu_item(ui, "Remove this plot", "", false)
        {
            actions.push(Edit::RemovePlot(self.plot.clone()).into());
        }
    }

    fn progress(&self, ui: &mut Ui, sweep: &PlotSweep, actions: &mut Vec<Action>) {
        let done = sweep.job.results().done();
        let all = sweep.job.sweep().run_count();
        let plot = self.plot.clone();
        let (text, verb, command) = if !sweep.job.is_done() {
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
    match sweep.caveats.first() {
        Some(faults) if sweep.job.results().first_fault.is_some() => {
            Type::Caption.text(faults).color(palette.bad)
        }
        Some(caveat) => Type::Caption.quiet(format!("{caveat}. {caption}")),
        None => Type::Caption.quiet(caption),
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
