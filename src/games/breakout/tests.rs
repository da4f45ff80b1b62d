use super::{
    Breakout,
    ball::BallState,
    constants::{Collision, Constants, Face, Mode},
    layout::{HEIGHT, PADDLE_TOP, WIDTH},
    level::{self, Level},
    physics,
};
use crate::sim::{Button, ConstantSet, Game, Input, InputEvent, Rules, Step, Vec2, vec2};

fn constants(level: &str) -> Constants {
    let defaults: Vec<_> =
        Constants::declare().into_iter().map(|constant| constant.default).collect();
    Constants { level: Level::parse(level).unwrap(), ..Constants::from_values(&defaults) }
}

fn with_ball(c: &Constants, position: Vec2, velocity: Vec2) -> Breakout {
    let mut game = Breakout::new(c, 1);
    game.displays[0].court.balls.clear();
    game.displays[0].court.add_ball(BallState::Flying, position, velocity);
    game
}

fn play(game: &mut Breakout, c: &Constants, input: &Input, seconds: f64) {
    let mut input = input.clone();
    let rules = &mut Rules::default();
    for _ in 0..(seconds / c.step_h).round() as u32 {
        game.advance(&mut Step { constants: c, input: &input, rules, events: &mut Vec::new() });
        input.end_step();
    }
}

/// The input of a player who has already taken over.
fn pointer_at(x: f64) -> Input {
    let mut input = Input::default();
    input.apply(InputEvent::Player);
    input.apply(InputEvent::Point(vec2(x, 0.0)));
    input.end_step();
    input
}

#[test]
fn a_paddle_swept_into_the_side_of_a_ball_gives_one_bounce() {
    let c = constants(".");
    let mut game = with_ball(&c, vec2(200.0, PADDLE_TOP), vec2(0.0, 270.0));
    game.displays[0].court.paddle.x = 50.0;
    for x in [50.0, 330.0, 50.0, 330.0, 200.0, 200.0] {
        play(&mut game, &c, &pointer_at(x), c.step_h);
    }
    assert_eq!(game.court().tally.catches, 1);
    assert!(game.court().balls[0].velocity.y < 0.0);
}

#[test]
fn a_level_ball_comes_down() {
    let c = constants(".");
    let mut game = with_ball(&c, vec2(200.0, 100.0), vec2(270.0, 0.0));
    play(&mut game, &c, &Input::default(), 5.0);
    assert!(game.court().tally.catches > 0);
}

#[test]
fn a_ball_shut_in_is_served_again_at_no_cost() {
    let c = Constants { mode: Mode::Arcade, ..constants("####\n....\n....\n####\n...1") };
    let mut game = with_ball(&c, vec2(100.0, 64.0), vec2(0.0, 270.0));
    play(&mut game, &c, &Input::default(), 25.0);
    assert!(game.court().tally.catches > 0);
    assert_eq!(game.court().lives, c.lives);
}

#[test]
fn no_ball_leaves_by_a_wall_or_stays_in_a_brick() {
    for collision in [Collision::Substeps, Collision::Exact] {
        for face in [Face::Shallower, Face::NearestPoint] {
            let level = "#.#.#.#.#.#.\n.+.2.+.3.+.#\n#..#..#..#..\n#1#1#1#1#1#1";
            let c = Constants { collision, face, ball_speed: 900.0, ..constants(level) };
            let mut game = Breakout::new(&c, 3);
            for _ in 0..6000 {
                play(&mut game, &c, &Input::default(), c.step_h);
                for ball in &game.court().balls {
                    assert!((c.ball_r..=WIDTH - c.ball_r).contains(&ball.position.x));
                    assert!((c.ball_r..=HEIGHT + c.ball_r).contains(&ball.position.y));
                    assert_eq!(ball.steps_inside, 0, "{collision:?} {face:?}");
                }
            }
            assert!(game.court().tally.contacts > 50);
            assert_eq!(game.court().tally.passes, 0);
        }
    }
}

#[test]
fn the_earliest_fuse_wins() {
    // The middle brick is two pitches from the bomb that is hit, and one from the bomb that this sets off.
    let c = Constants { blast_r: 3.0, wave_delay: 0.5, ..constants("BB1.........") };
    let mut game = with_ball(&c, vec2(16.0, 52.0), vec2(0.0, -270.0));
    play(&mut game, &c, &Input::default(), 0.05);
    let due =
        |game: &Breakout| game.court().fuses.burning().map(|fuse| fuse.due).collect::<Vec<_>>();
    let first = due(&game);
    assert!((first[1] - first[0] - 1.0).abs() < 1e-9);
    play(&mut game, &c, &pointer_at(300.0), 1.2);
    assert_eq!(due(&game), [first[1]]);
}

#[test]
fn a_player_starts_an_arcade_game_afresh_and_can_lose_it() {
    let c = Constants { mode: Mode::Arcade, paddle_w: 4.0, ..constants(level::FIRST) };
    let mut game = Breakout::new(&c, 1);
    play(&mut game, &c, &Input::default(), 2.0);
    assert!(game.court().tally.score > 0);

    let mut taking_over = Input::default();
    taking_over.apply(InputEvent::Player);
    play(&mut game, &c, &taking_over, 5.0);
    assert_eq!(game.court().tally.score, 0);
    assert_eq!(game.court().balls[0].state, BallState::OnPaddle);

    let mut input = pointer_at(0.0);
    input.apply(InputEvent::Press(Button::Action));
    play(&mut game, &c, &input, 60.0);
    assert!(game.is_over());
}

#[test]
fn repainting_a_cell_leaves_the_damage_elsewhere() {
    let old = constants("3..");
    let new = constants("3.B");
    let mut game = with_ball(&old, vec2(64.0, 60.0), vec2(0.0, -270.0));
    play(&mut game, &old, &Input::default(), 0.1);
    game.retune(&old, &new);
    assert_eq!(game.court().wall.count(|brick| brick.hit_points), 2 + 1);
}

#[test]
fn levels_are_read_as_typed_and_refused_by_place() {
    assert_eq!(Level::parse("\r\n  1b \r\n  +\r\n"), Level::parse("1B\n+."));
    assert!(Level::parse("11\n1x").unwrap_err().starts_with("row 2, column 2 has 'x'"));
    assert!(Level::parse(&"1".repeat(65)).unwrap_err().contains("64×64"));
    assert!(Level::parse(&"1\n".repeat(65)).unwrap_err().contains("64×64"));
    for cleared in 1..=4 {
        assert_eq!(Level::after(cleared).columns, 12);
    }
}

#[test]
fn rounding_does_not_add_a_piece() {
    let c = Constants { step_max: 21.0, ..constants(".") };
    assert_eq!(physics::pieces(42.000000001, &c), 2.0);
    assert_eq!(physics::pieces(42.1, &c), 3.0);
}
