//! The games. Each is one folder and one line here.

pub mod blocks;
pub mod breakout;
pub mod fruit;
pub mod swing;

use crate::sim::GameKind;
use std::sync::LazyLock;

/// Every game, in the order of the courses.
pub fn all() -> &'static [GameKind] {
    static GAMES: LazyLock<Vec<GameKind>> = LazyLock::new(|| {
        vec![
            GameKind::of::<breakout::Breakout>(), // one line a game
            GameKind::of::<swing::Swing>(),
            GameKind::of::<blocks::Blocks>(),
            GameKind::of::<fruit::FruitGame>(),
        ]
    });
    &GAMES
}
