//! The arguments, and the experiment that they name.

use crate::document::{Preset, Target, is_a_table, link::Link};
use crate::lesson::catalogue;
use crate::measure::{compare, sweep::Reading, tune};
use crate::parse::{NameOf, Place, Refusal, Typed, names, text};
use crate::platform::disk;
use crate::run::{Experiment, Side, Time};
use crate::sim::number;
use crate::store::is_backup;
use clap::{Args, Parser, Subcommand};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  tweaklab                                  open the window
  tweaklab breakout/tunnelling              open it on one lesson
  tweaklab run breakout/tunnelling --set BALL_SPEED=1200 --set b.BALL_R=3
  tweaklab sweep breakout/tunnelling --vary BALL_SPEED=600:3000:5 --measure pass_rate
  tweaklab sweep ball.rhai --vary BOUNCE=0:1:11 --measure height
  tweaklab tune sandbox/drag --free ANGLE=5:85 --goal \"max range\"
  tweaklab export swing/free-fall --set GRAVITY=1.62 -o moon.toml
  tweaklab shot moon.toml --at 4 -o moon.png

Exit status: 0 done, 1 a claim failed or a goal was missed, 2 bad input or a fault in a script.";

/// A physics playground: learn how games work by breaking them.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowTarget,
    /// Print JSON in place of a table
    #[arg(long, global = true)]
    pub json: bool,
    /// Write tables with decimal commas and semicolons, and read 1,387 in one as a little over 1
    #[arg(long, global = true)]
    pub decimal_comma: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the lessons
    List,
    /// Show a lesson's constants, probes and rules
    Describe {
        #[command(flatten)]
        target: ChangedTarget,
    },
    /// Run with no window, and print the final probes
    Run {
        #[command(flatten)]
        target: ChangedTarget,
        /// Simulated seconds, unless the game ends first [default: the lesson's]
        #[arg(long, value_name = "S", value_parser = parse_time, allow_hyphen_values = true)]
        seconds: Option<Time>,
        /// Also write every probe at every step to this file
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Measure many runs, over values of up to two constants and over seeds
    Sweep {
        /// Lesson ids, worlds, preset files, lesson files or links. Several are compared
        #[arg(required = true, value_name = "TARGET")]
        targets: Vec<PathBuf>,
        #[command(flatten)]
        changes: Changes,
        #[command(flatten)]
        options: SweepOptions,
    },
    /// Find which constants move a measure most
    Rank {
        #[command(flatten)]
        target: ChangedTarget,
        #[command(flatten)]
        options: RankOptions,
    },
    /// Find constants that meet some goals
    Tune {
        #[command(flatten)]
        target: ChangedTarget,
        #[command(flatten)]
        options: TuneOptions,
    },
    /// Fit an equation to the columns of a table, by least squares
    Fit {
        /// A table, with commas, semicolons, tabs or spaces between its cells
        data: PathBuf,
        #[command(flatten)]
        options: FitOptions,
    },
    /// Write the preset, or its constants as code
    Export {
        #[command(flatten)]
        target: ChangedTarget,
        /// A name that ends in .toml or .json, or in .gd, .cs, .js, .ts, .lua, .rs or .ron [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Leave out the constants that are as the lesson has them
        #[arg(long, conflicts_with = "link")]
        changed: bool,
        /// Write its link instead
        #[arg(long)]
        link: bool,
        /// Where the web build is hosted, to begin the link with
        #[arg(
            long,
            value_name = "URL",
            requires = "link",
            default_value = "",
            hide_default_value = true
        )]
        address: String,
    },
    /// Draw the boards into a picture or a clip, with no display needed
    Shot {
        #[command(flatten)]
        target: ChangedTarget,
        #[command(flatten)]
        options: ShotOptions,
    },
    /// Validate lessons and presets, and measure the lessons' claims
    Check {
        /// Lesson files, preset files or lesson ids [default: all built-in lessons]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Add the handouts and the offline files to a web build. `trunk build` does this itself
    Site {
        #[arg(env = "TRUNK_STAGING_DIR", hide_env = true)]
        folder: PathBuf,
    },
}

