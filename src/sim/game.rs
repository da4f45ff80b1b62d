//! The [`Game`] trait, and the type-erased forms through which the rest of the program uses it.

use super::{
    Button, ConstantSet, Event, FirstStep, Input, Overlay, Overlays, Probe, Rect, Rule, Rules,
    Scene, StateHash, Step, Value, Vec2, rule::LineValue,
};

/// A game is a plain value. The same constants, seed and input give the same bits everywhere.
pub trait Game: Clone + Send + Sync + 'static {
    type Constants: ConstantSet;
    const ABOUT: About;
    const PROBES: &'static [Probe<Self>];
    const BUTTONS: &'static [Button] = &Button::USUAL;
    /// Finds the thing whose path is worth previewing, if the game has one.
    const TRACK: Option<fn(&Self) -> Option<Tracked>> = None;

    fn new(constants: &Self::Constants, seed: u64) -> Self;

    /// Advances by `STEP_H`.
    fn step(&mut self, step: &mut Step<Self::Constants>);

    /// Called before a player's first step. `luck` is a fresh random number, for a game that starts anew.
    fn take_over(&mut self, _constants: &Self::Constants, _luck: u64) -> FirstStep {
        FirstStep::Play
    }

    /// Calls [`Self::take_over`] if that is due, and then [`Self::step`]. No game replaces this.
    fn advance(&mut self, step: &mut Step<Self::Constants>) {
        if step.input.takes_over() {
            let first_step = self.take_over(step.constants, step.input.luck);
            if first_step == FirstStep::Skip {
                return;
            }
        }
        self.step(step);
    }

    /// Called when a constant or a script changes during a run.
    fn retune(&mut self, _old: &Self::Constants, _new: &Self::Constants) {}

    /// Called at the start, and after each such change. It is for a game that needs a script outside its steps.
    fn take_scripts(&mut self, _constants: &Self::Constants, _rules: &Rules) {}

    /// The latest value of each line of a rule's script.
    fn margin(&self, rules: &Rules, rule: &Rule) -> Vec<LineValue> {
        rules.margin(rule)
    }

    /// Does a few milliseconds of a next step that is too long for one frame, and says whether there is more.
    /// The step comes out the same whether or not this is called.
    fn work_ahead(&mut self, _constants: &Self::Constants) -> bool {
        false
    }

    /// Roughly what it holds on the heap, if that can be megabytes.
    fn bytes(&self) -> usize {
        0
    }

    fn is_over(&self) -> bool {
        false
    }

    /// Whether a measurement is of the whole game, so that a run which the time limit ends is cut short.
    fn runs_to_its_end(_constants: &Self::Constants) -> bool {
        false
    }

    /// Covers all that decides what happens next, and no decoration.
    fn hash(&self, hash: &mut StateHash);

    /// The part of the world that the board shows.
    fn view(&self, constants: &Self::Constants, overlays: &Overlays) -> Rect;

    fn draw(&self, constants: &Self::Constants, rules: &Rules, scene: &mut Scene);

    /// The scene, the score and what is left, as part of a sentence. It is read out when it changes, so it changes seldom.
    fn status(&self, constants: &Self::Constants) -> String;

    /// How to play, in a few words.
    fn controls(constants: &Self::Constants) -> &'static str;

    fn canvas(&self, _constants: &Self::Constants) -> Canvas {
        Canvas::Missing
    }

    /// The cell of the game's text constant that lies under a point of the board.
    fn cell_at(&self, _constants: &Self::Constants, _point: Vec2) -> Option<GridPlace> {
        None
    }
}

#[derive(Debug)]
pub struct About {
    /// The first half of its lessons' ids.
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub overlays: &'static [Overlay],
    /// The names of its events, 32 at most.
    pub events: &'static [&'static str],
    pub rules: &'static [Rule],
}

