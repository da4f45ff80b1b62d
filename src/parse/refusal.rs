//! Every reason for which something is refused, with its words.

use crate::sim::{
    ConstantId, ProbeId,
    constant::ValueError,
    lookalike::Lookalike,
    number::{NumberError, exact, rounded},
    rule::Fault,
};
use std::{fmt, path::PathBuf};
use thiserror::Error;

#[derive(Clone, Debug, PartialEq, Error)]
pub enum Refusal {
    #[error("{place}: {cause}")]
    Within { place: Place, cause: Box<Self> },
    #[error("{cause}. {hint}")]
    Hinted { cause: Box<Self>, hint: Hint },

    // Names and values
    #[error("there is no {what} \"{typed}\"{}", offer(.nearest))]
    NoSuch { what: NameOf, typed: String, nearest: Option<String> },
    #[error("{}", clipped(.0))]
    Value(#[from] ValueError),
    #[error("{}", clipped(.0))]
    Number(#[from] NumberError),
    #[error("{0}")]
    Script(Fault),
    #[error("board {board} stopped at {} s in {fault}", rounded(*.seconds, 5))]
    Stopped { board: &'static str, seconds: f64, fault: Fault },
    #[error("the seed must be a whole number from 0 to {max}")]
    Seed { max: u64 },
    #[error("a time must be from 0 to {} s", exact(*.max))]
    Time { max: f64 },
    #[error("{0} is this lesson's unknown: it is drawn from the seed")]
    SetsUnknown(ConstantId),
    #[error("a lesson with an unknown takes no scripts")]
    ScriptBesideUnknown,
    #[error("{0} could give this lesson's unknown away, so it is not measured")]
    RevealsUnknown(ProbeId),

    // Files and links
    #[error("it is larger than the limit of {} MB", .limit >> 20)]
    TooLarge { limit: usize },
    #[error("line {line} is not UTF-8 text: save the file as UTF-8")]
    NotUtf8 { line: usize },
    #[error("line {line}{}: {cause}", in_brackets(.quoted))]
    Toml { line: usize, quoted: String, cause: String },
    #[error("line {line}: {lookalike}")]
    Lookalike { line: usize, lookalike: Lookalike },
    /// In the words of the library that reads it.
    #[error("{0}")]
    Malformed(String),
    #[error("this link is cut off or damaged: copy all of it, or ask for it again")]
    DamagedLink,
    #[error("this link holds more than the limit of 16 MB")]
    LinkTooLarge,
    #[error("cannot read it: {0}")]
    CannotRead(String),
    #[error("cannot write {}: {cause}", .path.display())]
    CannotWrite { path: PathBuf, cause: String },
    #[error(
        "it has format {found}, and this version reads up to {newest}: upgrade tweaklab to open it"
    )]
    NewerFormat { found: f64, newest: u64 },
    #[error("it holds an entry called \"{0}\", which is none of tweaklab's")]
    ForeignEntry(String),

    #[error("it is work on {0}, stored under the name of another lesson")]
    Misfiled(String),

    #[error("the rows of its notebook are missing")]
    TableMissing,
    #[error("this backup is cut off or damaged ({0})")]
    DamagedBackup(String),

    // Presets
    #[error(
        "this is no preset: it lacks a line such as lesson = \"breakout/tunnelling\" at the top"
    )]
    NoPreset,
    #[error("this is a backup: open it in the window or the page, under Presets")]
    IsBackup,
    #[error("this is a table: give it to `tweaklab fit`, or drop it on a lesson in the window")]
    IsTable,
    #[error(
        "this file is cut off: it lacks its last line, \"{0}\". If you shortened it on purpose, add that line"
    )]
    CutOff(&'static str),
    #[error("a preset's name must end in .toml or .json")]
    PresetEnding,
    #[error(
        "the name must end in .toml or .json for a preset, or in .gd, .cs, .js, .ts, .lua, .rs or .ron for code"
    )]
    ExportEnding,
    #[error("it was not written by tweaklab, so it is not replaced: choose another name")]
    ForeignCode,
    #[error("a link's file is plain text: end its name in .txt")]
    LinkEnding,
    #[error("a hash is 16 hexadecimal digits")]
    Hash,
    #[error("format must be {0}")]
    WrongFormat(u64),
    #[error("{0} is given twice")]
    GivenTwice(&'static str),
    #[error("{0} must be a table, begun by [{0}] on a line of its own")]
    NoTable(String),
    #[error("{0}: nan, inf or null is no number")]
    Null(String),
    #[error("The recorded run is too long for a preset: it is larger than the limit of 16 MB")]
    RecordingTooLong,
    #[error("seconds must give the length of the run")]
    NoRunLength,
    #[error("times must be in order, and within the run")]
    LogOutOfOrder,
    #[error("{0} cannot change during a run")]
    ChangesDuringRun(ConstantId),
    #[error("a rule takes a JSON list of one script, or of two")]
    LoggedRule,
    #[error("after its time must come press, release, point, luck, player, autopilot, set or rule")]
    LoggedVerb,

    // Plots and sweeps
    #[error("a plot needs from 1 to {max} probes in y")]
    PlotProbes { max: usize },
    #[error("a plot's window must be from 0.01 to {max} s")]
    PlotWindow { max: f64 },
    #[error("a plot can include only ordinary numbers")]
    PlotIncludes,
    #[error("a plot shows at most {max} values; `tweaklab sweep` takes more")]
    PlotValues { max: usize },
    #[error("that plot is there already")]
    PlotExists,
    #[error("there is room for {max} plots: remove one first")]
    TooManyPlots { max: usize },
    #[error("a sweep has one measure in y, and no x")]
    SweepProbes,
    #[error("write what to vary as NAME=FROM:TO:COUNT or NAME=V1,V2,…")]
    VarySyntax,
    #[error("seeds are varied by the number of trials")]
    VariesSeed,
    #[error("{0} is text, so it cannot be swept")]
    VariesText(ConstantId),
    #[error("{0} is not a number, so it has no range")]
    NoRange(ConstantId),
    #[error("{0} can no longer have those values")]
    ValuesOutdated(ConstantId),
    #[error("a sweep varies at most two constants")]
    TooManyVaried,
    #[error("a sweep takes at most {max} measures")]
    TooManyMeasures { max: usize },
    #[error("runs × measures is past the limit of 4,000,000 readings in a sweep")]
    TooManyReadings,
    #[error("no run gave {0} a value. It may need a player, other constants or a longer run")]
    NoValue(&'static str),
    #[error("{count} runs faulted and are left out. The first, with {first}")]
    RunsFaulted { count: usize, first: String },
    #[error("a map needs two different constants whose values rise, and at most {max} of each")]
    MapShape { max: usize },
    #[error("a histogram, a survival curve or a ranking has no vary")]
    KindWithVary,
    #[error("this is measured as a run ends, so plot it against a constant or against seeds")]
    OnlyAtTheEnd,
    #[error("there is no number to rank")]
    NothingToRank,
    #[error("a ranking needs at least two trials, to tell an effect from noise")]
    RankTrials,
    #[error("the list of values is empty")]
    NoValues,
    #[error("write a range as FROM:TO:COUNT")]
    RangeSyntax,
    #[error("the range from {} to {} is reversed: put the lower end first", exact(*.from), exact(*.to))]
    RangeReversed { from: f64, to: f64 },
    #[error("the range from {0} to {0} is empty", exact(*.end))]
    RangeEmpty { end: f64 },
    #[error("a range needs a whole count of at least 2 values, not {0}")]
    RangeCount(f64),
    #[error("a sweep needs at least one trial")]
    NoTrials,
    #[error("the number of seeds must be whole")]
    TrialsNotWhole,
    #[error("{values} values × {trials} trials is past the limit of 1,000,000 runs in a sweep")]
    TooManyRuns { values: u64, trials: u64 },
    #[error("{probe} became {value}")]
    NotFinite { probe: ProbeId, value: f64 },
    #[error("it is larger than the limit of {megabytes} MB")]
    TableTooLarge { megabytes: usize },

    // Tuning and comparing
    #[error("tuning needs from 1 to {max} free constants")]
    FreeCount { max: usize },
    #[error("write its range as FROM:TO")]
    FreeSyntax,
    #[error("tuning needs from 1 to {max} goals")]
    GoalCount { max: usize },
    #[error(
        "write a goal as max M, min M, M = number or median(M) = number, such as cleared > 0 = 70 %"
    )]
    GoalSyntax,
    #[error("this is a share, from 0 to 1: write 70 % or 0.7")]
    GoalShare,
    #[error("runs are cut short at {} s, which leaves no room for this goal: allow longer runs", exact(*.limit))]
    GoalPastLimit { limit: f64 },
    #[error("the goals \"{0}\" and \"{1}\" conflict: they ask different things of one figure")]
    GoalsConflict(String, String),
    #[error("no values were found at which every run can be played. One faulted with {0}")]
    CandidatesFault(String),
    #[error("most runs gave {0} no value. It may need a player, other ranges or longer runs")]
    SeldomAValue(&'static str),
    #[error(
        "tuning takes from 1 to {max} trials for each candidate, since it tries many candidates"
    )]
    TuneTrials { max: u64 },
    #[error("{max} runs are pinned already: remove one under Compare, in the Data tab")]
    TooManyPins { max: usize },
    #[error("this run has too much input to pin: save it as a preset with its recorded run")]
    PinTooLong,
    #[error("it is of {other}, and so cannot share a screen with {own}")]
    OtherGame { own: String, other: String },

    // The notebook
    /// In the words of the script language.
    #[error("{0}")]
    Formula(String),
    #[error("a notebook has at most {max} columns")]
    TooManyColumns { max: usize },
    #[error("a notebook has at most {max} rows")]
    TooManyRows { max: usize },
    #[error("that row or column is no longer there")]
    NoSuchCell,
    #[error("there is a column {0} already")]
    ColumnExists(String),
    #[error("{0} is used by a formula: remove that column first")]
    ColumnInUse(String),
    #[error("it has {cells} cells, for {columns} columns that are no formulas")]
    RowLength { cells: usize, columns: usize },
    #[error("{0} has no value yet. Let the run go on a little, or remove that column.")]
    NoReading(String),
    #[error("the run has no such moment, so there is nothing to record")]
    NothingToRecord,
    #[error("an interval must be longer than 0 s")]
    Interval,
    #[error("a notebook has at most {max} cells")]
    TooManyCells { max: usize },

    // Tables
    #[error("it holds no rows of numbers")]
    NoNumbers,
    #[error("\"{0}\" is no number. Mend that cell, or take its line out")]
    Cell(String),
    #[error("\"{0}\" looks like a sum of the rows above it: take that line out")]
    SummaryRow(String),
    #[error("it has more cells than the table has columns")]
    LongLine,
    #[error(
        "it has fewer cells than the table has columns, and spaces do not show which is empty. Write - for an empty cell"
    )]
    ShortLine,
    #[error(
        "\"{0}\" has a unit, and other cells of its column have none. Put the unit in the heading, and only numbers under it"
    )]
    LoneUnit(String),
    #[error("it is not clear whether the mark in \"{0}\" is a decimal point")]
    AmbiguousMark(String),

    // Fits
    #[error("write the model as an equation, such as y = a * x + b")]
    ModelSyntax,
    #[error("a model needs from 1 to {max} parameters, which are the names that are no columns")]
    ModelParameters { max: usize },
    #[error("the right side of the model uses no column. The columns are {0}")]
    ModelVariables(String),
    #[error("write starting values as a = 1; b = 0.5")]
    StartSyntax,
    #[error("A fit needs at least {needed} rows with values. There are {rows}.")]
    FitRows { needed: usize, rows: usize },
    #[error("A fit needs at least two different values along x.")]
    FitSpread,
    #[error("A fit needs two columns of numbers.")]
    FitColumns,
    #[error(
        "The uncertainties are in {errors}, but {name} is in {unit}. Work out those of {name} in a column of their own."
    )]
    ErrorUnits { errors: String, name: String, unit: String },
    #[error("{0} takes radians, and is given degrees. Write {0}(to_radians(…))")]
    Degrees(String),
    #[error("its uncertainty must be above 0, to give it a weight")]
    FitWeight,
    #[error(
        "The model gives no number for some rows. Look for a root or a logarithm of a negative, or give starting values."
    )]
    FitNoValue,
    #[error("The fit did not converge. Give starting values, or try another model.")]
    FitDiverged,
    #[error(
        "The fit did not converge: the rows do not decide {0}. Give starting values, or try a simpler model."
    )]
    FitUndecided(String),
    #[error("the column is in {column}, and the simulation's {probe} is in {unit}")]
    UnitsDiffer { column: String, probe: String, unit: String },
    #[error("fitting the simulation needs more rows than free constants, at times from 0 s on")]
    MatchRows,

    // Lessons
    #[error("a lesson begins with front matter between two lines of +++")]
    NoFrontMatter,
    #[error("an id is a game and a name, such as breakout/my-lesson")]
    LessonId,
    #[error("a lesson that holds a world has an id such as world/my-lesson")]
    WorldInAGame,
    #[error("a lesson has at most {max} each of claims, plots and experiments")]
    LessonTooLong { max: usize },
    #[error("a stage takes lines of the lesson's world, such as \"1-3, 8\", and that has {count}")]
    StageLines { count: usize },
    #[error("pace must be from {min} to {max}")]
    Pace { min: f64, max: f64 },
    #[error(
        "a hidden constant needs from below to, within above 0, and no scripts, and cannot be STEP_H"
    )]
    Hidden,
    #[error("vary takes one constant with at least one value, and until takes one probe")]
    ClaimShape,
    #[error("vary takes at most {max} values")]
    ClaimValues { max: usize },
    #[error("a mean over trials is tested only at the end, so it cannot have every")]
    EveryWithTrials,
    #[error("within must be a number, or a share such as \"0.5 %\"")]
    Tolerance,
    #[error("this lesson has no board B")]
    NoBoardB,
    #[error("{figures} figures are given for {values} values")]
    FigureCount { figures: usize, values: usize },
    #[error("a claim needs near, apart_from, at_least, at_most, more_than or less_than")]
    NoRelation,
    #[error("an exercise needs a rule")]
    ExerciseRule,
    #[error("an exercise needs from 1 to {max} checks")]
    ExerciseChecks { max: usize },
    #[error("there is no script to check yet")]
    NothingToCheck,

    // The command line
    #[error("the command goes first, as in: tweaklab run TARGET --set NAME=VALUE")]
    CommandNotFirst,
    #[error("--set {0}: write it as NAME=VALUE")]
    SetSyntax(String),
    #[error("--rule {0}: write it as NAME=FILE")]
    RuleSyntax(String),
    #[error("the script is empty")]
    EmptyScript,
    #[error("--set, --rule and --seed need a lesson or a file to act on")]
    NoTarget,
    #[error("the name must end in .svg or .png, in .gif for a clip, or in .html for a handout")]
    PictureEnding,
    #[error("a clip must end after it begins, and may have at most {max} s")]
    ClipLength { max: f64 },
    #[error("--from, --to and --plot are for a clip, whose name ends in .gif")]
    NotAClip,
    #[error("the picture cannot be drawn: {0}")]
    CannotDraw(String),
    #[error("cannot print: {0}")]
    CannotPrint(String),
    #[error("{} does not hold the web build: make that with `trunk build`", .0.display())]
    NoWebBuild(PathBuf),
    #[error("this build has no window: try `tweaklab run`")]
    BuiltWithNoWindow,
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("the window cannot be opened ({0})")]
    NoWindow(String),
}

