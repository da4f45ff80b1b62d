//! Exported constants, read back by each language's own reader.
//!
//! Those that need a program which Rust does not bring are ignored here. `.ci/run` installs those, and runs them.

use crate::cli::Shell;
use serde::Deserialize;

/// Whatever would end a comment or a string in one of the languages.
const NASTY: &str = "a\"b\\ */ ]] --[[ ${x} \u{2028} oops() \u{85} \u{202e} é한 \\u000a \r";
const REALS: [f64; 4] = [0.1 + 0.2, 1.0 / 120.0, -1e-300, 6.02e23];

fn exported(ending: &str) -> Shell {
    let shell = Shell::new();
    let in_a_script: String = NASTY.chars().map(|c| format!("\\u{:04x}", u32::from(c))).collect();
    let world = format!(
        "const A = slider(0, 0, 1, \"m */ ]]\"); // */ ]] \u{2028} oops() \\
         const B = slider(0, 0, 1); const C = slider(0, 0, 1); const end = slider(0, 0, 1);
         const N = count(3, 0, 9); const ON = toggle(true); const WORDS = choice(\"{in_a_script}\", \"b\");
         const INF = slider(0, 0, 1); const __proto__ = slider(0, 0, 1);"
    );
    shell.write("odd.rhai", &world);
    let mut preset = shell.json("export odd.rhai");
    preset["name"] = format!("{NASTY}\nbroken(").into();
    preset["note"] = format!("[[\n{NASTY}\nbroken(").into();
    for (name, value) in ["A", "B", "C", "end"].into_iter().zip(REALS) {
        preset["constants"][name] = value.into();
    }
    shell.write("odd.json", &preset.to_string());
    for (target, name) in [("odd.json", "odd"), ("breakout/play", "game")] {
        let ended = shell.run(&format!("export {target} -o {name}.{ending}"));
        assert_eq!(ended.status, 0, "{}", ended.error);
    }
    shell
}

fn output_of(shell: &Shell, program: &str, arguments: &[&str]) -> String {
    let ended = Shell::ended(shell.other(program).args(arguments));
    assert_eq!(ended.status, 0, "{}{}", ended.out, ended.error);
    ended.out
}

/// A reader prints the four reals, then `N`, `ON`, Breakout's `LEVEL` and `WORDS`, with a bar between them.
fn assert_reads_back(printed: &str) {
    let level = crate::experiment_of("breakout/play").settings
        [tweaklab::sim::ConstantId::new("LEVEL")]
    .a
    .clone();
    let parts: Vec<&str> = printed.split('|').collect();
    assert_eq!(parts[..4].iter().map(|real| real.parse().unwrap()).collect::<Vec<f64>>(), REALS);
    assert_eq!(parts[4..], ["3", "true", level.text(), NASTY]);
}

#[test]
fn rust_reads_them_back() {
    let shell = exported("rs");
    shell.write(
        "main.rs",
        r#"mod game; mod odd; use odd::*;
        fn main() { print!("{A}|{B}|{C}|{END}|{N}|{ON}|{}|{WORDS}", game::LEVEL) }"#,
    );
    output_of(&shell, "rustc", &["main.rs", "-o", "reader"]);
    assert_reads_back(&output_of(&shell, "./reader", &[]));
}

#[test]
fn ron_reads_them_back() {
    #[derive(Default, Deserialize)]
    #[serde(rename_all = "UPPERCASE", default)]
    struct Constants {
        a: f64,
        b: f64,
        c: f64,
        end: f64,
        n: u32,
        on: bool,
        words: String,
        level: String,
    }
    let shell = exported("ron");
    let [odd, game] = ["odd.ron", "game.ron"]
        .map(|name| ron::de::from_bytes::<Constants>(&shell.read(name)).unwrap());
    let Constants { a, b, c, end, n, on, words, .. } = odd;
    assert_reads_back(&format!("{a}|{b}|{c}|{end}|{n}|{on}|{}|{words}", game.level));
}

fn assert_node_reads_back(shell: &Shell) {
    shell.write("package.json", r#"{ "type": "module" }"#);
    let reader = r#"import c from "./odd.js"; import game from "./game.js";
        if (c.__proto__ !== 0) throw new Error("a constant is missing");
        process.stdout.write([c.A, c.B, c.C, c.end, c.N, c.ON, game.LEVEL, c.WORDS].join("|"));"#;
    shell.write("reader.js", reader);
    assert_reads_back(&output_of(shell, "node", &["reader.js"]));
}

#[test]
#[ignore = "needs node"]
fn javascript_reads_them_back() {
    assert_node_reads_back(&exported("js"));
}

#[test]
#[ignore = "needs node, and `npm ci` in tests/browser"]
fn typescript_reads_them_back() {
    let shell = exported("ts");
    let compiler =
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/node_modules/typescript/bin/tsc");
    output_of(&shell, "node", &[compiler, "--strict", "--target", "es2022", "odd.ts", "game.ts"]);
    assert_node_reads_back(&shell);
}

#[test]
#[ignore = "needs lua5.4"]
fn lua_reads_them_back() {
    let reader = r#"local c, game = dofile("odd.lua"), dofile("game.lua")
        io.write(("%.17g|%.17g|%.17g|%.17g|%d|%s|%s|%s"):format(c.A, c.B, c.C, c["end"], c.N, c.ON, game.LEVEL, c.WORDS))"#;
    assert_reads_back(&output_of(&exported("lua"), "lua5.4", &["-e", reader]));
}

#[test]
#[ignore = "needs mono-mcs"]
fn c_sharp_reads_them_back() {
    let shell = exported("cs");
    let print = |text: &str| {
        format!(
            "using static Constants; class Reader {{ static void Main() {{
                var bytes = System.Text.Encoding.UTF8.GetBytes(System.FormattableString.Invariant($\"{text}\"));
                System.Console.OpenStandardOutput().Write(bytes, 0, bytes.Length); }} }}"
        )
    };
    let read = |file: &str, text: &str| {
        shell.write("reader.cs", &print(text));
        output_of(&shell, "mcs", &["-codepage:utf8", "-out:reader.exe", "reader.cs", file]);
        output_of(&shell, "mono", &["reader.exe"])
    };
    let numbers = read("odd.cs", "{A:G17}|{B:G17}|{C:G17}|{END:G17}|{N}|{ON}").to_lowercase();
    assert_reads_back(&[numbers, read("game.cs", "{LEVEL}"), read("odd.cs", "{WORDS}")].join("|"));
}

