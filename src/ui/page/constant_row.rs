//! One constant: its name, its value or values, and its meaning.

use crate::lab::{Setting, Side};
use crate::sim::{
    Constant, Value,
    constant::{Kind, TextFormat, ValueError},
};
use crate::ui::egui::{Button, Label, Role, ScrollArea, TextBuffer, TextEdit, Ui, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon, small_icon_button};

const LINE: f32 = 25.0;

type Typed = Option<Result<Value, ValueError>>;

pub struct Row<'a> {
    pub constant: &'a Constant,
    pub setting: &'a Setting,
    pub in_lesson: &'a Setting,
    pub error: Option<&'a str>,
    /// The boards on which a script has taken this choice's place.
    pub replaced_on: Vec<&'static str>,
}

impl Row<'_> {
    /// Returns the setting that was asked for in this frame, or why what was typed is refused.
    pub fn show(
        &self,
        ui: &mut Ui,
        brush: &mut Option<char>,
    ) -> Option<Result<Setting, ValueError>> {
        let palette = Palette::of(ui);
        let mut outcome = None;
        let mut take = |side: Option<Side>, typed: Typed| {
            if let Some(typed) = typed {
                outcome = Some(typed.map(|value| {
                    let mut setting = self.setting.clone();
                    setting.set(side, value);
                    setting
                }));
            }
        };
        ui.spacing_mut().item_spacing = vec2(space::XS, 1.0);
        let is_split = self.setting.b.is_some();
        let is_changed = self.setting != self.in_lesson;
        let name = Type::Name.text(&self.constant.name).color(if is_changed {
            palette.accent
        } else {
            palette.text
        });
        let (_, pressed) = widgets::sides(
            ui,
            LINE,
            |ui| ui.add(Label::new(name).truncate()),
            |ui| {
                if !is_split {
                    take(None, self.number_field(ui, None));
                }
                self.buttons(ui, is_changed)
            },
        );

        if is_split {
            for side in Side::BOTH {
                let left = |ui: &mut Ui| {
                    widgets::badge(ui, side);
                    ui.add_space(space::XS);
                    self.control(ui, Some(side))
                };
                let height = if matches!(self.constant.kind, Kind::Choice(_)) {
                    CONTROL_HEIGHT + space::XS
                } else {
                    LINE + space::XS
                };
                let (moved, typed) =
                    widgets::sides(ui, height, left, |ui| self.number_field(ui, Some(side)));
                take(Some(side), moved.or(typed).or_else(|| self.text_editor(ui, Some(side))));
            }
        } else {
            take(None, self.control(ui, None).or_else(|| self.text_editor(ui, None)));
        }
        if !is_split {
            take(None, self.named_values(ui));
        }
        if let Kind::Text(format) = self.constant.kind {
            brushes(ui, format, brush);
        }
        ui.label(match self.error {
            Some(error) => Type::Caption.text(error).color(palette.bad),
            None if !self.replaced_on.is_empty() => Type::Caption
                .text(format!("A script takes its place on {}", self.replaced_on.join(" and ")))
                .color(palette.violet),
            None => Type::Caption.quiet(self.constant.meaning),
        });
        ui.add_space(space::XS);
        outcome.or(pressed.map(Ok))
    }

    fn buttons(&self, ui: &mut Ui, is_changed: bool) -> Option<Setting> {
        let (palette, name, Setting { a, b }) =
            (Palette::of(ui), &self.constant.name, self.setting);
        let (icon, text, other_b) = match b {
            None => (Icon::Split, format!("Give B its own {name}"), Some(a.clone())),
            Some(_) => (Icon::Join, format!("Give B the same {name} as A"), None),
        };
        let forks = small_icon_button(ui, icon, palette.muted, &text).clicked();
        if is_changed
            && small_icon_button(ui, Icon::Restart, palette.accent, &format!("Reset {name}"))
                .clicked()
        {
            return Some(self.in_lesson.clone());
        }
        forks.then(|| Setting { a: a.clone(), b: other_b })
    }

    fn name(&self, side: Option<Side>) -> String {
        side.map_or(self.constant.name.clone(), |side| {
            format!("{} on {}", self.constant.name, side.letter())
        })
    }

    fn value(&self, side: Option<Side>) -> &Value {
        self.setting.on(side.unwrap_or_default())
    }

    fn number_field(&self, ui: &mut Ui, side: Option<Side>) -> Typed {
        self.value(side).number()?;
        let typed = widgets::value_field(
            ui,
            &self.name(side),
            &self.value(side).to_string(),
            self.constant.unit,
        )?;
        Some(self.constant.parse(&typed))
    }

    fn named_values(&self, ui: &mut Ui) -> Typed {
        let mut chosen = None;
        if !self.constant.named.is_empty() {
            ui.scope(|ui| {
                (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) =
                    (LINE, vec2(space::S, 0.0));
                ui.horizontal_wrapped(|ui| {
                    for (name, value) in self.constant.named {
                        let button = Button::new(Type::Caption.text(*name))
                            .selected(self.setting.a.number() == Some(*value));
                        chosen = chosen.or(ui.add(button).clicked().then_some(*value));
                    }
                });
                ui.add_space(2.0);
            });
        }
        chosen.map(|value| self.constant.check(value))
    }

    /// A slider or a list of choices.
    fn control(&self, ui: &mut Ui, side: Option<Side>) -> Typed {
        let (name, value) = (self.name(side), self.value(side));
        match self.constant.kind {
            Kind::Number { slider, .. } => {
                let (palette, home) =
                    (Palette::of(ui), self.in_lesson.on(side.unwrap_or_default()));
                let colour = side.map_or(palette.accent, |side| palette.side(side));
                let moved =
                    widgets::slider(ui, &name, slider, value.number()?, home.number(), colour)?;
                Some(self.constant.check(moved))
            }
            Kind::Choice(choices) => {
                let chosen = widgets::dropdown(ui, &name, &value.to_string(), choices);
                ui.add_space(2.0);
                Some(Ok(Value::Choice(choices[chosen?])))
            }
            Kind::Text(_) | Kind::Script(_) => None,
        }
    }

    /// Text acts as it is typed, whenever it is valid. What is being typed is never tidied under the cursor.
    fn text_editor(&self, ui: &mut Ui, side: Option<Side>) -> Typed {
        let Value::Text(text) = self.value(side) else { return None };
        let id = ui.scope_id().with(self.name(side));
        let is_editing = ui.memory(|memory| memory.has_focus(id)) || self.error.is_some();
        let mut draft = ui
            .data(|data| data.get_temp(id))
            .filter(|_| is_editing)
            .unwrap_or_else(|| text.to_string());
        let response = ScrollArea::both().id_salt(id).max_height(220.0).show(ui, |ui| {
            let mut unwrapped = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
                ui.painter().layout_no_wrap(
                    text.as_str().into(),
                    Type::Name.font(),
                    Palette::of(ui).text,
                )
            };
            let edit = TextEdit::multiline(&mut draft)
                .id(id)
                .font(Type::Name.font())
                .layouter(&mut unwrapped);
            ui.add(edit.desired_rows(3).desired_width(ui.available_width()).margin(space::S))
        });
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(self.name(side)));
        let typed = response.inner.changed().then(|| self.constant.parse(&draft));
        ui.data_mut(|data| data.insert_temp(id, draft));
        typed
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
