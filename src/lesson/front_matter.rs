//! Reads a lesson file. docs/writing-a-lesson.md describes the format.

use super::{
    Lesson, Prediction, Stage, Suggestion, catalogue,
    claim::{Claim, ClaimFields},
    exercise::{Exercise, ExerciseFields},
    prose,
    reader::{LIST_MAX, Name, Reader, Values, on_line},
    stage::StageFields,
};
use crate::measure::{
    notebook::{Notebook, NotebookFields},
    plot::{Plot, PlotFields},
    sweep::Measure,
    tune::{Brief, TuneFields},
};
use crate::parse::{NameOf, Place, Refusal, Typed, names, text};
use crate::run::{Experiment, Side, Time, hidden::Hidden};
use crate::sim::{ConstantId, EventKinds, Overlays, ProbeId, Schema};
use crate::world;
use serde::Deserialize;
use std::{ops::RangeInclusive, sync::Arc};
use toml::Spanned;

pub const FENCE: &str = "+++";
const STILL: Time = Time::from_seconds(3.0);
const DURATION: Time = Time::from_seconds(30.0);
const PACE_RANGE: RangeInclusive<f64> = 0.01..=16.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    id: Name,
    title: String,
    topic: Option<String>,
    minutes: Option<u32>,
    seconds: Option<Spanned<f64>>,
    still: Option<Spanned<f64>>,
    pace: Option<Spanned<f64>>,
    seed: Option<Spanned<u64>>,
    #[serde(default)]
    label: String,
    #[serde(default)]
    sliders: Vec<Name>,
    #[serde(default)]
    overlays: Vec<Name>,
    marks: Option<Vec<Name>>,
    headline: Option<Name>,
    best: Option<Name>,
    #[serde(default)]
    stopwatch: bool,
    #[serde(default)]
    constants: Values,
    #[serde(default)]
    rules: Values,
    world: Option<Spanned<String>>,
    b: Option<BoardB>,
    exercise: Option<Spanned<ExerciseFields>>,
    hidden: Option<Spanned<HiddenFields>>,
    notebook: Option<Spanned<NotebookFields>>,
    tune: Option<Spanned<TuneFields>>,
    predict: Option<Spanned<Prediction>>,
    #[serde(default)]
    givens: Vec<f64>,
    #[serde(default)]
    stages: Vec<Spanned<StageFields>>,
    #[serde(default, rename = "try")]
    suggestions: Vec<SuggestionFields>,
    #[serde(default)]
    plots: Vec<Spanned<PlotFields>>,
    #[serde(default)]
    claims: Vec<Spanned<ClaimFields>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct BoardB {
    label: String,
    constants: Values,
    rules: Values,
    world: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HiddenFields {
    constant: Name,
    from: f64,
    to: f64,
    /// In per cent.
    within: f64,
    probes: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SuggestionFields {
    label: String,
    #[serde(default)]
    notice: String,
    plot: Option<Name>,
    #[serde(default)]
    set: Values,
    #[serde(default)]
    set_b: Values,
}

/// The front matter, with its first fence blanked so that lines keep their numbers, and the offset of the prose.
fn split(text: &str) -> Result<(String, usize), Refusal> {
    let mut offset = 0;
    let mut fences = text.split_inclusive('\n').filter_map(|line| {
        offset += line.len();
        (line.trim() == FENCE).then_some(offset - line.len()..offset)
    });
    let (Some(_), Some(end)) = (fences.next(), fences.next()) else {
        return Err(Refusal::NoFrontMatter.within(Place::Line(1)));
    };
    Ok((text[..end.start].replacen(FENCE, "   ", 1), end.end))
}

impl Lesson {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let (toml, prose_start) = split(text)?;
        let mut front: FrontMatter = text::from_toml(&toml)?;
        if front
            .claims
            .len()
            .max(front.plots.len())
            .max(front.suggestions.len())
            .max(front.stages.len())
            > LIST_MAX
        {
            return Err(Refusal::LessonTooLong { max: LIST_MAX });
        }
        let game = on_line(text, &front.id, |id| game_of(id))?;
        let mut reader = Reader { text, experiment: Experiment::new(game) };
        reader.experiment.is_paired = front.b.is_some();
        let seed =
            reader.optional(&front.seed, |seed| Experiment::parse_seed(&seed.to_string()))?;
        reader.experiment.seed = seed.unwrap_or(reader.experiment.seed);
        let b = front.b.take().unwrap_or_default();
        // Scripts come first, as they may declare constants.
        reader.set_world(None, &front.world)?;
        reader.set_world(Some(Side::B), &b.world)?;
        reader.experiment = reader.changed(names::rule, &front.rules, &b.rules)?;
        reader.experiment = reader.changed(names::constant, &front.constants, &b.constants)?;
        let schema = &reader.experiment.schema().clone();
        let time = |seconds: &f64| Time::checked(*seconds);
        let duration = reader.optional(&front.seconds, time)?.unwrap_or(DURATION);

        // Claims are made with the constant in the open, so that they can set it and tell nobody's secret.
        let claims =
            front.claims.iter().map(|claim| Claim::read(&reader, claim, Side::A, duration));
        let claims = claims.collect::<Result<_, _>>()?;
        if let Some(fields) = &front.hidden {
            reader.experiment.hidden = Some(hidden(&reader, fields)?);
        }

        let experiment = &reader.experiment;
        let sliders = reader.each(&front.sliders, |name| {
            let id = names::constant(schema, name)?;
            experiment.check_settable(id.into()).map(|()| id)
        })?;
        let headline = reader.optional(&front.headline, |name| names::probe(schema, name))?;
        let notebook =
            reader.optional(&front.notebook, |fields| Notebook::from_fields(fields, experiment))?;
        let tuning = reader.optional(&front.tune, |fields| {
            Brief::new(fields, experiment.clone(), &Measure::of, duration).map(|_| fields.clone())
        })?;
        let exercise = front.exercise.as_ref().map(|each| Exercise::read(&reader, each, duration));
        let plots =
            reader.each(&front.plots, |plot| Plot::from_fields(plot, experiment, duration))?;
        let suggestions =
            front.suggestions.iter().map(|fields| suggestion(&reader, fields, &plots));
        let suggestions = suggestions.collect::<Result<_, _>>()?;
        let answering = reader.optional(&front.predict, |each| {
            each.plot.as_ref().map(|title| plot_titled(title, &plots)).transpose()
        })?;
        Ok(Self {
            id: front.id.get_ref().clone(),
            topic: front.topic.clone().unwrap_or_else(|| front.title.clone()),
            minutes: front.minutes.unwrap_or(5),
            duration,
            pace: reader.optional(&front.pace, checked_pace)?.unwrap_or(1.0),
            overlays: overlays(&reader, &front.overlays)?,
            marks: marks(&reader, &front.marks)?,
            still: reader.optional(&front.still, time)?.unwrap_or(STILL),
            stopwatch: front.stopwatch,
            best: reader.optional(&front.best, |name| names::probe(schema, name))?,
            plots,
            suggestions,
            givens: front.givens,
            stages: Stage::read_all(&reader, &front.stages)?,
            claims,
            exercise: exercise.transpose()?,
            is_lab: notebook.is_some(),
            tuning: tuning.unwrap_or_default(),
            notebook: notebook.unwrap_or_else(|| plain_notebook(experiment, &sliders, headline)),
            sliders,
            headline,
            title: front.title,
            labels: [front.label, b.label],
            prediction: front
                .predict
                .map(|each| Prediction { plot: answering.flatten(), ..each.into_inner() }),
            prose: prose::parse(text, prose_start)?,
            own_text: Some(text.into()),
            experiment: reader.experiment,
        })
    }
}

fn game_of(id: &str) -> Result<&'static Arc<Schema>, Refusal> {
    let (game, _) = id.split_once('/').ok_or(Refusal::LessonId)?;
    names::find(NameOf::Game, game, catalogue::courses().chain([world::schema()]), |game| &game.id)
}

