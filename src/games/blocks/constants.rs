//! Every number and choice that shapes the blocks course, in cells and seconds.

use super::{dealer::QUEUE, well::ROWS_MAX};
use crate::sim::{
    Constant,
    constant::Slider,
    slips::{Levels, levels},
};
use crate::{choices, constants};

choices! {
    Stage {
        Game = "game",
        /// The game, starting again whenever the stack tops out. So do the four drills after it.
        Demo = "demo",
        /// Each piece is turned at a wall.
        Turns = "turns",
        /// Rows with one gap are added from below.
        Gaps = "gaps",
        /// Each piece is slid under a roof.
        Overhang = "overhang",
        /// Each piece is held, again and again.
        Swaps = "swaps",
        /// Pieces are put straight into their best places.
        Autoplayer = "autoplayer",
    }
}

choices! { Fall { Checked = "checked", Unchecked = "unchecked", } }
choices! { ClearOrder { TopDown = "top-down", BottomUp = "bottom-up", } }
choices! { Randomiser { Bag = "bag", Uniform = "uniform", } }
choices! { Ghost { FromPiece = "from-piece", FromTop = "from-top", } }
choices! { HoldLimit { Once = "once", ForgetsEmpty = "forgets-empty", None = "none", } }
choices! { Finish { HardDrop = "hard-drop", Wait = "wait", } }
choices! { Skin { Night = "night", Pastel = "pastel", Mono = "mono", } }

const INTERVALS: &[f64] =
    &[0.005, 0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.8, 1.0, 1.5];
const PACES: &[f64] = &[0.5, 1.0, 2.0, 3.0, 6.0, 10.0, 20.0, 50.0, 100.0, 300.0, 1e3, 3e3, 1e4];
const RATES: &[f64] = &[2.0, 4.0, 6.0, 8.0, 12.0, 20.0, 30.0, 60.0, 300.0];

fn weight(default: f64) -> Constant {
    Constant::number(default, "", -1000.0..=1000.0, Slider::even(-10.0, 4.0, 0.25))
}

const DELAYS: Levels = levels(0.9, 0.6, 0.4, 0.2);
const ERRORS: Levels = levels(0.4, 0.3, 0.24, 0.18);

