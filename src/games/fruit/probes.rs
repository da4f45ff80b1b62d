//! What can be measured. Masses are in cherries.

use super::{
    basket::Fruit,
    circles::{Circle, SearchReport, pile::Quality},
    constants::{Constants, Stage},
    game::FruitGame,
};
use crate::sim;

type Probe = sim::Probe<FruitGame>;

#[rustfmt::skip]
pub const ALL: &[Probe] = &[
    Probe::new("height", "px", "Of the highest fruit's underside", |game, _| game.most(|_, circle| (circle.position.y - circle.radius).into())),
    Probe::new("speed", "px/s", "The mean speed that the fruit have stored", |game, _| game.mean(|_, circle| circle.velocity.length())).called("stored speed"),
    Probe::new("observed_speed", "px/s", "The mean speed at which they really move", |game, _| game.mean(|fruit, _| fruit.observed_speed)),
    Probe::new("speed_cap", "px/s", "SPEED_CAP", |_, c| Some(c.speed_cap)),
    Probe::new("capped_after", "px", "The fall before the speed cap was reached", |game, _| game.trial.capped_after),
    Probe::new("rebound", "", "The restitution, as measured at the first bounce", |game, _| game.trial.rebound),

    Probe::new("cherry_v", "px/s", "The cherry's velocity", |game, c| Some(game.pair(c)?[0].velocity.x.into())),
    Probe::new("melon_v", "px/s", "The watermelon's velocity", |game, c| Some(game.pair(c)?[1].velocity.x.into())),
    Probe::new("cherry_theory", "px/s", "The cherry's, after the hit, by the textbook", |game, c| Some(game.textbook(c)?[0])).theory(),
    Probe::new("melon_theory", "px/s", "The watermelon's, after the hit, by the textbook", |game, c| Some(game.textbook(c)?[1])).theory(),
    Probe::new("mass_ratio", "", "The watermelon's mass over the cherry's", FruitGame::mass_ratio),
    Probe::share("momentum", "Momentum, over what it was at the start", |game, c| game.share_kept(c, |v| v)),
    Probe::share("energy", "Energy, over what it was at the start", |game, c| game.share_kept(c, |v| v * v)),

    Probe::share("overlap_mean", "Of the overlapping pairs, over the smaller radius", |game, _| Some(game.quality().overlap_mean.into())).called("mean overlap"),
    Probe::share("overlap_max", "The deepest of those", |game, _| Some(game.quality().overlap_max.into())),
    Probe::new("pile_height", "px", "The top of what rests on the floor; in the pile, of 99 circles in 100", |game, _| Some(game.pile_height().into())),
    Probe::new("rms_speed", "px/s", "The root of the mean of the squared speeds", |game, _| Some(game.quality().rms_speed.into())),
    Probe::new("escaped", "", "Times that a circle of the pile was pressed out of the box", |game, _| Some(game.big_pile.as_ref()?.escapes.into())),
    Probe::new("pair_tests", "", "Pairs that were tested in the last search", |game, _| Some(game.search()?.tests as f64)),
    Probe::new("pairs_found", "", "Those that were near enough to touch", |game, _| Some(game.search()?.pairs as f64)),
    Probe::new("all_pairs", "", "n (n − 1) / 2", FruitGame::all_pairs),
    Probe::new("line", "px", "LINE_H", |_, c| Some(c.line_h)),
    Probe::new("timer", "s", "The highest timer now", |game, _| game.most(|fruit, _| fruit.timer)),
    Probe::new("timer_max", "s", "The highest so far", |game, _| Some(game.timer_max)),
    Probe::new("over", "", "1 once the game has ended", |game, _| Some(game.is_over.into())),

    Probe::new("fruit", "", "Fruit in the box", |game, _| Some(game.world().circles().len() as f64)),
    Probe::new("drops", "", "Fruit dropped", |game, _| Some(game.hand.drops.into())),
    Probe::new("merges", "", "Merges so far", |game, _| Some(game.merging.merges.into())),
    Probe::new("unaccounted", "", "Drops, less merges, less fruit in the box", FruitGame::unaccounted),
    Probe::new("largest", "", "The largest size in the box", |game, _| game.most(|fruit, _| fruit.size.number())),
    Probe::new("merged_size", "", "The size of the two that merged last", |game, _| Some(game.merging.last?.size.number())),
    Probe::new("points", "", "What that merge scored", |game, _| Some(game.merging.last?.points)),
    Probe::new("pitch", "Hz", "Its tone", |game, _| Some(game.merging.last?.size.tone().from_hz)),
    Probe::new("combo", "", "Merges in the present combo", |game, _| Some(game.merging.combo.into())),
    Probe::new("combo_max", "", "The longest combo so far", |game, _| Some(game.merging.combo_max.into())),
    Probe::new("score", "", "Points", |game, _| Some(game.merging.score)),
    Probe::new("player_score", "", "Points, in a game of your own", |game, _| game.by_player.then_some(game.merging.score)),
];