#[derive(Args)]
pub struct SweepOptions {
    /// NAME=FROM:TO:COUNT, NAME=V1,V2,… or a choice's NAME. At most twice; without it, only the seed varies
    #[arg(long, value_name = "NAME=VALUES")]
    pub vary: Vec<String>,
    /// A probe (see `tweaklab describe`), seconds, or a formula such as "cleared > 0". It may be repeated
    #[arg(long = "measure", value_name = "MEASURE", required = true, allow_hyphen_values = true)]
    pub measures: Vec<String>,
    /// Give a row for every run
    #[arg(long)]
    pub each: bool,
    /// Which of a run's readings counts: first or last [default: as in the lesson's own sweeps]
    #[arg(long, value_name = "WHICH", value_parser = parse_reading)]
    pub reading: Option<Reading>,
    /// Runs for each value, with seeds counted up from --seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub trials: u64,
    /// Also write the table to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub runs: RunOptions,
}

#[derive(Args)]
pub struct RankOptions {
    /// A probe (see `tweaklab describe`), seconds, or a formula such as "cleared > 0"
    #[arg(long, value_name = "MEASURE", allow_hyphen_values = true)]
    pub measure: String,
    /// Runs for each nudge of each constant
    #[arg(long, value_name = "N", default_value_t = 50)]
    pub trials: u64,
    /// Also write the table to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub runs: RunOptions,
}

#[derive(Args)]
pub struct TuneOptions {
    /// A constant that may change, and its range [default: its slider's]. It may be repeated
    #[arg(long, value_name = "NAME=FROM:TO", num_args = 1..)]
    pub free: Vec<String>,
    /// "max M", "min M", "M = number" or "median(M) = number", where M is a measure. It may be repeated
    #[arg(long = "goal", value_name = "GOAL", num_args = 1..)]
    pub goals: Vec<String>,
    #[arg(long, value_name = "N", help = format!("Seeds for each candidate. Ten times as many judge the result [default: {}]", tune::TRIALS))]
    pub trials: Option<u64>,
    /// Write the preset, or its constants as code, as `export` does
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub runs: RunOptions,
}

#[derive(Args)]
pub struct FitOptions {
    /// Such as "y = a * exp(-b * x)". The names that are no columns are its parameters. Or a usual curve, such as "damped wave"
    #[arg(long, value_name = "EQUATION", default_value = "line", allow_hyphen_values = true)]
    pub model: String,
    /// A value for a parameter to start from. It may be repeated
    #[arg(long = "start", value_name = "NAME=VALUE", num_args = 1..)]
    pub starts: Vec<String>,
    /// The column of uncertainties, which weigh the rows
    #[arg(long, value_name = "COLUMN")]
    pub errors: Option<String>,
    /// Read 1,387 as over a thousand, where the table leaves that open
    #[arg(long, conflicts_with = "decimal_comma")]
    pub decimal_point: bool,
}

#[derive(Args)]
pub struct ShotOptions {
    /// The simulated time to show, in seconds
    #[arg(long, value_name = "S", default_value = "3", value_parser = parse_time, allow_hyphen_values = true)]
    pub at: Time,
    /// When a clip begins [default: 0]
    #[arg(long, value_name = "S", value_parser = parse_time, allow_hyphen_values = true, conflicts_with = "at")]
    pub from: Option<Time>,
    /// When it ends [default: 5 s later]
    #[arg(long, value_name = "S", value_parser = parse_time, allow_hyphen_values = true, conflicts_with = "at")]
    pub to: Option<Time>,
    /// The title of a plot to show beside the boards in a clip
    #[arg(long, value_name = "TITLE")]
    pub plot: Option<String>,
    /// Make the .html page a lab report on the notebook, in place of a handout
    #[arg(long)]
    pub report: bool,
    /// A name that ends in .svg or .png, in .gif for a clip, or in .html for a handout
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct RunOptions {
    /// Simulated seconds of each run, unless its game ends first [default: the lesson's]
    #[arg(long, value_name = "S", value_parser = parse_time, allow_hyphen_values = true)]
    pub seconds: Option<Time>,
    /// The results are the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct ChangedTarget {
    /// A lesson id (see `tweaklab list`), a world, a preset file, a lesson file or a link
    target: PathBuf,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args)]
pub struct WindowTarget {
    /// A lesson id, a world, a preset file, a lesson file or a link to open in the window
    target: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args, Default, PartialEq)]
pub struct Changes {
    /// Put what another target has on its board A onto board B
    #[arg(long, value_name = "TARGET")]
    on_b: Option<PathBuf>,
    /// Set a constant on both boards, unless B has its own value. a.NAME or b.NAME sets one board
    #[arg(long = "set", value_name = "NAME=VALUE")]
    sets: Vec<String>,
    /// Replace a rule by the script in FILE. a.NAME or b.NAME does so on one board
    #[arg(long = "rule", value_name = "NAME=FILE")]
    rules: Vec<String>,
    /// The seed of the run
    #[arg(long, value_name = "N", value_parser = Experiment::parse_seed, allow_hyphen_values = true)]
    seed: Option<u64>,
}

