//! The colours of a board. Boards are dark in both themes, so each role has one colour.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Backdrop,
    Grid,
    /// A panel that lies on the board.
    Inset,
    Text,
    Muted,
    /// The colour of the board being drawn: A's or B's.
    Board,
    Velocity,
    Force,
    Highlight,
    White,
    Steel,
    Mint,
    Sky,
    Violet,
    Rose,
    Amber,
}

/// An ink, made lighter, darker or see-through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    ink: Ink,
    /// From −1 (black) to 1 (white).
    tint: f32,
    opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub paint: Paint,
    /// In screen points, so that lines read the same on a board of any size.
    pub width: f32,
    pub dashed: bool,
}

impl Ink {
    pub fn faded(self, opacity: f64) -> Paint {
        Paint::from(self).faded(opacity)
    }

    pub fn tinted(self, tint: f64) -> Paint {
        Paint::from(self).tinted(tint)
    }

    pub fn stroke(self, width: f32) -> Stroke {
        Paint::from(self).stroke(width)
    }

    fn rgb(self, board: [u8; 3]) -> [u8; 3] {
        match self {
            Self::Backdrop => [0x14, 0x19, 0x26],
            Self::Grid => [0x1e, 0x26, 0x38],
            Self::Inset => [0x0b, 0x0e, 0x17],
            Self::Text => [0xdd, 0xe4, 0xf0],
            Self::Muted => [0x93, 0xa0, 0xb8],
            Self::Board => board,
            Self::Velocity => [0xff, 0x7b, 0x8a],
            Self::Force => [0x8d, 0xeb, 0x8a],
            Self::Highlight => [0xff, 0xe0, 0x82],
            Self::White => [0xff, 0xff, 0xff],
            Self::Steel => [0x66, 0x72, 0x8a],
            Self::Mint => [0x58, 0xc7, 0xa5],
            Self::Sky => [0x55, 0xb2, 0xe8],
            Self::Violet => [0x9d, 0x8c, 0xf5],
            Self::Rose => [0xee, 0x6f, 0xa3],
            Self::Amber => [0xf5, 0xb9, 0x4f],
        }
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        Self { ink, tint: 0.0, opacity: 1.0 }
    }
}

impl Paint {
    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * opacity.clamp(0.0, 1.0) as f32, ..self }
    }

    pub fn tinted(self, tint: f64) -> Self {
        Self { tint: (self.tint + tint as f32).clamp(-1.0, 1.0), ..self }
    }

    pub fn stroke(self, width: f32) -> Stroke {
        Stroke { paint: self, width, dashed: false }
    }

    /// Red, green, blue and opacity, given the colour that stands for [`Ink::Board`].
    pub fn rgba(self, board: [u8; 3]) -> [u8; 4] {
        let target = if self.tint > 0.0 { 255.0 } else { 0.0 };
        let mix =
            |channel: u8| f32::from(channel) + (target - f32::from(channel)) * self.tint.abs();
        let [red, green, blue] = self.ink.rgb(board).map(|channel| mix(channel).round() as u8);
        [red, green, blue, (self.opacity * 255.0).round() as u8]
    }
}

impl Stroke {
    /// The length of a dash and of the gap after it, in screen points.
    pub const DASH: f32 = 4.0;

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}
