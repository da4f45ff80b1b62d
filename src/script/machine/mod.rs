//! Runs compiled scripts: by wasmtime on the desktop, and by the browser's own engine on the web.
//!
//! A script imports one memory and the functions below, and can reach nothing else.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::{Machine, Module};
#[cfg(target_arch = "wasm32")]
pub use web::{Machine, Module};

use crate::sim::rule::Mistake;
use std::cell::RefCell;

pub const IMPORTS: &str = "host";
pub const MEMORY: &str = "memory";
pub const ENTRY: &str = "run";
/// A machine that has met so many modules forgets them all.
const INSTANCES_MAX: usize = 64;

macro_rules! from_libm {
    ($($name:literal = $function:ident($($argument:ident),*)),*) => {
        &[$(($name, {
            extern "C" fn imported($($argument: f64),*) -> f64 {
                libm::$function($($argument),*)
            }
            imported
        })),*]
    };
}

/// They all come from libm, so that their bits are the same everywhere.
pub const OF_ONE: &[(&str, extern "C" fn(f64) -> f64)] = from_libm!(
    "exp" = exp(x),
    "ln" = log(x),
    "sin" = sin(x),
    "cos" = cos(x),
    "tan" = tan(x),
    "asin" = asin(x),
    "acos" = acos(x),
    "atan" = atan(x)
);
pub const OF_TWO: &[(&str, extern "C" fn(f64, f64) -> f64)] =
    from_libm!("pow" = pow(x, n), "hypot" = hypot(x, y), "atan2" = atan2(y, x), "%" = fmod(x, n));

/// Lends this thread's machine.
#[inline]
pub fn with<T>(work: impl FnOnce(&mut Machine) -> Result<T, Mistake>) -> Result<T, Mistake> {
    thread_local! {
        static MACHINE: RefCell<Option<Machine>> = const { RefCell::new(None) };
    }
    MACHINE.with_borrow_mut(|machine| match machine {
        Some(machine) if machine.instance_count() < INSTANCES_MAX => work(machine),
        _ => work(machine.insert(Machine::new()?)),
    })
}

/// For an error of the engine's own. No script should be able to cause one.
fn refused(cause: &str) -> Mistake {
    Mistake { line: 1, message: format!("this computer cannot run scripts: {cause}") }
}