/// gdtoolkit only parses. GDScript's numbers and strings are JSON's, so the values are read as that.
#[test]
#[ignore = "needs gdtoolkit"]
fn gdscript_reads_them_back() {
    let reader = r#"
import json, sys
from gdtoolkit.parser import parser
values = {}
for name in ["game.gd", "odd.gd"]:
    for statement in parser.parse(open(name, encoding="utf-8", newline="").read()).children:
        assert statement.data == "const_stmt"
        key, _, *value = statement.scan_values(lambda token: True)
        values[str(key)] = "".join(value)
assert "INF_" in values
parts = [values[key] for key in ["A", "B", "C", "END", "N", "ON"]] + [json.loads(values[key]) for key in ["LEVEL", "WORDS"]]
sys.stdout.buffer.write("|".join(parts).encode())
"#;
    assert_reads_back(&output_of(&exported("gd"), "python3", &["-c", reader]));
}

#[test]
fn only_the_changed_ones_come_with_their_units_meanings_and_step() {
    let shell = Shell::new();
    for ending in ["lua", "toml"] {
        shell.run(&format!(
            "export breakout/play --set PADDLE_W=74.4 --changed -o changed.{ending}"
        ));
    }
    let lua = String::from_utf8(shell.read("changed.lua")).unwrap();
    assert!(lua.contains("time step of 1/120 s"), "{lua}");
    assert!(lua.ends_with("return {\n  -- Paddle width (px)\n  PADDLE_W = 74.4,\n}\n"), "{lua}");
    assert!(!String::from_utf8(shell.read("changed.toml")).unwrap().contains("BALL_R"));
    assert_eq!(
        shell.json("run changed.toml --seconds 0")["boards"][0]["constants"]["PADDLE_W"],
        74.4
    );

    shell.run("export swing/find-g -o secret.lua");
    assert!(!String::from_utf8(shell.read("secret.lua")).unwrap().contains("GRAVITY"));
}

#[test]
fn a_developers_own_file_is_not_replaced() {
    let shell = Shell::new();
    shell.write("player.gd", "extends Node\n");
    assert_eq!(shell.run("export breakout/play -o player.gd").status, 2);
    assert_eq!(shell.read("player.gd"), b"extends Node\n");
    assert_eq!([(); 2].map(|()| shell.run("export breakout/play -o constants.gd").status), [0, 0]);
}
