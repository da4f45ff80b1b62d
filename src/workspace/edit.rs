//! The changes that can be made to a document.

use crate::document::{Document, Offered, Part, Report, TextBox};
use crate::measure::{
    compare,
    notebook::{Notebook, View},
    plot::Plot,
    sweep::Varied,
    tune::TuneFields,
};
use crate::parse::{Refusal, table::Table};
use crate::run::{Board, Experiment, Setting, SettingId, Settings, Side};
use crate::sim::{ConstantId, RuleId, Value};
use std::sync::Arc;

/// A pinned run is saved with every change, so its log is held to some minutes of a pointer that never rests.
const PIN_LOG_MAX: usize = 20_000;

/// A side of `None` is both boards, unless B has its own value for a constant.
#[derive(Clone, Debug)]
pub enum Edit {
    Set(ConstantId, Option<Side>, Value),
    /// One move of a slider or a brush.
    Drag(SettingId, Option<Side>, Value),
    /// One move on a map.
    DragBoth([(Varied, Value); 2]),
    /// Gives B a value of its own.
    Split(ConstantId),
    Join(ConstantId),
    ResetConstant(ConstantId),
    Seed(u64),
    /// What a box holds after a keystroke.
    Type(TextBox, String),
    /// Puts other text in a script's place or, with none, the built-in rule.
    ReplaceScript(RuleId, Option<Side>, Option<String>),
    /// The lesson's experiment at this place or, with none, its own constants. Looks and keys stay.
    Apply(Option<usize>),
    /// The lesson's world as far as the stage at this place.
    Stage(usize),
    /// Runs these from time 0 with that seed, as after a click on a sweep's dot.
    RunWith(Settings, u64),
    /// Several constants in one step, such as those that a search has found.
    SetNumbers(Vec<(ConstantId, f64)>),
    /// Gives one board what these have on A.
    PutOn(Side, Settings),
    /// A run with the same constants as a pinned one takes its place.
    Pin(Arc<Experiment>),
    Unpin(usize),
    /// What the Tune form holds after a click or a keystroke.
    AskOfTuning(TuneFields),
    ResetToLesson,
    AddPlot(Plot),
    RemovePlot(Plot),
    Notebook(NotebookEdit),
    TypeNote(String),
    TypeReport(Report),
    TypeAnswer(String),
    CheckAnswer,
    OfferInLinks(Offered),
    OfferEverything,
    /// These parts of a version from the history.
    BringBack(Box<Document>, Vec<Part>),
}

#[derive(Clone, Debug)]
pub enum NotebookEdit {
    /// A row of what the boards show now.
    Record,
    AddRow,
    RemoveRow(usize),
    TypeCell {
        row: usize,
        column: usize,
        text: String,
    },
    AddColumn(String),
    RemoveColumn(usize),
    RemoveAllRows,
    /// Those that a recording has taken.
    AddRows(Arc<[Vec<Option<f64>>]>),
    TakeTable(Arc<Table>),
    Show(View),
    /// The same, after a keystroke in one of its boxes.
    TypeIntoView(View),
}

/// A run of edits that is undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Dragging(SettingId, Option<Side>),
    Typing(TextBox),
    TypingNote,
    TypingReport,
    TypingModel,
    TypingAnswer,
    AskingOfTuning,
}

