//! The state of one game of Breakout. court_step.rs moves it on.

use super::{
    ball::{Ball, BallState},
    constants::{Constants, Mode, Stage},
    fuses::Fuses,
    layout::{self, PADDLE_TOP, WIDTH},
    level::Level,
    marks::CourtMarks,
    paddle::{Paddle, Steering},
    pilot::Reflexes,
    tables::Tables,
    tally::CourtTally,
    wall::Wall,
};
use crate::sim::{Rect, StateHash, Vec2, vec2};

#[derive(Clone, Debug)]
pub struct Court {
    pub time: f64,
    /// The length of this step, in seconds. It is `STEP_H` unless the game loop is per-frame.
    pub h: f64,
    /// The speed of every ball in this step.
    pub speed: f64,
    /// Where the next ball is expected to come down.
    pub expected_x: Option<f64>,
    pub paddle: Paddle,
    pub steering: Steering,
    pub reflexes: Reflexes,
    pub balls: Vec<Ball>,
    pub wall: Wall,
    /// The unbreakable shapes of the test stages.
    pub fixtures: Vec<Rect>,
    pub fuses: Fuses,
    pub tables: Tables,
    pub lives: u32,
    pub tally: CourtTally,
    pub marks: CourtMarks,
    /// The time at which this wall was cleared.
    pub cleared_at: Option<f64>,
    /// When a test stage fires next.
    pub next_shot: f64,
    pub balls_made: u32,
    /// Where + bricks broke during this step.
    pub splits: Vec<Vec2>,
    /// Whether the player has asked to serve since the last step.
    pub wants_launch: bool,
}

impl Court {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let mut court = Self {
            time: 0.0,
            h: c.step_h,
            speed: c.ball_speed,
            expected_x: None,
            paddle: Paddle::new(WIDTH / 2.0),
            steering: Steering::Autopilot,
            reflexes: Reflexes::new(seed),
            balls: Vec::new(),
            wall: Wall::new(level_for(0, c), c),
            fixtures: layout::fixtures(c),
            fuses: Fuses::default(),
            tables: Tables::new(seed),
            lives: c.lives,
            tally: CourtTally::default(),
            marks: CourtMarks::default(),
            cleared_at: None,
            next_shot: 0.0,
            balls_made: 0,
            splits: Vec::new(),
            wants_launch: false,
        };
        if c.stage == Stage::Level {
            court.serve(c);
        }
        court
    }

    /// Makes the wall match a new `LEVEL` or `BRICK_H`. A new `LEVEL` also takes the place of a later wall.
    pub fn retune_wall(&mut self, old: &Constants, new: &Constants) {
        if old.level != new.level && new.stage == Stage::Level {
            if self.wall.is_built_from(&old.level) && self.wall.has_shape_of(&new.level) {
                self.wall.repaint(&new.level, new);
            } else {
                self.build_wall(new.level.clone(), new);
            }
        }
        self.wall.refit(new);
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0
    }

    pub fn is_by_player(&self) -> bool {
        self.steering != Steering::Autopilot
    }

    pub fn add_ball(&mut self, state: BallState, position: Vec2, velocity: Vec2) {
        self.balls.push(Ball::new(self.balls_made, state, position, velocity));
        self.balls_made += 1;
    }

    pub fn serving_spot(&self, c: &Constants) -> Vec2 {
        vec2(self.paddle.x.clamp(c.ball_r, WIDTH - c.ball_r), PADDLE_TOP - c.ball_r)
    }

    pub fn serve(&mut self, c: &Constants) {
        self.tally.streak = 0;
        self.add_ball(BallState::OnPaddle, self.serving_spot(c), Vec2::ZERO);
    }

    pub fn rebuild_wall(&mut self, c: &Constants) {
        self.build_wall(level_for(self.tally.cleared, c), c);
    }

    fn build_wall(&mut self, level: Level, c: &Constants) {
        self.wall = Wall::new(level, c);
        self.fuses = Fuses::default();
        self.cleared_at = None;
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for number in [self.time, self.paddle.x, self.paddle.velocity, self.next_shot] {
            hash.number(number);
        }
        let CourtTally { score, streak, cleared, contacts, passes, .. } = self.tally;
        for count in [self.lives, self.balls_made, score, streak, cleared, contacts, passes] {
            hash.whole(count);
        }
        hash.optional(self.cleared_at);
        hash.whole(self.wants_launch);
        for ball in &self.balls {
            ball.hash(hash);
        }
        self.wall.hash(hash);
        self.fuses.hash(hash);
        self.tables.hash(hash);
        self.reflexes.hash(hash);
    }
}

/// The wall that stands when so many have been cleared.
fn level_for(cleared: u32, c: &Constants) -> Level {
    if c.stage != Stage::Level {
        Level::empty()
    } else if c.mode == Mode::Arcade && cleared > 0 {
        Level::after(cleared)
    } else {
        c.level.clone()
    }
}
