//! Rule scripts: what they give, how they fail, and where they travel.

use crate::{cli::Shell, constant, experiment_of, hashes, hashes_at, open, seconds, set_rule};
use tweaklab::document::Syntax;
use tweaklab::lesson::catalogue;
use tweaklab::parse::{Typed, names};
use tweaklab::run::{Experiment, Run, Setting, Side, board::boards_at, scripts};
use tweaklab::sim::Value;

fn scripted(id: &str, rule: &str, text: &str) -> Result<Experiment, String> {
    let mut experiment = experiment_of(id);
    set_rule(&mut experiment, None, rule, text)?;
    Ok(experiment)
}

/// What a script gives as a bounce angle for an offset of 0.5, or what is wrong with it.
fn angle(text: &str) -> Result<f64, String> {
    let mut experiment = scripted("breakout/spin", "bounce_angle", text)?;
    experiment.set(None, constant(&experiment, "DRILL_X"), &Typed::Number(24.0)).unwrap();
    let board = boards_at(&experiment, seconds(0.5)).remove(0);
    board.fault().map_or_else(
        || Ok(board.rules.latest(&experiment.schema().rules[0]).unwrap()[3]),
        |fault| Err(fault.to_string()),
    )
}

#[test]
fn each_built_in_script_gives_the_same_bits_as_its_rust() {
    let mut calls = std::collections::BTreeSet::new();
    for lesson in catalogue::all().iter().filter(|lesson| lesson.experiment.allows_scripts()) {
        for rule in lesson.schema().rules {
            for built_in in rule.built_in {
                let mut plain = lesson.experiment.clone();
                if let Some((name, choice)) = built_in.when {
                    plain.set(None, constant(&plain, name), &Typed::Text(choice.into())).unwrap();
                }
                let script =
                    |side| Value::Text(scripts::built_in(rule, &plain.settings, side).into());
                let mut with_script = plain.clone();
                let b = (plain.sides().len() == 2).then(|| script(Side::B));
                with_script.settings.put(rule.id(), Setting { a: script(Side::A), b });

                let boards = boards_at(&with_script, seconds(6.0));
                assert_eq!(
                    hashes(&boards),
                    hashes_at(&plain, seconds(6.0)),
                    "{} in {}",
                    rule.name,
                    lesson.id
                );
                if boards[0].rules.latest(rule).is_some() {
                    calls.insert(script(Side::A).to_string());
                }
            }
        }
    }
    let all =
        tweaklab::games::all().iter().flat_map(|game| game.rules).flat_map(|rule| rule.built_in);
    assert_eq!(calls, all.map(|built_in| built_in.script.to_owned()).collect());
}

#[test]
fn numbers_behave_as_in_a_maths_lesson() {
    for (text, value) in [
        ("1/2", 0.5),
        ("1.0 / 2", 0.5),
        ("1 / 2.0", 0.5),
        ("let x = 1; x /= 2; x", 0.5),
        ("let x = [1]; x[0] /= 2; x[0]", 0.5),
        ("fn half(n) { n / 2 }\nhalf(1)", 0.5),
        ("2 ** -1", 0.5),
        ("let x = 2; x **= -1; x", 0.5),
        ("let x = 0; x += 0.5; x", 0.5),
        ("sqrt(2)", std::f64::consts::SQRT_2),
        ("offset.sqrt().max(0)", std::f64::consts::FRAC_1_SQRT_2),
        ("30", 30.0),
        ("1 - offset ** 2 - (-offset) ** 2", 0.5),
        ("[1, 2, 3][int(offset * 2)]", 2.0),
        ("-offset * MAX_ANGLE", -29.0),
        ("to_degrees(atan2(1, 1))", 45.0),
        ("if 0.1 + 0.2 > 0.3 && !false { 1 } else { 0 }", 1.0),
        ("if BOUNCE == \"by-offset\" { 1 } else { 0 }", 1.0),
        ("let sum = 0; for n in 0..LIVES { sum += n + 1; } sum", 6.0),
        ("let list = [4, 5]; list[len(list) - 1]", 5.0),
        ("slider(\"gain\", 1.5, 0, 2) * plot(\"p\", 2)", 3.0),
        ("offset * 10;", 5.0),
        ("fn f() { MAX_ANGLE }\nf()", 58.0),
        ("switch offset * 2 { 1 => 10, _ => 20 }", 10.0),
    ] {
        assert_eq!(angle(text), Ok(value), "{text}");
    }
}