impl Edit {
    /// `boards` are those on show, which the notebook records from.
    pub fn applied_to(&self, document: &Document, boards: &[Board]) -> Result<Document, Refusal> {
        let given = &document.lesson.experiment;
        let mut new = document.clone();
        match self {
            Self::Set(id, side, value) => new.set((*id).into(), *side, value.clone()),
            Self::Drag(id, side, value) => new.set(*id, *side, value.clone()),
            Self::DragBoth(both) => {
                for (Varied { constant, side }, value) in both {
                    new.set((*constant).into(), *side, value.clone());
                }
            }
            Self::Split(id) => {
                new.settings.set(*id, Some(Side::B), document.settings[*id].a.clone())
            }
            Self::Join(id) => {
                new.replace((*id).into(), Setting::on_both(document.settings[*id].a.clone()))
            }
            Self::ResetConstant(id) => new.replace((*id).into(), document.home_of(*id).clone()),
            Self::Seed(seed) => new.seed = *seed,
            Self::Type(text_box, text) => new.type_into(*text_box, text),
            Self::ReplaceScript(id, side, Some(text)) => {
                new.type_into(TextBox::Setting((*id).into(), *side), text)
            }
            Self::ReplaceScript(id, side, None) => {
                new.set((*id).into(), *side, Value::Text("".into()))
            }
            Self::Apply(suggestion) => apply(&mut new, *suggestion),
            Self::Stage(place) => stage(&mut new, *place),
            Self::RunWith(settings, seed) => {
                new.settings = settings.clone();
                // Another seed would be another unknown.
                new.seed = if given.hidden.is_some() { new.seed } else { *seed };
            }
            Self::SetNumbers(constants) => {
                for (id, value) in constants {
                    new.set((*id).into(), None, Value::Number(*value));
                }
            }
            Self::PutOn(side, other) => {
                let mut settings = compare::put_on(&document.settings, *side, other)?;
                if let Some(hidden) = &given.hidden {
                    settings.put(hidden.constant, document.settings[hidden.constant].clone());
                }
                new.settings = settings;
            }
            Self::Pin(recording) => pin(&mut new, recording)?,
            Self::Unpin(place) => {
                if *place < new.pins.len() {
                    new.pins.remove(*place);
                }
            }
            Self::AskOfTuning(fields) => new.tuning = fields.clone(),
            Self::ResetToLesson => reset(&mut new),
            Self::AddPlot(plot) if new.plots.contains(plot) => return Err(Refusal::PlotExists),
            Self::AddPlot(_) if new.plots.len() >= Document::PLOTS_MAX => {
                return Err(Refusal::TooManyPlots { max: Document::PLOTS_MAX });
            }
            Self::AddPlot(plot) => new.plots.push(plot.clone()),
            Self::RemovePlot(plot) => new.plots.retain(|each| each != plot),
            Self::Notebook(edit) => edit.apply(&mut new.notebook, document, boards)?,
            Self::TypeNote(note) => new.note = Some(note.clone()).filter(|note| !note.is_empty()),
            Self::TypeReport(report) => new.report = report.clone(),
            Self::TypeAnswer(answer) => {
                new.answers.unknown = answer.clone();
                new.answers.checked_for = None;
            }
            Self::CheckAnswer => new.answers.checked_for = Some(new.seed),
            Self::OfferInLinks(offered) => new.offered_in_links = Some(offered.clone()),
            Self::OfferEverything => new.offered = Offered::default(),
            Self::BringBack(version, parts) => new.take_from(version, &version.with_ties(parts)),
        }
        for (id, _) in
            new.settings.differences(&document.settings).filter(|_| new.lesson == document.lesson)
        {
            given.check_settable(id)?;
        }
        Ok(new)
    }

    pub(super) fn gesture(&self) -> Option<Gesture> {
        match self {
            Self::Drag(id, side, _) => Some(Gesture::Dragging(*id, *side)),
            Self::DragBoth([(first, _), _]) => {
                Some(Gesture::Dragging(first.constant.into(), first.side))
            }
            Self::AskOfTuning(_) => Some(Gesture::AskingOfTuning),
            Self::Type(text_box, _) => Some(Gesture::Typing(*text_box)),
            Self::TypeNote(_) => Some(Gesture::TypingNote),
            Self::TypeReport(_) => Some(Gesture::TypingReport),
            Self::Notebook(NotebookEdit::TypeIntoView(_)) => Some(Gesture::TypingModel),
            Self::TypeAnswer(_) => Some(Gesture::TypingAnswer),
            _ => None,
        }
    }

    /// Whether it sets up another experiment, which is shown from its start.
    pub fn starts_afresh(&self) -> bool {
        matches!(
            self,
            Self::Apply(_)
                | Self::Stage(_)
                | Self::RunWith(..)
                | Self::SetNumbers(_)
                | Self::PutOn(..)
                | Self::ResetToLesson
                | Self::Seed(_)
        )
    }

    /// Whether it may take away work that the user was not looking at.
    pub(super) fn is_sweeping(&self) -> bool {
        matches!(
            self,
            Self::Apply(_)
                | Self::Stage(_)
                | Self::ResetToLesson
                | Self::PutOn(..)
                | Self::ReplaceScript(..)
                | Self::BringBack(..)
                | Self::Notebook(NotebookEdit::TakeTable(_) | NotebookEdit::RemoveAllRows)
        )
    }

