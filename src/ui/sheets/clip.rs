//! The sheet on which a clip is asked for.

use crate::document::clip::{Clip, ClipPlot};
use crate::measure::plot::Plot;
use crate::parse::Refusal;
use crate::run::Time;
use crate::sim::{Overlays, number};
use crate::ui::egui::Ui;
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type};
use crate::ui::{Action, view::View, widgets};
use crate::workspace::Desk;

/// It starts out with so many real seconds up to the moment on show.
const USUAL_SECONDS: f64 = 5.0;
const NO_PLOT: &str = "no plot";

pub struct ClipForm {
    overlays: Overlays,
    /// As they were typed.
    times: [String; 2],
    plot: Option<Plot>,
    refusal: Option<Refusal>,
}

impl ClipForm {
    pub fn new(desk: &Desk, view: &View) -> Self {
        let length = USUAL_SECONDS * desk.playback().clock.pace;
        let to = desk.playback().run.now().seconds().max(length);
        let times = [to - length, to].map(|seconds| number::exact((10.0 * seconds).round() / 10.0));
        Self { overlays: view.overlays.clone(), times, plot: None, refusal: None }
    }

    /// Returns whether the clip is being made.
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) -> bool {
        for (label, text) in ["From", "To"].into_iter().zip(&mut self.times) {
            let field = |ui: &mut Ui| widgets::value_field(ui, label, text, "s");
            if let Some(typed) =
                widgets::row(CONTROL_HEIGHT).show(ui, |ui| ui.label(label), field).1
            {
                *text = typed;
            }
        }
        let plots: Vec<&Plot> = desk.plots().iter().filter(|plot| plot.plan().is_none()).collect();
        let titles: Vec<&str> =
            [NO_PLOT].into_iter().chain(plots.iter().map(|plot| plot.title.as_str())).collect();
        let current = self.plot.as_ref().map_or(NO_PLOT, |plot| &plot.title);
        let menu = |ui: &mut Ui| widgets::dropdown(ui, "Beside the boards", current, &titles);
        if let Some(place) =
            widgets::row(CONTROL_HEIGHT).show(ui, |ui| ui.label("Beside the boards"), menu).1
        {
            self.plot = place.checked_sub(1).map(|place| plots[place].clone());
        }
        ui.label(Type::Caption.quiet("It loops, and plays at the speed that the boards have now."));
        if let Some(refusal) = &self.refusal {
            ui.colored_label(Palette::of(ui).bad, refusal.to_string());
        }
        if !widgets::primary(ui, "Save the clip…", 0.0).clicked() {
            return false;
        }
        self.refusal =
            self.clip(desk).map(|clip| actions.push(Action::SaveClip(clip.into()))).err();
        self.refusal.is_none()
    }

    fn clip(&self, desk: &Desk) -> Result<Clip, Refusal> {
        let [from, to] =
            self.times.each_ref().map(|typed| Time::checked(number::parse(typed, "s")?));
        let plot = self.plot.clone().map(|plot| ClipPlot {
            measured: desk.lab().measured_over(&plot, desk.document()).cloned(),
            plot,
        });
        let playback = desk.playback();
        Clip::new(
            desk.lesson().clone(),
            playback.run.experiment().clone(),
            self.overlays.clone(),
            plot,
            from?..to?,
            playback.clock.pace,
        )
    }
}
