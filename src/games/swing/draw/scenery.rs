//! What lies behind the course. The further away a layer is, the slower it passes: that is parallax.

use crate::games::swing::track::{ABYSS, START};
use crate::sim::{Ink, Paint, Random, Rect, Scene, Vec2, vec2};

/// A row of stars or hills.
#[derive(Clone, Copy)]
struct ParallaxLayer {
    /// How fast it passes, as a share of the course's speed.
    rate: f64,
    /// Metres from one star or hill to the next.
    spacing: f64,
}

const STARS: ParallaxLayer = ParallaxLayer { rate: 0.08, spacing: 0.55 };
const FAR_HILLS: ParallaxLayer = ParallaxLayer { rate: 0.25, spacing: 3.4 };
const NEAR_HILLS: ParallaxLayer = ParallaxLayer { rate: 0.55, spacing: 2.3 };

impl ParallaxLayer {
    /// The x of each place that is in view, with a generator that is the same for it in every frame.
    fn places(self, view: Rect) -> Vec<(f64, Random)> {
        let shift = view.centre().x * (1.0 - self.rate);
        let first = ((view.min.x - shift) / self.spacing).floor() as i64 - 1;
        let last = ((view.max.x - shift) / self.spacing).ceil() as i64 + 1;
        let mut places = Vec::new();
        for index in first..=last {
            let x = index as f64 * self.spacing + shift;
            places.push((x, Random::new(index as u64 ^ self.spacing.to_bits())));
        }
        places
    }
}

pub fn draw(scene: &mut Scene) {
    stars(scene);
    hills(FAR_HILLS, 4.6, Ink::Violet.tinted(-0.78), scene);
    hills(NEAR_HILLS, 2.4, Ink::Sky.tinted(-0.76), scene);
    abyss(scene);
    ledge(scene);
}

fn stars(scene: &mut Scene) {
    for (x, mut random) in STARS.places(scene.view) {
        let y = scene.view.at(Vec2::splat(random.between(0.0, 0.65))).y;
        let radius = scene.points(random.between(0.5, 1.3));
        let opacity = random.between(0.2, 0.7);
        scene.disc(vec2(x, y), radius, Ink::Text.faded(opacity));
    }
}

fn hills(layer: ParallaxLayer, tallest: f64, paint: Paint, scene: &mut Scene) {
    let half_width = layer.spacing * 1.3;
    let foot = ABYSS + 1.5;
    for (x, mut random) in layer.places(scene.view) {
        let peak = vec2(x, ABYSS - tallest * random.between(0.45, 1.0));
        scene.polygon([peak, vec2(x + half_width, foot), vec2(x - half_width, foot)], paint);
    }
}

/// Three see-through bands make a glow that deepens downward.
fn abyss(scene: &mut Scene) {
    let bottom_right = vec2(scene.view.max.x, ABYSS + 40.0);
    for depth in [0.0, 0.12, 0.24] {
        let top_left = vec2(scene.view.min.x, ABYSS - 0.2 + depth);
        scene.rect(Rect::spanning(top_left, bottom_right), 0.0, Ink::Rose.faded(0.16));
    }
}

fn ledge(scene: &mut Scene) {
    let rock = Rect::new(START.x - 30.0, START.y + 0.62, 30.6, 40.0);
    let grass = Rect { min: rock.min, max: vec2(rock.max.x, rock.min.y + 0.18) };
    if rock.overlaps(scene.view) {
        scene.rect(rock, 0.15, Ink::Steel.tinted(-0.45));
        scene.rect(grass, 0.09, Ink::Mint);
    }
}
