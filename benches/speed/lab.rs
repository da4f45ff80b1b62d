//! A pasted table and its fit, at a usual size and at a large one.

use crate::jobs::command;
use crate::screen::Screen;
use eframe::egui::Event;
use std::fs;
use tweaklab::document::Target;
use tweaklab::sim::Random;

/// A damped swing of a minute, with noise.
fn table(rows: u32) -> String {
    let mut random = Random::new(1);
    let line = |row| {
        let time = 60.0 * f64::from(row) / f64::from(rows);
        let angle = 20.0 * libm::exp(-0.03 * time) * libm::cos(3.1 * time) + random.bell();
        format!("{time:.4}\t{angle:.2}\n")
    };
    format!("t (s)\tangle (°)\n{}", (0..rows).map(line).collect::<String>())
}

pub fn print() {
    println!("| rows | `fit` | frame of the paste | longest frame after it | then median / p99 |");
    println!("| --- | --- | --- | --- | --- |");
    for rows in [1000, 100_000] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("t.csv"), table(rows)).unwrap();
        let fit = command("fit t.csv --model y=A*exp(-r*t)*cos(w*t)", folder.path());

        let mut screen = Screen::new(Target::from_bytes(b"#swing/damping").unwrap().into_preset());
        screen.frames(60);
        let paste = screen.frame(1.0 / 60.0, vec![Event::Paste(table(rows))]);
        let longest = (0..300).map(|_| screen.frame(1.0 / 60.0, Vec::new())).fold(0.0, f64::max);
        let [median, p99] = screen.frames(600);
        println!("| {rows} | {fit:.0} | {paste:.0} | {longest:.0} | {median:.1} / {p99:.1} |");
    }
    println!();
}
