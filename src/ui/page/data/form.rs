//! The rows from which the Data tab's forms are made.

use crate::document::Document;
use crate::measure::Quantity;
use crate::parse::Refusal;
use crate::run::Time;
use crate::sim::number;
use crate::ui::egui::{Id, Label, Response, TextEdit, Ui, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon};

/// What is to be measured, as it was chosen or typed.
pub enum MeasureChoice {
    Listed(Quantity),
    Formula(String),
}

pub fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    widgets::row(CONTROL_HEIGHT - space::XS).show(ui, |ui| ui.label(label), control).1
}

/// A line that can be closed. Returns whether it was.
pub fn closable(ui: &mut Ui, text: &str, name: &str) -> bool {
    let close =
        |ui: &mut Ui| widgets::small_icon_button(ui, Icon::Close, Palette::of(ui).muted, name);
    widgets::row(24.0).show(ui, |ui| ui.add(Label::new(text).wrap()), close).1.clicked()
}

/// Returns whether another was chosen.
pub fn choose<T: Copy>(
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

/// A number, which is kept as it was typed. Returns whether it was.
pub fn number_row(ui: &mut Ui, label: &str, text: &mut String, unit: &str) -> bool {
    let typed = row(ui, label, |ui| widgets::value_field(ui, label, text, unit));
    typed.map(|typed| *text = typed).is_some()
}

/// Both ends of the range of the constant called `name`. Returns whether one was typed.
pub fn range_row(ui: &mut Ui, name: &str, [from, to]: [&mut String; 2], unit: &str) -> bool {
    row(ui, "", |ui| {
        let high =
            widgets::value_field(ui, &format!("{name} to"), to, unit).map(|typed| *to = typed);
        ui.label("to");
        let low =
            widgets::value_field(ui, &format!("{name} from"), from, "").map(|typed| *from = typed);
        ui.label("from");
        low.or(high).is_some()
    })
}

/// A one-line box.
pub fn entry(
    ui: &mut Ui,
    id: Id,
    name: &str,
    hint: &str,
    text: &mut String,
    width: f32,
) -> Response {
    let edit = TextEdit::singleline(text).id(id).hint_text(hint.to_owned());
    let response = ui.add(edit.margin(vec2(space::S, 6.0)).desired_width(width));
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
    response
}

pub fn parse_trials(typed: &str) -> Result<u64, Refusal> {
    let trials = number::parse(typed, "")?;
    if trials.fract() == 0.0 { Ok(trials as u64) } else { Err(Refusal::TrialsNotWhole) }
}

pub fn parse_duration(typed: &str) -> Result<Time, Refusal> {
    Time::checked(number::parse(typed, "s")?)
}

/// All that can be measured with no formula.
pub fn listed_quantities(document: &Document) -> Vec<Quantity> {
    let probes = document.experiment().shown_probes().into_iter().map(Quantity::Probe);
    [Quantity::Seconds].into_iter().chain(probes).collect()
}

impl MeasureChoice {
    /// The lesson's headline, or else its first probe.
    pub fn new(document: &Document) -> Self {
        let probes = document.experiment().shown_probes();
        let headline = document.lesson.headline.filter(|probe| probes.contains(probe));
        Self::Listed(
            headline.or(probes.first().copied()).map_or(Quantity::Seconds, Quantity::Probe),
        )
    }

    pub fn quantity(&self, document: &Document) -> Result<Quantity, Refusal> {
        match self {
            Self::Listed(quantity) => Ok(*quantity),
            Self::Formula(text) => Quantity::parse(&document.experiment(), text),
        }
    }

    /// Returns whether another was chosen.
    pub fn show(&mut self, ui: &mut Ui, document: &Document) -> bool {
        const FORMULA: &str = "a formula";
        let listed = listed_quantities(document);
        if matches!(self, Self::Listed(quantity) if !listed.contains(quantity)) {
            *self = Self::new(document);
        }
        let names: Vec<&str> =
            [FORMULA].into_iter().chain(listed.iter().map(|each| each.name())).collect();
        let current = if let Self::Listed(quantity) = self { quantity.name() } else { FORMULA };
        let chosen = row(ui, "Measure", |ui| widgets::dropdown(ui, "Measure", current, &names));
        match chosen {
            Some(0) => *self = Self::Formula(String::new()),
            Some(place) => *self = Self::Listed(listed[place - 1]),
            None => {}
        }
        if let Self::Formula(text) = self {
            let hint = format!("such as {} > 0", listed.get(1).unwrap_or(&listed[0]));
            entry(ui, ui.scope_id().with("formula"), "Formula", &hint, text, f32::INFINITY);
        }
        let gauge =
            self.quantity(document).and_then(|quantity| quantity.gauge(&document.experiment()));
        let meaning = gauge
            .map_or("Of probes, constants and seconds. True counts as 1".into(), |gauge| {
                gauge.info.meaning
            });
        ui.label(Type::Caption.quiet(meaning));
        chosen.is_some()
    }
}
