//! A teacher's Markdown, its live values, and the figures that nothing holds.

use crate::cli::Shell;
use crate::open;
use tweaklab::document::handout::handout;
use tweaklab::run::Board;

const HEAD: &str = "+++\nid = \"swing/x\"\ntitle = \"T\"\n";

fn handout_of(file: &str) -> String {
    let preset = open(file);
    handout(&preset, &Board::all_of(&preset.experiment()), None).replace('\n', "")
}

fn page_with(prose: &str) -> String {
    handout_of(&format!("{HEAD}+++\n\n{prose}"))
}

#[test]
fn lists_quotes_and_tables_keep_their_structure() {
    let page = page_with(
        "1. Set the length\n   - short\n   - long\n2. Time it\n   > ten swings\n\
         3. ```formula\n   T = 2\n   ```\n\n| L | T |\n|---|---|\n| 1 | 2.0 |\n",
    );
    for part in [
        "<ol start=\"1\"><li><p>Set the length</p><ul><li><p>short</p></li><li><p>long</p></li></ul></li>",
        "<li><p>Time it</p><blockquote><p>ten swings</p></blockquote></li>",
        "<li><p class=\"formula\">T = 2</p></li></ol>",
        "<table><tr><th>L</th><th>T</th></tr><tr><td>1</td><td>2.0</td></tr></table>",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_formula_has_real_fractions_roots_and_indices() {
    let page = page_with(r"$$T_0 = 2\pi\sqrt{\frac{L}{g^2}}$$ It costs $5 or $6.");
    for part in ["<msub><mi>T</mi>", "<mi>π</mi><msqrt>", "<mfrac>", "<msup><mi>g</mi>", "$5 or $6"]
    {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn text_stays_text_and_nothing_is_fetched() {
    let page = page_with(
        "<script>alert(1)</script>\n\n[go](javascript:alert(2)) ![far](https://far.example/a.png) \
         $\\text{<b>}$ [near](https://near.example/)",
    );
    assert!(page.contains("&lt;script&gt;") && page.contains("href=\"https://near.example/\""));
    for part in ["<script>alert", "javascript:", "far.example", "<b>"] {
        assert!(!page.contains(part), "{part}");
    }
}

#[test]
fn a_picture_beside_a_lesson_travels_in_its_preset() {
    let shell = Shell::new();
    assert_eq!(shell.run("shot swing/pendulum -o ramp.png").status, 0);
    shell.write("own.md", &format!("{HEAD}+++\n![The ramp](ramp.png) ![Outside](../ramp.png)"));
    assert_eq!(shell.run("export own.md -o own.toml").status, 0);
    let page = handout_of(&String::from_utf8(shell.read("own.toml")).unwrap());
    assert_eq!(page.matches("<img src=\"data:image/png;base64,").count(), 1);
    assert!(page.contains("A picture is missing here: Outside"));
}

#[test]
fn live_values_follow_the_constants() {
    let file = format!(
        "{HEAD}[constants]\nGRAVITY = 1.5\n+++\nIt is {{{{GRAVITY}}}}, or {{{{2 * GRAVITY}}}}."
    );
    assert!(handout_of(&file).contains("It is 1.5\u{a0}m/s², or 3."));
}

#[test]
fn check_lists_the_figures_that_are_neither_live_nor_claimed() {
    let shell = Shell::new();
    let claim = "[[claims]]\nsays = \"\"\nprobe = \"height\"\nseconds = 0.1\nat_most = 750\n";
    let prose = "Under 750 m, with 60 given and 37 loose, at {{GRAVITY}} and {{GRAVTY}}.";
    shell.write("own.md", &format!("{HEAD}givens = [60]\n{claim}+++\n{prose}"));
    let out = shell.run("check own.md").out;
    let loose: Vec<&str> = out.lines().filter_map(|line| line.strip_prefix("  loose  ")).collect();
    assert!(matches!(loose[..], [a, b] if a.starts_with("37 ") && b.contains("GRAVTY")), "{out}");
}

#[test]
fn stars_in_a_live_value_multiply() {
    let blocks = tweaklab::lesson::prose::parse("{{V*V/(2*G)}} and *{{A**2 + B**2}}*", 0).unwrap();
    let live = blocks[0].spans().into_iter().filter_map(|span| match &span.content {
        tweaklab::lesson::prose::Content::Live(text) => Some((text.as_str(), span.is_strong)),
        _ => None,
    });
    assert_eq!(live.collect::<Vec<_>>(), [("V*V/(2*G)", false), ("A**2 + B**2", true)]);
}
