//! A wall of bricks written as text.

use crate::sim::{
    Value,
    constant::{Field, TextFormat},
};
use std::sync::Arc;

/// The most rows, and the most columns.
pub const SIDE_MAX: usize = 64;

pub const FIRST: &str = "\
............
.2222222222.
.11B1111B11.
.1111++1111.
.1111111111.
.1111BB1111.
.1111111111.";

/// The walls that follow `LEVEL` in arcade mode.
const LATER: [&str; 4] = [
    ".....33.....\n....2222....\n...22BB22...\n..11111111..\n.111+11+111.\n111111111111",
    "2.2.2..2.2.2\n222222222222\n1B11+33+11B1\n111111111111\n##........##",
    "..3......3..\n...3....3...\n..22222222..\n.22B2222B22.\n111111111111\n1.1+1111+1.1\n1.1......1.1",
    "444444444444\n3B33333333B3\n222+2BB2+222\n111111111111\n............\n.##..##..##.",
];

pub const FORMAT: TextFormat = TextFormat {
    tidy: |text| Level::parse(text).map(|level| level.text()),
    brushes: &[
        ('.', "empty"),
        ('1', "1 hit point"),
        ('2', "2 hit points"),
        ('3', "3 hit points"),
        ('4', "4 hit points"),
        ('B', "bomb"),
        ('+', "multiball"),
        ('#', "unbreakable"),
    ],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Plain { hit_points: u8 },
    Bomb,
    Multiball,
    Unbreakable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub columns: usize,
    /// The tiles row by row, from the top.
    pub tiles: Arc<[Tile]>,
}

impl Tile {
    fn from_char(letter: char) -> Option<Self> {
        match letter {
            '.' | '0' => Some(Self::Empty),
            'B' | 'b' => Some(Self::Bomb),
            '+' => Some(Self::Multiball),
            '#' => Some(Self::Unbreakable),
            _ => {
                let hit_points = letter.to_digit(10)? as u8;
                Some(Self::Plain { hit_points })
            }
        }
    }

    pub fn to_char(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Plain { hit_points } => char::from(b'0' + hit_points),
            Self::Bomb => 'B',
            Self::Multiball => '+',
            Self::Unbreakable => '#',
        }
    }
}

impl Level {
    /// Short rows are filled up with empty cells, so that a level is valid while it is being typed.
    pub fn parse(text: &str) -> Result<Self, String> {
        let rows: Vec<&str> = text.trim().lines().map(str::trim).take(SIDE_MAX + 1).collect();
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if rows.len() > SIDE_MAX || columns > SIDE_MAX {
            return Err(format!("a level has at most {SIDE_MAX}×{SIDE_MAX} cells"));
        }
        if columns == 0 {
            return Err("a level needs at least one cell: write . for an empty one".into());
        }
        let mut tiles = vec![Tile::Empty; rows.len() * columns];
        for (row, line) in rows.iter().enumerate() {
            for (column, letter) in line.chars().enumerate() {
                let Some(tile) = Tile::from_char(letter) else {
                    let place = format!("row {}, column {}", row + 1, column + 1);
                    return Err(format!(
                        "{place} has {letter:?}: use . for empty, 1 to 9, B, + or #"
                    ));
                };
                tiles[row * columns + column] = tile;
            }
        }
        Ok(Self { columns, tiles: tiles.into() })
    }

    pub fn empty() -> Self {
        Self { columns: 1, tiles: [Tile::Empty].into() }
    }

    /// The wall that follows when `cleared` walls, one or more, are gone.
    pub fn after(cleared: u32) -> Self {
        Self::parse(LATER[(cleared as usize - 1) % LATER.len()]).expect("built-in levels are valid")
    }

    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    fn text(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for row in self.tiles.chunks(self.columns) {
            lines.push(row.iter().map(|tile| tile.to_char()).collect());
        }
        lines.join("\n")
    }
}

impl Field for Level {
    fn from_value(value: &Value) -> Self {
        Self::parse(&value.to_string()).expect("a level is checked when it is read")
    }
}
