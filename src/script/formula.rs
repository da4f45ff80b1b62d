//! A formula: one expression over named numbers, written as on a calculator.

use super::{
    engine::{self, ENGINE},
    number_of, source, wording,
};
use rhai::{AST, EvalAltResult, Scope};
use unicode_xid::UnicodeXID;

const BYTES_MAX: usize = 500;

pub struct Formula {
    ast: AST,
    /// The variables that it mentions, each with its place among all that it could.
    used: Vec<(usize, String)>,
}

impl Formula {
    pub fn new(text: &str, names: &[&str]) -> Result<Self, String> {
        if text.len() > BYTES_MAX {
            return Err(format!("a formula has at most {BYTES_MAX} characters"));
        }
        let mut text = text.trim().to_owned();
        // A zero before a leading minus makes −x² the negative of a square, as it is on paper.
        for (written, meant) in
            [("^", "**"), ("²", "**2"), ("×", "*"), ("−", "-"), ("π", "PI"), ("(-", "(0-")]
        {
            text = text.replace(written, meant);
        }
        text.insert_str(0, if text.starts_with('-') { "0" } else { "" });
        source::check_powers(&text).map_err(|mistake| mistake.message)?;

        let is_used =
            |name: &str| text.split(|c: char| !c.is_xid_continue()).any(|word| word == name);
        let used = names
            .iter()
            .enumerate()
            .filter(|(_, name)| is_used(name))
            .map(|(place, name)| (place, name.to_string()));
        let mut formula = Self { ast: AST::empty(), used: used.collect() };
        let mut scope = formula.scope(|_| Some(1.0)).unwrap_or_default();
        let variables = [names, &["PI"]].concat();
        formula.ast = ENGINE
            .compile_expression_with_scope(&scope, &text)
            .map_err(|error| wording::of_syntax(&error, &text, &variables).message)?;
        match engine::run(&formula.ast, &mut scope, None, &[]).result {
            Ok(result) if number_of(&result).is_none() => {
                Err(format!("it gives {}, and not a number", wording::of_type(result.type_name())))
            }
            Err(error) if !matches!(*error, EvalAltResult::ErrorArithmetic(..)) => {
                Err(wording::of_run(&error, 1).message)
            }
            _ => Ok(formula),
        }
    }

    fn scope(&self, value_of: impl Fn(usize) -> Option<f64>) -> Option<Scope<'static>> {
        let mut scope = Scope::new();
        scope.push_constant("PI", std::f64::consts::PI);
        for (place, name) in &self.used {
            scope.push_constant(name, value_of(*place)?);
        }
        Some(scope)
    }

    /// `None` if a variable that it uses has no value, or if it gives no number, as 1/0 does not.
    pub fn value(&self, values: &[Option<f64>]) -> Option<f64> {
        let mut scope = self.scope(|place| values[place])?;
        number_of(&engine::run(&self.ast, &mut scope, None, &[]).result.ok()?)
            .filter(|value| value.is_finite())
    }
}
