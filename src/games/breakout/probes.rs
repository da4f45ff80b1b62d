//! What can be measured in Breakout.

use super::{
    constants::{Bounce, Constants, Mode},
    game::Breakout,
    layout::PADDLE_TOP,
    simulated_display::SimulatedDisplay,
    tally::CourtTally,
};
use crate::sim::{self, Vec2};

type Probe = sim::Probe<Breakout>;

#[rustfmt::skip]
pub const ALL: &[Probe] = &[
    Probe::new("score", "", "Points so far", |game, _| count(game.tally().score)),
    Probe::new("player_score", "", "The score, while a person plays", Breakout::player_score),
    Probe::new("lives", "", "Lives left in arcade mode", Breakout::lives),
    Probe::new("cleared", "", "Walls cleared", |game, _| count(game.tally().cleared)),

    Probe::new("ball_x", "px", "The oldest ball's distance from the left", |game, _| Some(game.ball()?.position.x)),
    Probe::new("ball_height", "px", "Its height above the paddle", |game, _| Some(PADDLE_TOP - game.ball()?.position.y)),
    Probe::new("speed", "px/s", "Its speed", |game, _| Some(game.ball()?.velocity.length())),
    Probe::new("spin", "px/s", "Its spin", |game, _| Some(game.ball()?.spin)),
    Probe::new("trail", "", "Dots in its trail", |game, _| count(game.ball()?.trail.len() as u32)),
    Probe::new("balls", "", "Balls in play", |game, _| count(game.court().balls.len() as u32)),

    Probe::new("paddle_x", "px", "The paddle's distance from the left", |game, _| Some(game.court().paddle.x)),
    Probe::new("catches", "", "Balls that the paddle sent back", |game, _| count(game.tally().catches)),
    Probe::new("misses", "", "Balls that got past the paddle", |game, _| count(game.tally().misses)),
    Probe::new("last_offset", "", "Where the last ball met the paddle, −1 to 1", |game, _| Some(game.tally().last_bounce?.offset)),
    Probe::new("last_angle", "°", "The angle at which it left", |game, _| Some(game.tally().last_bounce?.angle)),
    Probe::new("angle_theory", "°", "That angle, from where the ball met the paddle", Breakout::angle_theory).theory(),
    Probe::new("travel", "px", "Its sideways travel 0.5 s later", |game, _| game.tally().travel),
    Probe::new("landing_error", "px", "Error of the last forecast, 0.25 s ahead", |game, _| game.tally().forecast_errors.last),
    Probe::new("landing_error_mean", "px", "Mean error of all forecasts", |game, _| game.tally().forecast_errors.value()),

    Probe::new("hits", "", "Hit points taken by balls", |game, _| count(game.tally().hits)),
    Probe::new("broken", "", "Bricks broken", |game, _| count(game.tally().broken)),
    Probe::new("bricks", "", "Breakable bricks standing", |game, _| count(game.court().wall.standing)),
    Probe::new("hit_points", "", "Hit points standing", |game, _| count(game.court().wall.count(|brick| brick.hit_points))),
    Probe::new("bombs", "", "Bombs standing", |game, _| count(game.court().wall.bombs)),
    Probe::new("chained", "", "Bombs set off by bombs", |game, _| count(game.tally().chained)),
    Probe::new("side_delay", "s", "From a blast to its side neighbour's break", |game, _| game.tally().side_delay),

    Probe::new("checks", "", "Checks for one ball in the last step", |game, _| count(game.tally().last_move?.checks)),
    Probe::new("piece", "px", "Distance between two checks", |game, _| game.tally().last_move?.piece),
    Probe::new("passes", "", "Times that a ball passed through a brick", |game, _| count(game.tally().passes)),
    Probe::share("pass_rate", "Pass-through rate: the share of shots that cross a brick unseen", Breakout::pass_rate).called("pass-through rate"),
    Probe::share("pass_theory", "The pass-through rate by the formula, for a straight shot", Breakout::pass_theory).theory(),
    Probe::new("shots", "", "Test shots that have ended", |game, _| count(game.tally().shots)),
    Probe::new("stuck_shots", "", "Those that spent 6 steps or more inside", |game, _| count(game.tally().stuck_shots)),
    Probe::new("push_max", "px", "The furthest that a ball was pushed out of a brick", |game, _| Some(game.tally().push_max)),
    Probe::new("steps_inside", "", "Most steps spent inside by a ball in play", Breakout::steps_inside),

    Probe::new("path_gap", "px", "How far the paths on the three displays are apart", Breakout::path_gap),
    Probe::new("frame_time", "s", "Length of the simulated display's last frame", Breakout::frame_time),
    Probe::new("fingerprint", "", "The first 32 bits of the state hash", |game, _| count((game.fingerprint().bits() >> 32) as u32)),
];

