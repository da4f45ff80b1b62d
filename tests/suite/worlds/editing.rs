//! A world's text being changed while it runs, and all that hangs on it being kept.

use super::{BALL, reading};
use crate::computer::{Computer, Tab};
use crate::{hashes, hashes_at, open};
use tweaklab::document::{Syntax, Target, TextBox};
use tweaklab::measure::plot::{Plot, PlotFields};
use tweaklab::run::Side;
use tweaklab::sim::{ConstantId, RuleId};
use tweaklab::workspace::{Command, Edit, NotebookEdit, Transport};

impl Tab {
    fn with_world(computer: &Computer, text: &str) -> Self {
        let mut tab = computer.start();
        tab.apply(Command::NewWorld);
        tab.type_script("world", text);
        tab
    }

    fn play_for(&mut self, steps: u32) {
        for _ in 0..steps {
            self.0.frame(1.0 / 60.0 + 1e-9);
            while self.desk().playback().progress().is_some() {
                self.0.frame(0.0);
            }
        }
    }

    fn reads(&self, name: &str) -> f64 {
        reading(&self.desk().boards()[0], name)
    }

    /// Both as a preset and with its recorded run.
    fn assert_it_opens_whole(&self) {
        let preset = self.desk().preset(true);
        let opened = open(preset.to_text(Syntax::Toml));
        assert_eq!(opened.document, preset.document);
        assert_eq!(
            hashes_at(&opened.experiment(), opened.duration()),
            hashes(self.desk().boards())
        );
        assert_eq!(open(self.desk().preset(false).to_link("").unwrap()).document, preset.document);
    }
}

#[test]
fn typed_key_by_key_the_ball_never_stops_the_board() {
    let mut tab = Tab::with_world(&Computer::default(), "");
    let text = BALL.replace("* dt;\npos", "* dt / 0.5 * 0.5;\npos");
    for (end, letter) in text.char_indices() {
        let before = tab.desk().playback().now();
        tab.apply(Command::Edit(Edit::Type(
            tab.editor("world"),
            text[..end + letter.len_utf8()].into(),
        )));
        tab.play_for(1);
        assert!(
            tab.desk().playback().now() > before && tab.desk().boards()[0].fault().is_none(),
            "{}",
            &text[..end]
        );
    }
    assert!(tab.document().drafts.is_empty() && tab.reads("height") < 15.0);
    tab.assert_it_opens_whole();
}

#[test]
fn kept_values_carry_over_by_name_while_it_runs_and_are_replayed_while_it_is_paused() {
    let mut tab = Tab::with_world(&Computer::default(), "let n = keep(0); n += 1; plot(\"n\", n);");
    tab.play_for(10);
    tab.type_script("world", "let m = keep(7); let n = keep(500); n += 100; plot(\"n\", n + m);");
    tab.play_for(1);
    assert_eq!(tab.reads("n"), 117.0);
    tab.assert_it_opens_whole();

    tab.apply(Command::Transport(Transport::Pause));
    tab.type_script("world", "let n = keep(0); n += 2; plot(\"n\", n);");
    tab.play_for(1);
    assert_eq!(tab.reads("n"), 22.0);
}

#[test]
fn kept_values_that_do_not_fit_the_new_text_start_afresh() {
    let text = |count: u32| {
        format!("let a = keep([{}]); plot(\"last\", a[{count} - 1]);", "4,".repeat(count as usize))
    };
    let mut tab = Tab::with_world(&Computer::default(), &text(2));
    tab.play_for(2);
    for next in [text(3), "let a = keep(vec(0, 4)); plot(\"last\", a.y);".into()] {
        tab.type_script("world", &next);
        tab.play_for(1);
        assert_eq!(tab.reads("last"), 4.0);
    }
}

#[test]
fn a_fault_that_an_edit_brings_does_not_quietly_reset_what_was_kept() {
    let text = "let n = keep(0); n += 1;";
    let mut tab = Tab::with_world(&Computer::default(), text);
    tab.play_for(5);
    tab.type_script("world", &format!("{text} plot(\"r\", sqrt(2 - n));"));
    tab.play_for(1);
    assert!(tab.desk().boards()[0].fault().unwrap().to_string().contains("sqrt(−4)"));
}

#[test]
fn a_slider_keeps_its_value_through_being_commented_out() {
    let text = "const G = slider(1, 0, 9);";
    let mut tab = Tab::with_world(&Computer::default(), text);
    tab.set("G", 7.0);
    for typed in [&format!("//{text}"), text] {
        tab.type_script("world", typed);
        tab.play_for(1);
    }
    assert_eq!(tab.value("G"), 7.0);
    tab.assert_it_opens_whole();
}

