use super::{
    FruitGame,
    circles::{Vec2, vec2},
    constants::Constants,
    rules,
    size::Size,
};
use crate::sim::{ConstantSet, Game, Input, Rules, Step};

fn constants() -> Constants {
    let defaults: Vec<_> =
        Constants::declare().into_iter().map(|constant| constant.default).collect();
    Constants { drops: 0, ..Constants::from_values(&defaults) }
}

fn after(steps: u32, fruit: &[(Size, Vec2)]) -> FruitGame {
    let c = constants();
    let mut game = FruitGame::new(&c, 1);
    for (size, at) in fruit {
        game.basket.add(*size, *at, Vec2::ZERO);
    }
    let input = &Input::default();
    let rules = &mut Rules::new(rules::ALL);
    for _ in 0..steps {
        game.advance(&mut Step { constants: &c, input, rules, events: &mut Vec::new() });
    }
    game
}

fn sizes(game: &FruitGame) -> Vec<f64> {
    game.basket.fruit.iter().map(|fruit| fruit.size.number()).collect()
}

#[test]
fn three_that_touch_give_one_merge_and_one_left_over() {
    let triangle = [vec2(100.0, 16.0), vec2(132.0, 16.0), vec2(116.0, 43.7)];
    let game = after(1, &triangle.map(|at| (Size::CHERRY, at)));
    assert_eq!(sizes(&game), [1.0, 2.0]);
    assert_eq!(game.merging.score, 1.0);
    assert!((game.basket.circles()[1].position.x - 116.0).abs() < 0.1);
}

#[test]
fn fruit_born_touching_merge_in_the_next_step() {
    let cherries = [100.0, 120.0, 140.0, 160.0].map(|x| (Size::CHERRY, vec2(x, 16.0)));
    assert_eq!(sizes(&after(1, &cherries)), [2.0, 2.0]);
    let close = [vec2(100.0, 16.0), vec2(132.0, 16.0), vec2(100.0, 50.0), vec2(132.0, 50.0)];
    let game = after(2, &close.map(|at| (Size::CHERRY, at)));
    assert_eq!(sizes(&game), [3.0]);
    assert_eq!(game.merging.combo, 3);
}

#[test]
fn two_watermelons_vanish_for_a_bonus() {
    let game = after(5, &[118.0, 322.0].map(|x| (Size::WATERMELON, vec2(x, 118.0))));
    assert!(sizes(&game).is_empty());
    assert_eq!(game.merging.score, 555.0);
}

#[test]
fn a_merge_does_not_fire_a_cherry_away() {
    let large = Size::among(10, 8);
    let fruit =
        [(large, vec2(95.0, 95.0)), (large, vec2(285.0, 95.0)), (Size::CHERRY, vec2(190.0, 153.0))];
    for steps in (10..240).step_by(10) {
        assert!(after(steps, &fruit).basket.circles()[0].position.y < 330.0, "{steps}");
    }
}

#[test]
fn the_pitch_rises_strictly() {
    assert!(Size::all().map(|size| size.tone().from_hz).is_sorted_by(|a, b| a < b));
}
