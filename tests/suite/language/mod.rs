//! The compiler: against Rhai's own evaluator, and on text that has been mangled.

mod oracle;
mod programs;

use crate::{experiment_of, set_rule};
use oracle::Verdict;
use tweaklab::run::{Board, Side};
use tweaklab::script::Program;
use tweaklab::sim::{Random, RuleId};
use tweaklab::world;

const INPUTS: [(&str, f64); 5] =
    [("theta", 0.7), ("omega", -1.5), ("h", 0.01), ("stiffness", 4.0), ("damping", 0.25)];

/// As the swing's rule `integrate`, which takes five numbers and gives two.
fn compiled(text: &str) -> Result<Vec<f64>, String> {
    let mut experiment = experiment_of("swing/pendulum");
    set_rule(&mut experiment, None, "integrate", text)?;
    let rule = experiment.game().rule(RuleId::new("integrate"));
    Program::of(experiment.game(), rule, text)
        .map_err(|flaw| format!("it does not compile: {}", flaw.mistake))?;
    let mut rules = Board::new(&experiment, Side::A).rules;
    let results = rules.call(rule, INPUTS.map(|(_, value)| value), || [0.0; 2]);
    rules.fault.map_or(Ok(results.into()), |fault| Err(fault.to_string()))
}

#[test]
fn generated_programs_give_what_rhai_gives() {
    let count = std::env::var("TWEAKLAB_PROGRAMS").map_or(400, |count| count.parse().unwrap());
    let engine = oracle::engine();
    let mut with_values = 0;
    for seed in 0..count {
        let text = programs::program(seed, &INPUTS.map(|(name, _)| name));
        match (oracle::run(&engine, &text, &INPUTS), compiled(&text)) {
            (Verdict::Gives(wanted), given) => {
                assert_eq!(given, Ok(wanted), "seed {seed}:\n{text}");
                with_values += 1;
            }
            (Verdict::Faults(cause), given) => {
                assert!(given.is_err(), "seed {seed} lacks {cause}:\n{text}")
            }
            (Verdict::Unclear, _) => {}
        }
    }
    assert!(with_values > count / 2, "only {with_values} programs gave a value");
}

#[test]
fn whatever_compiles_is_a_valid_module() {
    let game = world::schema();
    let pieces: Vec<Vec<&str>> = world::EXAMPLES
        .iter()
        .map(|(_, text)| text.split_inclusive([' ', '(', ')', '[', ']', '.', ';', ',']).collect())
        .collect();
    let mut random = Random::new(1);
    let mut accepted = 0;
    for _ in 0..6000 {
        let mut text = pieces[random.below(pieces.len())].clone();
        let [to, from] = [(); 2].map(|()| random.below(text.len()));
        match random.below(3) {
            0 => text[to] = text[from],
            1 => text.insert(to, text[from]),
            _ => _ = text.drain(to..(to + random.below(12)).min(text.len())),
        }
        if let Ok(program) = Program::of(game, game.rule(RuleId::WORLD), &text.concat()) {
            wasmparser::validate(program.wasm())
                .unwrap_or_else(|error| panic!("{error}\n{}", text.concat()));
            accepted += 1;
        }
    }
    assert!(accepted > 300, "only {accepted} compiled");
}