/// Whether the board shows the game's text constant, so that a brush can paint on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Canvas {
    OnShow,
    /// The game has gone on to a later level. A restart brings it back.
    LeftBehind,
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GridPlace {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracked {
    /// A new id breaks the path, as when one ball is lost and another served.
    pub id: u32,
    pub at: Vec2,
}

/// Any game, together with its constants.
pub trait Simulation: Send + Sync {
    fn step(&mut self, input: &Input, rules: &mut Rules, events: &mut Vec<Event>);
    fn retune(&mut self, values: &[Value]);
    fn take_scripts(&mut self, rules: &Rules);
    fn margin(&self, rules: &Rules, rule: &Rule) -> Vec<LineValue>;
    fn work_ahead(&mut self) -> bool;
    fn bytes(&self) -> usize;
    fn is_over(&self) -> bool;
    fn runs_to_its_end(&self) -> bool;
    fn add_to_hash(&self, hash: &mut StateHash);
    fn track(&self) -> Option<Tracked>;
    /// `index` is the probe's place in the schema.
    fn probe(&self, index: usize) -> Option<f64>;
    fn view(&self, overlays: &Overlays) -> Rect;
    fn draw(&self, rules: &Rules, scene: &mut Scene);
    fn status(&self) -> String;
    fn controls(&self) -> &'static str;
    fn canvas(&self) -> Canvas;
    fn cell_at(&self, point: Vec2) -> Option<GridPlace>;
    fn boxed_clone(&self) -> Box<dyn Simulation>;
}

impl dyn Simulation {
    pub fn hash(&self) -> StateHash {
        let mut hash = StateHash::default();
        self.add_to_hash(&mut hash);
        hash
    }
}

impl Clone for Box<dyn Simulation> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

#[derive(Clone)]
pub(super) struct Tuned<G: Game> {
    game: G,
    constants: G::Constants,
}

impl<G: Game> Tuned<G> {
    pub(super) fn start(values: &[Value], seed: u64) -> Box<dyn Simulation> {
        let constants = G::Constants::from_values(values);
        Box::new(Self { game: G::new(&constants, seed), constants })
    }
}

impl<G: Game> Simulation for Tuned<G> {
    fn step(&mut self, input: &Input, rules: &mut Rules, events: &mut Vec<Event>) {
        self.game.advance(&mut Step { constants: &self.constants, input, rules, events });
    }

    fn retune(&mut self, values: &[Value]) {
        let new = G::Constants::from_values(values);
        self.game.retune(&self.constants, &new);
        self.constants = new;
    }

    fn take_scripts(&mut self, rules: &Rules) {
        self.game.take_scripts(&self.constants, rules);
    }

    fn margin(&self, rules: &Rules, rule: &Rule) -> Vec<LineValue> {
        self.game.margin(rules, rule)
    }

    fn work_ahead(&mut self) -> bool {
        self.game.work_ahead(&self.constants)
    }

    fn bytes(&self) -> usize {
        self.game.bytes()
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn runs_to_its_end(&self) -> bool {
        G::runs_to_its_end(&self.constants)
    }

    fn add_to_hash(&self, hash: &mut StateHash) {
        self.game.hash(hash);
    }

    fn track(&self) -> Option<Tracked> {
        G::TRACK?(&self.game)
    }

    fn probe(&self, index: usize) -> Option<f64> {
        (G::PROBES[index].read)(&self.game, &self.constants)
    }

    fn view(&self, overlays: &Overlays) -> Rect {
        self.game.view(&self.constants, overlays)
    }

    fn draw(&self, rules: &Rules, scene: &mut Scene) {
        self.game.draw(&self.constants, rules, scene);
    }

    fn status(&self) -> String {
        self.game.status(&self.constants)
    }

    fn controls(&self) -> &'static str {
        G::controls(&self.constants)
    }

    fn canvas(&self) -> Canvas {
        self.game.canvas(&self.constants)
    }

    fn cell_at(&self, point: Vec2) -> Option<GridPlace> {
        self.game.cell_at(&self.constants, point)
    }

    fn boxed_clone(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }
}
