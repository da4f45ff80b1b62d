//! Breakout. Start reading at `Court::step` in court_step.rs. The formulas that the lessons teach
//! are in physics.rs.

mod ball;
mod breaking;
mod constants;
mod contact;
mod court;
mod court_step;
mod draw;
mod events;
mod flight;
mod fuses;
mod game;
mod layout;
mod level;
mod marks;
mod paddle;
mod physics;
mod pilot;
mod probes;
mod rules;
mod simulated_display;
mod solids;
mod tables;
mod tally;
mod test_stages;
mod wall;

#[cfg(test)]
mod tests;

pub use game::Breakout;

use crate::sim::{
    About, Canvas, FirstStep, Game, GridPlace, Overlays, Probe, Rect, Rules, Scene, StateHash,
    Step, Tracked, Vec2,
};
use constants::{Constants, Mode, Stage};
use court::Court;
use wall::Wall;

impl Game for Breakout {
    type Constants = Constants;

    const ABOUT: About = About {
        id: "breakout",
        title: "Breakout",
        summary: "Bounces, collisions and the game loop",
        overlays: draw::OVERLAYS,
        events: events::NAMES,
        rules: rules::ALL,
    };
    const PROBES: &'static [Probe<Self>] = probes::ALL;
    const TRACK: Option<fn(&Self) -> Option<Tracked>> =
        Some(|game| game.ball().map(|ball| Tracked { id: ball.id, at: ball.position }));

    fn new(c: &Constants, seed: u64) -> Self {
        Self::start(c, seed)
    }

    fn take_over(&mut self, c: &Constants, _luck: u64) -> FirstStep {
        // As in an arcade, a player starts afresh and inherits none of the demonstration's points.
        if c.mode == Mode::Arcade {
            *self = Self::new(c, self.seed);
        }
        FirstStep::Play
    }

    fn step(&mut self, step: &mut Step<Constants>) {
        self.displays[0].pass_time(step);
        // The other displays play the same game again, and their events would sound twice.
        let event_count = step.events.len();
        for display in &mut self.displays[1..] {
            display.pass_time(step);
            step.events.truncate(event_count);
        }
        self.update_waypoints();
    }

    fn retune(&mut self, old: &Constants, new: &Constants) {
        for display in &mut self.displays {
            display.court.retune_wall(old, new);
            display.court.retune_test_stage(new);
        }
    }

    fn is_over(&self) -> bool {
        self.court().is_over()
    }

    fn runs_to_its_end(c: &Constants) -> bool {
        c.mode == Mode::Arcade && c.stage == Stage::Level
    }

    fn hash(&self, hash: &mut StateHash) {
        self.add_to_hash(hash);
    }

    fn view(&self, c: &Constants, overlays: &Overlays) -> Rect {
        draw::view(c, overlays)
    }

    fn draw(&self, c: &Constants, rules: &Rules, scene: &mut Scene) {
        draw::game(self, c, rules, scene);
    }

    fn status(&self, c: &Constants) -> String {
        let Court { tally, wall, lives, .. } = self.court();
        match c.stage {
            Stage::Level if c.mode == Mode::Arcade => format!(
                "Breakout, score {}, bricks left {}, lives {lives}",
                tally.score, wall.standing
            ),
            Stage::Level => {
                format!("Breakout, bricks left {}, misses {}", wall.standing, tally.misses)
            }
            Stage::Drill => {
                format!("a ball and a paddle, catches {}, misses {}", tally.catches, tally.misses)
            }
            Stage::ThinRow => format!(
                "shots at a thin row, hit {}, passed through {}",
                tally.contacts, tally.passes
            ),
            Stage::Pillar => {
                format!("shots at a pillar, fired {}, stuck {}", tally.shots, tally.stuck_shots)
            }
        }
    }

    fn controls(c: &Constants) -> &'static str {
        match c.stage {
            Stage::Level => "← → or pointer moves · Space or tap serves",
            Stage::Drill => "← → or pointer moves the paddle",
            Stage::ThinRow | Stage::Pillar => "← → or pointer moves the gun",
        }
    }

    fn canvas(&self, c: &Constants) -> Canvas {
        if c.stage != Stage::Level {
            Canvas::Missing
        } else if self.court().wall.is_built_from(&c.level) {
            Canvas::OnShow
        } else {
            Canvas::LeftBehind
        }
    }

    fn cell_at(&self, c: &Constants, point: Vec2) -> Option<GridPlace> {
        Wall::new(c.level.clone(), c).cell_at(point)
    }
}
