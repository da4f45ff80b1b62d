//! The command line.

mod args;
mod check;
mod describe;
mod export;
mod progress;
mod rank;
mod report;
mod run;
mod site;
mod sweep;
mod tune;

use crate::document::{Preset, Target, code::Selection, handout::handout};
use crate::lesson::catalogue;
use crate::parse::{Place, Refusal};
use crate::picture::fonts;
use crate::platform::{disk, png};
use crate::run::{Board, Time, board::boards_at};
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
    let Arguments { command, window, json } = Arguments::parse();
    disk::tidy_up_when_interrupted();
    let outcome = match command {
        Some(_) if !window.is_empty() => Err(Refusal::CommandNotFirst),
        Some(command) => execute(command, json).and_then(|report| report.print(json)),
        None => window.open().and_then(open_window).map(|()| 0),
    };
    ExitCode::from(outcome.unwrap_or_else(|refusal| {
        eprintln!("tweaklab: {refusal}");
        BAD_INPUT
    }))
}

fn execute(command: Command, json: bool) -> Result<Report, Refusal> {
    match command {
        Command::List => Ok(list()),
        Command::Describe { target } => Ok(describe::describe(&target.open()?)),
        Command::Run { target, seconds, csv } => run::run(&target, seconds, csv.as_deref()),
        Command::Sweep { targets, changes, options } => sweep::sweep(&targets, &changes, &options),
        Command::Rank { target, options } => rank::rank(&target.open()?, &options),
        Command::Tune { target, options } => tune::tune(target.open()?, &options),
        Command::Export { target, output, link: true, address, .. } => {
            export::link(&export::with_its_ending(&target)?, &address, output.as_deref())
        }
        Command::Export { target, output, changed, .. } => {
            let selection = if changed { Selection::Changed } else { Selection::All };
            export::export(&export::with_its_ending(&target)?, output.as_deref(), selection, json)
        }
        Command::Shot { target, at, output } => shot(&target.open()?, at, &output),
        Command::Site { folder } => site::finish(&folder),
        Command::Check { files } => Ok(check::check(&files)),
    }
}

fn shot(preset: &Preset, at: Time, output: &Path) -> Result<Report, Refusal> {
    let experiment = preset.experiment();
    let boards = faultless(boards_at(&experiment, at))?;
    let svg = || preset.document.lesson.picture(&experiment, &boards);
    let bytes = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => svg().into_bytes(),
        Some("png") => png::from_svg(&svg(), fonts::IN_PICTURES).map_err(Refusal::CannotDraw)?,
        Some("html") => handout(preset, &boards, None).into_bytes(),
        _ => return Err(Refusal::PictureEnding.within(Place::File(output.into()))),
    };
    save(output, |file| file.write_all(&bytes))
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