#[test]
fn a_mistake_is_named_in_plain_words_with_its_line() {
    for (text, message) in [
        ("let a = 1;\nofset * a", "line 2: there is no ofset. Did you mean offset?"),
        ("offset * max_angle", "line 1: there is no max_angle. Did you mean MAX_ANGLE?"),
        ("let a = 1\n\nlet b = 2;\na", "line 1: a ; or a sign such as * is missing"),
        ("\noffset *\n\n", "line 2: this stops before it is finished"),
        ("(offset", "line 1: a ) is missing"),
        ("1;\nsqr(2)", "line 2: there is no function sqr. Did you mean sqrt?"),
        ("min(1)", "line 1: min is written min(a, b)"),
        ("offset ^ 2", "write ** in place of ^"),
        ("2 ^ 3", "write ** in place of ^"),
        ("MAX_ANGLE = 3; 1", "MAX_ANGLE is a constant"),
        ("fn f() { offset }\nf()", "line 1: a function cannot see offset"),
        ("let a = 1;", "line 1: there is no result"),
        ("if 0 < offset < 1 { 1 } else { 2 }", "a < b && b < c"),
        ("if offset > \"0\" { 1 } else { 2 }", "text cannot be compared"),
        ("if BOUNCE == \"miror\" { 1 } else { 2 }", "BOUNCE is never \"miror\""),
        ("exp(-(offset + 1) ** 2)", "read two ways"),
        ("angle = offset * MAX_ANGLE", "a new variable begins with let"),
        ("let mut a = 1; a", "leave out mut"),
        ("Math.sin(offset)", "functions stand alone"),
        ("plot(\"score\", 1)", "give the plot another name"),
        ("slider(\"g\", offset, 0, 1)", "line 1: write a slider"),
        ("let a = 0;\nloop { a += 1; }", "line 2: this goes on for more than"),
        ("try { loop {} } catch { }\n1", "line 1: this goes on for more than"),
        ("\nfn f(n) { f(n + 1) }\nf(0)", "calls go too deep"),
        ("let s = \"ab\";\nloop { s += s; }", "line 2: to put a value into words"),
        ("let a = [1];\nloop { a = [a, a]; }", "line 2: this holds a list of numbers"),
        ("let f = |x| 1;\nf.call(2)", "line 1: a function is no value"),
        ("throw [[1]];", "line 1: this throws a list"),
        ("let a = sqrt(-offset);\n1", "line 1: sqrt(−0.5) gives no number"),
        ("let a = 0 / 0;\n1", "line 1: 0 / 0 gives no number"),
        ("let a = 1e300;\na *= a;\n1", "line 2: a number has grown too large"),
        ("1;\n\"up\"", "line 2: the result is text, but it must be a number"),
        ("offset > 0", "line 1: the result is true or false"),
        ("[1, 2]", "line 1: the result is a list"),
        ("1000", "line 1: the angle is 1000, but it must be from −90 to 90"),
        (&format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), "nested too deeply"),
        (&"1;".repeat(20_000), "at most 20000 characters"),
    ] {
        let error = angle(text).expect_err(text);
        assert!(
            error.contains(message) && error.contains("rule bounce_angle, line"),
            "{}: {error}",
            names::shortened(text)
        );
    }
}

