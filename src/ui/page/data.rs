//! The Data tab: adding plots, pinned runs and export.

use super::plots::Plots;
use crate::lab::{
    Refusal,
    plot::{Plot, PlotFields},
    trace::RECENT_SECONDS,
};
use crate::lesson::{Lesson, Opened};
use crate::refuse;
use crate::sim::{GameKind, constant::Kind, number};
use crate::ui::egui::{Label, Ui};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::ui::{Action, bench::Bench, export};

#[derive(Default)]
pub struct Data {
    form: Option<Form>,
    error: Option<Refusal>,
}

/// The plot being made up.
struct Form {
    y: usize,
    against: Against,
    x: usize,
    constant: usize,
    /// From, to, count, trials and seconds, as typed.
    numbers: [String; 5],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Against {
    Time,
    Probe,
    Constant,
}

fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    widgets::sides(ui, CONTROL_HEIGHT - space::XS, |ui| ui.label(label), control).1
}

/// A line that can be closed. Returns whether it was.
fn closable(ui: &mut Ui, text: &str, name: &str) -> bool {
    let close =
        |ui: &mut Ui| widgets::small_icon_button(ui, Icon::Close, Palette::of(ui).muted, name);
    widgets::sides(ui, 24.0, |ui| ui.add(Label::new(text).wrap()), close).1.clicked()
}

impl Data {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Bench,
        plots: &mut Plots,
        actions: &mut Vec<Action>,
    ) {
        let form = self.form.get_or_insert_with(|| Form::new(bench));
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.label(Type::Heading.text("Add a plot"));
        form.show(ui, &bench.lesson);
        if widgets::primary(ui, "Add the plot", 0.0).clicked() {
            self.error =
                form.plot(bench).map(|plot| bench.change_plots(|plots| plots.push(plot))).err();
        }
        if let Some(refusal) = &self.error {
            ui.label(Type::Caption.text(&refusal.0).color(Palette::of(ui).bad));
        }
        for (index, plot) in bench.own_plots().to_vec().iter().enumerate() {
            let PlotFields { title, vary, trials, seconds, .. } = &plot.fields;
            let text = match (vary, trials, seconds) {
                (Some(vary), Some(trials), Some(seconds)) => {
                    format!("{title}\n{vary}, {trials} × {seconds} s")
                }
                _ => title.clone(),
            };
            if closable(ui, &text, &format!("Remove {}", plot.fields.title)) {
                bench.change_plots(|plots| drop(plots.remove(index)));
            }
        }

        ui.add_space(space::S);
        ui.label(Type::Heading.text("Pinned runs"));
        if plots.pins.is_empty() {
            ui.label(
                Type::Caption.quiet(
                    "The pin under the boards keeps a run's curves, to compare with the next.",
                ),
            );
        }
        let closed = (1..).zip(&plots.pins).filter(|(pin, text)| {
            closable(ui, &format!("{pin}. {text}"), &format!("Unpin run {pin}"))
        });
        if let Some(pin) = closed.map(|(pin, _)| pin).last() {
            plots.unpin(pin - 1);
        }

        ui.add_space(space::S);
        widgets::menu(&widgets::menu_button(ui, "Export the run", "Export the run", true), |ui| {
            export::run_menu(ui, bench, actions)
        });
        ui.label(
            Type::Caption.quiet("Each plot has its own export, under the dots in its corner."),
        );
    }
}

impl Form {
    fn new(bench: &Bench) -> Self {
        let (lesson, game) = (&bench.lesson, bench.lesson.experiment.game);
        let is_number = |index: &usize| matches!(game.settable[*index].kind, Kind::Number { .. });
        let constant = lesson.sliders.iter().copied().find(is_number).unwrap_or(game.step_h);
        let numbers =
            ["", "", "15", "5", &number::exact(lesson.duration.seconds())].map(String::from);
        let mut form = Self {
            y: lesson.headline.unwrap_or(0),
            against: Against::Time,
            x: 0,
            constant,
            numbers,
        };
        form.sweep_over(constant, game);
        form
    }

    /// From one end of its slider to the other.
    fn sweep_over(&mut self, constant: usize, game: &GameKind) {
        if let Kind::Number { slider, .. } = game.settable[constant].kind {
            self.constant = constant;
            self.numbers[0] = number::exact(slider.value_at(0));
            self.numbers[1] = number::exact(slider.value_at(slider.last_notch()));
        }
    }

