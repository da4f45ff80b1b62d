//! An equation, bound to the columns of a table.

use super::Shape;
use crate::parse::{NameOf, Place, Refusal, names};
use crate::script::{Formula, KnownUnits, Outline, Units};
use crate::sim::{constant::same_name, number};
use std::f64::consts::{E, PI, TAU};
use std::sync::Arc;

const PARAMETERS_MAX: usize = 10;

/// A column of numbers, with NaN for an empty cell.
#[derive(Clone, Debug)]
pub struct Data {
    pub name: String,
    pub unit: String,
    pub values: Arc<[f64]>,
}

impl Data {
    /// Its values as the uncertainties of `measured`, in that column's unit.
    pub fn as_errors_of(&self, measured: &Self) -> Result<Arc<[f64]>, Refusal> {
        let factor =
            Units::factor(&self.unit, &measured.unit).ok_or_else(|| Refusal::ErrorUnits {
                errors: self.unit.clone(),
                name: measured.name.clone(),
                unit: measured.unit.clone(),
            })?;
        Ok(self.values.iter().map(|value| value * factor).collect())
    }
}

pub struct Model {
    /// Its inputs are the variables, the parameters, and then the numbers that it names: `e` and `pi`.
    formula: Formula,
    named_numbers: Vec<f64>,
    pub variables: Vec<Data>,
    /// What its left side gives.
    pub y: Data,
    pub parameters: Vec<Parameter>,
    /// The uncertainty of each y.
    pub errors: Option<Arc<[f64]>>,
    /// Those that have every value.
    pub rows: Vec<usize>,
    /// Whether it is one of the usual curves, whose parameters have known meanings.
    is_usual: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// `None` if it cannot be told.
    pub units: Option<Units>,
    /// The value that the user has given it to start from.
    pub start: Option<f64>,
}

fn in_formula(text: &str) -> impl Fn(String) -> Refusal {
    move |message| Refusal::Formula(message).within(Place::Formula(names::shortened(text.trim())))
}

/// The column that `name` means, in any letter case. Failing that, `x` and `y` are those that are plotted.
fn loosely<'a>(name: &str, columns: &'a [Data], [x, y]: [usize; 2]) -> Option<&'a Data> {
    let plotted = [("x", x), ("y", y)]
        .into_iter()
        .find(|(axis, _)| *axis == name)
        .and_then(|(_, place)| columns.get(place));
    columns.iter().find(|column| same_name(&column.name, name)).or(plotted)
}

fn exactly<'a>(name: &str, columns: &'a [Data]) -> Option<&'a Data> {
    columns.iter().find(|column| column.name == name)
}

pub fn known_units<'a>(named: impl IntoIterator<Item = (&'a str, &'a str)>) -> KnownUnits {
    named.into_iter().filter_map(|(name, unit)| Some((name.into(), Units::parse(unit)?))).collect()
}

/// A sine of degrees gives numbers that look right, and are not.
pub fn check_angles(outline: &Outline, known: &KnownUnits) -> Result<(), Refusal> {
    outline.given_degrees(known).map_or(Ok(()), |function| Err(Refusal::Degrees(function.into())))
}

/// A column, or a formula of columns such as `T^2`.
fn left_side(text: &str, columns: &[Data], axes: [usize; 2]) -> Result<Data, Refusal> {
    let outline = Outline::of(text).map_err(in_formula(text))?;
    let names = outline.names();
    let mut used = Vec::new();
    for name in &names {
        let unknown = || names::find(NameOf::Column, name, columns, |column| &column.name);
        used.push(
            exactly(name, columns)
                .or_else(|| loosely(name, columns, axes))
                .map_or_else(unknown, Ok)?,
        );
    }
    match used[..] {
        [] => return Err(Refusal::ModelSyntax),
        [only] if names[0] == text.trim() => return Ok(only.clone()),
        _ => {}
    }
    let formula = Formula::new(text, &names).map_err(in_formula(text))?;
    let value = |row: usize| {
        let cells: Vec<_> = used
            .iter()
            .map(|column| Some(column.values[row]).filter(|cell| !cell.is_nan()))
            .collect();
        formula.value(&cells).unwrap_or(f64::NAN)
    };
    let known =
        known_units(names.iter().copied().zip(used.iter().map(|column| column.unit.as_str())));
    check_angles(&outline, &known)?;
    let unit = outline.units(&known).unwrap_or_default().to_string();
    Ok(Data {
        name: text.trim().into(),
        unit,
        values: (0..used[0].values.len()).map(value).collect(),
    })
}

