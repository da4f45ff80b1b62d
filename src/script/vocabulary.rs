//! The words of the language: for checking calls, for completion, and for the help.

use super::types::Type;
use crate::sim::Rule;
use Takes::{Any, Number, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Number,
    Vector,
    /// The compiler looks at it itself.
    Any,
}

#[derive(Debug)]
pub struct Word {
    /// As it is written, such as `min(a, b)`.
    pub signature: &'static str,
    pub help: &'static str,
    /// The arguments that it must have. Some words take more.
    pub(super) takes: &'static [Takes],
}

const fn word(signature: &'static str, takes: &'static [Takes], help: &'static str) -> Word {
    Word { signature, help, takes }
}

/// For rules, worlds and formulas alike.
#[rustfmt::skip]
pub const MATHS: &[Word] = &[
    word("abs(x)", &[Number], "x without its sign"),
    word("sign(x)", &[Number], "−1, 0 or 1"),
    word("floor(x)", &[Number], "Rounds down"),
    word("ceil(x)", &[Number], "Rounds up"),
    word("round(x)", &[Number], "Rounds to the nearest whole number"),
    word("int(x)", &[Number], "Drops the fraction"),
    word("min(a, b)", &[Number, Number], "The smaller"),
    word("max(a, b)", &[Number, Number], "The larger"),
    word("clamp(x, low, high)", &[Number, Number, Number], "x, held between two ends"),
    word("rem_euclid(x, n)", &[Number, Number], "The remainder, which is never negative"),
    word("sqrt(x)", &[Number], "The square root"),
    word("pow(x, n)", &[Number, Number], "The same as x ** n"),
    word("hypot(x, y)", &[Number, Number], "The long side of a right triangle"),
    word("exp(x)", &[Number], "e to the power of x"),
    word("ln(x)", &[Number], "The natural logarithm"),
    word("sin(radians)", &[Number], "The sine"),
    word("cos(radians)", &[Number], "The cosine"),
    word("tan(radians)", &[Number], "The tangent"),
    word("asin(x)", &[Number], "The angle whose sine is x"),
    word("acos(x)", &[Number], "The angle whose cosine is x"),
    word("atan(x)", &[Number], "The angle whose tangent is x"),
    word("atan2(y, x)", &[Number, Number], "The angle of the point x, y"),
    word("to_radians(degrees)", &[Number], "180 becomes PI"),
    word("to_degrees(radians)", &[Number], "PI becomes 180"),
    word("vec(x, y)", &[Number, Number], "A vector. y is up"),
    word("polar(r, angle)", &[Number, Number], "A vector of that length, at that angle from the x axis"),
    word("length(v)", &[Vector], "How long a vector is"),
    word("unit(v)", &[Vector], "The same direction, with a length of 1"),
    word("dot(a, b)", &[Vector, Vector], "The dot product"),
    word("cross(a, b)", &[Vector, Vector], "The cross product, as a number"),
    word("angle(v)", &[Vector], "A vector's angle from the x axis, in radians"),
    word("rotate(v, angle)", &[Vector, Number], "Turns a vector anticlockwise"),
    word("lerp(a, b, share)", &[Any, Any, Number], "That share of the way from a to b"),
    word("len(list)", &[Any], "How many items a list has"),
    word("push(list, item)", &[Any, Any], "Adds an item at the end: list.push(item)"),
    word("pop(list)", &[Any], "Takes the last item out, and gives it"),
    word("remove(list, index)", &[Any, Number], "Takes that item out, and gives it"),
];

/// For rules and worlds.
#[rustfmt::skip]
pub const CONTROLS: &[Word] = &[
    word("slider(value, from, to)", &[Any, Any, Any], "A constant: const G = slider(9.81, 0, 30, \"m/s²\");"),
    word("count(value, from, to)", &[Any, Any, Any], "A slider of whole numbers"),
    word("choice(\"first\", \"second\")", &[Any, Any], "A constant that is one of these texts"),
    word("toggle(true)", &[Any], "A constant that is true or false"),
    word("plot(\"name\", value)", &[Any, Any], "Plots a number, or a vector's path. A unit may come third"),
    word("theory(\"name\", value)", &[Any, Any], "The dashed line on the plot of that name"),
];

#[rustfmt::skip]
pub const FOR_WORLDS: &[Word] = &[
    word("keep(start)", &[Any], "State that lasts from step to step: let x = keep(0);"),
    word("integrate(pos, vel, accel)", &[Any, Any, Any], "Moves both by one step, under your fn accel(pos, vel)"),
    word("histogram(\"name\", list)", &[Any, Any], "Shows how a list of numbers is spread"),
    word("event(\"name\")", &[Any], "A mark on the timeline, with a sound"),
    word("stop()", &[], "Ends the run after this step"),
    word("every(seconds)", &[Number], "True at the start, and then in one step every so many seconds"),
    word("random()", &[], "From 0 up to 1, by the seed"),
    word("gauss()", &[], "From the bell curve around 0, with a spread of 1"),
    word("held(\"left\")", &[Any], "Whether left, right, up, down, action or pointer is down"),
    word("pressed(\"action\")", &[Any], "Whether it went down in this step"),
    word("circle(pos, r)", &[Vector, Number], "Draws a ball. A colour may come last, such as \"red\""),
    word("line(from, to)", &[Vector, Vector], "Draws a line"),
    word("box(centre, size)", &[Vector, Vector], "Draws a box"),
    word("arrow(from, along)", &[Vector, Vector], "Draws a vector as an arrow"),
    word("spring(from, to)", &[Vector, Vector], "Draws a spring"),
    word("polygon(corners)", &[Any], "Draws the shape with that list of corners"),
    word("text(pos, words)", &[Vector, Any], "Writes words or a number, or both: `score ${n}`"),
    word("trail(pos)", &[Vector], "Draws where this point has been"),
    word("handle(pos)", &[Any], "Lets the user drag a kept vector. It is true while they do"),
    word("view(corner, corner)", &[Vector, Vector], "What the board shows"),
];

/// What a world can read without having defined it.
#[rustfmt::skip]
pub const WORLD_VALUES: &[Word] = &[
    word("t", &[], "The time at which this step begins"),
    word("dt", &[], "The length of a step: 1/60, or your const STEP_H"),
    word("pointer", &[], "Where the pointer is, as a vector"),
    word("playing", &[], "Whether a person has taken over"),
];

/// All that a rule's script, or a world, can use.
pub fn words_for(rule: &Rule) -> impl Iterator<Item = &'static Word> + use<> {
    let own = if rule.is_a_world() { [FOR_WORLDS, WORLD_VALUES] } else { [&[][..]; 2] };
    own.into_iter().chain([CONTROLS, MATHS]).flatten()
}

impl Word {
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or(self.signature)
    }
}

impl Takes {
    pub(super) fn wanted(self) -> Option<Type> {
        match self {
            Number => Some(Type::Number),
            Vector => Some(Type::Vector),
            Any => None,
        }
    }
}
