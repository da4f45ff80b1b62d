//! Reads a lesson file. docs/writing-a-lesson.md describes the format.

use super::{Lesson, Prediction, Suggestion, claim::ClaimFields, exercise::ExerciseFields, prose};
use crate::lab::{
    Experiment, Refusal, Side, Time,
    document::{self, Typed},
    experiment::Setter,
    hidden::Hidden,
    names,
    notebook::{Notebook, NotebookFields},
    plot::{Plot, PlotFields},
};
use crate::{games, refuse};
use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

pub const FENCE: &str = "+++";
/// The most claims, plots or experiments in a lesson, and the most values in a claim.
pub const LIST_MAX: usize = 100;
const STILL: Time = Time::from_seconds(3.0);
const PACE_RANGE: std::ops::RangeInclusive<f64> = 0.01..=16.0;

pub type Name = Spanned<String>;
pub type Values = IndexMap<Name, Typed>;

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
    b: Option<BoardB>,
    exercise: Option<Spanned<ExerciseFields>>,
    hidden: Option<Spanned<HiddenFields>>,
    notebook: Option<Spanned<NotebookFields>>,
    predict: Option<Prediction>,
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
    #[serde(default)]
    set: Values,
    #[serde(default)]
    set_b: Values,
}

/// Looks names up in a lesson's game, and gives every refusal its line.
pub struct Reader<'a> {
    text: &'a str,
    pub experiment: Experiment,
}

impl Reader<'_> {
    pub fn at<T, U>(
        &self,
        field: &Spanned<T>,
        read: impl FnOnce(&T) -> Result<U, Refusal>,
    ) -> Result<U, Refusal> {
        on_line(self.text, field, read)
    }

    pub fn probe(&self, name: &Name) -> Result<usize, Refusal> {
        self.at(name, |name| names::probe(self.experiment.game, name))
    }

    fn optional_probe(&self, name: &Option<Name>) -> Result<Option<usize>, Refusal> {
        name.as_ref().map(|name| self.probe(name)).transpose()
    }

    pub fn constant(&self, name: &Name) -> Result<usize, Refusal> {
        self.at(name, |name| names::constant(self.experiment.game, name))
    }

    /// The lesson's experiment with these values set.
    pub fn changed(&self, both: &Values, b: &Values) -> Result<Experiment, Refusal> {
        self.changed_by(Experiment::set, both, b)
    }

    fn hidden(&self, hidden: &Spanned<HiddenFields>) -> Result<Hidden, Refusal> {
        let HiddenFields { constant, from, to, within, probes } = hidden.get_ref();
        let constant = self.constant(constant)?;
        self.at(hidden, |_| {
            // A constant that refuses a fraction cannot take a drawn value.
            for value in [*from, *to, from + (to - from) / std::f64::consts::PI] {
                Typed::Number(value).value_for(self.experiment.game, constant)?;
            }
            match from < to && *within > 0.0 && constant != self.experiment.game.step_h && !self.experiment.has_scripts() {
                true => Ok(()),
                false => refuse!("a hidden constant needs from below to, within above 0, and no scripts, and cannot be STEP_H"),
            }
        })?;
        let probes = probes.iter().map(|name| self.probe(name)).collect::<Result<_, _>>()?;
        Ok(Hidden { constant, range: *from..=*to, tolerance: within / 100.0, probes, seed: None })
    }

    fn changed_by(&self, set: Setter, both: &Values, b: &Values) -> Result<Experiment, Refusal> {
        let mut experiment = self.experiment.clone();
        for (side, values) in [(None, both), (Some(Side::B), b)] {
            for (name, typed) in values {
                self.at(name, |name| set(&mut experiment, side, name, typed))?;
            }
        }
        Ok(experiment)
    }
}

fn on_line<T, U>(
    text: &str,
    field: &Spanned<T>,
    read: impl FnOnce(&T) -> Result<U, Refusal>,
) -> Result<U, Refusal> {
    read(field.get_ref()).map_err(|refusal| {
        refusal.within(format!("line {}", document::line_at(text, field.span().start)))
    })
}

/// The front matter, with its first fence blanked so that lines keep their numbers, and the offset of the prose.
fn split(text: &str) -> Result<(String, usize), Refusal> {
    let mut offset = 0;
    let mut fences = text.split_inclusive('\n').filter_map(|line| {
        offset += line.len();
        (line.trim() == FENCE).then_some(offset - line.len()..offset)
    });
    let (Some(_), Some(end)) = (fences.next(), fences.next()) else {
        refuse!("line 1: a lesson begins with front matter between two lines of {FENCE}");
    };
    Ok((text[..end.start].replacen(FENCE, "   ", 1), end.end))
}

