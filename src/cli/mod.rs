//! The command line.

mod args;
mod check;
mod describe;
mod export;
mod fit;
mod progress;
mod rank;
mod report;
mod run;
mod shot;
mod site;
mod sweep;
mod tune;

use crate::document::{Target, code::Selection};
use crate::lesson::catalogue;
use crate::parse::Refusal;
use crate::platform::disk;
use crate::run::Board;
use crate::sim::number::Decimals;
use args::{Arguments, Command};
use clap::Parser;
use report::{Report, columns};
use serde_json::json;
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

/// A claim or a goal.
const NOT_MET: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Runs the subcommand that was asked for or, with none, calls `open_window` with the target and its name.
pub fn main(
    open_window: impl FnOnce(Option<(Target, PathBuf)>) -> Result<(), Refusal>,
) -> ExitCode {
    let Arguments { command, window, json, decimal_comma } = Arguments::parse();
    let decimals = if decimal_comma { Decimals::Comma } else { Decimals::Point };
    disk::tidy_up_when_interrupted();
    let outcome = match command {
        Some(_) if !window.is_empty() => Err(Refusal::CommandNotFirst),
        Some(command) => execute(command, json, decimals).and_then(|report| report.print(json)),
        None => window.open().and_then(open_window).map(|()| 0),
    };
    ExitCode::from(outcome.unwrap_or_else(|refusal| {
        eprintln!("tweaklab: {refusal}");
        BAD_INPUT
    }))
}

fn execute(command: Command, json: bool, decimals: Decimals) -> Result<Report, Refusal> {
    match command {
        Command::List => Ok(list()),
        Command::Describe { target } => Ok(describe::describe(&target.open()?)),
        Command::Run { target, seconds, csv } => {
            run::run(&target, seconds, csv.as_deref(), decimals)
        }
        Command::Sweep { targets, changes, options } => {
            sweep::sweep(&targets, &changes, &options, decimals)
        }
        Command::Rank { target, options } => rank::rank(&target.open()?, &options, decimals),
        Command::Tune { target, options } => tune::tune(target.open()?, &options),
        Command::Export { target, output, link: true, address, .. } => {
            export::link(&export::with_its_ending(&target)?, &address, output.as_deref())
        }
        Command::Export { target, output, changed, .. } => {
            let selection = if changed { Selection::Changed } else { Selection::All };
            export::export(&export::with_its_ending(&target)?, output.as_deref(), selection, json)
        }
        Command::Fit { data, options } => fit::fit(&data, &options, decimals),
        Command::Shot { target, options } => shot::shot(&target.open()?, &options),
        Command::Site { folder } => site::finish(&folder),
        Command::Check { files } => Ok(check::check(&files)),
    }
}

fn faultless(boards: Vec<Board>) -> Result<Vec<Board>, Refusal> {
    let first_fault =
        boards.iter().filter(|board| board.rules.fault.is_some()).min_by_key(|board| board.time());
    first_fault.and_then(Board::fault).map_or(Ok(boards), Err)
}

fn list() -> Report {
    let lessons = catalogue::all().iter();
    Report::new(
        columns(lessons.clone().map(|lesson| vec![lesson.id.clone(), lesson.title.clone()])),
        lessons
            .map(|lesson| json!({ "id": lesson.id, "title": lesson.title, "topic": lesson.topic }))
            .collect(),
    )
}

fn save(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<Report, Refusal> {
    disk::write(path, fill)
        .map_err(|error| Refusal::CannotWrite { path: path.into(), cause: error.to_string() })?;
    Ok(Report::new(
        format!("Wrote {}\n", path.display()),
        json!({ "file": path.to_string_lossy() }),
    ))
}
