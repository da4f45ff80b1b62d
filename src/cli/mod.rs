//! The command line.

mod args;
mod check;
mod describe;
mod report;
mod run;
mod site;
mod sweep;

use crate::document::{Preset, Syntax, Target, handout::handout, link};
use crate::lesson::catalogue;
use crate::parse::{Place, Refusal};
use crate::picture::fonts;
use crate::platform::{disk, png};
use crate::run::{
    Board, Time,
    board::boards_at,
    ending::{Ending, hashes_of},
};
use args::{Arguments, ChangedTarget, Command};
use clap::Parser;
use report::{Report, columns};
use serde_json::json;
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

const CLAIM_FAILED: u8 = 1;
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
        Command::Sweep { target, options } => sweep::sweep(&target.open()?, &options),
        Command::Export { target, output, link: true, address } => {
            export_link(&with_its_ending(&target)?, &address, output.as_deref())
        }
        Command::Export { target, output, .. } => {
            export(&with_its_ending(&target)?, output.as_deref(), json)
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

/// A recording that does not say how it ends is played to find out.
fn with_its_ending(target: &ChangedTarget) -> Result<Preset, Refusal> {
    let mut preset = target.open()?;
    let end = preset.duration();
    if let Some(recording) = preset.recording.as_mut().filter(|each| each.ending.is_empty()) {
        recording.ending = hashes_of(&boards_at(recording, end));
        if !target.is_changed() {
            eprintln!(
                "tweaklab: {} The export has the ending that it comes to now.",
                Ending::Unknown
            );
        }
    }
    Ok(preset)
}

fn export(preset: &Preset, output: Option<&Path>, json: bool) -> Result<Report, Refusal> {
    match output {
        Some(path) => {
            let text = preset.to_text(Syntax::for_file(path)?);
            save(path, |file| file.write_all(text.as_bytes()))
        }
        None => {
            Ok(Report::verbatim(preset.to_text(if json { Syntax::Json } else { Syntax::Toml })))
        }
    }
}

fn export_link(preset: &Preset, address: &str, output: Option<&Path>) -> Result<Report, Refusal> {
    let link = preset.to_link(address)?;
    if link.len() > link::CHARS_MAX {
        eprintln!(
            "tweaklab: this link has {} characters, which is too long to scan, and mail may cut it. Without --link you get a file",
            link.len()
        );
    }
    match output {
        Some(path)
            if path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("txt")) =>
        {
            Err(Refusal::LinkEnding.within(Place::File(path.into())))
        }
        Some(path) => save(path, |file| writeln!(file, "{link}")),
        None => Ok(Report::new(format!("{link}\n"), json!({ "link": link }))),
    }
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
