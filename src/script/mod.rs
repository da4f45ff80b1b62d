//! Rules typed by users, in Rhai. This is the only module that knows of that language.

mod engine;
mod formula;
mod source;
mod wording;

pub use engine::FUNCTIONS;
pub use formula::Formula;
pub use source::{ScriptSlider, plot_names, sliders};

use crate::sim::{
    Schema, Value,
    constant::same_name,
    number,
    rule::{Call, Mistake, Rule, Script},
};
use engine::{ENGINE, STEP_OPERATIONS_MAX};
use rhai::{AST, Dynamic, EvalAltResult, Scope};
use std::sync::Arc;

const BYTES_MAX: usize = 20_000;
const PLOTS_MAX: usize = 3;

struct Compiled {
    ast: AST,
    rule: &'static Rule,
    /// The constants that it mentions: their indices and names.
    constants: Vec<(usize, &'static str)>,
    /// Where its result is worked out.
    last_line: usize,
}

/// Also tries the script once, since Rhai finds a misspelt function only by calling it.
pub fn compile(game: &Schema, rule: &'static Rule, text: &str) -> Result<Arc<dyn Script>, Mistake> {
    let last_line = source::last_line(text);
    if text.len() > BYTES_MAX {
        return Err(Mistake {
            line: 1,
            message: format!("a script has at most {BYTES_MAX} characters"),
        });
    }
    sliders(text)?;
    source::check_powers(text)?;
    source::check_choices(text, game)?;
    if let Some(taken) = plot_names(text)
        .iter()
        .find(|name| game.probes.keys().any(|probe| same_name(probe.name(), name)))
    {
        let line =
            1 + text.lines().position(|line| line.contains(&format!("\"{taken}\""))).unwrap_or(0);
        return Err(Mistake {
            line,
            message: format!("the game has a probe {taken} already: give the plot another name"),
        });
    }
    if plot_names(text).len() > PLOTS_MAX {
        return Err(Mistake {
            line: last_line,
            message: format!("a script can plot at most {PLOTS_MAX} values"),
        });
    }

    let constant_names = || game.constants.keys().map(|constant| constant.name());
    let constants = constant_names().enumerate().filter(|(_, name)| text.contains(name)).collect();
    let mut script = Compiled { ast: AST::empty(), rule, constants, last_line };
    let inputs: Vec<f64> = rule.inputs.iter().map(|input| input.example).collect();
    let defaults: Vec<Value> =
        game.constants.values().map(|constant| constant.default.clone()).collect();
    let mut scope = script.scope(&inputs, &defaults);

    let variables: Vec<&str> =
        rule.inputs.iter().map(|input| input.name).chain(constant_names()).chain(["PI"]).collect();
    script.ast = match ENGINE.compile_with_scope(&scope, text) {
        Ok(ast) => ast,
        // A stored preset may have it, and must still open. So it stops the run instead.
        Err(_) if let Some(line) = source::line_with(text, "curry") => {
            return Ok(Arc::new(Mistake {
                line,
                message: "curry cannot be used in a rule".into(),
            }));
        }
        Err(error) => return Err(wording::of_syntax(&error, text, &variables)),
    };
    match engine::run(&script.ast, &mut scope, rule.accel, &inputs).result {
        Ok(result) if result.is_unit() => Err(script.wrong_result(&result)),
        Err(error)
            if matches!(
                error.unwrap_inner(),
                EvalAltResult::ErrorFunctionNotFound(..) | EvalAltResult::ErrorVariableNotFound(..)
            ) =>
        {
            Err(wording::of_run(&error, last_line))
        }
        // Any other fault may depend on the inputs, so it waits for the run.
        _ => Ok(Arc::new(script)),
    }
}

fn number_of(value: &Dynamic) -> Option<f64> {
    value.as_float().ok().or_else(|| value.as_int().ok().map(|whole| whole as f64))
}

impl Compiled {
    fn scope(&self, inputs: &[f64], constants: &[Value]) -> Scope<'static> {
        let mut scope = Scope::new();
        scope.push_constant("PI", std::f64::consts::PI);
        for (index, name) in &self.constants {
            match &constants[*index] {
                Value::Number(number) => scope.push_constant(*name, *number),
                word => scope.push_constant(*name, word.to_string()),
            };
        }
        for (input, value) in self.rule.inputs.iter().zip(inputs) {
            scope.push(input.name, *value);
        }
        scope
    }

    fn wrong_result(&self, result: &Dynamic) -> Mistake {
        let names: Vec<&str> = self.rule.results.iter().map(|result| result.name).collect();
        let wanted = match names[..] {
            [name] => format!("a number, the {name}"),
            _ => format!("a list of {} numbers, [{}]", names.len(), names.join(", ")),
        };
        let message = match result.is_unit() {
            true => format!(
                "there is no result. The last line must give {wanted}, whichever way an if goes"
            ),
            false => format!(
                "the result is {}, but it must be {wanted}",
                wording::of_type(result.type_name())
            ),
        };
        Mistake { line: self.last_line, message }
    }

    fn read(&self, result: &Dynamic, numbers: &mut [f64]) -> Result<(), Mistake> {
        let list = result.as_array_ref();
        let values = list.as_deref().map_or(std::slice::from_ref(result), Vec::as_slice);
        if values.len() != numbers.len() {
            return Err(self.wrong_result(result));
        }
        for ((value, number), output) in values.iter().zip(numbers).zip(self.rule.results) {
            *number = number_of(value).ok_or_else(|| self.wrong_result(value))?;
            if !output.allowed.contains(number) {
                let [found, min, max] = [*number, *output.allowed.start(), *output.allowed.end()]
                    .map(|value| number::rounded(value, 6));
                let message = match number.is_finite() {
                    true => format!(
                        "the {} is {found}, but it must be from {min} to {max}",
                        output.name
                    ),
                    false => format!("the {} is {found}, which is no number", output.name),
                };
                return Err(Mistake { line: self.last_line, message });
            }
        }
        Ok(())
    }
}

impl Script for Mistake {
    fn call(&self, _: &mut Call) -> Result<(), Mistake> {
        Err(self.clone())
    }
}

impl Script for Compiled {
    fn call(&self, call: &mut Call) -> Result<(), Mistake> {
        let ran = engine::run(
            &self.ast,
            &mut self.scope(call.inputs, call.constants),
            self.rule.accel,
            call.inputs,
        );
        *call.operations += ran.operations;
        let result = ran.result.map_err(|error| wording::of_run(&error, self.last_line))?;
        if *call.operations > STEP_OPERATIONS_MAX {
            let message =
                "this is called so often in one step that it takes too long in all".into();
            return Err(Mistake { line: self.last_line, message });
        }
        for (name, value) in ran.plotted {
            if let Some((_, latest)) = call.plotted.iter_mut().find(|(each, _)| each.name() == name)
            {
                *latest = Some(value);
            }
        }
        self.read(&result, call.results)
    }
}
