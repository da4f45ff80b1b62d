//! The notebook's formulas and files, and what a lesson hides.

use crate::{cli::Shell, experiment_of, open};
use tweaklab::document::{Preset, Syntax};
use tweaklab::measure::{
    fit::{Fit, Shape},
    notebook::{Analysis, Notebook, View},
};
use tweaklab::parse::Refusal;
use tweaklab::run::{Experiment, Job};

const TYPED: &str = "lesson = 'swing/pendulum'\n[notebook]\ncolumns = ['length', 'period', 'mine']\nrows = [[1, '2,0 s', 3], [4, 4, '']]";

fn typed() -> (Notebook, Experiment) {
    let preset = open(TYPED);
    (preset.document.notebook.clone(), preset.experiment())
}

fn fit_a_line(notebook: &mut Notebook) {
    notebook.set_view(View { fit: Some(Shape::LINE), ..notebook.view().clone() }).unwrap();
}

pub fn analysed(notebook: &Notebook) -> Analysis {
    let mut analysis = Analysis::new(notebook);
    analysis.finish();
    analysis
}

fn fit_of(notebook: &Notebook) -> Result<Fit, Refusal> {
    analysed(notebook).fit().unwrap().cloned().map_err(Refusal::clone)
}

fn with_column(text: &str) -> Result<Vec<Option<f64>>, String> {
    let (mut notebook, experiment) = typed();
    let before = notebook.clone();
    match notebook.add_column(text, &experiment) {
        Ok(()) => Ok(notebook.rows().map(|row| row[3]).collect()),
        Err(refusal) => {
            assert_eq!(notebook, before);
            Err(refusal.to_string())
        }
    }
}

#[test]
fn formulas_read_as_on_paper() {
    for (text, values) in [
        ("period^2", [Some(4.0), Some(16.0)]),
        ("T2 = period² / LENGTH", [Some(4.0), Some(4.0)]),
        ("-period^2 + 1/2", [Some(-3.5), Some(-15.5)]),
        ("sqrt(LENGTH) × mine", [Some(3.0), None]),
        ("1 / (LENGTH - 1)", [None, Some(1.0 / 3.0)]),
    ] {
        assert_eq!(with_column(text), Ok(values.into()), "{text}");
    }
}