constants! {
    "Board" {
        /// Height of the board
        rows: u32 = Constant::whole(20, 4..=ROWS_MAX, Slider::even(6.0, 24.0, 1.0)).restarting();
        /// The size at which a cell is drawn
        cell: f64 = Constant::number(24.0, "px", 8.0..=64.0, Slider::even(10.0, 24.0, 1.0)).personal();
        /// The look of the board
        skin: Skin = Constant::choice(Skin::Night).personal();
        /// What is on the board
        stage: Stage = Constant::choice(Stage::Game).restarting();
        /// Game time in one step
        step_h: f64 = Constant::step(1.0 / 120.0);
    }
    "Falling" {
        /// The time to fall one row, on level 1
        fall_interval: f64 = Constant::number(0.8, "s", 0.001..=60.0, Slider::Stops(INTERVALS));
        /// Whether each row on the way is tested
        fall: Fall = Constant::choice(Fall::Checked);
        /// Each level multiplies the fall interval by this
        level_factor: f64 = Constant::number(0.85, "", 0.1..=1.0, Slider::even(0.5, 1.0, 0.01));
        /// Lines to the next level
        lines_per_level: u32 = Constant::count(4, 1..=100, 12);
        /// How long a piece may rest before it locks
        lock_delay: f64 = Constant::number(0.5, "s", 0.0..=10.0, Slider::even(0.0, 1.5, 0.05));
        /// How often a move may start the lock delay again
        lock_resets: u32 = Constant::count(15, 0..=100, 30);
        /// The wait before the next piece
        entry_delay: f64 = Constant::number(0.05, "s", 0.0..=5.0, Slider::even(0.0, 1.0, 0.05));
    }
    "Moves" {
        /// A held key starts to repeat after this
        repeat_delay: f64 = Constant::number(0.15, "s", 0.0..=2.0, Slider::even(0.05, 0.4, 0.01)).personal();
        /// How fast a held key repeats
        repeat_rate: f64 = Constant::number(30.0, "/s", 1.0..=1000.0, Slider::even(5.0, 60.0, 5.0)).personal();
        /// How fast the down key drops a piece
        soft_drop: f64 = Constant::number(25.0, "rows/s", 1.0..=1000.0, Slider::even(5.0, 60.0, 5.0));
        /// The longest kick: how many cells a turn may push a piece aside
        kick_max: u32 = Constant::count(2, 0..=4, 4);
        /// How many cells a turn may lift a piece, if no kick aside fits
        floor_kick: u32 = Constant::count(0, 0..=2, 2);
        /// Where the ghost's search begins
        ghost: Ghost = Constant::choice(Ghost::FromPiece);
        /// How often a piece may be held
        hold_limit: HoldLimit = Constant::choice(HoldLimit::Once);
    }
    "Pieces and lines" {
        /// How the next piece is chosen
        randomiser: Randomiser = Constant::choice(Randomiser::Bag).restarting();
        /// Pieces shown in advance
        preview: u32 = Constant::count(3, 0..=QUEUE as u32, QUEUE as u32);
        /// How long full rows flash
        flash_time: f64 = Constant::number(0.18, "s", 0.0..=5.0, Slider::even(0.0, 1.0, 0.02));
        /// The order in which full rows are removed
        clear_order: ClearOrder = Constant::choice(ClearOrder::TopDown);
        /// Grey rows with one gap that are added at a time
        gap_rows: u32 = Constant::count(2, 1..=4, 4).restarting();
    }
    "Effects" {
        /// Particles from each cleared cell
        per_cell: u32 = Constant::count(6, 0..=50, 20).personal();
        /// The particles' downward acceleration
        gravity: f64 = Constant::number(30.0, "cells/s²", -100.0..=200.0, Slider::even(-10.0, 80.0, 2.0)).personal();
        /// The longest that a particle lives
        life: f64 = Constant::number(0.9, "s", 0.05..=10.0, Slider::even(0.2, 3.0, 0.1)).personal();
        /// How long a hard drop's beam lasts
        beam_time: f64 = Constant::number(0.4, "s", 0.0..=5.0, Slider::even(0.0, 1.5, 0.05)).personal();
    }
    "Autopilot" {
        /// How fast the autopilot presses keys
        pilot_rate: f64 = Constant::number(10.0, "/s", 0.5..=1000.0, Slider::Stops(RATES));
        /// What it does once the piece is lined up
        pilot_finish: Finish = Constant::choice(Finish::HardDrop);
        /// How fast the autoplayer plays. The game comes out the same
        pace: f64 = Constant::number(3.0, "pieces/s", 0.1..=20_000.0, Slider::Stops(PACES));
    }
    "Fallible autopilot" {
        /// How long the autopilot looks at a new piece. Its levels are a model
        pilot_delay: f64 = Constant::pilot_delay(2.0, &DELAYS);
        /// How far beside the best place it drops, typically
        pilot_error: f64 = Constant::pilot_error("cells", 1.0, &ERRORS);
    }
    "Weights" {
        /// The weight of landing: how high the piece lands
        w_landing: f64 = weight(-1.0);
        /// The weight of eroded: lines cleared × the piece's own cells in them
        w_eroded: f64 = weight(1.0);
        /// The weight of row changes: where filled meets empty along a row
        w_row_changes: f64 = weight(-1.0);
        /// The weight of column changes: where filled meets empty up a column
        w_column_changes: f64 = weight(-1.0);
        /// The weight of holes: empty cells under a filled one
        w_holes: f64 = weight(-4.0);
        /// The weight of wells: shafts one cell wide, the deeper the more
        w_wells: f64 = weight(-1.0);
        /// The weight of hole depth: filled cells above a hole
        w_hole_depth: f64 = weight(0.0);
        /// The weight of hole rows: rows with a hole
        w_hole_rows: f64 = weight(0.0);
        /// The weight of diversity: kinds of step in the surface
        w_diversity: f64 = weight(0.0);
        /// The weight of total height: the sum of the columns' heights
        w_total_height: f64 = weight(0.0);
    }
}

impl Constants {
    /// In the order of the features.
    pub fn weights(&self) -> [f64; 10] {
        [
            self.w_landing,
            self.w_eroded,
            self.w_row_changes,
            self.w_column_changes,
            self.w_holes,
            self.w_wells,
            self.w_hole_depth,
            self.w_hole_rows,
            self.w_diversity,
            self.w_total_height,
        ]
    }
}
