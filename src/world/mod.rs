//! A world: the game whose one rule is all of it. docs/worlds.md describes it for users.
//!
//! In a script y is up, and in a scene it is down. [`flipped`] turns the one into the other.

mod backdrop;
mod draw;
mod framing;
mod histogram;
mod picture;
mod trails;

use crate::script::{Kept, Linked, Senses, Sight, Stepped};
use crate::sim::{
    About, Button, Constant, Event, Game, Input, Overlays, Probe, Rect, Rule, RuleId, Rules, Scene,
    Schema, StateHash, Step, Tone, Tracked, Vec2,
    rule::{Fault, LineValue, Mistake},
    vec2,
};
use framing::Framing;
use picture::Picture;
use std::{
    any::Any,
    sync::{Arc, LazyLock},
};
use trails::Trails;

const WORLD: Rule = Rule {
    name: "world",
    meaning: "The whole text runs once in every step",
    inputs: &[],
    results: &[],
    helpers: "",
    built_in: &[],
};

/// What a blank page offers to start from.
pub const EXAMPLES: [(&str, &str); 8] = [
    ("Ball", include_str!("../../worlds/ball.rhai")),
    ("Orbit", include_str!("../../worlds/orbit.rhai")),
    ("Spring", include_str!("../../worlds/spring.rhai")),
    ("Jump", include_str!("../../worlds/jump.rhai")),
    ("Gas", include_str!("../../worlds/gas.rhai")),
    ("Cloth", include_str!("../../worlds/cloth.rhai")),
    ("Flock", include_str!("../../worlds/flock.rhai")),
    ("Gravity", include_str!("../../worlds/gravity.rhai")),
];

/// How near to a handle the pointer must be, as a share of the view's width.
const REACH: f64 = 0.03;

crate::constants! {
    "Time" {
        /// The length of a step
        step_h: f64 = Constant::step(1.0 / 60.0);
    }
}

/// With no script yet. A script adds its own constants, probes, events and buttons.
pub fn schema() -> &'static Arc<Schema> {
    static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(Schema::of::<World>);
    &SCHEMA
}

/// The same, as a course.
pub fn sandbox() -> &'static Arc<Schema> {
    static SANDBOX: LazyLock<Arc<Schema>> = LazyLock::new(|| {
        let (id, title, summary) =
            ("sandbox".into(), "Sandbox".into(), "Write the whole simulation yourself".into());
        Arc::new(Schema { id, title, summary, ..Schema::clone(schema()) })
    });
    &SANDBOX
}

#[derive(Clone)]
struct World {
    script: Option<Arc<Linked>>,
    kept: Kept,
    step_h: f64,
    steps: u64,
    is_stopped: bool,
    /// Whether the text has changed since the last step.
    is_edited: bool,
    /// It stays where it was last seen.
    pointer: Vec2,
    framing: Framing,
    trails: Trails,
    last_circle: Option<Vec2>,
    /// Of the last step or, at time 0, of the first.
    picture: Option<Arc<Picture>>,
    /// Of the step that has faulted.
    failed: Option<Arc<Picture>>,
}

fn flipped(point: Vec2) -> Vec2 {
    vec2(point.x, -point.y)
}

impl World {
    fn senses(&self, input: &Input, rules: &Rules) -> Senses {
        let (held, pressed) = input.bits();
        Senses {
            constants: rules.constants().clone(),
            time: self.steps as f64 * self.step_h,
            step_h: self.step_h,
            held,
            pressed,
            is_playing: input.by_player,
            pointer: self.pointer,
            reach: REACH * self.framing.view().size().x,
        }
    }

    /// Gives the step's picture too.
    fn try_step(
        &mut self,
        script: &Arc<Linked>,
        senses: Senses,
    ) -> (Picture, Result<Stepped, Mistake>) {
        // Whoever has looked at the last step will likely look at this one.
        let is_watched = self.picture.as_ref().is_some_and(|picture| picture.was_drawn());
        let sight = if is_watched { Sight::Seen } else { Sight::Unseen };
        let mut outcome = script.step(&self.kept, &senses, sight);
        // A list that an earlier text has made may be too short for this one.
        if std::mem::take(&mut self.is_edited) && outcome.is_err() {
            let afresh = self.kept.emptied();
            if let Ok(stepped) = script.step(&afresh, &senses, sight)
                && stepped.kept.differs_in_a_length(&self.kept)
            {
                self.kept = afresh;
                outcome = Ok(stepped);
            }
        }
        let picture = Picture::new(script.clone(), self.kept.clone(), senses);
        if let (Ok(stepped), Sight::Seen) = (&outcome, sight) {
            picture.fill(stepped);
        }
        (picture, outcome)
    }

    /// At time 0 it follows the first step, which nobody may ever ask to see.
    fn framing(&self) -> Framing {
        let mut framing = self.framing;
        if let (0, Some(picture)) = (self.steps, &self.picture) {
            framing.follow(picture.drawing().wanted, self.step_h);
        }
        framing
    }
}