#[test]
fn a_bad_formula_gets_a_plain_message_and_keeps_the_table() {
    for (text, message) in [
        ("perod^2", "there is no perod. Did you mean period?"),
        ("period^", "stops before it is finished"),
        ("sqr(period)", "Did you mean sqrt?"),
        ("[period]", "not a number"),
        ("2 * -period^2", "read two ways"),
        ("x = loop {}", "loop"),
        ("Period", "there is a column period already"),
    ] {
        let error = with_column(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_fit_needs_three_rows_and_a_used_column_stays() {
    let (mut notebook, experiment) = typed();

    notebook.add_column("period^2", &experiment).unwrap();
    fit_a_line(&mut notebook);
    assert!(fit_of(&notebook).unwrap_err().to_string().contains("at least 3 rows"));
    assert!(
        notebook.remove_column(1).unwrap_err().to_string().contains("used by a formula")
            && notebook.columns().len() == 4
    );

    notebook.add_empty_row().unwrap();
    assert!(notebook.type_cell(2, 0, "1,000").is_err());
    notebook.type_cell(2, 0, "9 m").unwrap();
    notebook.type_cell(2, 1, "6").unwrap();
    assert!((fit_of(&notebook).unwrap().values()[0] - 4.0).abs() < 1e-12);

    assert_reads_back(notebook);
}

fn assert_reads_back(notebook: Notebook) {
    let mut preset: Preset = open(TYPED);
    preset.document.notebook = notebook;
    for syntax in [Syntax::Toml, Syntax::Json] {
        assert_eq!(open(preset.to_text(syntax)), preset);
    }
}

#[test]
fn any_column_that_is_taken_reads_back() {
    for text in [
        "PI = PI",
        "PI",
        " PI=PI ",
        "theta = 2",
        "b_mine = mine",
        "(mine)",
        "plot_1",
        "b_plot.a gust",
        "plot.",
    ] {
        let (mut notebook, experiment) = typed();
        notebook.add_column(text, &experiment).unwrap();
        assert_reads_back(notebook);
    }
}

#[test]
fn no_command_shows_or_sets_the_unknown() {
    let shell = Shell::new();
    shell.write("leak.rhai", "[theta, stiffness]");
    for command in ["run", "run --json", "describe", "describe --json", "export", "export --json"] {
        let out = shell.run(&format!("{command} swing/find-g --seed 8")).out;
        assert!(
            out.contains("find-g")
                && ["GRAVITY", "J/kg", "period_theory", "N/kg"]
                    .iter()
                    .all(|leak| !out.contains(leak)),
            "{command}"
        );
    }
    for options in [
        "run --set GRAVITY=9",
        "run --rule integrate=leak.rhai",
        "sweep --measure energy",
        "sweep --measure theta --vary GRAVITY=1,2",
    ] {
        let ended = shell.run(&format!("{options} swing/find-g"));
        assert!(ended.status == 2 && ended.error.contains("unknown"), "{options}: {}", ended.error);
    }
}

#[test]
fn each_seed_has_its_own_unknown_and_a_sweeps_trials_share_one() {
    let (shell, hidden) = (Shell::new(), experiment_of("swing/find-g").hidden.unwrap());
    assert!((hidden.value(8) - hidden.value(9)).abs() > 0.1);
    let row =
        &shell.json("sweep swing/find-g --seed 8 --measure gate_period --trials 5")["rows"][0];
    let period = row["mean"].as_f64().unwrap();
    assert!((1e-7..1e-4).contains(&row["sd"].as_f64().unwrap()));
    assert!(
        hidden.accepts(0.5 * std::f64::consts::TAU * std::f64::consts::TAU / (period * period), 8)
            && !hidden.accepts(hidden.value(8) * 1.004, 8)
    );
}

#[test]
fn the_autopilot_lasts_on_any_course_and_gravity_has_names() {
    let shell = Shell::new();
    assert_eq!(shell.json("sweep swing/play --measure falls --trials 100")["rows"][0]["mean"], 0.0);
    assert_eq!(
        shell.json("run swing/pendulum --seconds 0 --set GRAVITY=moon")["boards"][0]["constants"]["GRAVITY"],
        1.62
    );
}

#[test]
fn a_new_column_is_plotted_only_if_that_hides_nothing() {
    let (mut notebook, experiment) = typed();

    notebook.add_column("period^2", &experiment).unwrap();
    assert_eq!(notebook.view().axes[1], 3);
    notebook.add_column("empty", &experiment).unwrap();
    fit_a_line(&mut notebook);
    notebook.add_column("period^3", &experiment).unwrap();
    assert_eq!(notebook.view().axes[1], 3);
}

#[test]
fn a_column_may_be_named_in_any_script() {
    let columns = "columns = ['Länge', '주기', '비율 = Länge / 주기^2']";
    let preset =
        crate::open(format!("lesson = 'swing/pendulum'\n[notebook]\n{columns}\nrows = [[8, 2]]"));
    assert_eq!(
        preset.document.notebook.rows().collect::<Vec<_>>(),
        [[Some(8.0), Some(2.0), Some(2.0)]]
    );
}

#[test]
fn a_column_that_never_has_a_reading_does_not_block_recording() {
    for (lesson, columns) in [("find-g", "'period', 'LENGTH'"), ("pendulum", "'range', 'period'")] {
        let preset = crate::open(format!(
            "lesson = 'swing/{lesson}'\nnotebook = {{ columns = [{columns}] }}"
        ));
        let boards = tweaklab::run::board::boards_at(&preset.experiment(), crate::seconds(5.0));
        let mut notebook = preset.document.notebook;
        notebook.record(&boards).unwrap();
        assert!(matches!(notebook.rows().next().unwrap()[..], [None, Some(_)]), "{lesson}");
    }
}
