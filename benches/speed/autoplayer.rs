//! The blocks autoplayer.

use crate::{milliseconds, plain_blocks};
use tweaklab::document::Preset;
use tweaklab::games::blocks::piece::Kind;
use tweaklab::lesson::catalogue;
use tweaklab::measure::sweep::{Measure, Method, Sweep, SweepJob};
use tweaklab::run::{Board, Job, Side, Time};
use tweaklab::sim::Random;

pub fn print() {
    print_speed();
    print_means();
}

/// Lines a game with each of the lesson's sets of weights, and the 95 % interval of that mean.
fn print_means() {
    const GAMES: u64 = 1000;
    let lesson = catalogue::find("blocks/autoplayer").unwrap();
    println!("| weights | lines |\n| --- | --- |");
    for each in &lesson.suggestions {
        let lines = Measure::of(each.experiment.probe("lines").unwrap());
        let sweep =
            Sweep::new(each.experiment.clone(), &[], Method::of(lines, GAMES, lesson.duration))
                .unwrap();
        let mut job = SweepJob::new(sweep, 0);
        job.finish();
        let on_a = job.results().row(0, 0).measured;
        let margin = 1.96 * on_a.sd().unwrap() / (GAMES as f64).sqrt();
        println!("| {} | {:.0} ± {margin:.0} |", each.label, on_a.mean().unwrap());
    }
    println!();
}

/// Pieces a second on 10×20 with Dellacherie's weights: through the whole lab, and by the plain version.
fn print_speed() {
    const PIECES: f64 = 3e6;
    const PLAIN_PIECES: usize = 30_000;
    let text = "lesson = 'blocks/autoplayer'\nb = {}\nconstants = { ROWS = 20, PACE = 10000 }";
    let experiment = Preset::parse(text).unwrap().experiment();
    let mut board = Board::new(&experiment, Side::A);
    let taken = milliseconds(|| board.play(&[], Time::from_seconds(PIECES / 1e4), |_| {}));
    let fast = board.probe(experiment.probe("pieces").unwrap()).unwrap() / taken;

    let (mut grid, mut random) = (vec![[false; 10]; 20], Random::new(1));
    let weights = [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0];
    let plain = PLAIN_PIECES as f64
        / milliseconds(|| {
            for _ in 0..PLAIN_PIECES {
                let rating = |placed: &plain_blocks::Placed| -> f64 {
                    placed
                        .features()
                        .take(6)
                        .zip(weights)
                        .map(|(value, weight)| value * weight)
                        .sum()
                };
                let rated = plain_blocks::placements(&grid, Kind::ALL[random.below(7)])
                    .into_iter()
                    .map(|placed| (rating(&placed), placed));
                grid = rated.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1.grid;
            }
        });
    println!(
        "The autoplayer places {:.2} million pieces a second, {:.0}× the plain version.\n",
        fast / 1e3,
        fast / plain
    );
}