impl Model {
    /// `axes` are the places of the plotted columns, and `errors` that of y's uncertainties.
    pub fn new(
        shape: &Shape,
        columns: &[Data],
        axes: [usize; 2],
        errors: Option<usize>,
    ) -> Result<Self, Refusal> {
        if columns.len() < 2 {
            return Err(Refusal::FitColumns);
        }
        // A usual shape sees only the plotted columns, so that no other can be taken for one of its parameters.
        let plotted = |(name, place): (&str, usize)| {
            Some(Data { name: name.into(), ..columns.get(place)?.clone() })
        };
        let as_axes: Vec<Data> = ["x", "y"].into_iter().zip(axes).filter_map(plotted).collect();
        let is_usual = matches!(shape, Shape::Usual(_));
        let visible = if is_usual { &as_axes } else { columns };

        let equation = shape.equation("x", "y");
        let (left, right) = equation.split_once('=').ok_or(Refusal::ModelSyntax)?;
        let mut y = left_side(left, visible, axes)?;
        let outline = Outline::of(right).map_err(in_formula(right))?;
        let names = outline.names();
        let names_a_column = names.iter().any(|name| exactly(name, visible).is_some());
        let column_for = |name: &str| match names_a_column {
            true => exactly(name, visible),
            // A parameter `a` must not be taken for a column `A`, if there is an x.
            false => loosely(name, visible, axes).filter(|_| name == "x" || !names.contains(&"x")),
        };
        let (mut inputs, mut unknown): (Vec<&str>, Vec<&str>) =
            names.iter().partition(|name| column_for(name).is_some());
        let mut variables: Vec<Data> =
            inputs.iter().filter_map(|name| column_for(name)).cloned().collect();
        let mut numbers = vec![("pi", PI), ("Pi", PI)];
        numbers.extend(right.replace(' ', "").contains("e^").then_some(("e", E)));
        numbers.retain(|(number, _)| unknown.extract_if(.., |name| name == number).count() > 0);
        if variables.is_empty() {
            let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
            return Err(Refusal::ModelVariables(names.join(", ")));
        } else if !(1..=PARAMETERS_MAX).contains(&unknown.len()) {
            return Err(Refusal::ModelParameters { max: PARAMETERS_MAX });
        }

        let mut known = known_units(
            inputs.iter().copied().zip(variables.iter().map(|each| each.unit.as_str())),
        );
        check_angles(&outline, &known)?;
        known.extend(numbers.iter().map(|(name, _)| (name.to_string(), Units::default())));
        outline.deduce_units(Units::parse(&y.unit).as_ref(), &mut known);
        let parameter = |name: &&str| Parameter {
            name: name.to_string(),
            units: known.get(*name).cloned(),
            start: None,
        };
        let parameters = unknown.iter().map(parameter).collect();
        inputs.extend(unknown.into_iter().chain(numbers.iter().map(|(name, _)| *name)));
        if is_usual {
            [variables[0], y] = axes.map(|place| columns[place].clone());
        }

        let is_whole =
            |row: &usize| variables.iter().chain([&y]).all(|column| !column.values[*row].is_nan());
        Ok(Self {
            formula: Formula::new(right, &inputs).map_err(in_formula(right))?,
            rows: (0..y.values.len()).filter(is_whole).collect(),
            errors: errors.map(|place| columns[place].as_errors_of(&y)).transpose()?,
            named_numbers: numbers.into_iter().map(|(_, value)| value).collect(),
            variables,
            y,
            parameters,
            is_usual,
        })
    }

    /// Reads `a = 1; b = 0.5`. A comma and a space may part them too.
    pub fn start_from(&mut self, typed: &str) -> Result<(), Refusal> {
        for start in typed.replace(", ", ";").split(';').filter(|start| !start.trim().is_empty()) {
            let (name, value) = start.split_once('=').ok_or(Refusal::StartSyntax)?;
            let exact = self.parameters.iter().position(|each| each.name == name.trim());
            let loose = || {
                names::find(
                    NameOf::Parameter,
                    name,
                    self.parameters.iter().enumerate(),
                    |(_, each)| &each.name,
                )
            };
            let place = exact.map_or_else(|| loose().map(|(place, _)| place), Ok)?;
            self.parameters[place].start = Some(number::parse(value, "")?);
        }
        Ok(())
    }

    /// Whether there are rows enough, and each has a weight.
    pub fn check(&self) -> Result<(), Refusal> {
        // With no more rows than parameters, nothing is left to judge the errors by.
        let needed = self.parameters.len() + 1;
        if self.rows.len() < needed {
            return Err(Refusal::FitRows { needed, rows: self.rows.len() });
        }
        let varies = |column: &Data| {
            self.rows.iter().any(|row| column.values[*row] != column.values[self.rows[0]])
        };
        let has_no_weight =
            |row: &&usize| self.error_of(**row).is_nan() || self.error_of(**row) <= 0.0;
        match self.rows.iter().find(has_no_weight) {
            Some(row) => Err(Refusal::FitWeight.within(Place::Row(row + 1))),
            None if !self.variables.iter().any(varies) => Err(Refusal::FitSpread),
            None => Ok(()),
        }
    }

    /// Those of its size, cycle and phase, if it is one of the usual waves.
    pub(super) fn places_of_a_wave(&self) -> Option<[usize; 3]> {
        let place_of = |name| self.parameters.iter().position(|each| each.name == name);
        Some([place_of("size")?, place_of("cycle")?, place_of("phase")?]).filter(|_| self.is_usual)
    }

    /// Many sets of values give the same wave. This is the one with a positive size and cycle, and the least phase.
    pub(super) fn plainest(&self, values: &[f64]) -> Vec<f64> {
        let mut values = values.to_vec();
        if let Some([size, cycle, phase]) = self.places_of_a_wave() {
            let half_turn = if values[size] < 0.0 { PI } else { 0.0 };
            let angle = values[cycle].signum() * values[phase] + half_turn;
            values[phase] = libm::remainder(angle, TAU);
            values[size] = values[size].abs();
            values[cycle] = values[cycle].abs();
        }
        values
    }

    pub fn error_of(&self, row: usize) -> f64 {
        self.errors.as_ref().map_or(1.0, |errors| errors[row])
    }

    /// What it gives for these values of its variables. NaN stands for no number.
    pub fn at(&self, variables: impl Iterator<Item = f64>, parameters: &[f64]) -> f64 {
        let all =
            variables.chain(parameters.iter().copied()).chain(self.named_numbers.iter().copied());
        self.formula.value(&all.map(Some).collect::<Vec<_>>()).unwrap_or(f64::NAN)
    }

    pub fn at_row(&self, row: usize, parameters: &[f64]) -> f64 {
        self.at(self.variables.iter().map(|column| column.values[row]), parameters)
    }
}
