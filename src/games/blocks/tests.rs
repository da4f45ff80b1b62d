use super::{
    constants::{Constants, Randomiser, Stage},
    dealer::Dealer,
    game::Blocks,
    piece::{Kind, Piece, clockwise},
    rules, well,
};
use crate::sim::{Button, ConstantSet, Game, Input, InputEvent, Rules, Step, vec2};
use InputEvent::{Point, Press, Release};

/// A player's game whose first piece is a T.
struct Table {
    c: Constants,
    game: Blocks,
    input: Input,
}

impl Table {
    fn new(change: impl FnOnce(&mut Constants)) -> Self {
        let defaults: Vec<_> =
            Constants::declare().into_iter().map(|constant| constant.default).collect();
        let mut c = Constants { stage: Stage::Turns, ..Constants::from_values(&defaults) };
        change(&mut c);
        let mut table = Self { game: Blocks::new(&c, 1), c, input: Input::default() };
        table.tap(Button::Action);
        table
    }

    fn after(&mut self, events: &[InputEvent], steps: u32) -> &mut Self {
        for event in events {
            self.input.apply(*event);
        }
        for _ in 0..steps {
            self.game.advance(&mut Step {
                constants: &self.c,
                input: &self.input,
                rules: &mut Rules::new(rules::ALL),
                events: &mut Vec::new(),
            });
            self.input.end_step();
        }
        self
    }

    fn tap(&mut self, button: Button) -> &mut Self {
        self.after(&[Press(button), Release(button)], 1)
    }

    /// From the middle of the well, by so many cells in each of so many frames.
    fn stroke(&mut self, by: [f64; 2], frames: u32) -> &mut Self {
        let start = vec2(120.0, 200.0);
        let stride = vec2(by[0], by[1]) * self.c.cell;
        self.after(&[Point(start), Press(Button::Pointer)], 2);
        for frame in 1..=frames {
            self.after(&[Point(start + stride * f64::from(frame))], 2);
        }
        self.after(&[Release(Button::Pointer)], 1)
    }

    fn piece(&self) -> Piece {
        self.game.round.falling().unwrap().piece
    }

    fn pieces(&self) -> u64 {
        self.game.round.tally.pieces
    }
}

#[test]
fn four_turns_are_the_identity_and_a_turn_back_undoes_one() {
    for piece in Kind::ALL.map(Piece::entering) {
        assert_eq!((0..4).fold(piece, |piece, _| piece.turned(clockwise)), piece);
    }
    let mut table = Table::new(|_| {});
    assert_ne!(table.tap(Button::Up).piece(), Piece::entering(Kind::T));
    assert_eq!(table.tap(Button::Back).piece(), Piece::entering(Kind::T));
}

#[test]
fn a_held_key_moves_once_and_repeats_after_its_delay() {
    let mut table = Table::new(|_| {});
    // The delay is 18 steps, and the rate one in 4.
    assert_eq!(table.after(&[Press(Button::Right)], 18).piece().at.x, 4);
    assert_eq!(table.after(&[Press(Button::Right)], 1).piece().at.x, 5);
    assert_eq!(table.after(&[], 3).piece().at.x, 5);
    assert_eq!(table.after(&[], 1).piece().at.x, 6);
    assert_eq!(table.after(&[Press(Button::Left)], 10).piece().at.x, 5);
    assert_eq!(table.after(&[Release(Button::Left)], 40).piece().at.x, 7);
}

#[test]
fn lock_delay_cannot_be_reset_for_ever() {
    for buttons in
        [[Button::Left, Button::Right], [Button::Up, Button::Up], [Button::Up, Button::Back]]
    {
        let mut table = Table::new(|c| c.floor_kick = 2);
        table.after(&[Press(Button::Down)], 90).after(&[Release(Button::Down)], 0);
        let presses = buttons
            .iter()
            .cycle()
            .take(200)
            .position(|button| table.tap(*button).after(&[], 30).pieces() > 0);
        assert!((10..80).contains(&presses.unwrap()), "{presses:?}");
    }
}

#[test]
fn a_turn_and_a_drop_in_one_step_leave_nothing_floating() {
    let mut table = Table::new(|_| {});
    table.after(&[Press(Button::Action), Press(Button::Up), Press(Button::Left)], 1);
    assert_eq!([0, 1, 2, 3].map(|level| table.game.round.well.filled_in(level)), [1, 2, 1, 0]);
}

#[test]
fn a_turn_pressed_between_two_pieces_turns_the_next() {
    let mut table = Table::new(|_| {});
    let next = table.tap(Button::Action).tap(Button::Up).after(&[], 10).piece();
    assert_eq!(next, Piece::entering(Kind::I).turned(clockwise));
}

#[test]
fn a_finger_turns_moves_drops_and_holds() {
    let mut table = Table::new(|c| c.fall_interval = 60.0);
    let turned = Piece::entering(Kind::T).turned(clockwise);
    assert_eq!(table.stroke([0.1, 0.0], 2).piece(), turned);
    assert_eq!(table.stroke([-0.25, 0.02], 9).piece(), turned.moved(-2, 0));
    assert_eq!(table.stroke([0.0, 0.1], 32).piece(), turned.moved(-2, 3));
    assert_eq!(table.stroke([0.25, 0.9], 5).pieces(), 1);
    assert_eq!(table.game.round.well.bits()[0] & !well::WALLS, well::column_bit(2));
    assert_eq!(table.after(&[], 20).stroke([0.0, -0.8], 4).game.round.held, Some(Kind::I));
}

#[test]
fn a_game_ends_when_the_stack_tops_out_and_a_demo_starts_again() {
    for (stage, is_over) in [(Stage::Game, true), (Stage::Demo, false)] {
        let mut table = Table::new(|c| c.stage = stage);
        for _ in 0..20 {
            table.tap(Button::Action).after(&[], 10);
        }
        assert_eq!(table.game.is_over(), is_over);
        assert_eq!(table.game.round.tally.top_outs, u32::from(!is_over));
    }
}

#[test]
fn every_place_in_a_bag_is_equally_likely_to_hold_the_i() {
    let mut dealer = Dealer::new(1, Randomiser::Bag, &[]);
    let mut counts = [0; 7];
    for place in (0..7).cycle().take(49_000) {
        counts[place] += u32::from(dealer.deal(Randomiser::Bag) == Kind::I);
    }
    // Four standard deviations.
    assert!(counts.iter().all(|count| count.abs_diff(1000) < 120), "{counts:?}");
}

#[test]
fn the_longest_run_of_s_and_z_from_a_bag_is_four() {
    let mut dealer = Dealer::new(1, Randomiser::Bag, &[]);
    let (mut run, mut longest) = (0, 0);
    for _ in 0..49_000 {
        let is_zigzag = matches!(dealer.deal(Randomiser::Bag), Kind::S | Kind::Z);
        run = if is_zigzag { run + 1 } else { 0 };
        longest = longest.max(run);
    }
    assert_eq!(longest, 4);
}
