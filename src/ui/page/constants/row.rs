//! One constant: its name, its value or values, and its meaning.

use crate::document::{Document, Part, TextBox};
use crate::parse::Refusal;
use crate::run::{Setting, Side};
use crate::sim::{
    Constant, Rule, Value,
    constant::{Kind, TextFormat},
    number::with_unit,
};
use crate::ui::Action;
use crate::ui::egui::{Button, Label, RichText, Role, ScrollArea, TextBuffer, TextEdit, Ui, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon, small_icon_button};
use crate::workspace::{Desk, Edit};

const LINE: f32 = 25.0;

pub struct Row<'a> {
    pub constant: &'a Constant,
    pub desk: &'a Desk,
    /// Why the last number typed here was refused.
    pub refusal: Option<&'a Refusal>,
    /// Whether its meaning and its named values are left out.
    pub is_brief: bool,
}

/// What one of its controls asks for, or why what was typed in it is refused.
type Asked = Option<Result<Action, Refusal>>;

impl Row<'_> {
    fn document(&self) -> &Document {
        self.desk.document()
    }

    fn setting(&self) -> &Setting {
        &self.document().settings[self.constant.id]
    }

    fn in_lesson(&self) -> &Setting {
        self.document().home_of(self.constant.id)
    }

    pub fn brief_height(&self) -> f32 {
        let control = if self.constant.is_number() { LINE } else { CONTROL_HEIGHT + 3.0 };
        let controls = if self.setting().b.is_some() { 2.0 * (control + 5.0) } else { control };
        LINE + controls + space::XS
    }

    pub fn show(&self, ui: &mut Ui, brush: &mut Option<char>) -> Vec<Result<Action, Refusal>> {
        let palette = Palette::of(ui);
        ui.spacing_mut().item_spacing = vec2(space::XS, 1.0);
        let is_split = self.setting().b.is_some();
        let has_draft =
            self.document().drafts_of(Part::Setting(self.constant.id.into())).next().is_some();
        let is_changed = self.setting() != self.in_lesson() || has_draft;
        let colour = if is_changed { palette.accent } else { palette.text };
        let name = Type::Name.text(self.constant.id.name()).color(colour);
        let field_and_buttons = |ui: &mut Ui| {
            let typed = if is_split { None } else { self.number_field(ui, None) };
            vec![typed, self.buttons(ui, is_changed)]
        };
        let (_, mut asked) = widgets::row(LINE).show(
            ui,
            |ui| {
                let label = ui.add(Label::new(name).truncate());
                if self.is_brief {
                    label.on_hover_text(&self.constant.meaning);
                }
            },
            field_and_buttons,
        );

        if is_split {
            for side in Side::BOTH {
                asked.extend(self.side_line(ui, side));
                asked.push(self.text_editor(ui, Some(side)));
            }
        } else {
            asked.extend([
                self.control(ui, None),
                self.text_editor(ui, None),
                self.named_values(ui),
            ]);
        }
        if let Kind::Text(format) = self.constant.kind {
            brushes(ui, format, brush);
        }
        let meaning = (!self.is_brief).then(|| Type::Caption.quiet(&self.constant.meaning));
        if let Some(caption) = self.warning(palette).or(meaning) {
            ui.label(caption);
        }
        ui.add_space(space::XS);
        asked.into_iter().flatten().collect()
    }

    fn side_line(&self, ui: &mut Ui, side: Side) -> [Asked; 2] {
        let control = |ui: &mut Ui| {
            widgets::badge(ui, side);
            ui.add_space(space::XS);
            self.control(ui, Some(side))
        };
        let height =
            if matches!(self.constant.kind, Kind::Choice(_)) { CONTROL_HEIGHT } else { LINE };
        widgets::row(height + space::XS)
            .show(ui, control, |ui| self.number_field(ui, Some(side)))
            .into()
    }

    /// What is more pressing to say than its meaning.
    fn warning(&self, palette: &Palette) -> Option<RichText> {
        let id = self.constant.id;
        let mut drafts = self.document().drafts_of(Part::Setting(id.into()));
        let mistake = drafts.next().and_then(|(text_box, _)| self.document().mistake_in(*text_box));
        let at_this_moment = &self.desk.playback().settings()[id];
        let replaced_on = self.replaced_on();
        Some(if let Some(refusal) = self.refusal.or(mistake.as_ref()) {
            Type::Caption.text(refusal.cause().to_string()).color(palette.bad)
        } else if at_this_moment != self.setting() && self.desk.playback().settings().has(id) {
            let earlier = with_unit(&at_this_moment.brief(), &self.constant.unit);
            Type::Caption
                .text(format!("The moment on show ran with {earlier}"))
                .color(palette.violet)
        } else if !replaced_on.is_empty() {
            Type::Caption
                .text(format!("A script takes its place on {}", replaced_on.join(" and ")))
                .color(palette.violet)
        } else {
            return None;
        })
    }

    /// The boards on which a script has taken this choice's place.
    fn replaced_on(&self) -> Vec<&'static str> {
        let is_chosen_here = |rule: &&Rule| {
            rule.built_in
                .iter()
                .any(|each| each.when.is_some_and(|(name, _)| name == self.constant.id.name()))
        };
        let is_scripted = |side: &Side| {
            let mut rules = self.desk.lesson().schema().rules.iter().filter(is_chosen_here);
            rules.any(|rule| !self.document().settings[rule.id()].on(*side).text().is_empty())
        };
        self.desk
            .boards()
            .iter()
            .map(|board| board.side)
            .filter(is_scripted)
            .map(Side::letter)
            .collect()
    }

    fn buttons(&self, ui: &mut Ui, is_changed: bool) -> Asked {
        let palette = Palette::of(ui);
        let id = self.constant.id;
        let (icon, text, edit) = match self.setting().b {
            None => (Icon::Split, format!("Give B its own {id}"), Edit::Split(id)),
            Some(_) => (Icon::Join, format!("Give B the same {id} as A"), Edit::Join(id)),
        };
        let forks = small_icon_button(ui, icon, palette.muted, &text).clicked();
        if is_changed
            && small_icon_button(ui, Icon::Restart, palette.accent, &format!("Reset {id}"))
                .clicked()
        {
            return Some(Ok(Edit::ResetConstant(id).into()));
        }
        forks.then(|| Ok(edit.into()))
    }

    fn name(&self, side: Option<Side>) -> String {
        match side {
            None => self.constant.id.to_string(),
            Some(side) => format!("{} on {}", self.constant.id, side.letter()),
        }
    }

    fn value(&self, side: Option<Side>) -> &Value {
        self.setting().on(side.unwrap_or_default())
    }

    fn number_field(&self, ui: &mut Ui, side: Option<Side>) -> Asked {
        self.value(side).number()?;
        let typed = widgets::value_field(
            ui,
            &self.name(side),
            &self.value(side).to_string(),
            &self.constant.unit,
        )?;
        let value = self.constant.parse(&typed).map_err(Refusal::from);
        Some(value.map(|value| Action::Typed(Edit::Set(self.constant.id, side, value))))
    }

    fn named_values(&self, ui: &mut Ui) -> Asked {
        if self.constant.named.is_empty() || self.is_brief {
            return None;
        }
        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = LINE;
            ui.spacing_mut().button_padding = vec2(space::S, 0.0);
            ui.horizontal_wrapped(|ui| {
                for (name, value) in self.constant.named {
                    let is_set = self.setting().a.number() == Some(*value);
                    if ui.add(Button::new(Type::Caption.text(*name)).selected(is_set)).clicked() {
                        chosen = Some(Value::Number(*value));
                    }
                }
            });
            ui.add_space(2.0);
        });
        Some(Ok(Edit::Set(self.constant.id, None, chosen?).into()))
    }

    /// A slider or a list of choices.
    fn control(&self, ui: &mut Ui, side: Option<Side>) -> Asked {
        let id = self.constant.id;
        let name = self.name(side);
        let value = self.value(side);
        match &self.constant.kind {
            Kind::Number { slider, .. } => {
                let palette = Palette::of(ui);
                let home = self.in_lesson().on(side.unwrap_or_default());
                let colour = side.map_or(palette.accent, |side| palette.side(side));
                let moved =
                    widgets::slider(ui, &name, *slider, value.number()?, home.number(), colour)?;
                let value = self.constant.check(moved).map_err(Refusal::from);
                Some(value.map(|value| Edit::Drag(id.into(), side, value).into()))
            }
            Kind::Choice(choices) => {
                let chosen = widgets::dropdown(ui, &name, &value.to_string(), choices);
                ui.add_space(2.0);
                Some(Ok(Edit::Set(id, side, Value::Choice(choices[chosen?])).into()))
            }
            Kind::Text(_) => None,
        }
    }

    /// Text acts as it is typed, whenever it is valid.
    fn text_editor(&self, ui: &mut Ui, side: Option<Side>) -> Asked {
        let Value::Text(_) = self.value(side) else { return None };
        let id = ui.scope_id().with(self.name(side));
        let text_box = TextBox::Setting(self.constant.id.into(), side);
        let mut unwrapped = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            ui.painter().layout_no_wrap(
                text.as_str().into(),
                Type::Name.font(),
                Palette::of(ui).text,
            )
        };
        let typed = widgets::live_text(ui, id, self.document().typed(text_box), |ui, text| {
            let edit =
                TextEdit::multiline(text).id(id).font(Type::Name.font()).layouter(&mut unwrapped);
            let edit = edit.desired_rows(3).desired_width(ui.available_width()).margin(space::S);
            ScrollArea::both().id_salt(id).max_height(220.0).show(ui, |ui| ui.add(edit)).inner
        });
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(self.name(side)));
        Some(Ok(Edit::Type(text_box, typed?).into()))
    }
}

fn brushes(ui: &mut Ui, format: &TextFormat, brush: &mut Option<char>) {
    ui.add_space(space::XS);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = space::S;
        for (character, meaning) in format.brushes {
            let is_held = *brush == Some(*character);
            let name = format!("Paint on the board: {meaning}");
            let response = ui.add(
                Button::new(Type::Name.text(*character))
                    .selected(is_held)
                    .min_size(vec2(27.0, 0.0)),
            );
            if widgets::named(response, Role::Button, &name).on_hover_text(name).clicked() {
                *brush = (!is_held).then_some(*character);
            }
        }
    });
    ui.add_space(2.0);
}
