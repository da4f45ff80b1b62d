//! Tables as people save them, and as they leave again.

use crate::cli::Shell;
use tweaklab::parse::{
    Refusal,
    table::{ROWS_MAX, Table},
};
use tweaklab::sim::number::Decimals;

pub const FORMS: [&str; 11] = [
    "t （s）,x （m）\n０.５,1.25\n1,-2.5\n1.5,1200\n",
    "t,x (m)\ns,-\n0.5,1.25\n1,-2.5\n1.5,1200\n",
    "t (s),x (m)\n0.5,1.25\n1,-2.5\n1.5,1200\n",
    "t [s];x [m]\r\n0,5;1,25\r\n1;-2,5\r\n1,5;1.200,0\r\n",
    "t / s\tx / m\n0,5\t1,25\n\n1\t−2,5\n1,5\t1200\n\n",
    "Run 2, on the desk\n\nt (s),x (m)\n\"0,5\",\"1,25\"\n1,\"-2,5\"\n\"1,5\",1200\n",
    "mass_A\nt\tx\ns\tm\n5.0E-1\t1.25E0\n1.0E0\t-2.5E0\n1.5E0\t1.2E3\n",
    "t (s)  x (m)\n0.5  1.25\n1    -2.5\n1.5  1200\n",
    "t,x\n0.5 s,1.25 m\n1 s,-2.5 m\n1.5 s,\"1,200.0 m\"\n",
    ",t (s),x (m),note\n,0.5,1.25,good\n,,,\n,1,-2.5,\n,1.5,1200,blurred\n",
    "| t (s) | x (m) |\n| --- | --- |\n| 0.5 | 1.25 |\n| 1 | -2.5 |\n| 1.5 | 1200 |\n",
];

#[test]
fn each_form_gives_the_same_table() {
    for text in FORMS {
        let table = Table::read(text, None).unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
        let headings: Vec<_> = table.headings.iter().map(|each| [&each.name, &each.unit]).collect();
        assert_eq!(headings, [["t", "s"], ["x", "m"]], "{text}");
        assert_eq!(table.columns, [[0.5, 1.0, 1.5], [1.25, -2.5, 1200.0]], "{text}");
    }
}

#[test]
fn a_mark_that_could_be_either_is_asked_about() {
    let text = "n\tmass\n1\t1,387\n2\t950\n";
    assert!(matches!(Table::read(text, None).unwrap_err().cause(), Refusal::AmbiguousMark(_)));
    for (decimals, value) in [(Decimals::Comma, 1.387), (Decimals::Point, 1387.0)] {
        assert_eq!(Table::read(text, Some(decimals)).unwrap().columns[1][0], value);
    }
    let settled = Table::read(&text.replace("950", "0,95"), None).unwrap();
    assert_eq!(settled.columns[1], [1.387, 0.95]);
}

#[test]
fn a_row_that_would_spoil_a_fit_is_refused_with_its_line() {
    for (row, words) in
        [("3,1O.5", "1O.5"), ("Total,9", "Total"), ("3,4 cm", "cm"), ("3,4,5", "line 4")]
    {
        let text = format!("t,x (m)\n1,2.5\n2,3.5\n{row}\n4,5.5\n5,6.5\n");
        let message = Table::read(&text, None).unwrap_err().to_string();
        assert!(message.contains("line 4") && message.contains(words), "{row}: {message}");
    }
}

#[test]
fn the_limit_is_taken_and_one_row_more_is_refused() {
    let text = format!("t,x\n{}", "1,2.5\n".repeat(ROWS_MAX));
    assert_eq!(Table::read(&text, None).unwrap().row_count(), ROWS_MAX);
    assert_eq!(Table::read(&(text + "1,2\n"), None), Err(Refusal::TooManyRows { max: ROWS_MAX }));
}

#[test]
fn a_table_with_decimal_commas_has_the_same_numbers() {
    let shell = Shell::new();
    shell.json("run swing/pendulum --seconds 1 --csv points.csv");
    shell.json("run swing/pendulum --seconds 1 --csv commas.csv --decimal-comma");
    let [points, commas] =
        ["points.csv", "commas.csv"].map(|name| String::from_utf8(shell.read(name)).unwrap());
    let numbers = |text: &str| text.split_once('\n').unwrap().1.to_owned();
    assert!(numbers(&commas).contains(',') && !numbers(&commas).contains('.'));
    assert_eq!(numbers(&commas).replace(',', ".").replace(';', ","), numbers(&points));
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, words) in [
        ("L (m),T (s)\n0.2,0.90*\n0.4,1.27\n0.6,1.55\n", "line 2"),
        ("n,R\n1,470\n2,1k\n3,1.5k\n", "\"1k\" has a unit"),
        ("n\tm\n1\t950\n2\t1.900\n3\t2.850\n", "not clear"),
        ("t x v\n1 2 5\n2   6\n3 6 7\n", "fewer cells"),
        ("who;x;y\na;1;2\nb;2;4\nMittelwert;1,5;3\n", "Mittelwert"),
    ] {
        let message = Table::read(text, None).expect_err(text).to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn a_heading_keeps_its_power_and_its_function() {
    let table = Table::read("sin(i),ln(V) (V),T² (s²),a (m/(s^2))\n1,2,3,4\n", None).unwrap();
    let headings: Vec<_> = table.headings.iter().map(|each| [&each.name, &each.unit]).collect();
    assert_eq!(headings, [["sin_i", ""], ["ln_V", "V"], ["T2", "s²"], ["a", "m/(s^2)"]]);
}