/// Where a fault lies.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum Place {
    #[error("{}", .0.display())]
    File(PathBuf),
    #[error("line {0}")]
    Line(usize),
    /// A key or a heading, as a file writes it.
    #[error("{0}")]
    Key(String),
    #[error("{0}")]
    Constant(ConstantId),
    #[error("board B")]
    BoardB,
    #[error("row {0}")]
    Row(usize),
    #[error("{0}")]
    Formula(String),
    #[error("entry {0} of the log")]
    LogEntry(usize),
    #[error("the count of values")]
    ValueCount,
    #[error("seed {0}")]
    Seed(u64),
}

/// What to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Hint {
    #[error("A value that is not a plain number goes in \"straight quotes\"")]
    Quotes,
    #[error("Constants go under [constants] or [b.constants]")]
    ConstantsTable,
    #[error("If this is a world, paste it into a world's editor, or end its file's name in .rhai")]
    WorldEnding,
    #[error("If this is a lesson, its first line must be +++")]
    LessonFence,
    #[error(
        "Export one plot's data, or save a preset with the recorded run and use `tweaklab run --csv`."
    )]
    SmallerTable,
    #[error("Save it as CSV.")]
    SaveAsCsv,
    #[error("`tweaklab run TARGET` needs none; `tweaklab --help` shows the rest")]
    RunInstead,
    #[error("Give --decimal-comma or --decimal-point to say which the table has")]
    DecimalMark,
}

