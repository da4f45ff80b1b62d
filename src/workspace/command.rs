//! All that can be asked of a workspace, and all that it has to tell.

use super::edit::Edit;
use crate::document::{Part, Target};
use crate::lesson::Lesson;
use crate::measure::{notebook::Moments, plot::Plot, sweep::Sweep, table::TableForm};
use crate::parse::Refusal;
use crate::run::{Time, ending::Ending, playback::Arrival};
use crate::sim::{Button, EventKinds, ProbeId, Vec2};
use crate::store::{Key, Preferences, ReadTrouble};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Command {
    Open(Target),
    /// Opens a blank page.
    NewWorld,
    /// Leaves the lesson.
    Close,
    Edit(Edit),
    /// The drag or the typing is over, so the next edit is another step to undo.
    EndGesture,
    Undo,
    Redo,
    Transport(Transport),
    Play(Play),
    /// Counts the lesson as done.
    MarkDone,
    /// Checks the script in the exercise's editor against its goal.
    CheckExercise,
    /// Only these plots are swept.
    ShowPlots(Vec<Plot>),
    CancelSweep(Plot),
    SweepAgain(Plot),
    /// Starts the search that the document's Tune form asks for.
    Tune,
    StopTuning,
    /// Adds rows to the notebook from the whole run so far.
    RecordRun(Moments),
    /// Searches for the constants with which this probe follows the notebook's rows.
    FitSimulation(ProbeId),
    /// Stops either of those.
    CancelLabJobs,
    /// Runs these, in place of those that were being compared.
    Compare(Vec<Sweep>),
    /// Replays the run into a table of these probes. `stem` names it in the news.
    ExportRun {
        probes: Vec<ProbeId>,
        form: TableForm,
        stem: String,
    },
    CancelExport,
    Store(StoreCommand),
}

/// Moving through the run's time. None of it changes the document.
#[derive(Clone, Copy, Debug)]
pub enum Transport {
    TogglePause,
    Pause,
    /// Simulated seconds to a real second.
    SetPace(f64),
    Seek(Time),
    SeekToEnd,
    /// Pauses, and goes on by this much.
    Advance(Time),
    /// Pauses, and moves by whole steps of board A.
    Step(i64),
    PlayToNext(EventKinds),
    FindFirstDifference,
    /// Pauses on a frame that tells the lesson's story.
    ShowStill,
    Restart,
}

/// What a person does in the game.
#[derive(Clone, Copy, Debug)]
pub enum Play {
    /// Takes over, if need be. A pointer's press comes with its place.
    Press(Button, Option<Vec2>),
    Release(Button),
    Point(Vec2),
    HandBack,
}

#[derive(Clone, Debug)]
pub enum StoreCommand {
    /// Saves all that has changed.
    Save,
    /// Tries again the saves and the reads that have failed.
    TryAgain,
    SetPreferences(Preferences),
    ReadPresets,
    KeepPreset {
        name: String,
        with_run: bool,
    },
    /// It goes to its lesson's history.
    DeletePreset(Key),
    ClearHistory,
    /// One of the user's own, with all work on it.
    DeleteLesson(Arc<Lesson>),
    DeleteSetAside(Key),
    /// The content of a backup file.
    Restore(Arc<[u8]>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Arrived(Arrival),
    /// Of a recording that was opened.
    Ending(Ending),
    /// A game of the player's own has begun, and wants the keys.
    GameBegun,
    /// Work of the user's own has been replaced, and is in the history.
    Replaced,
    /// These parts were changed in another window.
    Merged(Vec<Part>),
    /// How many rows a recording has added to the notebook.
    Recorded(Result<usize, Refusal>),
    PresetKept(String),
    Restored {
        entries: usize,
    },
    ReadTrouble(ReadTrouble),
    Table {
        stem: String,
        form: TableForm,
        bytes: Result<Vec<u8>, Refusal>,
    },
}
