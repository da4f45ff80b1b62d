//! Least squares, against published figures.

use crate::cli::{Ended, Shell};
use serde_json::Value;
use tweaklab::sim::Random;

/// NIST's Statistical Reference Datasets, "Norris": the calibration of ozone monitors.
const NORRIS: &str =
    "y,x 0.1,0.2 338.8,337.4 118.1,118.2 888.0,884.6 9.2,10.1 228.1,226.5 668.5,666.3
998.5,996.3 449.1,448.6 778.9,777.0 559.2,558.2 0.3,0.4 0.1,0.6 778.1,775.5 668.8,666.9 339.3,338.0
448.9,447.5 10.8,11.6 557.7,556.0 228.3,228.1 998.0,995.8 888.8,887.6 119.6,120.2 0.3,0.3 0.6,0.3
557.6,556.8 339.3,339.1 888.0,887.2 998.5,999.0 778.9,779.0 10.2,11.1 117.6,118.3 228.9,229.2
668.4,669.1 449.2,448.9 0.2,0.5";

/// The same collection's "Misra1a": the adsorption of a single layer of molecules.
const MISRA_1A: &str = "x,y 77.6,10.07 114.9,14.73 141.1,17.94 190.8,23.93 239.9,29.61 289.0,35.18
332.8,40.02 378.4,44.82 434.8,50.76 477.3,55.05 536.8,61.01 593.1,66.40 689.1,75.47 760.0,81.78";

/// The first of Anscombe's four data sets (1973).
const ANSCOMBE: &str =
    "x,y 10,8.04 8,6.95 13,7.58 9,8.81 11,8.33 14,9.96 6,7.24 4,4.26 12,10.84 7,4.82 5,5.68";

/// A space ends a row of `rows`.
fn try_to_fit(rows: &str, model: &str, options: &str) -> Ended {
    let shell = Shell::new();
    shell.write("rows.csv", &rows.replace(' ', "\n"));
    Shell::ended(shell.command(&format!("fit rows.csv --json {options}")).args(["--model", model]))
}

fn fit(rows: &str, model: &str, options: &str) -> Value {
    let ended = try_to_fit(rows, model, options);
    assert_eq!(ended.status, 0, "{model}: {}", ended.error);
    serde_json::from_str(&ended.out).unwrap()
}

fn value_and_error(fit: &Value, name: &str) -> [f64; 2] {
    ["value", "error"].map(|key| fit["parameters"][name][key].as_f64().unwrap())
}

fn assert_agrees(fit: &Value, name: &str, published: [f64; 2], share: f64) {
    for (found, published) in value_and_error(fit, name).into_iter().zip(published) {
        assert!((found / published - 1.0).abs() < share, "{name}: {found}, and not {published}");
    }
}

#[test]
fn norris_agrees_to_six_digits() {
    let fit = fit(NORRIS, "y = b0 + b1 * x", "");
    assert_agrees(&fit, "b0", [-0.262323073774029, 0.232818234301152], 5e-7);
    assert_agrees(&fit, "b1", [1.00211681802045, 0.000429796848199937], 5e-7);
}

#[test]
fn misra1a_agrees_to_six_digits_from_either_start_or_none() {
    for starts in ["--start b1=500 b2=1e-4", "--start b1=250 b2=5e-4", ""] {
        let fit = fit(MISRA_1A, "y = b1 * (1 - exp(-b2 * x))", starts);
        assert_agrees(&fit, "b1", [238.94212918, 2.7070075241], 5e-7);
        assert_agrees(&fit, "b2", [5.5015643181e-4, 7.2668688436e-6], 5e-7);
    }
}

#[test]
fn a_line_matches_anscombes_figures() {
    let fit = fit(ANSCOMBE, "line", "");
    assert_agrees(&fit, "slope", [0.5001, 0.1179], 1e-4);
    assert_agrees(&fit, "intercept", [3.0001, 1.1247], 1e-4);
}

