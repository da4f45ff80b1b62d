//! Embeds the lessons, and the excerpts of source code that they quote.

use std::{
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

fn main() {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR").unwrap());
    let out = PathBuf::from(env::var("OUT_DIR").unwrap());
    let relative =
        |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=src/games");

    let mut code = String::from("pub const LESSONS: &[(&str, &str)] = &[\n");
    for path in files_under(&root.join("lessons"), "md") {
        writeln!(code, "({:?}, {:?}),", relative(&path), fs::read_to_string(&path).unwrap())
            .unwrap();
    }
    code += "];\n";
    fs::write(out.join("lessons.rs"), code).unwrap();

    let mut code = String::from("pub static EXCERPTS: &[Excerpt] = &[\n");
    for path in files_under(&root.join("src/games"), "rs") {
        let file = relative(&path);
        let game = file.split('/').nth(2).unwrap();
        for (anchor, lines) in excerpts(&fs::read_to_string(&path).unwrap()) {
            let name = format!("{game}/{anchor}");
            writeln!(code, "Excerpt {{ name: {name:?}, file: {file:?}, code: {lines:?} }},")
                .unwrap();
        }
    }
    code += "];\n";
    fs::write(out.join("excerpts.rs"), code).unwrap();
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The lines between `// ANCHOR: name` and `// ANCHOR_END`, less the anchor's indentation.
fn excerpts(source: &str) -> Vec<(&str, String)> {
    let mut found = Vec::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        if let Some((indent, name)) = line.split_once("// ANCHOR: ") {
            let body = lines.by_ref().take_while(|line| line.trim() != "// ANCHOR_END");
            let body: Vec<&str> =
                body.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
            found.push((name.trim(), body.join("\n")));
        }
    }
    found
}
