//! The games. Each is one folder and one line here.

pub mod blocks;
pub mod breakout;
pub mod fruit;
pub mod swing;

use crate::sim::Schema;
use std::sync::{Arc, LazyLock};

/// Every game, in the order of the courses.
pub fn all() -> &'static [Arc<Schema>] {
    static GAMES: LazyLock<Vec<Arc<Schema>>> = LazyLock::new(|| {
        vec![
            Schema::of::<breakout::Breakout>(), // one line a game
            Schema::of::<swing::Swing>(),
            Schema::of::<blocks::Blocks>(),
            Schema::of::<fruit::FruitGame>(),
        ]
    });
    &GAMES
}
