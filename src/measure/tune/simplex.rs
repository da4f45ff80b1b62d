//! Nelder and Mead's method, from argmin, kept within the ranges.

use argmin::{
    core::{CostFunction, Error, IterState, Problem, Solver, State},
    solver::neldermead::NelderMead,
};
use argmin_math::{ArgminAdd, ArgminMul, ArgminSub};

/// How far along its range each free constant is, from 0 to 1.
pub type Point = Vec<f64>;

/// A corner of the simplex. It may lie beyond the ranges.
#[derive(Clone)]
struct Corner(Point);

impl ArgminAdd<Self, Self> for Corner {
    fn add(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a + b).collect())
    }
}

impl ArgminSub<Self, Self> for Corner {
    fn sub(&self, other: &Self) -> Self {
        self.add(&other.mul(&-1.0))
    }
}

impl ArgminMul<f64, Self> for Corner {
    fn mul(&self, factor: &f64) -> Self {
        Self(self.0.iter().map(|share| share * factor).collect())
    }
}

struct Bounded<'a>(&'a dyn Fn(&[f64]) -> f64);

fn clamped(point: &[f64]) -> Point {
    point.iter().map(|share| share.clamp(0.0, 1.0)).collect()
}

pub fn distance_squared(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

impl CostFunction for Bounded<'_> {
    type Param = Corner;
    type Output = f64;

    /// Beyond a range, the cost is that at its end and a little more, which leads the search back.
    fn cost(&self, Corner(point): &Corner) -> Result<f64, Error> {
        let inside = clamped(point);
        let cost = self.0(&inside);
        Ok(cost + (1.0 + cost.abs()) * distance_squared(point, &inside))
    }
}

/// The cheapest point that it finds from `start`, with first steps of `reach`. `cost` gives only finite numbers.
pub fn minimise(
    start: &[f64],
    reach: f64,
    steps_max: usize,
    cost: &dyn Fn(&[f64]) -> f64,
    is_enough: &dyn Fn(&[f64]) -> bool,
) -> Point {
    let mut corners = vec![Corner(start.to_vec())];
    for axis in 0..start.len() {
        let mut corner = start.to_vec();
        corner[axis] += if corner[axis] + reach <= 1.0 { reach } else { -reach };
        corners.push(Corner(corner));
    }
    let mut method = NelderMead::new(corners);
    let mut problem = Problem::new(Bounded(cost));
    let mut stepped = method.init(&mut problem, IterState::new());
    let mut best = start.to_vec();
    for _ in 0..steps_max {
        let Ok((state, _)) = stepped else { break };
        best = state.get_param().map_or(best, |Corner(point)| clamped(point));
        let has_closed_in = Solver::<Bounded, _>::terminate(&mut method, &state).terminated();
        if has_closed_in || is_enough(&best) {
            break;
        }
        stepped = method.next_iter(&mut problem, state);
    }
    best
}
