//! Rhai with nothing in it but arithmetic: no file, network, clock or module can be reached.
//! All numbers behave as in a maths lesson, and give the same bits on every platform.

use super::{number_of, wording};
use crate::sim::{number::rounded, rule::Accel};
use rhai::{
    AST, Array, Dynamic, Engine, EvalAltResult, ImmutableString, Map, NativeCallContext, Position,
    Scope,
};
use std::{
    any::TypeId,
    cell::{Cell, RefCell},
    ops::{Range, RangeInclusive},
    sync::LazyLock,
};

// Rhai's own limits are none, or differ between debug and release builds.
pub const CALL_OPERATIONS_MAX: u64 = 20_000;
pub const STEP_OPERATIONS_MAX: u64 = 1_000_000;
const CALL_DEPTH_MAX: usize = 16;
const NESTING_MAX: usize = 48;
const ITEMS_MAX: usize = 5000;
const NAMES_MAX: usize = 200;

type Operation<T> = fn(f64, f64) -> T;
type Outcome<T> = Result<T, Box<EvalAltResult>>;

macro_rules! functions {
    ($($name:ident($($argument:ident),*) $body:expr;)*) => {
        /// The functions that a script can call, with their arguments.
        pub const FUNCTIONS: &[&str] = &[$(concat!(stringify!($name), "(", stringify!($($argument),*), ")")),*];

        fn add_functions(engine: &mut Engine) {
            $(engine.register_fn(stringify!($name), |context: NativeCallContext, $($argument: Dynamic),*| -> Outcome<f64> {
                $(let $argument = argument(&context, &$argument)?;)*
                finite(&context, $body, &[$($argument),*])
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

thread_local! {
    static OPERATIONS: Cell<u64> = const { Cell::new(0) };
    /// The function handed to the rule being run, and that rule's inputs.
    static ACCEL: RefCell<(Option<Accel>, Vec<f64>)> = const { RefCell::new((None, Vec::new())) };
    static PLOTTED: RefCell<Vec<(ImmutableString, f64)>> = const { RefCell::new(Vec::new()) };
}

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    engine
        .set_strict_variables(true)
        .set_max_operations(CALL_OPERATIONS_MAX)
        .set_max_call_levels(CALL_DEPTH_MAX)
        .set_max_expr_depths(NESTING_MAX, NESTING_MAX)
        .set_max_string_size(ITEMS_MAX)
        .set_max_array_size(ITEMS_MAX)
        .set_max_map_size(NAMES_MAX)
        .set_max_variables(NAMES_MAX)
        .set_max_functions(NAMES_MAX)
        .on_progress(|count| {
            OPERATIONS.set(count);
            None
        });
    // Rhai's limits on size do not count what `curry` holds.
    for symbol in ["eval", "print", "debug", "curry"] {
        engine.disable_symbol(symbol);
    }
    // Writing out a list that is thousands deep would overflow a browser's stack.
    engine.register_fn("to_string", |_: &mut Array| "[…]");
    engine.register_fn("to_string", |_: &mut Map| "#{…}");
    add_operators(&mut engine);
    add_functions(&mut engine);
    add_loops(&mut engine);

    engine.register_fn(
        "accel",
        |context: NativeCallContext, position: Dynamic, velocity: Dynamic| {
            let arguments = [argument(&context, &position)?, argument(&context, &velocity)?];
            match ACCEL.with_borrow(|(accel, inputs)| {
                accel.map(|accel| accel(arguments[0], arguments[1], inputs))
            }) {
                Some(result) => finite(&context, result, &arguments),
                None => complaint("this rule is not handed accel".into()),
            }
        },
    );
    // A slider's value is the number in the text, which moving the slider rewrites.
    engine.register_fn(
        "slider",
        |context: NativeCallContext, _: &str, value: Dynamic, _: Dynamic, _: Dynamic| {
            argument(&context, &value)
        },
    );
    engine.register_fn(
        "plot",
        |context: NativeCallContext, name: ImmutableString, value: Dynamic| -> Outcome<f64> {
            let value = argument(&context, &value)?;
            PLOTTED.with_borrow_mut(|plotted| plotted.push((name, value)));
            Ok(value)
        },
    );
    engine
});

pub struct Ran {
    pub result: Outcome<Dynamic>,
    pub operations: u64,
    pub plotted: Vec<(ImmutableString, f64)>,
}

pub fn run(ast: &AST, scope: &mut Scope, accel: Option<Accel>, inputs: &[f64]) -> Ran {
    ACCEL.with_borrow_mut(|handed| {
        handed.0 = accel;
        inputs.clone_into(&mut handed.1);
    });
    let result = ENGINE.eval_ast_with_scope(scope, ast);
    Ran { result, operations: OPERATIONS.take(), plotted: PLOTTED.take() }
}

fn complaint<T>(message: String) -> Outcome<T> {
    Err(EvalAltResult::ErrorArithmetic(message, Position::NONE).into())
}

fn argument(context: &NativeCallContext, value: &Dynamic) -> Outcome<f64> {
    match number_of(value) {
        Some(number) => Ok(number),
        None => complaint(format!(
            "{} needs a number, not {}",
            context.fn_name(),
            wording::of_type(value.type_name())
        )),
    }
}

/// Stops on the line where a NaN or an infinity would be born.
fn finite(context: &NativeCallContext, result: f64, arguments: &[f64]) -> Outcome<f64> {
    if result.is_finite() {
        return Ok(result);
    }
    let (name, arguments) =
        (context.fn_name(), arguments.iter().map(|value| rounded(*value, 4)).collect::<Vec<_>>());
    let sum = match name.starts_with(char::is_alphabetic) {
        true => format!("{name}({})", arguments.join(", ")),
        false => arguments.join(&format!(" {name} ")),
    };
    complaint(format!("{sum} gives no number"))
}

fn add_operators(engine: &mut Engine) {
    // The fast ones cannot be replaced. They make 1/2 zero, compare with a tolerance and use std's `**`.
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
        let checked =
            move |context: &NativeCallContext, a, b| finite(context, operation(a, b), &[a, b]);
        add_for_fractions(engine, symbol, checked);
        // Whole numbers stay whole under the others, so that they can count and index.
        let leaves_the_whole_numbers = matches!(symbol, "/" | "**");
        if leaves_the_whole_numbers {
            engine.register_fn(symbol, move |context: NativeCallContext, a: i64, b: i64| {
                checked(&context, a as f64, b as f64)
            });
        }
        // Told that there is no `/=`, Rhai works out `a = a / b`, and so comes to the above.
        let (whole, fraction) = (TypeId::of::<i64>(), TypeId::of::<f64>());
        let pairs = [[fraction, fraction], [fraction, whole], [whole, whole]];
        for types in &pairs[..2 + usize::from(leaves_the_whole_numbers)] {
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
        add_for_fractions(engine, symbol, move |_, a, b| Ok(comparison(a, b)));
        // Rhai would call these false, and say nothing.
        let (truth, text) = (TypeId::of::<bool>(), TypeId::of::<ImmutableString>());
        for number in [TypeId::of::<i64>(), TypeId::of::<f64>()] {
            for (other, message) in [
                (truth, "write a < b < c as a < b && b < c"),
                (text, "text cannot be compared with a number"),
            ] {
                for types in [[number, other], [other, number]] {
                    engine.register_raw_fn(symbol, types, move |_, _| {
                        complaint::<bool>(message.into())
                    });
                }
            }
        }
    }
    engine
        .register_fn("-", |a: f64| -a)
        .register_fn("-", i64::saturating_neg)
        .register_fn("!", |a: bool| !a);
    engine.register_fn("+", |a: f64| a).register_fn("+", |a: i64| a);
    // In Rhai this is exclusive or, so 2^3 would quietly be 1.
    engine.register_fn("^", |_: i64, _: i64| complaint::<i64>(wording::POWER.into()));
}

/// For every pair of numbers of which one or both are not whole.
fn add_for_fractions<T: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    symbol: &str,
    operation: impl Fn(&NativeCallContext, f64, f64) -> Outcome<T> + Copy + Send + Sync + 'static,
) {
    engine.register_fn(symbol, move |context: NativeCallContext, a: f64, b: f64| {
        operation(&context, a, b)
    });
    engine.register_fn(symbol, move |context: NativeCallContext, a: f64, b: i64| {
        operation(&context, a, b as f64)
    });
    engine.register_fn(symbol, move |context: NativeCallContext, a: i64, b: f64| {
        operation(&context, a as f64, b)
    });
}

fn add_loops(engine: &mut Engine) {
    engine
        .register_iterator::<Range<i64>>()
        .register_iterator::<RangeInclusive<i64>>()
        .register_iterator::<Array>();
    engine.register_fn("int", |x: f64| x as i64).register_fn("int", |x: i64| x);
    engine.register_fn("len", |list: &mut Array| list.len() as i64);
    // Inputs and constants are never of the whole-number type, but may still end a range.
    engine.register_fn("..", |from: i64, to: f64| from..to.ceil() as i64);
    engine.register_fn("..=", |from: i64, to: f64| from..=to.floor() as i64);
}
