//! Maps and searches.

use super::{finish, milliseconds};
use tweaklab::document::Document;
use tweaklab::lesson::catalogue;
use tweaklab::measure::{
    Average, Quantity,
    plot::{SweepForm, SweepPlan},
    sweep::{Measure, SweepJob, Variation},
    tune::TuneJob,
};
use tweaklab::run::{Board, Job, Side};

fn document(lesson: &str) -> Document {
    Document::new(catalogue::find(lesson).unwrap().clone())
}

fn print_maps() {
    println!(
        "| map, 17 × 17 | to a 5 × 5 picture | to one run in each cell | time outside the steps |"
    );
    println!("| --- | --- | --- | --- |");
    for (lesson, vary, measure) in [
        ("breakout/balance", ["PADDLE_W=40:136:17", "SPEED_STEP=0:80:17"], "seconds"),
        ("swing/play", ["GRAVITY=5:15:17", "RELEASE_DEG=10:60:17"], "distance / seconds"),
        ("blocks/play", ["PILOT_DELAY=0:1:17", "PILOT_ERROR=0:0.5:17"], "lines"),
        ("sandbox/play", ["GAP=1:3:17", "SPEED=2:12:17"], "crash_rate"),
    ] {
        let document = document(lesson);
        let experiment = document.experiment();
        let both = vary.map(|text| Variation::parse(document.schema(), text).unwrap());
        let form = SweepForm::Map(both.into(), Average::Mean, Side::A);
        let measure = Measure::of(Quantity::parse(&experiment, measure).unwrap());
        let plan = SweepPlan::new(&experiment, form, measure, 1, document.lesson.duration).unwrap();
        let sweep = plan.around(&experiment).unwrap();

        let mut job = SweepJob::new(sweep.clone(), SweepJob::helpers_beside_a_window());
        let coarse = milliseconds(|| {
            while !plan.has_a_picture_in(job.results()) {
                job.work(&|| true);
            }
        });
        drop(job);
        // The least of a few tries, as the difference of two times is easily drowned.
        let least = |time: &dyn Fn() -> f64| (0..5).map(|_| time()).fold(f64::INFINITY, f64::min);
        let whole = least(&|| milliseconds(|| SweepJob::new(sweep.clone(), 0).finish()));
        let only_steps = |row| {
            let mut board = Board::new(&sweep.experiment(row, 0), Side::A);
            milliseconds(|| board.play(&[], plan.duration, |_| {}))
        };
        let steps = least(&|| (0..sweep.row_count()).map(only_steps).sum());
        println!(
            "| `{lesson}` | {coarse:.0} | {whole:.0} | {:.0} % |",
            100.0 * (1.0 - steps / whole)
        );
    }
}

/// The lesson's three constants and two goals, from seeds that nothing was tuned to.
fn print_searches() {
    const SEARCHES: u64 = 20;
    let mut times = Vec::new();
    let mut runs = Vec::new();
    let mut met = 0;
    for search in 0..SEARCHES {
        let document = Document { seed: 7_000_000 * (search + 1), ..document("breakout/balance") };
        let mut job = TuneJob::new(document.brief().unwrap(), SweepJob::cores());
        times.push(milliseconds(|| finish(&mut job)));
        runs.push(job.runs() as f64);
        met += u32::from(job.verdict.unwrap().unwrap().is_met());
    }
    println!(
        "\n| `tune breakout/balance`, {SEARCHES} times | median | most |\n| --- | --- | --- |"
    );
    for (what, mut figures) in [("time", times), ("runs", runs)] {
        figures.sort_by(f64::total_cmp);
        println!(
            "| {what} | {:.0} | {:.0} |",
            figures[figures.len() / 2],
            figures[figures.len() - 1]
        );
    }
    println!("\n{met} of {SEARCHES} met both goals on fresh seeds.\n");
}

pub fn print() {
    print_maps();
    print_searches();
}
