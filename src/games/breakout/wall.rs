//! The bricks: a grid in which the few near the ball are found at once.

use super::{
    constants::Constants,
    layout::WALL,
    level::{Level, Tile},
};
use crate::sim::{GridPlace, Rect, StateHash, Vec2, vec2};

/// Pixels between two bricks.
const GAP: f64 = 2.0;
/// A tiny brick fills at least this share of its cell, so that the gap leaves something of it.
const FILL_MIN: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brick {
    pub tile: Tile,
    /// Hit points left. Unbreakable bricks keep their one.
    pub hit_points: u8,
    pub hits_taken: u8,
}

#[derive(Clone, Debug)]
pub struct Wall {
    level: Level,
    bricks: Vec<Brick>,
    /// The way from one brick's corner to the next one's.
    pub pitch: Vec2,
    /// No brick reaches below this.
    bottom: f64,
    /// Breakable bricks still standing.
    pub standing: u32,
    pub bombs: u32,
    /// Bricks broken since this wall was built.
    pub broken: u32,
}

impl Brick {
    fn new(tile: Tile, c: &Constants) -> Self {
        let hit_points = match tile {
            Tile::Empty => 0,
            Tile::Plain { hit_points } => hit_points.min(c.hp_max as u8),
            Tile::Bomb | Tile::Multiball | Tile::Unbreakable => 1,
        };
        Self { tile, hit_points, hits_taken: 0 }
    }

    pub fn can_break(self) -> bool {
        self.hit_points > 0 && self.tile != Tile::Unbreakable
    }
}

impl Wall {
    pub fn new(level: Level, c: &Constants) -> Self {
        let bricks = level.tiles.iter().map(|tile| Brick::new(*tile, c)).collect();
        let mut wall =
            Self { level, bricks, pitch: Vec2::ONE, bottom: 0.0, standing: 0, bombs: 0, broken: 0 };
        wall.refit(c);
        wall
    }

    pub fn is_built_from(&self, level: &Level) -> bool {
        self.level == *level
    }

    pub fn has_shape_of(&self, level: &Level) -> bool {
        level.columns == self.level.columns && level.rows() == self.level.rows()
    }

    /// Changes the cells that differ in `level`, and leaves the others as battered as they are.
    pub fn repaint(&mut self, level: &Level, c: &Constants) {
        for (brick, tile) in self.bricks.iter_mut().zip(level.tiles.iter()) {
            if brick.tile != *tile {
                *brick = Brick::new(*tile, c);
            }
        }
        self.level = level.clone();
    }

    /// Works out the size of the bricks, and counts them again.
    pub fn refit(&mut self, c: &Constants) {
        let room = WALL.size() / vec2(self.level.columns as f64, self.level.rows() as f64);
        self.pitch = vec2(room.x, room.y.min(c.brick_h + GAP));
        let lowest = self.bricks_in(WALL).last();
        self.bottom = lowest.map_or(f64::NEG_INFINITY, |(cell, _)| self.cell_rect(cell).max.y);
        self.standing = self.count(|_| 1);
        self.bombs = self.count(|brick| u8::from(brick.tile == Tile::Bomb));
    }

    pub fn has_spent_its_bombs(&self) -> bool {
        self.bombs == 0 && self.level.tiles.contains(&Tile::Bomb)
    }

    pub fn brick(&self, cell: GridPlace) -> Brick {
        self.bricks[cell.row * self.level.columns + cell.column]
    }

    /// Takes up to `damage` hit points from a breakable brick, and says whether it broke.
    pub fn damage(&mut self, cell: GridPlace, damage: u8) -> bool {
        let brick = &mut self.bricks[cell.row * self.level.columns + cell.column];
        // ANCHOR: damage
        // A ball does a damage of 1.
        brick.hit_points -= damage.min(brick.hit_points);
        brick.hits_taken += 1;
        let broke = brick.hit_points == 0;
        // ANCHOR_END
        if broke {
            self.standing -= 1;
            self.broken += 1;
            if brick.tile == Tile::Bomb {
                self.bombs -= 1;
            }
        }
        broke
    }

    /// A ball meets a brick's whole cell. The gaps are only drawn, or a small ball could slip through.
    pub fn cell_rect(&self, cell: GridPlace) -> Rect {
        let corner = vec2(cell.column as f64, cell.row as f64);
        Rect { min: WALL.min + self.pitch * corner, max: WALL.min + self.pitch * (corner + 1.0) }
    }

    /// Whether a brick, or the side of the court, lies against the face of `cell` that looks in `direction`.
    pub fn is_face_covered(&self, cell: GridPlace, direction: Vec2) -> bool {
        let beyond = self.cell_rect(cell).centre() + direction * self.pitch;
        let is_beyond_the_side = beyond.x < WALL.min.x || beyond.x > WALL.max.x;
        is_beyond_the_side || self.bricks_in(Rect::spanning(beyond, beyond)).next().is_some()
    }

    /// A brick as it is drawn.
    pub fn rect(&self, cell: GridPlace) -> Rect {
        let centre = WALL.min + self.pitch * (vec2(cell.column as f64, cell.row as f64) + 0.5);
        let size = (self.pitch - GAP).max(self.pitch * FILL_MIN);
        Rect::around(centre, size / 2.0)
    }

    /// The cell under `point`. It may be in a row below the last, as far down as a wall can hang.
    pub fn cell_at(&self, point: Vec2) -> Option<GridPlace> {
        if !WALL.contains(point) {
            return None;
        }
        let place = (point - WALL.min) / self.pitch;
        Some(GridPlace { row: place.y as usize, column: place.x as usize })
    }

    /// The cells that `area` touches, empty ones included.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = GridPlace> + use<> {
        let first = (area.min - WALL.min) / self.pitch;
        let last = (area.max - WALL.min) / self.pitch;
        // A cast rounds down, and turns a negative number into 0.
        let rows = first.y as usize..((last.y + 1.0) as usize).min(self.level.rows());
        let columns = first.x as usize..((last.x + 1.0) as usize).min(self.level.columns);
        rows.flat_map(move |row| columns.clone().map(move |column| GridPlace { row, column }))
    }

    pub fn bricks_in(&self, area: Rect) -> impl Iterator<Item = (GridPlace, Brick)> {
        self.cells_in(area)
            .map(|cell| (cell, self.brick(cell)))
            .filter(|(_, brick)| brick.hit_points > 0)
    }

    pub fn has_bricks_in(&self, area: Rect) -> bool {
        area.min.y < self.bottom && self.bricks_in(area).next().is_some()
    }

    /// Adds up what each breakable brick is `worth`.
    pub fn count(&self, worth: impl Fn(Brick) -> u8) -> u32 {
        let mut total = 0;
        for brick in &self.bricks {
            if brick.can_break() {
                total += u32::from(worth(*brick));
            }
        }
        total
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.whole(self.broken);
        hash.whole(self.level.columns as u64);
        // Four bricks fit into one number, with a byte for the kind and one for the hit points.
        for bricks in self.bricks.chunks(4) {
            let mut packed: u64 = 0;
            for brick in bricks {
                let kind = brick.tile.to_char();
                packed = (packed << 16) | (u64::from(kind) << 8) | u64::from(brick.hit_points);
            }
            hash.whole(packed);
        }
    }
}
