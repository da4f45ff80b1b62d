//! The form with which a plot is made up.

use crate::document::Document;
use crate::lesson::Lesson;
use crate::measure::{
    plot::{Plot, PlotSource, SweepPlan},
    sweep::Variation,
};
use crate::parse::Refusal;
use crate::run::{Time, trace::RECENT_SECONDS};
use crate::sim::{ConstantId, ProbeId, constant::Kind, number};
use crate::ui::egui::Ui;
use crate::ui::theme::{CONTROL_HEIGHT, Type, space};
use crate::ui::widgets;

pub struct PlotForm {
    y: ProbeId,
    against: Against,
    x: ProbeId,
    constant: ConstantId,
    // The numbers of a sweep, as they were typed.
    from: String,
    to: String,
    count: String,
    trials: String,
    seconds: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Against {
    Time,
    Probe,
    Constant,
}

impl Against {
    const ALL: [Self; 3] = [Self::Time, Self::Probe, Self::Constant];

    fn label(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Probe => "another probe",
            Self::Constant => "a constant",
        }
    }
}

fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    widgets::row(CONTROL_HEIGHT - space::XS).show(ui, |ui| ui.label(label), control).1
}

/// Returns whether another was chosen.
fn choose<T: Copy>(
    ui: &mut Ui,
    label: &str,
    current: &mut T,
    options: &[T],
    name_of: fn(T) -> &'static str,
) -> bool {
    let names: Vec<&str> = options.iter().copied().map(name_of).collect();
    let chosen = row(ui, label, |ui| widgets::dropdown(ui, label, name_of(*current), &names));
    if let Some(place) = chosen {
        *current = options[place];
    }
    chosen.is_some()
}

/// The lesson's sliders come first.
fn sweepable(lesson: &Lesson) -> Vec<ConstantId> {
    let others = lesson.experiment.shown_constants().filter(|id| !lesson.sliders.contains(id));
    let all = lesson.sliders.iter().copied().chain(others);
    all.filter(|id| lesson.schema().constant(*id).is_number()).collect()
}

impl PlotForm {
    /// Gives nothing where there is nothing to plot.
    pub fn new(lesson: &Lesson) -> Option<Self> {
        let probes = lesson.experiment.shown_probes();
        let first = *probes.first()?;
        let mut form = Self {
            y: lesson.headline.filter(|probe| probes.contains(probe)).unwrap_or(first),
            against: Against::Time,
            x: first,
            constant: *sweepable(lesson).first()?,
            from: String::new(),
            to: String::new(),
            count: "15".into(),
            trials: "5".into(),
            seconds: number::exact(lesson.duration.seconds()),
        };
        form.span_the_slider(lesson);
        Some(form)
    }

    fn span_the_slider(&mut self, lesson: &Lesson) {
        if let Kind::Number { slider, .. } = lesson.schema().constant(self.constant).kind {
            self.from = number::exact(slider.value_at(0));
            self.to = number::exact(slider.value_at(slider.last_notch()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document) {
        let lesson = &document.lesson;
        let probes = document.experiment().shown_probes();
        choose(ui, "Probe", &mut self.y, &probes, ProbeId::name);
        ui.label(Type::Caption.quiet(&lesson.schema().probe(self.y).meaning));
        choose(ui, "Against", &mut self.against, &Against::ALL, Against::label);
        match self.against {
            Against::Time => {}
            Against::Probe => _ = choose(ui, "Along x", &mut self.x, &probes, ProbeId::name),
            Against::Constant => self.sweep_rows(ui, lesson),
        }
    }

    fn sweep_rows(&mut self, ui: &mut Ui, lesson: &Lesson) {
        if choose(ui, "Constant", &mut self.constant, &sweepable(lesson), ConstantId::name) {
            self.span_the_slider(lesson);
        }
        let unit = lesson.schema().constant(self.constant).unit.as_str();
        for (label, unit, text) in [
            ("From", unit, &mut self.from),
            ("To", unit, &mut self.to),
            ("Values", "", &mut self.count),
            ("Seeds for each", "", &mut self.trials),
            ("Length of a run", "s", &mut self.seconds),
        ] {
            if let Some(typed) = row(ui, label, |ui| widgets::value_field(ui, label, text, unit)) {
                *text = typed;
            }
        }
    }

    pub fn plot(&self, lesson: &Lesson) -> Result<Plot, Refusal> {
        let measure = lesson.measure_of(self.y);
        let of_the_run = |x, window| PlotSource::Run {
            x,
            y: vec![self.y],
            theory: measure.theory,
            window,
            dots: false,
        };
        let (along, source) = match self.against {
            Against::Time => ("time", of_the_run(None, None)),
            Against::Probe => (self.x.name(), of_the_run(Some(self.x), Some(RECENT_SECONDS))),
            Against::Constant => {
                let constant = lesson.schema().constant(self.constant);
                let variation = Variation::evenly(constant, &self.from, &self.to, &self.count)?;
                let trials = number::parse(&self.trials, "")?;
                if trials.fract() != 0.0 {
                    return Err(Refusal::TrialsNotWhole);
                }
                let duration = Time::checked(number::parse(&self.seconds, "s")?)?;
                let plan = SweepPlan::new(
                    &lesson.experiment,
                    variation,
                    measure,
                    trials as u64,
                    duration,
                )?;
                (self.constant.name(), PlotSource::Sweep(plan))
            }
        };
        let caption = match measure.theory {
            _ if self.against == Against::Probe => format!("The last {RECENT_SECONDS} seconds"),
            Some(theory) => format!("Dashed: {}", lesson.schema().probe(theory).meaning),
            None => String::new(),
        };
        Ok(Plot::new(format!("{} against {along}", self.y), caption, source))
    }
}