fn count(count: u32) -> Option<f64> {
    Some(count.into())
}

impl Breakout {
    fn tally(&self) -> &CourtTally {
        &self.court().tally
    }

    fn player_score(&self, c: &Constants) -> Option<f64> {
        let is_own_game = self.court().is_by_player() && c.mode == Mode::Arcade;
        if is_own_game { count(self.tally().score) } else { None }
    }

    fn lives(&self, c: &Constants) -> Option<f64> {
        if c.mode == Mode::Arcade { count(self.court().lives) } else { None }
    }

    fn steps_inside(&self, _: &Constants) -> Option<f64> {
        let most = self.court().balls.iter().map(|ball| ball.steps_inside).max()?;
        count(most)
    }

    fn frame_time(&self, _: &Constants) -> Option<f64> {
        if self.displays.len() > 1 { Some(self.displays[0].frame_time) } else { None }
    }

    /// The angle grows evenly from one end of the paddle to the other. This takes nothing from the rule.
    fn angle_theory(&self, c: &Constants) -> Option<f64> {
        let bounce = self.tally().last_bounce?;
        let from_left_end = bounce.paddle.nearest_point(bounce.at).x - bounce.paddle.min.x;
        let degrees_a_pixel = 2.0 * c.max_angle / bounce.paddle.size().x;
        (c.bounce == Bounce::ByOffset).then_some(from_left_end * degrees_a_pixel - c.max_angle)
    }

    fn pass_rate(&self, _: &Constants) -> Option<f64> {
        let passes = f64::from(self.tally().passes);
        let meetings = passes + f64::from(self.tally().contacts);
        if meetings > 0.0 { Some(passes / meetings) } else { None }
    }

    /// Checks are a piece apart, and one must fall in a zone as thick as the brick and the ball
    /// together. So the share of shots that miss the zone is (piece − zone) / piece.
    fn pass_theory(&self, c: &Constants) -> Option<f64> {
        let Some(piece) = self.tally().last_move?.piece else {
            // An exact move misses nothing.
            return Some(0.0);
        };
        let zone = c.brick_h + 2.0 * c.ball_r;
        Some(((piece - zone) / piece).max(0.0))
    }

    /// Compares the displays at the latest game time that all of them have reached.
    fn path_gap(&self, _: &Constants) -> Option<f64> {
        if self.displays.len() == 1 {
            return None;
        }
        let mut time = f64::INFINITY;
        for display in &self.displays {
            time = time.min(display.court.marks.path.back()?.time);
        }
        self.widest_gap(|display| display.court.marks.position_at(time)).or_else(|| {
            // One display lags further behind than the others' paths reach back.
            let second = self.shared_second()?;
            self.widest_gap(|display| display.waypoints.get(&second).copied())
        })
    }

    /// The furthest that another display's `place` is from the first one's.
    fn widest_gap(&self, place: impl Fn(&SimulatedDisplay) -> Option<Vec2>) -> Option<f64> {
        let own = place(&self.displays[0])?;
        let mut gap: f64 = 0.0;
        for display in &self.displays[1..] {
            gap = gap.max(place(display)?.distance(own));
        }
        Some(gap)
    }
}
