//! A picture says what the screen says.

use crate::cli::Shell;
use crate::{lesson, seconds};
use tweaklab::measure::sweep::SweepJob;
use tweaklab::picture::{
    chart::{Chart, Series, Style},
    svg,
};
use tweaklab::run::{Job, Side, board::boards_at};

/// Each text with the x at which it stands.
fn texts(svg: &str) -> Vec<(f64, &str)> {
    let lines = svg.lines().filter_map(|line| line.strip_prefix("<text x=\""));
    let text = |line| {
        let (x, rest) = str::split_once(line, '"').unwrap();
        (x.parse().unwrap(), rest.split_once('>').unwrap().1.trim_end_matches("</text>"))
    };
    lines.map(text).collect()
}

#[test]
fn long_titles_legends_and_notes_are_broken_into_lines() {
    let long = "a rather long remark about the run ".repeat(6);
    let series = |n| {
        Series::new(
            format!("the curve number {n}"),
            Side::A,
            Style::Line,
            vec![[0.0, 0.0], [1.0, 1.0]],
        )
    };
    let chart = Chart {
        title: long.clone(),
        notes: vec![long],
        series: (0..8).map(series).collect(),
        ..Chart::default()
    };
    let svg = svg::chart(&chart, None);
    assert_eq!(svg.matches("remark").count(), 12);
    for (x, text) in texts(&svg) {
        assert!(x + 6.0 * (text.len() as f64) < 640.0, "{text}");
    }
}

#[test]
fn a_boards_heading_says_what_its_figure_is() {
    let lesson = lesson("breakout/tunnelling");
    let svg = lesson.picture(&lesson.experiment, &boards_at(&lesson.experiment, seconds(3.0)));
    assert!(svg.contains(">pass-through rate 0 %<") && svg.contains(">Checks the end only<"));
}

#[test]
fn a_sweep_that_was_stopped_claims_only_the_seeds_that_it_had() {
    let lesson = lesson("breakout/tunnelling");
    let plot = &lesson.plots[1];
    let mut job = SweepJob::new(plot.sweep(&lesson.experiment).unwrap().unwrap(), 0);
    while job.results().done() < 40 {
        job.work(&|| false);
    }
    let notes = |job: &SweepJob| plot.sweep_chart(job.results()).notes.join("\n");
    assert!(
        notes(&job).contains("of 1 × 30 s")
            && notes(&job).contains("stopped before it had 2 seeds")
    );
    job.finish();
    assert_eq!(notes(&job), "Mean and standard deviation of 2 × 30 s, from seed 1");
}

/// Our code font stands in for the system's. It has ⌈ and ⌊, which the pictures' own fonts lack.
#[cfg(target_os = "linux")]
#[test]
fn a_png_takes_missing_letters_from_the_systems_fonts() {
    let shell = Shell::new();
    let fonts = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts");
    shell.write(
        "fonts.conf",
        &format!("<?xml version='1.0'?><fontconfig><dir>{fonts}</dir></fontconfig>"),
    );
    let png_with = |label| {
        shell
            .write("it.md", &format!("+++\nid = 'swing/it'\ntitle = 'It'\nlabel = '{label}'\n+++"));
        let mut command = shell.command("shot it.md -o it.png");
        assert!(command.env("FONTCONFIG_FILE", "fonts.conf").output().unwrap().status.success());
        shell.read("it.png")
    };
    assert!(png_with('⌈') != png_with('⌊'));
}
