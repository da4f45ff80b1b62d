//! How games of Fruit end, over the whole of the gravity slider.

use tweaklab::lesson::catalogue;
use tweaklab::parse::names;
use tweaklab::run::{Board, Side, Time};
use tweaklab::sim::{Value, constant::Kind};

const GAMES: u64 = 2020;
const LIMIT: Time = Time::from_seconds(200.0);

/// Game n has the seed n, and the games take the slider's 101 stops in turn.
pub fn print() {
    let mut experiment = catalogue::find("fruit/play").unwrap().experiment.clone();
    let id = names::constant(experiment.schema(), "GRAVITY").unwrap();
    let Kind::Number { slider, .. } = experiment.schema().constant(id).kind else { unreachable!() };
    let [pile_height, line] = ["pile_height", "line"].map(|name| experiment.probe(name).unwrap());
    let mut ended = 0;
    let mut with_room = 0;
    for seed in 1..=GAMES {
        let stop = slider.value_at(seed as usize % (slider.last_notch() + 1));
        experiment.seed = seed;
        experiment.settings.set(id, None, Value::Number(stop));
        let mut board = Board::new(&experiment, Side::A);
        board.play(&[], LIMIT, |_| {});
        if board.game.is_over() {
            ended += 1;
            with_room += u32::from(board.probe(pile_height) < board.probe(line));
        }
    }
    println!(
        "Of {GAMES} games of Fruit, {ended} ended within 200 s, and {with_room} of those with the pile under the line.\n"
    );
}