impl Lesson {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let (toml, prose_start) = split(text)?;
        let front: FrontMatter = document::from_toml(&toml)?;
        let game = on_line(text, &front.id, |id| {
            let Some((game, _)) = id.split_once('/') else {
                refuse!("an id is a game and a name, such as breakout/my-lesson");
            };
            Ok(&games::all()
                [names::find("game", game, games::all().iter().map(|game| game.about.id))?])
        })?;

        let mut reader =
            Reader { text, experiment: Experiment::new(front.id.get_ref().clone(), game) };
        reader.experiment.is_paired = front.b.is_some();
        if let Some(seed) = &front.seed {
            reader.experiment.seed =
                reader.at(seed, |seed| Experiment::parse_seed(&seed.to_string()))?;
        }
        let b = front.b.unwrap_or_default();
        reader.experiment = reader.changed(&front.constants, &b.constants)?;
        reader.experiment = reader.changed_by(Experiment::set_rule, &front.rules, &b.rules)?;
        if front.claims.len().max(front.plots.len()).max(front.suggestions.len()) > LIST_MAX {
            refuse!("a lesson has at most {LIST_MAX} each of claims, plots and experiments");
        }

        let duration =
            front.seconds.map(|seconds| reader.at(&seconds, |seconds| Time::checked(*seconds)));
        let duration = duration.unwrap_or(Ok(Time::from_seconds(30.0)))?;
        // Claims are made with the constant in the open, so that they can set it and tell nobody's secret.
        let claims = front
            .claims
            .iter()
            .map(|claim| reader.claim(claim, Side::A, duration))
            .collect::<Result<_, _>>()?;
        reader.experiment.hidden = front.hidden.map(|hidden| reader.hidden(&hidden)).transpose()?;
        let slider = |name: &Name| {
            let index = reader.constant(name)?;
            reader.at(name, |_| reader.experiment.check_settable(index).map(|()| index))
        };
        let notebook = front.notebook.map(|fields| {
            reader.at(&fields, |fields| Notebook::from_fields(fields, &reader.experiment))
        });
        let check_pace = |pace: &f64| match PACE_RANGE.contains(pace) {
            true => Ok(*pace),
            false => refuse!("pace must be from {} to {}", PACE_RANGE.start(), PACE_RANGE.end()),
        };
        let overlay = |name: &String| {
            let overlays = game.about.overlays;
            Ok(overlays[names::find("overlay", name, overlays.iter().map(|overlay| overlay.name))?]
                .name)
        };
        let event = |name: &String| names::find("event", name, game.about.events.iter().copied());
        let marks = match &front.marks {
            Some(marks) => {
                marks.iter().map(|name| reader.at(name, event)).collect::<Result<_, _>>()?
            }
            None => (0..game.about.events.len()).collect(),
        };
        let suggestion = |fields: SuggestionFields| {
            let experiment = reader.changed(&fields.set, &fields.set_b)?;
            Ok(Suggestion { label: fields.label, notice: fields.notice, experiment })
        };
        Ok(Self {
            topic: front.topic.unwrap_or_else(|| front.title.clone()),
            title: front.title,
            minutes: front.minutes.unwrap_or(5),
            duration,
            pace: front.pace.map_or(Ok(1.0), |pace| reader.at(&pace, check_pace))?,
            sliders: front.sliders.iter().map(slider).collect::<Result<_, _>>()?,
            overlays: front
                .overlays
                .iter()
                .map(|name| reader.at(name, overlay))
                .collect::<Result<_, _>>()?,
            marks,
            headline: reader.optional_probe(&front.headline)?,
            still: front
                .still
                .as_ref()
                .map_or(Ok(STILL), |still| reader.at(still, |seconds| Time::checked(*seconds)))?,
            stopwatch: front.stopwatch,
            best: reader.optional_probe(&front.best)?,
            labels: [front.label, b.label],
            plots: front
                .plots
                .iter()
                .map(|plot| {
                    reader
                        .at(plot, |fields| Plot::new(fields.clone(), &reader.experiment, duration))
                })
                .collect::<Result<_, _>>()?,
            prediction: front.predict,
            suggestions: front.suggestions.into_iter().map(suggestion).collect::<Result<_, _>>()?,
            claims,
            exercise: front
                .exercise
                .map(|exercise| reader.exercise(&exercise, duration))
                .transpose()?,
            notebook: notebook.transpose()?,
            prose: prose::parse(text, prose_start)?,
            own_text: Some(text.into()),
            is_from_its_own_file: false,
            experiment: reader.experiment,
        })
    }
}
