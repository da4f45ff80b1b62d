//! Whatever the compiler accepts must be a valid module, which runs and draws with no trap and no panic.

#![no_main]

use tweaklab::lesson::catalogue;
use tweaklab::run::{Board, Experiment, Side, Time};
use tweaklab::script::{Formula, Program};
use tweaklab::sim::{Overlays, RuleId, Value};
use tweaklab::world;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pendulum = &catalogue::find("swing/pendulum").unwrap().experiment;
    try_as(Experiment::new(world::schema()), RuleId::WORLD, text);
    try_as(pendulum.clone(), RuleId::new("integrate"), text);
    if let Ok(formula) = Formula::new(text, &["theta", "omega"]) {
        formula.value(&[Some(1.0), Some(2.0)]);
    }
});

fn try_as(mut experiment: Experiment, rule: RuleId, text: &str) {
    let game = experiment.game().clone();
    let Ok(program) = Program::of(&game, game.rule(rule), text) else { return };
    wasmparser::validate(program.wasm()).unwrap();
    // Machine code takes a hundred times as long to make, so only some are run.
    if !text.len().is_multiple_of(8) {
        return;
    }
    experiment.settings.set(rule, None, Value::Text(text.into()));
    let mut board = Board::new(&experiment, Side::A);
    board.play(&[], Time::from_seconds(0.04), |_| {});
    let overlays = Overlays::default();
    board.scene(board.game.view(&overlays), &overlays, 600.0);
    board.game.margin(&board.rules, game.rule(rule));
    assert!(
        board.rules.fault.is_none_or(|fault| !fault.mistake.message.contains("cannot run scripts"))
    );
}
