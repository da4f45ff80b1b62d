//! Worlds in files and lessons, and on the command line.

use super::BALL;
use crate::cli::Shell;

#[test]
fn a_world_is_a_target_of_every_command() {
    let shell = Shell::new();
    shell.write("ball.rhai", &format!("\u{feff}{}", BALL.replace('\n', "\r\n")));
    let sweep = shell.json("sweep ball.rhai --vary BOUNCE=0:1:11 --measure height --seconds 2");
    let heights: Vec<f64> =
        sweep["rows"].as_array().unwrap().iter().map(|row| row["mean"].as_f64().unwrap()).collect();
    assert!(
        heights.len() == 11 && heights[0] == 0.0 && heights[10] > 4.9 && heights[5..].is_sorted()
    );

    let described = shell.json("describe ball.rhai");
    let gravity = described["constants"]
        .as_array()
        .unwrap()
        .iter()
        .find(|each| each["name"] == "GRAVITY")
        .unwrap();
    assert!(
        gravity["unit"] == "m/s²"
            && gravity["meaning"] == "downward pull"
            && described["probes"][0]["unit"] == "m"
    );

    let changed = "ball.rhai --set GRAVITY=50 --set b.BOUNCE=1";
    let run = shell.json(&format!("run {changed}"));
    assert_ne!(run["boards"][0]["hash"], run["boards"][1]["hash"]);
    for file in ["p.toml", "p.json", "p.txt --link"] {
        shell.json(&format!("export {changed} -o {file}"));
        assert_eq!(shell.json(&format!("run {}", file.trim_end_matches(" --link"))), run);
    }
    shell.json("shot ball.rhai -o ball.svg");
    assert!(String::from_utf8(shell.read("ball.svg")).unwrap().contains("<circle"));
    shell.json("check ball.rhai");
}

#[test]
fn a_mistake_in_a_file_is_named_by_the_files_own_line() {
    let shell = Shell::new();
    for (text, message) in [
        ("\n\ncircle(1);", "bad.rhai: the world, line 3: "),
        ("\nplot(\"x\", ln(t));", "line 2: ln(0) gives no"),
    ] {
        shell.write("bad.rhai", text);
        let ended = shell.run("run bad.rhai");
        assert!(ended.status == 2 && ended.error.contains(message), "{}", ended.error);
    }
}

#[test]
fn a_worlds_words_stay_text_in_pictures_and_presets() {
    let shell = Shell::new();
    shell.write(
        "w.rhai",
        "/*\n+++\n*/ const A = slider(1, 0, 2, \"<u>\\n[x]\"); text(vec(0, 0), \"<script>&\");",
    );
    for file in ["w.svg", "w.html"] {
        shell.json(&format!("shot w.rhai -o {file}"));
        let picture = String::from_utf8(shell.read(file)).unwrap();
        assert!(
            picture.contains("&lt;script&gt;&amp;")
                && !picture.contains("<script>&")
                && !picture.contains("<u>")
        );
    }
    shell.json("export w.rhai --set A=2 -o w.toml");
    assert_eq!(shell.json("run w.toml")["boards"][0]["constants"]["A"], 2.0);
}

#[test]
fn a_lesson_holds_a_world_with_claims_and_an_exercise() {
    let shell = Shell::new();
    let lesson = |height: f64| {
        format!(
            "+++\nid = 'world/drop'\ntitle = 'Drop'\nheadline = 'height'\nsliders = ['BOUNCE']\nworld = '''\n{BALL}'''
            [b.constants]\nGRAVITY = 1.62
            [[claims]]\nsays = 'It falls'\nboard = 'b'\nseconds = 2\nprobe = 'height'\nnear = {height}\nwithin = 0.05
            [exercise]\ngoal = ''\nhint = ''\nstarter = 'plot(\"height\", 5);'\nsolution = '''\n{BALL}'''
            [[exercise.checks]]\nsays = 'It falls'\nset_b = {{ GRAVITY = 2 }}\nseconds = 2\nprobe = 'height'\nnear = 1\nwithin = 0.05\n+++\nWords."
        )
    };
    for (height, status) in [(5.0 - 1.62 * 2.0, 0), (4.0, 1)] {
        shell.write("drop.md", &lesson(height));
        let ended = shell.run("check drop.md");
        assert_eq!(ended.status, status, "{}{}", ended.out, ended.error);
    }
}
