//! The decisions that the lessons are about, and the calls that let a script take one over.

use super::{
    autoplayer::{self, Candidate},
    constants::Constants,
    piece::{Kind, Piece, Point, Way, clockwise, point},
    well::Well,
};
use crate::sim::{
    Rules, Step,
    rule::{Argument, BuiltIn, Output, Rule},
};
use libm::pow;

pub const ALL: &[Rule] = &[ROTATE, LINE_SCORE, FALL_INTERVAL, RATING];

const INTERVAL_MIN: f64 = 1e-6;

const ROTATE: Rule = Rule {
    name: "rotate",
    meaning: "Where a clockwise turn takes a cell of a piece. Three of them turn it back",
    inputs: &[
        Argument::new("x", "", "The cell's column in the piece's box, from 0", 1.0),
        Argument::new("y", "", "Its row, from 0 at the top", 0.0),
        Argument::new("n", "", "The size of the box: 3, or 4 for I and O", 3.0),
    ],
    results: &[Output::new("x", "", -0.49..=3.49), Output::new("y", "", -0.49..=3.49)],
    helpers: "",
    built_in: &[BuiltIn::always("[n - 1 - y, x]")],
};

const LINE_SCORE: Rule = Rule {
    name: "line_score",
    meaning: "The points for a clear",
    inputs: &[
        Argument::new("lines", "", "Rows cleared by one piece", 2.0),
        Argument::new("level", "", "From 1", 3.0),
    ],
    results: &[Output::new("points", "", -1e12..=1e12)],
    helpers: "",
    built_in: &[BuiltIn::always("100 * lines * lines")],
};

const FALL_INTERVAL: Rule = Rule {
    name: "row_time",
    meaning: "The fall interval: how long a piece takes to fall one row",
    inputs: &[Argument::new("level", "", "From 1", 3.0)],
    results: &[Output::new("interval", "s", 0.0..=1e9)],
    helpers: "",
    built_in: &[BuiltIn::always("FALL_INTERVAL * LEVEL_FACTOR ** (level - 1)")],
};

const RATING: Rule = Rule {
    name: "rating",
    meaning: "How good a placement is. The highest is played, and the board is judged after any clears",
    inputs: &[
        Argument::new(
            "landing",
            "",
            "The height of the piece's middle, from 0 in the lowest row",
            2.5,
        ),
        Argument::new("eroded", "", "Lines cleared × the piece's own cells in them", 0.0),
        Argument::new(
            "row_changes",
            "",
            "Filled-empty edges along the rows. Walls are filled",
            24.0,
        ),
        Argument::new("column_changes", "", "The same up the columns. The floor is filled", 12.0),
        Argument::new("holes", "", "Empty cells with a filled cell anywhere above", 1.0),
        Argument::new(
            "wells",
            "",
            "For each empty cell between two filled: 1 + the empty run below it",
            3.0,
        ),
        Argument::new("hole_depth", "", "Filled cells with an empty cell anywhere below", 2.0),
        Argument::new("hole_rows", "", "Rows with a hole", 1.0),
        Argument::new(
            "diversity",
            "",
            "How many of the steps −2 to 2 occur between neighbouring columns",
            3.0,
        ),
        Argument::new("total_height", "", "The sum of the columns' heights", 21.0),
    ],
    results: &[Output::new("rating", "", -1e12..=1e12)],
    helpers: "",
    built_in: &[BuiltIn::always(
        "W_LANDING * landing + W_ERODED * eroded\n    + W_ROW_CHANGES * row_changes\n    + W_COLUMN_CHANGES * column_changes\n    \
         + W_HOLES * holes + W_WELLS * wells\n    + W_HOLE_DEPTH * hole_depth\n    + W_HOLE_ROWS * hole_rows\n    \
         + W_DIVERSITY * diversity\n    + W_TOTAL_HEIGHT * total_height",
    )],
};

fn interval_on(level: f64, c: &Constants) -> f64 {
    // ANCHOR: interval
    let levels_gained = level - 1.0;
    // pow(a, b) is a to the power of b.
    let share = pow(c.level_factor, levels_gained);
    c.fall_interval * share
    // ANCHOR_END
}

/// Hands over each legal placement, with its rating.
#[inline]
pub fn rate_all(
    well: &Well,
    kind: Kind,
    c: &Constants,
    rules: &mut Rules,
    mut visit: impl FnMut(&Candidate, f64),
) {
    let is_watched = rules.is_watched();
    autoplayer::candidates(well, kind, &c.weights(), is_watched, |candidate| {
        let mut rating = candidate.rating;
        if is_watched {
            [rating] = rules.call(&RATING, candidate.features(), || [candidate.rating]);
        }
        visit(&candidate, rating);
    });
}

/// Of equally good placements, it takes the first.
pub fn best_placement(well: &Well, kind: Kind, step: &mut Step<Constants>) -> Option<Piece> {
    let mut best = None;
    let mut highest = f64::NEG_INFINITY;
    rate_all(well, kind, step.constants, step.rules, |candidate, rating| {
        if rating > highest {
            highest = rating;
            best = Some(candidate.landed());
        }
    });
    best
}

pub fn turned(mut piece: Piece, way: Way, step: &mut Step<Constants>) -> Piece {
    let mut turn = |cell: Point, n: i32| {
        let arguments = [cell.x, cell.y, n].map(f64::from);
        let built_in = clockwise(cell, n).as_dvec2();
        let [x, y] = step.rules.call(&ROTATE, arguments, || built_in.into());
        point(x.round() as i32, y.round() as i32)
    };
    let quarter_turns = if way == Way::Clockwise { 1 } else { 3 };
    for _ in 0..quarter_turns {
        piece = piece.turned(&mut turn);
    }
    piece
}

pub fn line_score(lines: u32, level: f64, step: &mut Step<Constants>) -> f64 {
    let lines = f64::from(lines);
    let built_in = 100.0 * lines * lines;
    let [points] = step.rules.call(&LINE_SCORE, [lines, level], || [built_in]);
    points
}

pub fn fall_interval(level: f64, step: &mut Step<Constants>) -> f64 {
    let c = step.constants;
    let [interval] = step.rules.call(&FALL_INTERVAL, [level], || [interval_on(level, c)]);
    interval.max(INTERVAL_MIN)
}