#[test]
fn uncertainties_weigh_the_rows_and_set_the_error() {
    // The slope is Σwxy / Σwx², and its error 1 / √Σwx², where w = 1 / dy².
    let fit = fit("x,y,dy 1,2,1 2,5,0.5 3,5,2", "line through zero", "--errors dy");
    assert_agrees(&fit, "slope", [45.75 / 19.25, 1.0 / 19.25f64.sqrt()], 1e-7);
}

#[test]
fn a_damped_wave_is_found_with_no_start_and_has_its_units() {
    for seed in 0..6 {
        let mut random = Random::new(seed);
        let (cycle, rate) = (0.6 + 2.0 * random.unit(), 0.05 + 0.2 * random.unit());
        let mut rows = String::from("t(s),x(cm)");
        for row in 0..300 {
            let time = f64::from(row) / 30.0;
            let wave = libm::cos(std::f64::consts::TAU * time / cycle + seed as f64);
            rows +=
                &format!(" {time},{}", 9.0 * libm::exp(-rate * time) * wave + 0.2 * random.unit());
        }
        let fit = fit(&rows, "damped wave", "");
        assert!((value_and_error(&fit, "size")[0] - 9.0).abs() < 0.1, "{seed}: {fit}");
        for (name, truth, unit) in [("cycle", cycle, "s"), ("rate", rate, "/s")] {
            let [value, error] = value_and_error(&fit, name);
            assert!((value - truth).abs() < 4.0 * error && error < 0.02 * truth, "{seed}: {fit}");
            assert_eq!(fit["parameters"][name]["unit"], unit);
        }
    }
}

#[test]
fn a_fit_that_does_not_converge_gives_no_number() {
    for model in ["y = a * b * x", "y = sqrt(-1 - a^2) * x", "y = x + 0 * a"] {
        let ended = try_to_fit(ANSCOMBE, model, "");
        assert_eq!(ended.status, 1, "{model}: {}", ended.out);
        assert!(
            ended.out.contains("false")
                && !ended.out.contains("parameters")
                && !ended.error.is_empty()
        );
    }
}

#[test]
fn a_wave_is_not_taken_for_a_faster_one_through_the_same_rows() {
    for (count, step, noise) in [(20, 0.25, 0.0), (40, 0.4, 0.05), (3000, 0.01, 0.35)] {
        for seed in 0..8 {
            let mut random = Random::new(seed);
            let mut rows = String::from("t,x");
            for row in 0..count {
                let time = f64::from(row) * step;
                let wave = libm::cos(std::f64::consts::TAU * time / 1.428 + 0.8 * seed as f64);
                rows += &format!(" {time:.2},{:.4}", wave + noise * random.bell());
            }
            let [cycle, _] = value_and_error(&fit(&rows, "wave", ""), "cycle");
            assert!((cycle - 1.428).abs() < 0.01, "{count} rows, seed {seed}: {cycle}");
        }
    }
}

#[test]
fn units_that_would_spoil_a_fit_are_converted_or_refused() {
    let rows = "L(m),T(s),dT(ms),i(deg) 0.25,1,10,10 1,2,10,20 4,4,10,30";
    // The error of T / √L is 0.01 / √ΣL.
    let fitted = fit(rows, "T = k * pi * sqrt(L) / PI", "--errors dT");
    assert_agrees(&fitted, "k", [2.0, 0.01 / 5.25f64.sqrt()], 1e-6);
    for (model, options, words) in [
        ("T^2 = k * L", "--errors dT", "uncertainties are in ms"),
        ("T = k * sin(i)", "", "to_radians"),
        ("cos(i) = k * L", "", "to_radians"),
    ] {
        let ended = try_to_fit(rows, model, options);
        assert!(ended.status == 2 && ended.error.contains(words), "{model}: {}", ended.error);
    }
    fit(rows, "T = k * sin(to_radians(i))", "");
}
