//! Rhai's own evaluator, with the numbers and the functions that release 0.1 gave it.

use rhai::{Array, Dynamic, Engine, EvalAltResult, Position, Scope};
use std::{
    any::TypeId,
    ops::{Range, RangeInclusive},
};

type Outcome<T> = Result<T, Box<EvalAltResult>>;
type Operation<T> = fn(f64, f64) -> T;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Gives(Vec<f64>),
    Faults(String),
    /// It has overflowed, or run too long. Where that is noticed is not promised.
    Unclear,
}

fn number_of(value: &Dynamic) -> f64 {
    value.as_float().unwrap_or_else(|_| value.as_int().unwrap() as f64)
}

fn finite(result: f64) -> Outcome<f64> {
    if result.is_finite() {
        return Ok(result);
    }
    Err(EvalAltResult::ErrorArithmetic("no number".into(), Position::NONE).into())
}

/// No `try` can catch this.
fn unclear<T>() -> Outcome<T> {
    Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into())
}

macro_rules! functions {
    ($($name:ident($($argument:ident),*) $body:expr;)*) => {
        fn add_functions(engine: &mut Engine) {
            $(engine.register_fn(stringify!($name), |$($argument: Dynamic),*| {
                $(let $argument = number_of(&$argument);)*
                finite($body)
            });)*
        }
    };
}

functions! {
    abs(x) x.abs();
    sign(x) if x == 0.0 { 0.0 } else { x.signum() };
    floor(x) x.floor();
    ceil(x) x.ceil();
    round(x) x.round();
    min(a, b) if b < a { b } else { a };
    max(a, b) if b > a { b } else { a };
    clamp(x, low, high) if x < low { low } else if x > high { high } else { x };
    rem_euclid(x, n) x.rem_euclid(n);
    sqrt(x) x.sqrt();
    pow(x, n) libm::pow(x, n);
    hypot(x, y) libm::hypot(x, y);
    exp(x) libm::exp(x);
    ln(x) libm::log(x);
    sin(radians) libm::sin(radians);
    cos(radians) libm::cos(radians);
    tan(radians) libm::tan(radians);
    asin(x) libm::asin(x);
    acos(x) libm::acos(x);
    atan(x) libm::atan(x);
    atan2(y, x) libm::atan2(y, x);
    to_radians(degrees) degrees.to_radians();
    to_degrees(radians) radians.to_degrees();
}

pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_max_operations(20_000).set_max_call_levels(16).set_max_expr_depths(48, 48);
    add_operators(&mut engine);
    add_functions(&mut engine);
    engine
        .register_iterator::<Range<i64>>()
        .register_iterator::<RangeInclusive<i64>>()
        .register_iterator::<Array>();
    engine.register_fn("int", |x: f64| if x.abs() < 1e15 { Ok(x as i64) } else { unclear() });
    engine.register_fn("int", |x: i64| x);
    engine.register_fn("len", |list: &mut Array| list.len() as i64);
    engine.register_fn("..", |from: i64, to: f64| from..to.ceil() as i64);
    engine.register_fn("..=", |from: i64, to: f64| from..=to.floor() as i64);
    engine
}

pub fn run(engine: &Engine, text: &str, inputs: &[(&str, f64)]) -> Verdict {
    let mut scope = Scope::new();
    scope.push_constant("PI", std::f64::consts::PI);
    for (name, value) in inputs {
        scope.push(*name, *value);
    }
    match engine.eval_with_scope::<Array>(&mut scope, text) {
        Ok(list) => Verdict::Gives(list.iter().map(number_of).collect()),
        Err(error) => match error.unwrap_inner() {
            EvalAltResult::ErrorParsing(..) | EvalAltResult::ErrorFunctionNotFound(..) => {
                panic!("{error}\n{text}")
            }
            EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorTooManyOperations(_) => {
                Verdict::Unclear
            }
            _ => Verdict::Faults(error.to_string()),
        },
    }
}

fn add_operators(engine: &mut Engine) {
    // The fast ones cannot be replaced. They make 1/2 zero and compare with a tolerance.
    engine.set_fast_operators(false);
    let arithmetic: [(&str, Operation<f64>); 6] = [
        ("+", |a, b| a + b),
        ("-", |a, b| a - b),
        ("*", |a, b| a * b),
        ("%", |a, b| a % b),
        ("/", |a, b| a / b),
        ("**", libm::pow),
    ];
    for (symbol, operation) in arithmetic {
        let checked = move |a: f64, b: f64| match operation(a, b) {
            result if result.is_infinite() && a != 0.0 && b != 0.0 => unclear(),
            result => finite(result),
        };
        add_for_fractions(engine, symbol, checked);
        let stays_whole = !matches!(symbol, "/" | "**");
        engine.register_fn(symbol, move |a: i64, b: i64| match checked(a as f64, b as f64)? {
            result if !stays_whole => Ok(Dynamic::from(result)),
            result if result.abs() < 1e15 => Ok(Dynamic::from(result as i64)),
            _ => unclear(),
        });
        // Told that there is no `/=`, Rhai works out `a = a / b`, and so comes to the above.
        let (whole, fraction) = (TypeId::of::<i64>(), TypeId::of::<f64>());
        for types in [[fraction, fraction], [fraction, whole], [whole, whole]] {
            engine.register_raw_fn(format!("{symbol}="), types, |context, _| -> Outcome<()> {
                Err(EvalAltResult::ErrorFunctionNotFound(context.fn_name().into(), Position::NONE)
                    .into())
            });
        }
    }
    let comparisons: [(&str, Operation<bool>); 6] = [
        ("==", |a, b| a == b),
        ("!=", |a, b| a != b),
        ("<", |a, b| a < b),
        ("<=", |a, b| a <= b),
        (">", |a, b| a > b),
        (">=", |a, b| a >= b),
    ];
    for (symbol, comparison) in comparisons {
        add_for_fractions(engine, symbol, move |a, b| Ok(comparison(a, b)));
    }
    engine
        .register_fn("-", |a: f64| -a)
        .register_fn("-", i64::saturating_neg)
        .register_fn("!", |a: bool| !a);
}

/// For every pair of numbers of which one or both are not whole.
fn add_for_fractions<T: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    symbol: &str,
    operation: impl Fn(f64, f64) -> Outcome<T> + Copy + Send + Sync + 'static,
) {
    engine.register_fn(symbol, move |a: f64, b: f64| operation(a, b));
    engine.register_fn(symbol, move |a: f64, b: i64| operation(a, b as f64));
    engine.register_fn(symbol, move |a: i64, b: f64| operation(a as f64, b));
}