/// The kinds of thing that people name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum NameOf {
    #[error("anchor")]
    Anchor,
    #[error("button")]
    Button,
    #[error("column")]
    Column,
    #[error("constant")]
    Constant,
    #[error("event")]
    Event,
    #[error("game")]
    Game,
    #[error("key")]
    Key,
    #[error("lesson")]
    Lesson,
    #[error("overlay")]
    Overlay,
    #[error("fit")]
    Fit,
    #[error("parameter")]
    Parameter,
    #[error("plot")]
    Plot,
    #[error("probe")]
    Probe,
    #[error("reading")]
    Reading,
    #[error("rule")]
    Rule,
}

impl Refusal {
    pub fn within(self, place: Place) -> Self {
        Self::Within { place, cause: self.into() }
    }

    /// Without the place, for showing at that place.
    pub fn cause(&self) -> &Self {
        match self {
            Self::Within { cause, .. } => cause.cause(),
            other => other,
        }
    }

    pub fn under_key(self, key: &str) -> Self {
        self.within(Place::Key(key.into()))
    }

    pub fn with_hint(self, hint: Hint) -> Self {
        Self::Hinted { cause: self.into(), hint }
    }
}

fn offer(nearest: &Option<String>) -> String {
    nearest.as_ref().map_or(String::new(), |nearest| format!("; the nearest is {nearest}"))
}

fn in_brackets(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" ({text})") }
}

/// A message quotes what was typed, which may be a whole file's worth.
fn clipped(message: &impl fmt::Display) -> String {
    const END_CHARS: usize = 120;
    let chars: Vec<char> = message.to_string().chars().collect();
    if chars.len() <= 2 * END_CHARS {
        return chars.into_iter().collect();
    }
    chars[..END_CHARS].iter().chain(&['…']).chain(&chars[chars.len() - END_CHARS..]).collect()
}
