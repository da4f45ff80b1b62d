//! One game of Breakout, and its step.

use super::{
    ball::{Ball, BallState},
    constants::{Constants, FirstLaunch, Mode, Stage},
    events,
    fuses::Fuses,
    layout::{PADDLE_TOP, WIDTH},
    level::Level,
    marks::{Footprint, Marks},
    paddle::{Paddle, Steering},
    pilot, range,
    tables::Tables,
    tally::Tally,
    wall::Wall,
};
use crate::sim::{Button, Input, Rect, StateHash, Step, Vec2, maths::heading, vec2};

/// How long the autopilot lets a ball rest on the paddle.
const SERVE_SECONDS: f64 = 0.4;
/// The pause between clearing a wall and getting the next.
const REBUILD_SECONDS: f64 = 1.0;

#[derive(Clone, Debug)]
pub struct Court {
    pub time: f64,
    /// The length of this step, in seconds. It is `STEP_H` unless the game loop is per-frame.
    pub h: f64,
    /// Of every ball, in this step.
    pub speed: f64,
    /// Where the next ball is expected to come down.
    pub expected_x: Option<f64>,
    pub paddle: Paddle,
    pub steering: Steering,
    pub balls: Vec<Ball>,
    pub wall: Wall,
    /// The unbreakable shapes of the test stages.
    pub fixtures: Vec<Rect>,
    pub fuses: Fuses,
    pub tables: Tables,
    pub lives: u32,
    pub tally: Tally,
    pub marks: Marks,
    /// When this wall was finished with.
    pub cleared_at: Option<f64>,
    /// When a test stage fires next.
    pub next_shot: f64,
    pub balls_made: u32,
    /// Where + bricks broke during this step.
    pub splits: Vec<Vec2>,
    wants_launch: bool,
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
            balls: Vec::new(),
            wall: Wall::new(level_for(0, c), c),
            fixtures: range::fixtures(c),
            fuses: Fuses::default(),
            tables: Tables::new(seed),
            lives: c.lives,
            tally: Tally::default(),
            marks: Marks::default(),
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

    pub fn step(&mut self, h: f64, step: &mut Step<Constants>) {
        self.h = h;
        self.time += self.h;
        self.speed = step.speed_ramp(self.wall.broken);
        self.fire_test_shots(step.constants);
        // ANCHOR: step
        self.steer(step);
        self.move_balls(step);
        self.burn_fuses(step);
        self.release_splits(step);
        self.referee(step);
        // ANCHOR_END
        self.wants_launch = false;
    }

    /// Takes note of the controls, for the next step to act on.
    pub fn heed(&mut self, input: &Input) {
        self.steering = Steering::from_input(input);
        let is_down = |button| input.was_pressed(button) || input.is_held(button);
        // The touch that takes over must not also serve.
        let is_settled = self.balls.first().is_some_and(|ball| ball.age >= SERVE_SECONDS);
        self.wants_launch |= is_down(Button::Action)
            || is_down(Button::Up)
            || is_settled && is_down(Button::Pointer);
    }

    pub fn retune(&mut self, old: &Constants, new: &Constants) {
        if old.level != new.level && !self.wall.repaint(&level_for(self.tally.cleared, new), new) {
            self.rebuild_wall(new);
        }
        self.wall.refit(new);
        self.retune_test_stage(new);
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0
    }

    pub fn add_ball(&mut self, state: BallState, position: Vec2, velocity: Vec2) {
        self.balls.push(Ball::new(self.balls_made, state, position, velocity));
        self.balls_made += 1;
    }

    fn steer(&mut self, step: &mut Step<Constants>) {
        let (c, h) = (step.constants, self.h);
        let next_ball =
            (c.stage == Stage::Level).then(|| pilot::most_urgent(&self.balls, c)).flatten();
        self.expected_x = next_ball.map(|ball| step.landing_x(ball));
        match self.steering {
            Steering::Pointer(x) => self.paddle.move_to(x, h, c),
            Steering::Keys(way) => {
                self.paddle.move_to(self.paddle.x + way * c.paddle_speed * h, h, c)
            }
            Steering::Autopilot => match c.stage {
                Stage::Level => {
                    let target = pilot::target(self.expected_x, self.tables.aim.current(), c);
                    self.paddle.ease_to(target, h, c);
                }
                Stage::Drill => self.steer_drill(h, c),
                Stage::ThinRow | Stage::Pillar => {}
            },
        }
    }