impl FruitGame {
    fn most(&self, value: impl Fn(&Fruit, &Circle) -> f64) -> Option<f64> {
        self.basket.iter().map(|(fruit, circle)| value(fruit, circle)).reduce(f64::max)
    }

    fn mean(&self, value: impl Fn(&Fruit, &Circle) -> f32) -> Option<f64> {
        if self.basket.fruit.is_empty() {
            return None;
        }
        let mut sum = 0.0;
        for (fruit, circle) in self.basket.iter() {
            sum += f64::from(value(fruit, circle));
        }
        Some(sum / self.basket.fruit.len() as f64)
    }

    fn quality(&self) -> Quality {
        *self.quality.get_or_init(|| Quality::of(self.world().circles(), self.world().width()))
    }

    fn pile_height(&self) -> f32 {
        if self.big_pile.is_some() { self.quality().height } else { self.basket.pile_height() }
    }

    /// The big pile's last search for pairs, once it has had one.
    fn search(&self) -> Option<SearchReport> {
        let search = self.big_pile.as_ref()?.world.last_search();
        if search.cell_size > 0.0 { Some(search) } else { None }
    }

    fn all_pairs(&self, _: &Constants) -> Option<f64> {
        // It is there to be compared with the last search, so it waits for one.
        self.search()?;
        let n = self.world().circles().len() as f64;
        Some(n * (n - 1.0) / 2.0)
    }

    fn unaccounted(&self, c: &Constants) -> Option<f64> {
        if c.stage != Stage::Game {
            return None;
        }
        let expected = f64::from(self.hand.drops) - f64::from(self.merging.merges);
        Some(expected - self.basket.fruit.len() as f64)
    }

    /// The cherry and the watermelon, once the first step has weighed them.
    fn pair(&self, c: &Constants) -> Option<&[Circle; 2]> {
        if c.stage != Stage::Collide || self.trial.time == 0.0 {
            return None;
        }
        self.basket.circles().first_chunk()
    }

    fn mass_ratio(&self, c: &Constants) -> Option<f64> {
        let [cherry, melon] = self.pair(c)?;
        Some(f64::from(melon.mass) / f64::from(cherry.mass))
    }

    /// The sum of mass × `of_velocity` over both fruit, as a share of what the cherry brought.
    fn share_kept(&self, c: &Constants, of_velocity: fn(f64) -> f64) -> Option<f64> {
        let [cherry, melon] = self.pair(c)?;
        let cherry_part = of_velocity(cherry.velocity.x.into());
        let melon_part = self.mass_ratio(c)? * of_velocity(melon.velocity.x.into());
        Some((cherry_part + melon_part) / of_velocity(c.launch_speed))
    }

    /// The velocities of the cherry and the watermelon after a head-on collision.
    fn textbook(&self, c: &Constants) -> Option<[f64; 2]> {
        if !self.trial.has_hit {
            return None;
        }
        // Momentum is kept: v = cherry_v + ratio·melon_v. And they part at e times the speed at
        // which they met: melon_v − cherry_v = e·v. Solving the two together gives this.
        let v = c.launch_speed;
        let e = c.restitution;
        let ratio = self.mass_ratio(c)?;
        let cherry_v = v * (1.0 - e * ratio) / (1.0 + ratio);
        let melon_v = v * (1.0 + e) / (1.0 + ratio);
        Some([cherry_v, melon_v])
    }
}
