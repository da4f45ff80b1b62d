//! The autoplayer against a plain reading of its definitions, and its sweeps.

use crate::plain_blocks;
use tweaklab::games::blocks::{
    autoplayer::{candidates, turns_of},
    piece::{Kind, point},
    well::{Cell, Well},
};
use tweaklab::measure::sweep::{Measure, Method, Sweep, SweepJob};
use tweaklab::run::{Job, Time};
use tweaklab::sim::Random;

#[test]
fn the_features_are_those_of_the_plain_version_on_random_boards() {
    let (mut random, mut clears, mut illegal) = (Random::new(1), 0, 0);
    for _ in 0..1500 {
        let rows = [4, 10, 20, 40][random.below(4)];
        let (height, density, shaft) =
            (random.below(rows + 1), random.between(0.3, 1.3), random.below(10));
        let (mut grid, mut well) = (vec![[false; 10]; rows], Well::new(rows as u32));
        for (level, x) in (0..height).flat_map(|level| (0..10).map(move |x| (level, x))) {
            if x != shaft && random.unit() < density {
                grid[level][x] = true;
                well.fill(point(x as i32, well.flip(level as i32)), Cell::Rubble);
            }
        }
        let kind = Kind::ALL[random.below(7)];
        let plain: Vec<Vec<f64>> = plain_blocks::placements(&grid, kind)
            .iter()
            .map(|placed| placed.features().collect())
            .collect();
        let (mut fast, weights) = (Vec::new(), std::array::from_fn(|_| random.between(-9.0, 9.0)));
        candidates(&well, kind, &weights, false, |candidate| {
            let (piece, features) = (candidate.landed(), candidate.features());
            assert!(!well.collides(&piece) && well.collides(&piece.moved(0, 1)));
            assert_eq!(
                candidate.rating,
                features.iter().zip(weights).map(|(a, b)| a * b).sum::<f64>()
            );
            fast.push(features.to_vec());
        });
        assert_eq!(fast, plain, "{kind:?} on {grid:?}");
        clears += plain.iter().filter(|features| features[1] > 0.0).count();
        illegal += usize::from(plain.len() < 9);
    }
    assert!(clears > 100 && illegal > 100);
}

#[test]
fn each_piece_has_its_known_count_of_turns() {
    assert_eq!(Kind::ALL.map(|kind| turns_of(kind).len()), [2, 1, 4, 2, 2, 4, 4]);
}

#[test]
fn a_sweep_counts_the_games_that_its_time_limit_cut_short() {
    let text = "lesson = 'blocks/autoplayer'\nconstants = { ROWS = 20, PACE = 1000 }";
    let experiment = crate::open(text).experiment();
    let probe = experiment.probe("pieces").unwrap();
    let mut job = SweepJob::new(
        Sweep::new(experiment, &[], Method::of(Measure::of(probe), 3, Time::from_seconds(6.0)))
            .unwrap(),
        0,
    );
    job.work(&|| true);
    let [a, b] = [0, 1].map(|row| job.results().row(row, 0));
    assert_eq!([a.cut_short, a.over, b.cut_short, b.over], [3, 0, 0, 3]);
    assert!((a.measured.mean().unwrap() - 6000.0).abs() <= 1.0);
}
