//! The three looks of a cell. Each kind has a mark as well as a colour.

use crate::games::blocks::{constants::Skin, piece::Kind, well::Cell};
use crate::sim::{Ink, Paint, Rect, Scene, Vec2, vec2};

fn colour(cell: Cell) -> Paint {
    match cell {
        Cell::Of(Kind::I) => Ink::Rose.into(),
        Cell::Of(Kind::O) => Ink::Mint.tinted(-0.1),
        Cell::Of(Kind::T) => Ink::Amber.into(),
        Cell::Of(Kind::S) => Ink::Violet.into(),
        Cell::Of(Kind::Z) => Ink::Sky.into(),
        Cell::Of(Kind::J) => Ink::Force.tinted(0.1),
        Cell::Of(Kind::L) => Ink::Velocity.tinted(-0.2),
        Cell::Rubble | Cell::Empty => Ink::Steel.into(),
    }
}

impl Skin {
    pub fn ground(self) -> Paint {
        if self == Self::Pastel { Ink::Amber.tinted(0.88) } else { Ink::Inset.into() }
    }

    /// The ink for lines and text on the ground.
    pub fn ink(self) -> Ink {
        if self == Self::Pastel { Ink::Inset } else { Ink::White }
    }

    pub fn paint(self, cell: Cell) -> Paint {
        match (self, cell) {
            (Self::Night, _) => colour(cell),
            (Self::Pastel, Cell::Of(Kind::J)) => colour(cell).tinted(-0.25),
            (Self::Pastel, _) => colour(cell).tinted(0.1),
            (Self::Mono, Cell::Of(kind)) => Ink::Text.tinted(-0.06 * f64::from(kind as u8)),
            (Self::Mono, _) => Ink::Steel.into(),
        }
    }

    /// A cell with no mark, for writing on.
    pub fn plain_cell(self, cell: Cell, centre: Vec2, size: f64, scene: &mut Scene) {
        let paint = self.paint(cell);
        let square = |share: f64| Rect::around(centre, Vec2::splat(size * share));
        match self {
            Self::Night => {
                scene.rect(square(0.475), size * 0.14, paint.tinted(-0.28));
                scene.rect(
                    Rect { max: square(0.475).max - Vec2::Y * size * 0.11, ..square(0.475) },
                    size * 0.14,
                    paint,
                );
            }
            Self::Pastel => scene.rect(square(0.465), size * 0.28, paint),
            Self::Mono => scene.rect(square(0.46), 0.0, paint),
        }
    }

    pub fn cell(self, cell: Cell, centre: Vec2, size: f64, scene: &mut Scene) {
        self.plain_cell(cell, centre, size, scene);
        let Cell::Of(kind) = cell else { return };
        let (centre, mark) = match self {
            Self::Night => (centre - Vec2::Y * size * 0.05, self.paint(cell).tinted(-0.35)),
            Self::Pastel => (centre, Ink::White.faded(0.85)),
            Self::Mono => (centre, Ink::Inset.into()),
        };
        let reach = size * 0.19;
        let pen = mark.stroke((size * scene.scale * 0.09) as f32);
        let place = |(x, y): (f64, f64)| centre + vec2(x, y) * reach;
        match kind {
            Kind::I => scene.line([(-1.0, 0.0), (1.0, 0.0)].map(place), pen),
            Kind::O => scene.ring(centre, reach * 0.85, pen),
            Kind::T => scene.polygon([(0.0, -1.0), (1.1, 0.8), (-1.1, 0.8)].map(place), mark),
            Kind::S => scene.line([(-0.9, 0.9), (0.9, -0.9)].map(place), pen),
            Kind::Z => scene.line([(-0.9, -0.9), (0.9, 0.9)].map(place), pen),
            Kind::J => scene.disc(centre, reach * 0.55, mark),
            Kind::L => scene.rect(Rect::around(centre, Vec2::splat(reach * 0.85)), 0.0, mark),
        }
    }
}