#[test]
fn a_script_reaches_no_file_network_or_clock() {
    for text in [
        "import \"Cargo\" as c; 1",
        "eval(\"1\")",
        "timestamp(); 1",
        "sleep(1); 1",
        "print(1); 1",
        "open_file(\"x\"); 1",
        "Fn(\"eval\").call(\"1\")",
    ] {
        assert!(angle(text).is_err(), "{text}");
    }
}

#[test]
fn many_short_calls_in_one_step_are_stopped_too() {
    let mut experiment =
        scripted("breakout/corner-normal", "face", "for n in 0..5000 {}\n[0, 0, 0]").unwrap();
    set_rule(&mut experiment, None, "pieces", "5000").unwrap();
    assert!(
        boards_at(&experiment, seconds(2.0))[0]
            .fault()
            .unwrap()
            .to_string()
            .contains("takes too long in all")
    );
}

#[test]
fn a_fault_on_one_board_holds_both_at_that_tick() {
    let mut experiment = experiment_of("breakout/speed-ramp");
    set_rule(&mut experiment, Some(Side::B), "speed_ramp", "200 + 1 / (2 - broken)").unwrap();
    let mut run = Run::new(experiment, Vec::new());
    run.play(seconds(30.0), |_, _| {});
    let [a, b] = run.boards() else { panic!() };
    assert!(b.fault().unwrap().to_string().contains("1 / 0") && a.fault().is_none());
    assert!(
        a.tick == b.tick
            && run.now() == b.time()
            && run.end() == b.time()
            && b.time() < seconds(10.0)
    );
    run.seek(seconds(1.0));
    assert!(!run.is_faulted());
}

#[test]
fn switch_scores_as_if_does() {
    let score = |text| {
        crate::reading_at(&scripted("blocks/play", "line_score", text).unwrap(), 60.0, "score")
    };
    assert_eq!(
        score("switch lines { 1 => 100, 2 => 300, 3 => 500, _ => 800 }"),
        score(
            "if lines == 1 { 100 } else if lines == 2 { 300 } else if lines == 3 { 500 } else { 800 }"
        )
    );
}

#[test]
fn a_plot_can_be_named_by_a_variable_and_there_can_be_many() {
    let text = "let n = \"angle\";\nplot(\"a\", 1); plot(\"b\", 2); plot(\"c\", 3);\nplot(n, 12)";
    let experiment = scripted("breakout/paddle-angle", "bounce_angle", text).unwrap();
    assert_eq!(crate::reading_at(&experiment, 10.0, "angle"), 12.0);
}

#[test]
fn a_preset_with_a_script_that_was_dropped_opens_and_stops_at_its_line() {
    for (script, line) in [
        ("let a = [0];\nfor i in 0..2400 { a = [a]; }\n[theta, omega]", 2),
        ("let mixed = [1, true];\n[theta, omega]", 1),
        ("let f = |x| x;\n[f.call(theta), omega]", 1),
        ("\n[theta + (1 << 2), omega ?? 1]", 2),
        ("fn f() { this }\n[theta.f(), omega]", 2),
        ("let s = \"a\";\n[theta, s.len]", 2),
        ("if type_of(h) == \"f64\" { [theta, omega] }", 1),
    ] {
        let preset =
            open(format!("lesson = 'swing/pendulum'\nrules = {{ integrate = {script:?} }}"));
        let fault =
            boards_at(&preset.experiment(), seconds(1.0)).remove(0).rules.fault.expect(script);
        assert_eq!(fault.mistake.line, line, "{fault}");
    }
}

#[test]
fn a_rules_slider_is_a_constant_that_can_be_swept() {
    let shell = Shell::new();
    shell.write("aim.rhai", "slider(\"my aim\", 10, 0, 40) + slider(\"max_angle\", 1, 0, 2)");
    let target =
        "breakout/paddle-angle --rule bounce_angle=aim.rhai --set bounce_angle_max_angle=2";
    let sweep = shell.json(&format!("sweep {target} --vary my_aim=20,30 --measure last_angle"));
    let means = [0, 2].map(|row| sweep["rows"][row]["mean"].as_f64().unwrap().round());
    assert_eq!(means, [22.0, 32.0]);
}