fn checked_pace(pace: &f64) -> Result<f64, Refusal> {
    if !PACE_RANGE.contains(pace) {
        return Err(Refusal::Pace { min: *PACE_RANGE.start(), max: *PACE_RANGE.end() });
    }
    Ok(*pace)
}

fn hidden(reader: &Reader, fields: &Spanned<HiddenFields>) -> Result<Hidden, Refusal> {
    let HiddenFields { constant, from, to, within, probes } = fields.get_ref();
    let constant = reader.constant(constant)?;
    // A constant that refuses a fraction cannot take a drawn value.
    for value in [*from, *to, from + (to - from) / std::f64::consts::PI] {
        let declared = reader.experiment.schema().constant(constant);
        reader.at(fields, |_| Typed::Number(value).value_of(&declared))?;
    }
    let can_be_hidden = constant != ConstantId::STEP_H
        && (reader.experiment.game().is_a_world() || !reader.experiment.has_scripts());
    reader.require(fields, from < to && *within > 0.0 && can_be_hidden, Refusal::Hidden)?;
    let probes = probes.iter().map(|name| reader.probe(name)).collect::<Result<_, _>>()?;
    Ok(Hidden { constant, range: *from..=*to, tolerance: within / 100.0, probes, seed: None })
}

fn overlays(reader: &Reader, names: &[Name]) -> Result<Overlays, Refusal> {
    let known = &reader.experiment.schema().overlays;
    let found =
        reader.each(names, |name| names::find(NameOf::Overlay, name, known, |each| each.name))?;
    Ok(found.into_iter().map(|overlay| overlay.name).collect())
}

/// With none named, every kind of event is marked.
fn marks(reader: &Reader, names: &Option<Vec<Name>>) -> Result<EventKinds, Refusal> {
    let events = || reader.experiment.schema().events.iter().enumerate();
    let Some(names) = names else { return Ok(EventKinds::ALL) };
    let found =
        reader.each(names, |name| names::find(NameOf::Event, name, events(), |each| each.1))?;
    Ok(found.into_iter().map(|(kind, _)| kind).collect())
}

fn plot_titled(title: &str, plots: &[Plot]) -> Result<String, Refusal> {
    Ok(names::find(NameOf::Plot, title, plots, |plot| &plot.title)?.title.clone())
}

fn suggestion(
    reader: &Reader,
    fields: &SuggestionFields,
    plots: &[Plot],
) -> Result<Suggestion, Refusal> {
    Ok(Suggestion {
        label: fields.label.clone(),
        notice: fields.notice.clone(),
        plot: reader.optional(&fields.plot, |title| plot_titled(title, plots))?,
        experiment: reader.changed(names::constant, &fields.set, &fields.set_b)?,
    })
}

/// A notebook with columns for the first slider and the headline.
fn plain_notebook(
    experiment: &Experiment,
    sliders: &[ConstantId],
    headline: Option<ProbeId>,
) -> Notebook {
    let slider = sliders.iter().find(|id| experiment.schema().constant(**id).is_number());
    let mut notebook = Notebook::default();
    for name in [slider.map(|id| id.name()), headline.map(ProbeId::name)].into_iter().flatten() {
        // A script may have given a plot a name that makes no column.
        let _ = notebook.add_column(name, experiment);
    }
    notebook
}
