//! The two boards.

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Deserialize,
    serde::Serialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    #[serde(alias = "A")]
    A,
    #[serde(alias = "B")]
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    pub fn letter(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }

    /// Its colour on a dark ground, such as a board.
    pub fn bright(self) -> [u8; 3] {
        match self {
            Self::A => [0x62, 0xb0, 0xff],
            Self::B => [0xff, 0xa2, 0x5e],
        }
    }

    /// Its colour on a light ground.
    pub fn deep(self) -> [u8; 3] {
        match self {
            Self::A => [0x0a, 0x66, 0xc9],
            Self::B => [0xb5, 0x4c, 0x08],
        }
    }

    /// The inverse of [`Self::strip_from`].
    pub fn prefixed(side: Option<Self>, name: &str) -> String {
        side.map_or(name.into(), |side| format!("{}.{name}", side.letter().to_lowercase()))
    }

    /// Splits `b.NAME` into its board and its name.
    pub fn strip_from(name: &str) -> (Option<Self>, &str) {
        let sided = name.trim().split_once('.').and_then(|(letter, rest)| {
            let side =
                Self::BOTH.into_iter().find(|side| side.letter().eq_ignore_ascii_case(letter))?;
            Some((Some(side), rest))
        });
        sided.unwrap_or((None, name))
    }
}
