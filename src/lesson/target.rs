//! Opening whatever was named, dropped or pasted: a lesson or a preset.

use super::{Lesson, catalogue, front_matter::FENCE};
use crate::lab::{
    Experiment, Refusal, Side, Time, document,
    link::{self, Link},
    names,
    notebook::Notebook,
    offered::Offered,
    plot::Plot,
    preset::{self, Label, Preset, Syntax},
    scripts::Draft,
};
use crate::refuse;
use std::sync::Arc;

/// An experiment, with the lesson that it belongs to.
#[derive(Clone, Debug)]
pub struct Opened {
    pub lesson: Arc<Lesson>,
    pub experiment: Experiment,
    pub name: Option<String>,
    pub note: Option<String>,
    pub offered: Offered,
    /// Plots that were added to the lesson's.
    pub plots: Vec<Plot>,
    pub drafts: Vec<Draft>,
    /// `None` while it is as the lesson starts it.
    pub notebook: Option<Notebook>,
}

impl Opened {
    pub const PLOTS_MAX: usize = 12;

    pub fn lesson(lesson: Arc<Lesson>) -> Self {
        Self {
            experiment: lesson.experiment.clone(),
            lesson,
            name: None,
            note: None,
            offered: Offered::default(),
            plots: Vec::new(),
            drafts: Vec::new(),
            notebook: None,
        }
    }

    /// A link, or the content of a preset file or a lesson file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        let text = document::decode(bytes)?;
        Link::parse(&text).map_or_else(|| Self::from_text(&text), Self::from_link)
    }

    pub fn from_link(link: Link) -> Result<Self, Refusal> {
        match link {
            Link::Lesson(id) => catalogue::find(id).cloned().map(Self::lesson),
            Link::Preset(packed) => Self::from_text(&document::decode(&link::unpack(packed)?)?),
        }
    }

    fn from_text(text: &str) -> Result<Self, Refusal> {
        if text.trim_start().starts_with(FENCE) {
            return Ok(Self::lesson(Arc::new(Lesson {
                is_from_its_own_file: true,
                ..Lesson::parse(text)?
            })));
        }
        let preset = Preset::parse(text).map_err(|refusal| {
            match text.lines().any(|line| line == FENCE || line == "---") {
                true => Refusal(format!(
                    "{refusal}. If this is a lesson, its first line must be {FENCE}"
                )),
                false => refusal,
            }
        })?;
        let lesson = match &preset.label.lesson_text {
            Some(text) => {
                Arc::new(Lesson::parse(text).map_err(|refusal| refusal.within("lesson_text"))?)
            }
            None => catalogue::find(&preset.lesson)?.clone(),
        };
        let experiment = preset.laid_over(&lesson.experiment)?;
        let Label { name, note, controls, plots, drafts, notebook, .. } = preset.label;
        let offered = Offered::named(controls.as_deref(), &experiment)
            .map_err(|refusal| refusal.within("controls"))?;
        if plots.len() > Self::PLOTS_MAX {
            refuse!("a preset has at most {} plots", Self::PLOTS_MAX);
        }
        let plot = |fields| {
            Plot::new(fields, &experiment, lesson.duration)
                .map_err(|refusal| refusal.within("[[plots]]"))
        };
        let plots = plots.into_iter().map(plot).collect::<Result<_, _>>()?;
        let draft = |(rule, text): (String, String)| {
            let (side, rule) = Side::strip_from(&rule);
            Ok(Draft { setting: names::rule(experiment.game, rule)?, side, text })
        };
        let drafts = drafts.into_iter().map(draft).collect::<Result<_, _>>()?;
        let notebook = notebook.map(|fields| {
            Notebook::from_fields(&fields, &experiment)
                .map_err(|refusal| refusal.within("[notebook]"))
        });
        Ok(Self {
            notebook: notebook.transpose()?,
            lesson,
            experiment,
            name,
            note,
            offered,
            plots,
            drafts,
        })
    }

    /// Whether it is just what its lesson sets up.
    pub fn is_untouched(&self) -> bool {
        self.experiment == self.lesson.experiment
            && self.name.is_none()
            && self.note.is_none()
            && self.offered == Offered::default()
            && self.plots.is_empty()
            && self.drafts.is_empty()
            && self.notebook.is_none()
    }

    /// The same changes, made to another edition of its lesson. Where that has changed a value too, it wins.
    pub fn carried_over_to(self, lesson: &Arc<Lesson>) -> Self {
        let (old, mut experiment) = (&self.lesson.experiment, lesson.experiment.clone());
        for (index, setting) in self.experiment.settings.iter().cloned().enumerate() {
            if setting != old.settings[index] && experiment.settings[index] == old.settings[index] {
                experiment.settings[index] = setting;
            }
        }
        if self.experiment.seed != old.seed {
            experiment.seed = self.experiment.seed;
        }
        Self { lesson: lesson.clone(), experiment, ..self }
    }

    /// Whether something is hidden, and still drawn from the seed that every student starts with.
    pub fn lacks_its_own_unknown(&self) -> bool {
        self.experiment.hidden.is_some() && self.experiment.seed == self.lesson.experiment.seed
    }

    /// How long it runs when nobody says otherwise.
    pub fn duration(&self) -> Time {
        self.experiment.recorded.unwrap_or(self.lesson.duration)
    }

    /// A name for files made from it, without an extension.
    pub fn file_stem(&self) -> String {
        let name = self.name.as_deref().unwrap_or(self.lesson.id());
        name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
    }

    /// Refuses a preset that would be too large to open again, as one with a long recorded run can be.
    pub fn to_openable_preset(&self, syntax: Syntax) -> Result<String, Refusal> {
        let text = self.to_preset(syntax);
        document::check_size(text.len())
            .map_err(|refusal| refusal.within("The recorded run is too long for a preset"))?;
        Ok(text)
    }

    /// To the web build at `address`, which may be empty.
    pub fn to_link(&self, address: &str) -> Result<String, Refusal> {
        Ok(link::to_preset(address, &self.to_openable_preset(Syntax::BareToml)?))
    }

    /// Whether it holds changes that neither its lesson nor one of the lesson's experiments can bring back.
    pub fn is_own_work(&self) -> bool {
        let mut given = self
            .lesson
            .suggestions
            .iter()
            .map(|each| &each.experiment)
            .chain([&self.lesson.experiment]);
        let is_given = |given: &Experiment| {
            // Where something is hidden, the seed is the student's own, and stays.
            given.settings == self.experiment.settings
                && (given.seed == self.experiment.seed || given.hidden.is_some())
        };
        !given.any(is_given) || !self.drafts.is_empty()
    }

    pub fn to_preset(&self, syntax: Syntax) -> String {
        let name_of = |draft: &Draft| {
            Side::prefixed(draft.side, &self.experiment.game.settable[draft.setting].name)
        };
        let label = Label {
            name: self.name.clone(),
            note: self.note.clone(),
            controls: self.offered.names(self.experiment.game),
            lesson_text: self.lesson.own_text.clone(),
            plots: self.plots.iter().map(|plot| plot.fields.clone()).collect(),
            notebook: self.notebook.as_ref().map(Notebook::to_fields),
            drafts: self.drafts.iter().map(|draft| (name_of(draft), draft.text.clone())).collect(),
        };
        preset::write(&self.experiment, &self.lesson.experiment, &label, syntax)
    }
}