#[test]
fn a_rule_comes_from_a_file_and_travels_in_a_preset() {
    let shell = Shell::new();
    shell.write("half.rhai", "\u{feff}// Notepad\r\nplot(\"turn\", 60 * (1/2))\r\n");
    let target = "breakout/paddle-angle --rule bounce_angle=half.rhai";
    let run = shell.json(&format!("run {target}"));
    let probes = &run["boards"][0]["probes"];
    assert!(
        (probes["last_angle"].as_f64().unwrap() - 30.0).abs() < 1e-12
            && probes["turn"] == 30.0
            && probes["plot_1"] == 30.0
    );
    for file in ["p.toml", "p.json"] {
        shell.json(&format!("export {target} -o {file}"));
        assert_eq!(shell.json(&format!("run {file}")), run);
    }
    assert_eq!(shell.json("sweep p.toml --measure turn --trials 2")["rows"][1]["mean"], 30.0);
    shell.json("sweep p.toml --measure plot_1 --csv turn.csv");
    assert!(shell.read("turn.csv").starts_with("\u{feff}board,turn mean,".as_bytes()));

    let on_b = shell.json("run breakout/paddle-angle --rule b.bounce_angle=half.rhai");
    assert_eq!(
        on_b["boards"][0]["hash"],
        shell.json("run breakout/paddle-angle")["boards"][0]["hash"]
    );
    assert_eq!(on_b["boards"][1]["hash"], run["boards"][1]["hash"]);
}

#[test]
fn a_fault_is_status_2_for_every_command_and_is_never_averaged() {
    let shell = Shell::new();
    shell.write("loop.rhai", "// for ever\nloop {}");
    shell.json("export breakout/paddle-angle --rule b.bounce_angle=loop.rhai -o p.toml");
    for command in
        ["run p.toml", "shot p.toml -o p.svg", "check p.toml", "sweep p.toml --measure broken"]
    {
        let ended = shell.run(command);
        assert!(
            ended.status == 2
                && ended.error.contains("board B stopped at")
                && ended.error.contains("line 2"),
            "{}",
            ended.error
        );
    }
    let rows: serde_json::Value =
        serde_json::from_str(&shell.run("sweep p.toml --measure broken --trials 3 --json").out)
            .unwrap();
    assert!(
        rows["rows"][0]["trials"] == 3
            && rows["rows"][1]["faults"] == 3
            && rows["rows"][1]["mean"].is_null()
    );
}

#[test]
fn check_refuses_an_exercise_that_is_solved_already_or_cannot_be() {
    let shell = Shell::new();
    for (starter, solution, status) in
        [("", "30", 0), ("30", "30", 1), ("", "20", 1), ("", "30 +", 2)]
    {
        let check = "says = 'Thirty'\nprobe = 'last_angle'\nnear = 30\nwithin = 0.1";
        let exercise = format!(
            "rule = 'bounce_angle'\ngoal = ''\nhint = ''\nstarter = '{starter}'\nsolution = '{solution}'"
        );
        shell.write("x.md", &format!("+++\nid = 'breakout/x'\ntitle = 'x'\n[exercise]\n{exercise}\n[[exercise.checks]]\n{check}\n+++\n"));
        assert_eq!(shell.run("check x.md").status, status, "{starter}, {solution}");
    }
}

#[test]
fn a_preset_can_cancel_its_lessons_script() {
    let mut preset = open("+++\nid = 'breakout/x'\ntitle = 'x'\n[rules]\npieces = '3'\n+++");
    let mut experiment = preset.experiment();
    assert!(experiment.has_scripts());
    set_rule(&mut experiment, None, "pieces", "").unwrap();
    preset.set_experiment(experiment);
    assert!(!open(preset.to_text(Syntax::Toml)).experiment().has_scripts());
}