    fn show(&mut self, ui: &mut Ui, Lesson { experiment, sliders, .. }: &Lesson) {
        const KINDS: [(Against, &str); 3] = [
            (Against::Time, "time"),
            (Against::Probe, "another probe"),
            (Against::Constant, "a constant"),
        ];
        let game = experiment.game;
        let probes: Vec<(usize, &str)> =
            experiment.shown_probes().map(|index| (index, game.probes[index].name)).collect();
        let choose = |ui: &mut Ui, label: &str, options: &[(usize, &str)], current: usize| {
            let (indices, names): (Vec<usize>, Vec<&str>) = options.iter().copied().unzip();
            let name =
                options.iter().find(|(index, _)| *index == current).map_or("…", |(_, name)| name);
            row(ui, label, |ui| widgets::dropdown(ui, label, name, &names))
                .map(|chosen| indices[chosen])
        };
        self.y = choose(ui, "Probe", &probes, self.y).unwrap_or(self.y);
        ui.label(Type::Caption.quiet(game.probes[self.y].meaning));
        if let Some(index) = choose(
            ui,
            "Against",
            &KINDS.map(|(kind, name)| (kind as usize, name)),
            self.against as usize,
        ) {
            self.against = KINDS[index].0;
        }
        match self.against {
            Against::Time => {}
            Against::Probe => self.x = choose(ui, "Along x", &probes, self.x).unwrap_or(self.x),
            Against::Constant => {
                let others = experiment.shown_constants().filter(|index| !sliders.contains(index));
                let numeric = (sliders.iter().copied().chain(others))
                    .filter(|index| experiment.settings[*index].a.number().is_some());
                let constants: Vec<(usize, &str)> =
                    numeric.map(|index| (index, &*game.settable[index].name)).collect();
                if let Some(chosen) = choose(ui, "Constant", &constants, self.constant) {
                    self.sweep_over(chosen, game);
                }
                let unit = game.settable[self.constant].unit;
                let labels = [
                    ("From", unit),
                    ("To", unit),
                    ("Values", ""),
                    ("Seeds for each", ""),
                    ("Length of a run", "s"),
                ];
                for ((label, unit), text) in labels.into_iter().zip(&mut self.numbers) {
                    if let Some(typed) =
                        row(ui, label, |ui| widgets::value_field(ui, label, text, unit))
                    {
                        *text = typed;
                    }
                }
            }
        }
    }

    fn plot(&self, bench: &Bench) -> Result<Plot, Refusal> {
        let (lesson, game) = (&bench.lesson, bench.lesson.experiment.game);
        let name = |probe: usize| game.probes[probe].name.to_owned();
        let read = |text: &str, unit| {
            number::parse(text, unit).map_err(|error| Refusal(error.to_string()))
        };
        let theory = lesson.theory_of(self.y);
        let mut fields = PlotFields {
            y: vec![name(self.y)],
            theory: theory.map(name),
            caption: theory
                .map_or(String::new(), |theory| format!("Dashed: {}", game.probes[theory].meaning)),
            ..PlotFields::default()
        };
        let along = match self.against {
            Against::Time => "time".into(),
            Against::Probe => {
                (fields.x, fields.window) = (Some(name(self.x)), Some(RECENT_SECONDS));
                fields.caption = format!("The last {RECENT_SECONDS} seconds");
                name(self.x)
            }
            Against::Constant => {
                let (constant, [from, to, count, trials, seconds]) =
                    (&game.settable[self.constant].name, &self.numbers);
                let trials = read(trials, "")?;
                if trials.fract() != 0.0 {
                    refuse!("the number of seeds must be whole");
                }
                fields.vary = Some(format!("{constant}={from}:{to}:{count}"));
                (fields.trials, fields.seconds) = (Some(trials as u64), Some(read(seconds, "s")?));
                fields.first = lesson.sweeps_first(self.y);
                constant.clone()
            }
        };
        fields.title = format!("{} against {along}", name(self.y));
        let plot = Plot::new(fields, &lesson.experiment, lesson.duration)?;
        if bench.own_plots().contains(&plot) {
            refuse!("that plot is there already");
        } else if bench.own_plots().len() == Opened::PLOTS_MAX {
            refuse!("there is room for {} plots: remove one first", Opened::PLOTS_MAX);
        }
        Ok(plot)
    }
}
