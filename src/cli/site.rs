//! `tweaklab site`: finishes the web build. Trunk.toml runs it.

use super::{report::Report, save};
use crate::document::{Document, handout};
use crate::lesson::catalogue;
use crate::parse::{Place, Refusal};
use crate::picture::markup::escaped;
use crate::run::board::boards_at;
use crate::sim::StateHash;
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;
use std::{collections::BTreeMap, fs, io, path::Path};

const PAGE: &str = "index.html";
const SINGLE_FILE: &str = "tweaklab-offline.html";
const WORKER: &str = "sw.js";
const FONT_LICENCE: &str = "OFL.txt";

type Files = BTreeMap<String, Vec<u8>>;

pub fn finish(folder: &Path) -> Result<Report, Refusal> {
    let failed = |error: io::Error| {
        Refusal::CannotRead(error.to_string()).within(Place::File(folder.into()))
    };
    let mut files = built_files(folder).map_err(failed)?;
    if !files.contains_key(PAGE) || !files.contains_key(FONT_LICENCE) {
        return Err(Refusal::NoWebBuild(folder.into()));
    }
    let single_file = single_file(&files);

    fs::create_dir_all(folder.join("lessons")).map_err(failed)?;
    let pages = catalogue::all().iter().map(|lesson| {
        let (boards, live) =
            (boards_at(&lesson.experiment, lesson.still), format!("../#{}", lesson.id));
        (
            handout::file_name(lesson),
            handout::handout(&Document::new(lesson.clone()).into(), &boards, Some(&live)),
        )
    });
    for (name, page) in pages.chain([(PAGE.into(), handout::index())]) {
        let name = format!("lessons/{name}");
        save(&folder.join(&name), |file| file.write_all(page.as_bytes()))?;
        files.insert(name, page.into());
    }
    save(&folder.join(WORKER), |file| file.write_all(worker(&files).as_bytes()))?;
    save(&folder.join(SINGLE_FILE), |file| file.write_all(single_file.as_bytes()))
}

fn built_files(folder: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let (path, name) =
            entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        if path.is_file() && name != SINGLE_FILE && name != WORKER {
            files.insert(name, fs::read(path)?);
        }
    }
    Ok(files)
}

/// Any change to a file changes the worker, which is what makes a browser fetch the release again.
fn worker(files: &Files) -> String {
    let mut release = StateHash::default();
    files.values().flatten().for_each(|byte| release.whole(*byte));
    let names = json!(files.keys().collect::<Vec<_>>());
    format!(
        "const RELEASE = \"{release}\";\nconst FILES = {names};\n{}",
        include_str!("../../web/sw.js")
    )
}

/// The page with each file that it names inside it, as a data address.
fn single_file(files: &Files) -> String {
    let page = String::from_utf8_lossy(&files[PAGE]);
    // Preloading would put each file in twice.
    let mut page: String =
        page.split_inclusive('>').filter(|tag| !tag.contains("preload\"")).collect();
    for (name, bytes) in files {
        let kind = match name.rsplit('.').next() {
            Some("js") => "text/javascript",
            Some("wasm") => "application/wasm",
            Some("svg") => "image/svg+xml",
            _ => continue,
        };
        page = page.replace(
            &format!("./{name}"),
            &format!("data:{kind};base64,{}", STANDARD.encode(bytes)),
        );
    }
    let licences =
        [include_str!("../../LICENSE"), &String::from_utf8_lossy(&files[FONT_LICENCE])].join("\n");
    page.replace("<body>", &format!("<body data-alone>\n<pre hidden>{}</pre>", escaped(&licences)))
}
