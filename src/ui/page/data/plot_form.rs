//! The form with which a plot is made up.

use crate::document::Document;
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
fn sweepable(document: &Document) -> Vec<ConstantId> {
    let first = document.first_constants();
    let experiment = document.experiment();
    let others = experiment.shown_constants().filter(|id| !first.contains(id));
    let all = first.iter().copied().chain(others);
    all.filter(|id| document.schema().constant(*id).is_number()).collect()
}

impl PlotForm {
    /// Gives nothing where there is nothing to plot.
    pub fn new(document: &Document) -> Option<Self> {
        let lesson = &document.lesson;
        let probes = document.experiment().shown_probes();
        let first = *probes.first()?;
        let mut form = Self {
            y: lesson.headline.filter(|probe| probes.contains(probe)).unwrap_or(first),
            against: Against::Time,
            x: first,
            constant: *sweepable(document).first()?,
            from: String::new(),
            to: String::new(),
            count: "15".into(),
            trials: "5".into(),
            seconds: number::exact(lesson.duration.seconds()),
        };
        form.span_the_slider(document);
        Some(form)
    }

    /// Whether a script still has all that was chosen.
    pub fn fits(&self, document: &Document) -> bool {
        let has = |probe| document.schema().probes.contains_key(&probe);
        has(self.x) && has(self.y) && sweepable(document).contains(&self.constant)
    }

    fn span_the_slider(&mut self, document: &Document) {
        if let Kind::Number { slider, .. } = document.schema().constant(self.constant).kind {
            self.from = number::exact(slider.value_at(0));
            self.to = number::exact(slider.value_at(slider.last_notch()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document) {
        let probes = document.experiment().shown_probes();
        choose(ui, "Probe", &mut self.y, &probes, ProbeId::name);
        ui.label(Type::Caption.quiet(&document.schema().probe(self.y).meaning));
        choose(ui, "Against", &mut self.against, &Against::ALL, Against::label);
        match self.against {
            Against::Time => {}
            Against::Probe => _ = choose(ui, "Along x", &mut self.x, &probes, ProbeId::name),
            Against::Constant => self.sweep_rows(ui, document),
        }
    }

    fn sweep_rows(&mut self, ui: &mut Ui, document: &Document) {
        if choose(ui, "Constant", &mut self.constant, &sweepable(document), ConstantId::name) {
            self.span_the_slider(document);
        }
        let constant = document.schema().constant(self.constant);
        let unit = constant.unit.as_str();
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

    pub fn plot(&self, document: &Document) -> Result<Plot, Refusal> {
        let measure = document.measure_of(self.y);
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
                let constant = document.schema().constant(self.constant);
                let variation = Variation::evenly(&constant, &self.from, &self.to, &self.count)?;
                let trials = number::parse(&self.trials, "")?;
                if trials.fract() != 0.0 {
                    return Err(Refusal::TrialsNotWhole);
                }
                let duration = Time::checked(number::parse(&self.seconds, "s")?)?;
                let plan = SweepPlan::new(
                    &document.experiment(),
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
            Some(theory) => format!("Dashed: {}", document.schema().probe(theory).meaning),
            None => String::new(),
        };
        Ok(Plot::new(format!("{} against {along}", self.y), caption, source))
    }
}
