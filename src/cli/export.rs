//! `tweaklab export`

use super::{args::ChangedTarget, report::Report, save};
use crate::document::{
    Preset, Syntax,
    code::{self, Language, Selection},
    link,
};
use crate::parse::{Place, Refusal};
use crate::platform::disk;
use crate::run::{
    board::boards_at,
    ending::{Ending, hashes_of},
};
use serde_json::json;
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Format {
    Preset(Syntax),
    Code(Language),
}

impl Format {
    pub fn for_file(name: &Path) -> Result<Self, Refusal> {
        let format = Language::for_file(name)
            .map(Self::Code)
            .or(Syntax::for_file(name).ok().map(Self::Preset));
        // A developer's own source files have these endings too.
        let is_foreign =
            || disk::read(name, 200).is_ok_and(|start| !start.is_empty() && !code::is_ours(&start));
        let refusal = match format {
            None => Refusal::ExportEnding,
            Some(Self::Code(_)) if name.is_file() && is_foreign() => Refusal::ForeignCode,
            Some(format) => return Ok(format),
        };
        Err(refusal.within(Place::File(name.into())))
    }

    pub fn write(self, preset: &Preset, selection: Selection) -> String {
        match (self, selection) {
            (Self::Preset(syntax), Selection::All) => preset.to_text(syntax),
            (Self::Preset(syntax), Selection::Changed) => preset.changes_to_text(syntax),
            (Self::Code(language), _) => code::write(&preset.document, language, selection),
        }
    }
}

/// A recording that does not say how it ends is played to find out.
pub fn with_its_ending(target: &ChangedTarget) -> Result<Preset, Refusal> {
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

pub fn export(
    preset: &Preset,
    output: Option<&Path>,
    selection: Selection,
    json: bool,
) -> Result<Report, Refusal> {
    let Some(path) = output else {
        let format = Format::Preset(if json { Syntax::Json } else { Syntax::Toml });
        return Ok(Report::verbatim(format.write(preset, selection)));
    };
    let text = Format::for_file(path)?.write(preset, selection);
    save(path, |file| file.write_all(text.as_bytes()))
}

pub fn link(preset: &Preset, address: &str, output: Option<&Path>) -> Result<Report, Refusal> {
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