#[test]
fn opening_a_file_brings_its_text_whatever_was_typed_and_even_with_a_mistake() {
    let mut tab = Computer::default().start();
    for text in ["circle(vec(0, 0), ", BALL, BALL] {
        tab.apply(Command::Open(Target::from_file("a.rhai".as_ref(), text.as_bytes()).unwrap()));
        assert_eq!(tab.script("world"), text);
        tab.type_script("world", "// mine");
    }
    tab.rest();
    assert!(tab.history().iter().any(|version| version.typed(tab.editor("world")) == "// mine"));
}

#[test]
fn a_constant_that_a_start_reads_starts_the_run_again_and_another_does_not() {
    let text = "const A = slider(1, 0, 9); const B = slider(1, 0, 9); let half = A / 2; let x = keep(half); plot(\"x\", x * B);";
    let mut tab = Tab::with_world(&Computer::default(), text);
    tab.play_for(5);
    tab.set("B", 3.0);
    assert_eq!(tab.desk().boards()[0].tick, 5);
    tab.set("A", 4.0);
    tab.play_for(1);
    assert_eq!((tab.desk().boards()[0].tick, tab.reads("x")), (1, 6.0));
}

#[test]
fn a_slider_keeps_its_value_until_its_own_number_is_typed_over_and_undo_brings_it_back() {
    let mut tab = Tab::with_world(&Computer::default(), BALL);
    tab.set("GRAVITY", 3.0);
    for (text, value) in [
        (BALL.replace("0.3", "0.4"), Some(3.0)),
        (BALL.replace("9.81", "3"), Some(3.0)),
        (BALL.replace("9.81", "5"), Some(5.0)),
        (BALL.replace("GRAVITY", "G"), None),
    ] {
        tab.type_script("world", &text);
        tab.play_for(2);
        assert_eq!(tab.document().settings[ConstantId::new("GRAVITY")].a.number(), value);
        tab.assert_it_opens_whole();
        tab.apply(Command::Undo);
        tab.play_for(2);
        assert_eq!((tab.script("world"), tab.value("GRAVITY")), (BALL, 3.0));
        assert_eq!(*tab.desk().playback().settings(), tab.document().settings);
        tab.assert_it_opens_whole();
    }
}

#[test]
fn board_b_can_have_its_own_text() {
    let mut tab = Tab::with_world(&Computer::default(), BALL);
    let moon = BALL.replace("9.81", "1.62") + "const EXTRA = toggle(false); plot(\"extra\", 1);";
    tab.edit(Edit::Type(TextBox::Setting(RuleId::WORLD.into(), Some(Side::B)), moon));
    tab.play_for(30);
    let fallen = |side: usize| 5.0 - reading(&tab.desk().boards()[side], "height");
    assert!((fallen(0) / fallen(1) - 9.81 / 1.62).abs() < 1e-9);
    tab.assert_it_opens_whole();
    tab.edit(Edit::Join(ConstantId::new("GRAVITY")));
    tab.play_for(1);
    tab.assert_it_opens_whole();
}

#[test]
fn a_sweep_and_a_notebook_outlast_the_slider_that_they_are_of() {
    let computer = Computer::default();
    let mut tab = Tab::with_world(&computer, BALL);
    let fields = PlotFields {
        y: vec!["height".into()],
        vary: Some("BOUNCE=0:1:3".into()),
        ..PlotFields::default()
    };
    let plot =
        Plot::from_fields(&fields, &tab.document().experiment(), crate::seconds(1.0)).unwrap();
    tab.edit(Edit::AddPlot(plot.clone()));
    for column in ["BOUNCE", "height"] {
        tab.edit(Edit::Notebook(NotebookEdit::AddColumn(column.into())));
    }
    tab.play_for(1);
    tab.edit(Edit::Notebook(NotebookEdit::Record));
    let rows = tab.document().notebook.rows().collect::<Vec<_>>();
    tab.type_script("world", "circle(vec(0, 0), 1);");
    tab.rest();

    let mut later = computer.open(&tab.desk().lesson().address());
    later.type_script("world", BALL);
    later.play_for(1);
    later.edit(Edit::Notebook(NotebookEdit::Record));
    assert_eq!(
        later.document().notebook.rows().collect::<Vec<_>>(),
        [&rows[..], &rows[..]].concat()
    );
    assert!(
        later.document().plots == [plot.clone()]
            && plot.sweep(&later.document().experiment()).unwrap().is_ok()
    );
}

#[test]
fn two_tabs_merge_a_text_and_its_sliders() {
    let computer = Computer::default();
    let mut one = Tab::with_world(&computer, BALL);
    one.rest();
    let address = one.desk().lesson().address();
    let mut two = computer.open(&address);
    one.set("BOUNCE", 0.5);
    two.type_script("world", &format!("{BALL}const NEW = slider(1, 0, 2);"));
    two.set("NEW", 2.0);
    for _ in 0..2 {
        one.rest();
        two.rest();
    }
    for tab in [&one, &two, &computer.open(&address)] {
        assert_eq!([tab.value("BOUNCE"), tab.value("NEW")], [0.5, 2.0]);
    }
}
