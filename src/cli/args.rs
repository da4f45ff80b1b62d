//! The arguments, and the experiment that they name.

use crate::lab::{
    Experiment, Refusal, Side, Time,
    document::{self, Typed},
    link::Link,
    names,
};
use crate::lesson::{Opened, catalogue};
use crate::platform::disk;
use crate::refuse;
use crate::sim::number;
use clap::{Args, Parser, Subcommand};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  tweaklab                                  open the window
  tweaklab breakout/tunnelling              open it on one lesson
  tweaklab run breakout/tunnelling --set BALL_SPEED=1200 --set b.BALL_R=3
  tweaklab sweep breakout/tunnelling --vary BALL_SPEED=600:3000:5 --measure pass_rate
  tweaklab export swing/free-fall --set GRAVITY=1.62 -o moon.toml
  tweaklab shot moon.toml --at 4 -o moon.png

Exit status: 0 done, 1 a claim failed, 2 bad input or a fault in a script.";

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
}

#[derive(Subcommand)]
pub enum Command {
    /// List the lessons
    List,
    /// Show a lesson's constants, probes and rules
    Describe {
        #[command(flatten)]
        target: Target,
    },
    /// Run with no window, and print the final probes
    Run {
        #[command(flatten)]
        target: Target,
        /// Simulated seconds, unless the game ends first [default: the lesson's]
        #[arg(long, value_name = "S", value_parser = parse_time, allow_hyphen_values = true)]
        seconds: Option<Time>,
        /// Also write every probe at every step to this file
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Measure a probe at the end of many runs, over a constant's values and over seeds
    Sweep {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        options: SweepOptions,
    },
    /// Write the preset, with every constant
    Export {
        #[command(flatten)]
        target: Target,
        /// TOML, or JSON if the name ends in .json [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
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
    /// Draw the boards into a picture, with no display needed
    Shot {
        #[command(flatten)]
        target: Target,
        /// The simulated time to show, in seconds
        #[arg(long, value_name = "S", default_value = "3", value_parser = parse_time, allow_hyphen_values = true)]
        at: Time,
        /// A name that ends in .svg or .png, or in .html for a handout
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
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
    /// NAME=FROM:TO:COUNT, or NAME=V1,V2,… Without it, only the seed varies
    #[arg(long, value_name = "NAME=VALUES")]
    pub vary: Option<String>,
    /// The probe to read at the end of each run (see `tweaklab describe`)
    #[arg(long, value_name = "PROBE")]
    pub measure: String,
    /// Runs for each value, with seeds counted up from --seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub trials: u64,
    /// Simulated seconds of each run, unless its game ends first [default: the lesson's]
    #[arg(long, value_name = "S", value_parser = parse_time, allow_hyphen_values = true)]
    pub seconds: Option<Time>,
    /// Also write the table to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// The results are the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct Target {
    /// A lesson id (see `tweaklab list`), a preset file, a lesson file or a link
    target: PathBuf,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args)]
pub struct WindowTarget {
    /// A lesson id, a preset file, a lesson file or a link to open in the window
    target: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args, Default, PartialEq)]
struct Changes {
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
    Time::checked(number::parse(typed, "s").map_err(|error| Refusal(error.to_string()))?)
}

/// A link, a built-in lesson of that id, or else the file of that name.
pub fn open(target: &Path) -> Result<Opened, Refusal> {
    let name = target.to_string_lossy();
    if let Some(link) = Link::parse(&name).filter(|_| !target.exists()) {
        return Opened::from_link(link);
    }
    match catalogue::find(&name) {
        Ok(lesson) => Ok(Opened::lesson(lesson.clone())),
        Err(refusal) if target.extension().is_none() && !target.exists() => Err(refusal),
        Err(_) => from_file(target, Opened::from_bytes),
    }
}

fn from_file<T>(path: &Path, read: impl FnOnce(&[u8]) -> Result<T, Refusal>) -> Result<T, Refusal> {
    let bytes = disk::read(path, document::BYTES_MAX)
        .map_err(|error| Refusal(format!("cannot read it: {error}")));
    bytes.and_then(|bytes| read(&bytes)).map_err(|refusal| refusal.within(path.display()))
}

impl Changes {
    fn applied_to(&self, target: &Path) -> Result<Opened, Refusal> {
        let mut opened = open(target)?;
        opened.experiment.seed = self.seed.unwrap_or(opened.experiment.seed);
        for set in &self.sets {
            let Some((name, value)) = set.split_once('=') else {
                refuse!("--set {set}: write it as NAME=VALUE");
            };
            let (side, name) = Side::strip_from(name);
            opened.experiment.set(side, name, &Typed::Text(value.into()))?;
        }
        for rule in &self.rules {
            let Some((name, file)) = rule.split_once('=') else {
                refuse!("--rule {rule}: write it as NAME=FILE");
            };
            let (side, name) = Side::strip_from(name);
            names::rule(opened.experiment.game, name)?;
            from_file(Path::new(file), |bytes| match document::decode(bytes)? {
                text if text.trim().is_empty() => refuse!("line 1: the script is empty"),
                text => opened.experiment.set_rule(side, name, &Typed::Text(text)),
            })?;
        }
        Ok(opened)
    }
}

impl Target {
    pub fn open(&self) -> Result<Opened, Refusal> {
        self.changes.applied_to(&self.target)
    }
}

impl WindowTarget {
    pub fn is_empty(&self) -> bool {
        self.target.is_none() && self.changes == Changes::default()
    }

    pub fn open(&self) -> Result<Option<(Opened, PathBuf)>, Refusal> {
        match &self.target {
            Some(target) => Ok(Some((self.changes.applied_to(target)?, target.clone()))),
            None if self.is_empty() => Ok(None),
            None => refuse!("--set, --rule and --seed need a lesson or a file to act on"),
        }
    }
}