    /// Whether it is a keystroke that takes away much text at once, as typing over a selection does.
    pub(super) fn wipes_text_of(&self, document: &Document) -> bool {
        /// More than a word.
        const MUCH: usize = 12;
        let (old, new) = match self {
            Self::Type(text_box, new) => (document.typed(*text_box), new),
            Self::TypeNote(new) => (document.note.as_deref().unwrap_or_default(), new),
            Self::TypeReport(new) => (document.report.words.as_str(), &new.words),
            _ => return false,
        };
        let old: Vec<char> = old.chars().collect();
        let new: Vec<char> = new.chars().collect();
        let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let ends = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
        let wiped = old.len() - same_start - ends.take_while(|(a, b)| a == b).count();
        wiped >= MUCH || wiped >= 2 && 2 * wiped >= old.len()
    }
}

fn pin(document: &mut Document, recording: &Arc<Experiment>) -> Result<(), Refusal> {
    let set_up =
        |pin: &Experiment| (pin.settings.clone(), pin.last_settings(), pin.seed, pin.has_input());
    // Two games that were played by hand are never the same.
    document.pins.retain(|pin| pin.has_input() || set_up(pin) != set_up(recording));
    if recording.log.len() > PIN_LOG_MAX {
        return Err(Refusal::PinTooLong);
    } else if document.pins.len() >= Document::PINS_MAX {
        return Err(Refusal::TooManyPins { max: Document::PINS_MAX });
    }
    document.pins.push(recording.clone());
    Ok(())
}

fn apply(document: &mut Document, suggestion: Option<usize>) {
    let lesson = document.lesson.clone();
    let given = &lesson.experiment.settings;
    let wanted = suggestion.map_or(given, |place| &lesson.suggestions[place].experiment.settings);
    let running = lesson.suggestions.iter().find(|each| document.is_running(each));
    let left = running.map_or(given, |each| &each.experiment.settings);
    for (id, setting) in wanted.in_order() {
        // A look that an experiment has set goes with that experiment.
        let is_users_own =
            id.is_personal(lesson.schema()) && *setting == given[id] && left[id] == given[id];
        if !is_users_own && document.settings[id] != *setting {
            document.replace(id, setting.clone());
        }
    }
    reset_seed(document);
}

/// Each constant has the lesson's values from the stage at which it appears.
fn stage(document: &mut Document, place: usize) {
    let lesson = document.lesson.clone();
    let before = document.settings.clone();
    let text = Value::Text(lesson.stages[place].text.as_str().into());
    // B gets its mistake with the last stage.
    let is_last = place + 1 == lesson.stages.len();
    let whole = &lesson.experiment.settings[RuleId::WORLD];
    let setting = if is_last { whole.clone() } else { Setting::on_both(text) };
    document.replace(RuleId::WORLD.into(), setting);
    for (id, setting) in lesson.experiment.settings.constants().filter(|(id, _)| !before.has(*id)) {
        document.settings.put(id, setting.clone());
    }
}

/// The notebook and the plots stay: they are what the user has found, not what they have set.
fn reset(document: &mut Document) {
    let lesson = document.lesson.clone();
    for (id, setting) in lesson.experiment.settings.in_order() {
        document.replace(id, setting.clone());
    }
    document.name = None;
    document.note = None;
    reset_seed(document);
}

/// Where something is hidden, the seed is the student's own, and stays.
fn reset_seed(document: &mut Document) {
    let given = &document.lesson.experiment;
    if given.hidden.is_none() {
        document.seed = given.seed;
    }
}

impl NotebookEdit {
    fn apply(
        &self,
        notebook: &mut Notebook,
        document: &Document,
        boards: &[Board],
    ) -> Result<(), Refusal> {
        match self {
            Self::Record => notebook.record(boards),
            Self::AddRow => notebook.add_empty_row(),
            Self::RemoveRow(row) => notebook.remove_rows(*row..row + 1),
            Self::TypeCell { row, column, text } => notebook.type_cell(*row, *column, text),
            Self::AddColumn(text) => notebook.add_typed_column(text, &document.experiment()),
            Self::RemoveColumn(column) => notebook.remove_column(*column),
            Self::RemoveAllRows => notebook.remove_rows(0..notebook.row_count()),
            Self::AddRows(rows) => notebook.add_rows(rows),
            Self::TakeTable(table) => notebook.take_table(table, &document.experiment()),
            Self::Show(view) | Self::TypeIntoView(view) => notebook.set_view(view.clone()),
        }
    }
}