fn parse_time(typed: &str) -> Result<Time, Refusal> {
    Time::checked(number::parse(typed, "s")?)
}

fn parse_reading(typed: &str) -> Result<Reading, Refusal> {
    let readings = [("first", Reading::First), ("last", Reading::Last)];
    Ok(names::find(NameOf::Reading, typed, readings, |each| each.0)?.1)
}

/// A link, a built-in lesson of that id, or else the file of that name.
pub fn open(target: &Path) -> Result<Target, Refusal> {
    open_to_edit(target)?
        .ready_to_run()
        .map_err(|refusal| refusal.within(Place::File(target.into())))
}

fn open_to_edit(target: &Path) -> Result<Target, Refusal> {
    let name = target.to_string_lossy();
    if let Some(link) = Link::parse(&name).filter(|_| !target.exists()) {
        return Target::from_link(link);
    }
    match catalogue::find(&name) {
        Ok(lesson) => Ok(Target::Lesson(lesson.clone())),
        Err(refusal) if target.extension().is_none() && !target.exists() => Err(refusal),
        Err(_) => from_file(target, |bytes| {
            if is_backup(bytes) {
                Err(Refusal::IsBackup)
            } else if is_a_table(target, bytes) {
                Err(Refusal::IsTable)
            } else {
                Target::from_file(target, bytes)?.with_pictures_beside(target)
            }
        }),
    }
}

pub fn from_file<T>(
    path: &Path,
    read: impl FnOnce(&[u8]) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let bytes =
        disk::read(path, text::BYTES_MAX).map_err(|error| Refusal::CannotRead(error.to_string()));
    bytes.and_then(|bytes| read(&bytes)).map_err(|refusal| refusal.within(Place::File(path.into())))
}

impl Changes {
    pub fn applied_to(&self, target: &Path) -> Result<Preset, Refusal> {
        let mut preset = open(target)?.into_preset();
        let mut experiment = preset.experiment();
        if let Some(seed) = self.seed {
            experiment.seed = seed;
            experiment.ending.clear();
        }
        if let Some(other) = &self.on_b {
            let other_settings = open(other)?.into_preset().document.settings;
            let settings = compare::put_on(&experiment.last_settings(), Side::B, &other_settings)
                .map_err(|refusal| refusal.within(Place::File(other.clone())))?;
            for (id, setting) in settings.differences(&experiment.last_settings()) {
                experiment.check_settable(id)?;
                experiment.put_throughout(id, setting.clone());
            }
        }
        // Scripts come first, as they may declare constants.
        for rule in &self.rules {
            let (name, file) =
                rule.split_once('=').ok_or_else(|| Refusal::RuleSyntax(rule.clone()))?;
            let (side, name) = Side::strip_from(name);
            let rule = names::rule(experiment.schema(), name)?;
            from_file(Path::new(file), |bytes| match text::decode_file(bytes)? {
                text if text.trim().is_empty() => Err(Refusal::EmptyScript.within(Place::Line(1))),
                text => experiment.set(side, rule, &Typed::Text(text)),
            })?;
        }
        for set in &self.sets {
            let (name, value) =
                set.split_once('=').ok_or_else(|| Refusal::SetSyntax(set.clone()))?;
            let (side, name) = Side::strip_from(name);
            experiment.set(
                side,
                names::constant(experiment.last_settings().schema(), name)?,
                &Typed::Text(value.into()),
            )?;
        }
        preset.set_experiment(experiment);
        Ok(preset)
    }
}

impl ChangedTarget {
    pub fn is_changed(&self) -> bool {
        self.changes != Changes::default()
    }

    pub fn open(&self) -> Result<Preset, Refusal> {
        self.changes.applied_to(&self.target)
    }
}

impl WindowTarget {
    pub fn is_empty(&self) -> bool {
        self.target.is_none() && self.changes == Changes::default()
    }

    /// With the name that it was given by.
    pub fn open(&self) -> Result<Option<(Target, PathBuf)>, Refusal> {
        let Some(name) = &self.target else {
            return if self.is_empty() { Ok(None) } else { Err(Refusal::NoTarget) };
        };
        let target = if self.changes == Changes::default() {
            open_to_edit(name)?
        } else {
            Target::Preset(self.changes.applied_to(name)?.into())
        };
        Ok(Some((target, name.clone())))
    }
}
