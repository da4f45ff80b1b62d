//! From a run or a table to a result: recording, long tables, fitting the simulation, reports and clips.

use crate::computer::{Computer, Tab};
use crate::{cli::Shell, notebook::analysed, open, seconds, stored};
use std::{fs, sync::Arc};
use tweaklab::document::{Preset, Syntax};
use tweaklab::measure::notebook::{Moments, Recording};
use tweaklab::measure::tune::MatchJob;
use tweaklab::parse::table::Table;
use tweaklab::run::Job;
use tweaklab::workspace::{Command, Edit, NotebookEdit};

fn recorded(columns: &str, moments: Moments, end: f64) -> Vec<Vec<Option<f64>>> {
    let preset = open(format!(
        "lesson = 'swing/damping'\nconstants = {{ DAMPING = 0, START_DEG = 1 }}\nnotebook = {{ columns = [{columns}] }}"
    ));
    let notebook = &preset.document.notebook;
    let mut recording =
        Recording::new(notebook.clone(), moments, preset.experiment(), seconds(end)).unwrap();
    recording.finish();
    recording.into_rows(notebook).unwrap()
}

#[test]
fn a_row_is_recorded_at_every_interval_or_event() {
    let rate = f64::sqrt(9.81 / 1.2);
    let rows = recorded("'run.time', 'theta'", Moments::Every(seconds(0.1)), 2.0);
    assert_eq!(rows.len(), 21);
    for (number, row) in rows.iter().enumerate() {
        let time = 0.1 * number as f64;
        assert!((row[0].unwrap() - time).abs() < 1e-6);
        assert!((row[1].unwrap().abs() - libm::cos(rate * time).abs()).abs() < 0.01, "{row:?}");
    }
    let rows = recorded("'run.time'", Moments::At("lowest point"), 5.0);
    assert_eq!(rows.len(), 5);
    for (number, row) in rows.iter().enumerate() {
        let time = (number as f64 + 0.5) * std::f64::consts::PI / rate;
        assert!((row[0].unwrap() - time).abs() < 0.01);
    }
}

#[test]
fn the_simulation_finds_the_constants_that_made_the_sample() {
    let preset = open("lesson = 'swing/damping'");
    let experiment = preset.experiment();
    let theta = experiment.probe("theta").unwrap();
    let mut job = MatchJob::new(&preset.document.notebook, theta, experiment).unwrap();
    job.finish();
    let found = job.outcome.unwrap().unwrap();
    assert_eq!(found.constants.len(), 3);
    for ((id, value), (truth, share)) in
        found.constants.iter().zip([(0.84, 0.003), (0.18, 0.03), (25.0, 0.01)])
    {
        assert!((value / truth - 1.0).abs() < share, "{id} = {value}");
    }
}

#[test]
fn a_fit_of_the_simulation_goes_when_its_set_up_changes() {
    let mut tab = Computer::default().open("swing/damping");
    let theta = tab.document().experiment().probe("theta").unwrap();
    tab.apply(Command::FitSimulation(theta));
    tab.set("LENGTH", 0.9);
    assert!(tab.desk().lab().matching.is_some());
    tab.set("GRAVITY", 5.0);
    assert!(tab.desk().lab().matching.is_none());
}

#[test]
fn a_curve_goes_with_its_column_and_a_sine_takes_no_degrees() {
    let preset = open("lesson = 'swing/damping'");
    let mut notebook = preset.document.notebook.clone();
    assert!(notebook.add_typed_column("y = sin(angle)", &preset.experiment()).is_err());
    notebook.add_typed_column("y = sin(to_radians(angle))", &preset.experiment()).unwrap();
    notebook.remove_column(2).unwrap();
    assert!(notebook.view().fit.is_some());
    notebook.remove_column(1).unwrap();
    assert!(notebook.view().fit.is_none());
}

fn take_table(tab: &mut Tab, rows: usize, slope: usize) {
    let lines: String = (0..rows).map(|row| format!("{row}\t{}.5\n", slope * row)).collect();
    let table = Table::read(&format!("t\tangle\n{lines}"), None).unwrap();
    tab.edit(Edit::Notebook(NotebookEdit::TakeTable(Arc::new(table))));
}

#[test]
fn a_long_table_is_stored_once_and_comes_back() {
    let computer = Computer::default();
    let mut tab = computer.open("swing/pendulum");
    take_table(&mut tab, 100_000, 2);
    for length in [0.5, 0.6, 0.7] {
        tab.set("LENGTH", length);
        tab.rest();
    }
    assert_eq!(computer.entries().values().filter(|bytes| bytes.len() > 100_000).count(), 1);
    let notebook = tab.document().notebook.clone();
    assert_eq!(notebook.cell(99_999, 1), Some(199_998.5));
    assert!(computer.open("swing/pendulum").document().notebook == notebook);
    let preset = Preset::from(tab.document().clone());
    assert!(open(preset.to_text(Syntax::Toml)).document.notebook == notebook);

    take_table(&mut tab, 1000, 3);
    tab.rest();
    let later = computer.open("swing/pendulum");
    assert_eq!(later.document().notebook.row_count(), 1000);
    assert!(later.history().iter().any(|version| version.notebook == notebook));
}

#[test]
fn units_are_carried_into_the_result_of_a_stored_lab() {
    let preset = open(fs::read(stored("format-1-lab.toml")).unwrap());
    assert_eq!(preset.document.notebook.columns()[3].unit, "s²");
    let result = analysed(&preset.document.notebook).result().unwrap().unwrap();
    assert!((result.estimate.value - 9.81).abs() < 0.01 && result.unit == "m/s²", "{result}");
}

#[test]
fn a_report_keeps_words_as_text_and_its_link_brings_all_back() {
    let shell = Shell::new();
    let text = fs::read_to_string(stored("format-1-lab.toml")).unwrap();
    shell.write("lab.toml", &text);
    shell.json("shot lab.toml --report -o report.html");
    let page = String::from_utf8(shell.read("report.html")).unwrap();
    for words in ["A &amp; B", "&lt;script&gt;", "<td>1.4185</td>", "g = 9.8", "<svg"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("<script"));
    let link = page.split("id=\"link\">").nth(1).unwrap().split('<').next().unwrap();
    let (linked, written) = (open(link).document, open(text).document);
    assert!(linked.notebook == written.notebook && linked.report == written.report);
}

#[test]
fn a_clip_loops_moves_and_lasts_as_long_as_asked() {
    let shell = Shell::new();
    let clip = |options: &str| {
        shell.json(&format!("shot swing/damping --from 1 --to 1.4 {options} -o clip.gif"));
        let bytes = shell.read("clip.gif");
        let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let mut delays = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            delays.push(frame.delay);
        }
        assert!(delays.len() > 5 && delays.iter().sum::<u16>() == 40, "{delays:?}");
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        decoder.width()
    };
    assert!(clip("--plot Angle") > clip(""));
    assert_eq!(shell.run("shot swing/damping --to 600 -o long.gif").status, 2);
}

#[test]
fn a_stored_long_table_opens_whole() {
    let tab = Computer::with_stored("home-format-2-table").open("swing/pendulum");
    let notebook = &tab.document().notebook;
    assert_eq!((notebook.row_count(), notebook.cell(500, 1)), (501, Some(1000.5)));
}
