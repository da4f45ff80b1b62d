//! The real program, from the command line.

use serde_json::Value;
use std::{fs, process::Command};
use tempfile::TempDir;

pub struct Shell(TempDir);

pub struct Ended {
    pub status: i32,
    pub out: String,
    pub error: String,
}

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tweaklab"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Ended {
        Self::ended(&mut self.command(arguments))
    }

    pub fn ended(command: &mut Command) -> Ended {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ended {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            error: text(output.stderr),
        }
    }

    pub fn json(&self, arguments: &str) -> Value {
        let ended = self.run(&format!("{arguments} --json"));
        assert_eq!(ended.status, 0, "{}", ended.error);
        serde_json::from_str(&ended.out).unwrap()
    }

    /// Another program, in the same folder.
    pub fn other(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

#[test]
fn run_measures_tunnelling() {
    let run = Shell::new().json("run breakout/tunnelling");
    assert_eq!(run["boards"][0]["probes"]["pass_rate"], 0.0);
    assert!((run["boards"][1]["probes"]["pass_rate"].as_f64().unwrap() - 26.0 / 42.0).abs() < 0.02);
    assert_eq!(run["boards"][1]["constants"]["COLLISION"], "end-only");
    assert_eq!(run["boards"][1]["probes"]["last_angle"], Value::Null);
}

#[test]
fn set_leaves_b_its_own_value() {
    let run = Shell::new().json("run breakout/spin --seconds 0 --set spin_gain=0,3 --set BALL_R=4px --set b.SIDE_PUSH=1/2 --set a.LIVES=9");
    let pair = |name| [0, 1].map(|board| run["boards"][board]["constants"][name].as_f64().unwrap());
    assert_eq!(
        ["SPIN_GAIN", "BALL_R", "SIDE_PUSH", "LIVES"].map(pair),
        [[0.3, 0.0], [4.0, 4.0], [5.0, 0.5], [9.0, 3.0]]
    );
}

#[test]
fn an_exported_preset_gives_the_same_run() {
    let shell = Shell::new();
    for lesson in shell.json("list").as_array().unwrap() {
        let target = format!("{} --seed 7 --set STEP_H=1/90", lesson["id"].as_str().unwrap());
        let run = |target: &str| shell.json(&format!("run {target} --seconds 4"));
        let direct = run(&target);
        for file in ["p.toml", "p.json"] {
            shell.json(&format!("export {target} -o {file}"));
            assert_eq!(run(file), direct);
        }
    }
    assert_eq!(shell.read("p.json")[0], b'{');
    assert!(shell.run("export swing/free-fall").out.contains("GRAVITY = 10.0           # m/s²"));
}

#[test]
fn run_stops_when_the_game_is_over() {
    let run = Shell::new().json("run breakout/play --set FOLLOW_EASE=0 --seconds 1e6");
    assert!(run["seconds"].as_f64().unwrap() < 100.0 && run["boards"][0]["probes"]["lives"] == 0.0);
}

#[test]
fn describe_gives_ranges_for_numbers_alone() {
    let described = Shell::new().json("describe breakout/tunnelling");
    let constant = |name| {
        described["constants"].as_array().unwrap().iter().find(|each| each["name"] == name).unwrap()
    };
    let speed = constant("BALL_SPEED");
    assert!(speed["value"] == 2520.0 && speed["unit"] == "px/s" && speed["min"] == 1.0);
    assert!(constant("COLLISION").get("min").is_none() && constant("LEVEL").get("max").is_none());
    assert_eq!(described["rules"][0]["name"], "bounce_angle");
}

#[test]
fn the_csv_has_every_step_and_its_units() {
    let shell = Shell::new();
    shell.json("run swing/free-fall --seconds 1 --csv out.csv");
    let csv = String::from_utf8(shell.read("out.csv")).unwrap();
    assert!(csv.starts_with("\u{feff}time (s),A x (m),A height (m)"));
    assert_eq!(csv.lines().count(), 1 + 121);
    let height: f64 = csv.lines().last().unwrap().split(',').nth(2).unwrap().parse().unwrap();
    assert!((height - (9.0 * libm::sin(75f64.to_radians()) - 5.0)).abs() < 1e-9);
}

#[test]
fn shot_draws_with_no_display_and_keeps_text_as_text() {
    let shell = Shell::new();
    shell.write("own.md", "+++\nid = 'swing/x'\ntitle = 'x'\nlabel = '<script>&'\n+++\n");
    shell.json("shot own.md -o a.svg");
    assert!(
        String::from_utf8(shell.read("a.svg")).unwrap().contains(">&lt;script&gt;&amp;</text>")
    );
    shell.json("shot own.md --at 1.5 -o a.PNG");
    assert!(shell.read("a.PNG").starts_with(b"\x89PNG"));
}

#[test]
fn check_tells_a_false_claim_from_a_bad_file() {
    let shell = Shell::new();
    assert_eq!(shell.run("check swing/grab sandbox/ball").status, 0);
    let lesson = |figure| {
        format!(
            "+++\nid = 'swing/x'\ntitle = 'x'\n[[claims]]\nsays = 'Far'\nprobe = 'range'\nat_least = {figure}\n+++\n"
        )
    };
    for (figure, status, cause) in
        [("4", 0, ""), ("5", 1, "at 30 s, not at least 5"), ("'far'", 2, "own.md: line 4")]
    {
        shell.write("own.md", &lesson(figure));
        let ended = shell.run("check own.md");
        assert!(ended.status == status && ended.error.contains(cause), "{}", ended.error);
    }
}

#[test]
fn bad_input_is_status_2_and_changes_no_file() {
    let shell = Shell::new();
    shell.write("kept.toml", "precious");
    for (arguments, cause) in [
        ("run breakout/tunneling", "the nearest is breakout/tunnelling"),
        ("run missing.toml", "missing.toml: cannot read it"),
        ("run kept.toml", "kept.toml: line 1"),
        ("run breakout/play --set BALL_R", "NAME=VALUE"),
        ("run breakout/play --seconds -1", "from 0 to"),
        ("run breakout/play --seconds nan", "no number"),
        ("run breakout/play --seed 1.5", "whole number"),
        ("export breakout/play --set BALL_SPEED=1,000 -o kept.toml", "ambiguous"),
        ("export breakout/play -o nowhere/p.toml", "cannot write nowhere/p.toml"),
        ("shot breakout/play -o kept.toml", ".svg or .png"),
        ("sweep breakout/play --measure scor", "the nearest is score"),
        ("sweep breakout/play --measure score --vary BALL_R=9:3:4", "reversed"),
        ("sweep breakout/play --measure score --vary BALL_R=3:3:4", "empty"),
        ("sweep breakout/play --measure score --vary BALL_R=", "empty"),
        ("sweep breakout/play --measure score --vary BALL_R=3:9:0", "at least 2"),
        ("sweep breakout/play --measure score --vary BALL_R=3,99", "out of range"),
        ("sweep breakout/play --measure score --vary FACE=1:2:2", "not a number"),
        ("sweep breakout/play --measure score --vary BALL_R=3:9:1e15", "1,000,000 runs"),
        (
            "sweep breakout/play --measure score --vary BALL_R=3,4 --trials 500001 --csv kept.toml",
            "1,000,000 runs",
        ),
        ("sweep breakout/play --measure score --trials 0", "at least one trial"),
        ("sweep breakout/play --measure score --trials 999999 --csv nowhere/x.csv", "cannot write"),
        ("--set BALL_R=3 run breakout/play", "the command goes first"),
    ] {
        let ended = shell.run(arguments);
        assert!(
            ended.status == 2 && ended.error.contains(cause) && ended.out.is_empty(),
            "{arguments}: {}",
            ended.error
        );
    }
    assert_eq!(shell.read("kept.toml"), b"precious");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_run() {
    let ended = Shell::new().run("breakout/play");
    assert!(ended.status == 2 && ended.error.contains("tweaklab run"), "{}", ended.error);
}

#[test]
fn an_exported_link_runs_to_the_same_hashes() {
    let shell = Shell::new();
    shell.write("rule.rhai", "offset * 31");
    let target = "breakout/paddle-angle --set BALL_R=5 --set b.BALL_SPEED=333 --seed 9 --rule bounce_angle=rule.rhai";
    for address in ["", "--address https://school.example/lab/"] {
        let link = shell.run(&format!("export {target} --link {address}")).out;
        assert_eq!(shell.json(&format!("run {link}")), shell.json(&format!("run {target}")));
        let cut = shell.run(&format!("run {}", &link[..link.len() - 9]));
        assert!(cut.status == 2 && cut.error.contains("cut off"), "{}", cut.error);
    }
}

#[test]
fn a_file_is_whole_after_the_program_is_killed_while_saving_over_it() {
    let shell = Shell::new();
    shell.write("table.csv", "the old table");
    let arguments = "run swing/pendulum --seconds 20000 --csv table.csv".split(' ');
    let mut program = Command::new(env!("CARGO_BIN_EXE_tweaklab"))
        .args(arguments)
        .current_dir(shell.0.path())
        .spawn()
        .unwrap();
    let written = || {
        fs::read_dir(shell.0.path())
            .unwrap()
            .flatten()
            .filter_map(|entry| entry.metadata().ok())
            .any(|file| file.len() > 1000)
    };
    while !written() {
        assert_eq!(program.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    program.kill().unwrap();
    program.wait().unwrap();
    assert_eq!(shell.read("table.csv"), b"the old table");
}

#[test]
fn check_judges_the_script_in_a_preset() {
    let shell = Shell::new();
    for (table, status) in [
        ("[b.rules]\npieces = 'ceil(length / 16)'", 0),
        ("[b.rules]\npieces = '2'", 1),
        ("[rules]\npieces = '2'", 1),
        ("[drafts]\n'b.pieces' = 'ceil('", 1),
    ] {
        shell.write("mine.toml", &format!("lesson = 'breakout/tunnelling'\n{table}"));
        let ended = shell.run("check mine.toml");
        assert_eq!(ended.status, status, "{table}: {}", ended.error);
        assert!(ended.out.contains("This file's script") && !ended.out.contains("solution"));
    }
}

#[test]
fn a_claim_of_more_or_less_fails_on_a_tie() {
    let shell = Shell::new();
    for relation in ["more_than", "less_than"] {
        let claim = format!("claims = [{{ says = 'So', probe = 'x', {relation} = 'b.x' }}]");
        shell.write(
            "tie.md",
            &format!("+++\nid = 'swing/tie'\ntitle = 'Tie'\nb = {{}}\n{claim}\n+++"),
        );
        assert_eq!(shell.run("check tie.md").status, 1);
    }
}

#[test]
fn export_refuses_an_ending_that_it_does_not_write() {
    let shell = Shell::new();
    let ended = shell.run("export breakout/play -o hard.txt");
    assert!(ended.status == 2 && ended.error.contains(".toml or .json"));
    assert_eq!(fs::read_dir(shell.0.path()).unwrap().count(), 0);
}

#[test]
fn run_says_when_a_script_is_never_used() {
    let shell = Shell::new();
    shell.write("still.rhai", "[theta, omega]");
    let error =
        |lesson| shell.run(&format!("run {lesson} --seconds 1 --rule integrate=still.rhai")).error;
    assert!(error("swing/free-fall").contains("nothing in this run has used the rule integrate"));
    assert_eq!(error("swing/pendulum"), "");
}

#[cfg(unix)]
#[test]
fn an_interrupted_command_leaves_no_file_behind() {
    let shell = Shell::new();
    let mut command =
        shell.command("sweep fruit/play --measure score --trials 100000 --csv out.csv");
    let mut child = command.spawn().unwrap();
    let files = || fs::read_dir(shell.0.path()).unwrap().count();
    while files() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(files(), 0);
}

/// A tenth of the largest sweep, within 50 MB.
#[cfg(target_os = "linux")]
#[test]
fn a_sweep_of_many_values_is_printed_within_little_memory() {
    let sweep = "sweep swing/free-fall --vary GRAVITY=1:20:100000 --measure x --seconds 0 --threads 1 --json";
    let script =
        format!("ulimit -d 50000; '{}' {sweep} | grep -c mean", env!("CARGO_BIN_EXE_tweaklab"));
    let output = Command::new("sh").args(["-c", &script]).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), "100000");
}