/// Each kind of event has its own note of the pentatonic scale.
fn tone_of(kind: usize) -> Tone {
    const NOTES: [f64; 5] = [392.0, 523.25, 659.26, 440.0, 587.33];
    Tone::pluck(NOTES[kind % NOTES.len()], 0.14)
}

impl Game for World {
    type Constants = Constants;
    const ABOUT: About = About {
        id: "world",
        title: "World",
        summary: "A simulation from a blank page",
        overlays: &[],
        events: &[],
        rules: &[WORLD],
    };
    const PROBES: &'static [Probe<Self>] = &[];
    const BUTTONS: &'static [Button] = &[];
    const TRACK: Option<fn(&Self) -> Option<Tracked>> = Some(|world| {
        let at = world.trails.first_head().or(world.last_circle)?;
        Some(Tracked { id: 0, at: flipped(at) })
    });

    fn new(constants: &Constants, seed: u64) -> Self {
        Self {
            script: None,
            kept: Kept::new(seed),
            step_h: constants.step_h,
            steps: 0,
            is_stopped: false,
            is_edited: false,
            pointer: Vec2::ZERO,
            framing: Framing::default(),
            trails: Trails::default(),
            last_circle: None,
            picture: None,
            failed: None,
        }
    }

    fn take_scripts(&mut self, _: &Constants, rules: &Rules) {
        let script =
            rules.script(&WORLD).map(|script| script.clone() as Arc<dyn Any + Send + Sync>);
        let script: Option<Arc<Linked>> = script.and_then(|script| script.downcast().ok());
        let program_of = |script: &Option<Arc<Linked>>| {
            script.as_ref().map(|each| each.program.text().to_owned())
        };
        if self.steps > 0 && program_of(&script) != program_of(&self.script) {
            self.is_edited = true;
            self.framing.reconsider();
        }
        self.script = script;
        if self.steps == 0 {
            let first = |script| {
                Picture::new(script, self.kept.clone(), self.senses(&Input::default(), rules))
            };
            self.picture = self.script.clone().map(first).map(Arc::new);
        }
    }

    fn step(&mut self, step: &mut Step<Constants>) {
        self.pointer = step.input.pointer.map_or(self.pointer, flipped);
        let senses = self.senses(step.input, step.rules);
        self.steps += 1;
        let Some(script) = self.script.clone() else {
            // A blank page keeps nothing and shows nothing.
            *self = Self {
                steps: self.steps,
                kept: self.kept.emptied(),
                ..Self::new(step.constants, 0)
            };
            return;
        };
        step.rules.set_called(&WORLD, true);
        let (picture, outcome) = self.try_step(&script, senses);
        let stepped = match outcome {
            Ok(stepped) => stepped,
            Err(mistake) => {
                step.rules.fault = Some(Fault { rule: RuleId::WORLD, mistake });
                self.failed = Some(picture.into());
                return;
            }
        };
        for (place, value) in &stepped.plotted {
            step.rules.plotted[*place].1 = Some(*value);
        }
        for (kind, name) in script.program.interface.events.iter().enumerate() {
            if stepped.events & 1 << kind != 0 {
                step.events.push(Event::sounding(name, tone_of(kind)));
            }
        }
        self.framing.follow(framing::Wanted::by(&stepped), self.step_h);
        self.trails.follow(&stepped.marks, self.framing.view());
        self.last_circle = stepped.last_circle;
        self.is_stopped = stepped.is_stopped;
        self.kept = stepped.kept;
        self.picture = Some(picture.into());
    }

    fn margin(&self, _: &Rules, _: &Rule) -> Vec<LineValue> {
        self.failed
            .as_ref()
            .or(self.picture.as_ref())
            .map(|picture| picture.margin())
            .unwrap_or_default()
    }

    fn bytes(&self) -> usize {
        self.kept.bytes()
            + self.trails.bytes()
            + self.picture.as_ref().map_or(0, |picture| picture.bytes())
    }

    fn is_over(&self) -> bool {
        self.is_stopped
    }

    fn hash(&self, hash: &mut StateHash) {
        self.kept.add_to_hash(hash);
        hash.number(self.steps as f64 * self.step_h);
        hash.point(self.pointer);
        hash.whole(self.is_stopped);
    }

    fn view(&self, _: &Constants, _: &Overlays) -> Rect {
        let view = self.framing().view();
        Rect::spanning(flipped(view.min), flipped(view.max))
    }

    fn draw(&self, _: &Constants, _: &Rules, scene: &mut Scene) {
        let has_scale = !self.framing().is_given();
        let spacing = backdrop::grid(scene, has_scale);
        self.trails.draw(scene);
        if let Some(picture) = &self.picture {
            picture.draw(scene);
        }
        if has_scale {
            backdrop::scale(scene, spacing);
        }
    }

    fn status(&self, _: &Constants) -> String {
        let names: Vec<&str> = self.kept.names().collect();
        if names.is_empty() {
            "a world that keeps nothing".into()
        } else {
            format!("a world that keeps {}", names.join(", "))
        }
    }

    fn controls(_: &Constants) -> &'static str {
        "You are playing · Esc hands back"
    }
}
