//! What a game is made of. Nothing here knows of a clock, a file or a window.

pub mod constant;
pub mod event;
pub mod game;
pub mod hash;
pub mod id;
pub mod input;
pub mod lookalike;
pub mod maths;
pub mod number;
pub mod paint;
pub mod probe;
pub mod random;
pub mod rule;
pub mod scene;
pub mod schema;
pub mod slider;
pub mod slips;
pub mod step;

pub use constant::{Constant, ConstantSet, Value};
pub use event::{Event, EventKinds, Tone};
pub use game::{About, Canvas, Game, GridPlace, Simulation, Tracked};
pub use hash::StateHash;
pub use id::{ConstantId, ProbeId, RuleId};
pub use input::{Button, Input, InputEvent};
pub use maths::{Rect, Vec2, vec2};
pub use paint::{Ink, Paint, Stroke};
pub use probe::{Probe, ProbeInfo, Unit};
pub use random::Random;
pub use rule::{Rule, Rules};
pub use scene::{Anchor, Overlay, Overlays, Scene};
pub use schema::Schema;
pub use slips::Slips;
pub use step::{FirstStep, Step};