    fn move_balls(&mut self, step: &mut Step<Constants>) {
        let mut balls = std::mem::take(&mut self.balls);
        self.marks.followed = balls.first().map_or(0, |ball| ball.id);
        for ball in &mut balls {
            ball.age += self.h;
            match ball.state {
                BallState::OnPaddle => self.carry(ball, step.constants),
                BallState::Flying => self.fly(ball, step),
                BallState::Lost => continue,
            }
            if ball.id == self.marks.followed {
                self.marks.extend_path(Footprint {
                    ball: ball.id,
                    time: self.time,
                    at: ball.position,
                });
            }
        }
        self.balls = balls;
    }

    fn carry(&mut self, ball: &mut Ball, c: &Constants) {
        ball.position = self.serving_spot(c);
        if self.wants_launch || self.steering == Steering::Autopilot && ball.age >= SERVE_SECONDS {
            let angle = match (ball.id, c.first_launch) {
                (0, FirstLaunch::StraightUp) => c.nudge,
                (0, FirstLaunch::Angled) => self.tables.launch_angle.take() + c.nudge,
                _ => self.tables.launch_angle.take(),
            };
            ball.velocity = heading(angle) * self.speed;
            ball.state = BallState::Flying;
        }
    }

    fn serving_spot(&self, c: &Constants) -> Vec2 {
        vec2(self.paddle.x.clamp(c.ball_r, WIDTH - c.ball_r), PADDLE_TOP - c.ball_r)
    }

    fn serve(&mut self, c: &Constants) {
        self.tally.streak = 0;
        self.add_ball(BallState::OnPaddle, self.serving_spot(c), Vec2::ZERO);
    }

    /// Deals with lost balls, balls that are getting nowhere, and a cleared wall.
    fn referee(&mut self, step: &mut Step<Constants>) {
        /// A ball that flies this far and achieves nothing is caught in a loop, and is served anew.
        const IDLE_MAX: f64 = 5000.0;
        let c = step.constants;
        if c.stage != Stage::Level {
            return;
        }
        let lost_all = self.balls.iter().all(|ball| ball.state == BallState::Lost);
        if lost_all && c.mode == Mode::Arcade && self.cleared_at.is_none() {
            self.lives = self.lives.saturating_sub(1);
        }
        self.balls.retain(|ball| ball.state != BallState::Lost && ball.idle_distance < IDLE_MAX);

        let is_demolished = c.mode == Mode::Demolition
            && self.wall.has_spent_its_bombs()
            && self.fuses.burning().next().is_none();
        match self.cleared_at {
            None if is_demolished || self.wall.standing == 0 && self.wall.broken > 0 => {
                self.cleared_at = Some(self.time);
                self.tally.cleared += 1;
                step.events.push(events::CLEARED);
            }
            Some(time) if self.time - time >= REBUILD_SECONDS => {
                self.rebuild_wall(c);
                self.balls.clear();
            }
            _ => {}
        }
        if self.balls.is_empty() && !self.is_over() {
            self.serve(c);
        }
    }

    fn rebuild_wall(&mut self, c: &Constants) {
        self.wall = Wall::new(level_for(self.tally.cleared, c), c);
        self.fuses = Fuses::default();
        self.cleared_at = None;
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for number in [self.time, self.paddle.x, self.paddle.velocity, self.next_shot] {
            hash.number(number);
        }
        let Tally { score, streak, cleared, contacts, passes, .. } = self.tally;
        for count in [self.lives, self.balls_made, score, streak, cleared, contacts, passes] {
            hash.whole(count);
        }
        self.balls.iter().for_each(|ball| ball.hash(hash));
        self.wall.hash(hash);
        self.fuses.hash(hash);
        self.tables.hash(hash);
    }
}

fn level_for(cleared: u32, c: &Constants) -> Level {
    match (c.stage, c.mode) {
        (Stage::Level, Mode::Arcade) if cleared > 0 => Level::after(cleared),
        (Stage::Level, _) => c.level.clone(),
        _ => Level::empty(),
    }
}
