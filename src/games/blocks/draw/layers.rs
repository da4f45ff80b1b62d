//! The layers that a lesson can switch on.

use crate::sim::Overlay;

pub const NUMBERS: Overlay = Overlay { name: "numbers", title: "The number in each cell" };
pub const TESTED: Overlay = Overlay { name: "tested", title: "The cells tested in a fall" };
pub const KICKS: Overlay = Overlay { name: "kicks", title: "Each place that a turn tried" };
pub const COUNTS: Overlay = Overlay { name: "counts", title: "Filled cells in each row" };
pub const GHOST: Overlay = Overlay { name: "ghost", title: "The ghost" };
pub const NEXT: Overlay = Overlay { name: "next", title: "The next pieces" };
pub const HOLD: Overlay = Overlay { name: "hold", title: "The held piece" };
pub const SCORE: Overlay = Overlay { name: "score", title: "Score, level and lines" };
pub const SWAPS: Overlay = Overlay { name: "swaps", title: "A log of swaps" };
pub const HISTOGRAM: Overlay = Overlay { name: "histogram", title: "How often each piece came" };
pub const PARABOLAS: Overlay = Overlay { name: "parabolas", title: "Some particles' parabolas" };
pub const RATINGS: Overlay = Overlay { name: "ratings", title: "Each placement's rank" };

pub const OVERLAYS: &[Overlay] = &[
    GHOST, NEXT, HOLD, SCORE, NUMBERS, TESTED, KICKS, COUNTS, SWAPS, HISTOGRAM, PARABOLAS, RATINGS,
];
