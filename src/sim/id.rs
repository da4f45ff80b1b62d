//! What constants, probes and rules are known by.
//!
//! An id is a name and not a place in a list, so it still means the same after the list has changed.

use internment::Intern;
use std::fmt;

/// Keeps one copy of a name for as long as the program runs, so that ids are free to copy.
pub fn intern(name: &str) -> &'static str {
    Intern::<str>::from(name).as_ref()
}

macro_rules! id {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(&'static str);

        impl $id {
            pub const fn new(name: &'static str) -> Self {
                Self(name)
            }

            pub fn name(self) -> &'static str {
                self.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(self.0)
            }
        }
    };
}

id!(ConstantId);
id! {
    /// One of a game's own probes, or a value that a script plots.
    ProbeId
}
id!(RuleId);

impl ConstantId {
    /// The length of a step, which every game has.
    pub const STEP_H: Self = Self("STEP_H");
    /// These two make a game's autopilot fallible.
    pub const PILOT_SLIPS: [Self; 2] = [Self("PILOT_DELAY"), Self("PILOT_ERROR")];
}

impl RuleId {
    /// The one rule of a world, which is its whole text.
    pub const WORLD: Self = Self("world");
}
