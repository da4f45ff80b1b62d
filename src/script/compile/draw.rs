//! The words through which a world meets its board: drawing, input, chance and events.

use super::{
    Compiler, Walk,
    code::{Operand, Value},
};
use crate::script::{
    fault::FaultKind,
    mark::{COLOURS, Figure},
    memory::{self, Cell},
    syntax::{Kind, Node},
    types::Type,
    vocabulary::Word,
    wording,
};
use crate::sim::{Button, id::intern};
use wasm_encoder::{
    Instruction::*,
    ValType::{F64, I32, I64},
};

const EVENTS_MAX: usize = 16;
const NONE: Operand = Operand::Whole(0);
const BUTTONS: [(&str, Button); 6] = [
    ("left", Button::Left),
    ("right", Button::Right),
    ("up", Button::Up),
    ("down", Button::Down),
    ("action", Button::Action),
    ("pointer", Button::Pointer),
];

impl<'a> Compiler<'a> {
    pub(super) fn word_for_worlds(
        &mut self,
        word: &'static Word,
        arguments: &'a [Node],
    ) -> Walk<Value> {
        let figure = match (word.name(), arguments) {
            ("keep", _) => return self.mistake("keep is written let name = keep(start);"),
            ("random", []) => return Ok(self.random()),
            ("held", [name]) => return self.button(name, memory::HELD),
            ("pressed", [name]) => return self.button(name, memory::PRESSED),
            ("handle", [point]) => return self.handle(point),
            ("stop", []) => {
                self.frame.code.write(memory::IS_STOPPED, Operand::Whole(1));
                return Ok(Value::NOTHING);
            }
            ("event", [name]) => return self.event(name),
            ("histogram", [name, list]) => return self.histogram(name, list),
            ("view", [_, _]) => return self.view(word, arguments),
            ("circle", _) => Figure::Circle,
            ("line", _) => Figure::Line,
            ("box", _) => Figure::Box,
            ("arrow", _) => Figure::Arrow,
            ("spring", _) => Figure::Spring,
            ("polygon", _) => Figure::Polygon,
            ("text", _) => Figure::Text,
            ("trail", _) => Figure::Trail,
            _ => return self.miswritten(word),
        };
        self.draw(figure, word, arguments)?;
        Ok(Value::NOTHING)
    }

    fn draw(&mut self, figure: Figure, word: &Word, arguments: &'a [Node]) -> Walk<()> {
        let (needed, colour) = match arguments.split_at_checked(word.takes.len()) {
            Some((needed, [])) => (needed, NONE),
            // Numbers in a vector's place are the likelier mistake.
            Some((_, [last])) if last.plain_number().is_some() => return self.miswritten(word),
            Some((needed, [colour])) => (needed, self.colour(colour)?),
            _ => return self.miswritten(word),
        };
        if figure == Figure::Polygon {
            self.each_of(&needed[0], Type::Vector, |compiler, corner| {
                compiler.cover(&corner.lanes);
                compiler.mark(Figure::Corner, NONE, &corner.lanes);
            })?;
            self.mark(figure, colour, &[]);
            return Ok(());
        }
        let mut numbers = self.argument(word, 0, &needed[0])?.lanes;
        match needed.get(1) {
            Some(words) if figure == Figure::Text => self.words_to_draw(words)?,
            Some(second) => numbers.extend(self.argument(word, 1, second)?.lanes),
            None => {}
        }
        self.check_numbers(&numbers, FaultKind::Overflow, &[]);
        if figure == Figure::Circle {
            self.frame.code.store_lanes(NONE, memory::LAST_CIRCLE.0, &numbers[..2]);
        }
        self.cover_figure(figure, &numbers);
        self.mark(figure, colour, &numbers);
        Ok(())
    }

    fn colour(&mut self, node: &'a Node) -> Walk<Operand> {
        let is_wrong = |kind: &Kind| matches!(kind, Kind::Text(name) if COLOURS.iter().all(|each| each.0 != name));
        let value = self.value(node)?;
        if value.ty != Type::Text || is_wrong(&node.kind) {
            let names: Vec<&str> = COLOURS.iter().map(|each| each.0).collect();
            return self
                .mistake(format!("a colour is one of these, in quotes: {}", names.join(", ")));
        }
        // One that comes from a variable can be checked only in the run.
        if !matches!(node.kind, Kind::Text(_)) {
            let code = &mut self.frame.code;
            code.push(Operand::Whole(1));
            for (name, _) in COLOURS {
                let id = Operand::Whole(crate::script::types::text_id(name));
                code.apply(I32Ne, &[value.lanes[0], id]).apply(I32And, &[]);
            }
            let is_unknown = code.pop(I32);
            self.fault_if(
                is_unknown,
                FaultKind::Said("this text is not the name of a colour".into()),
                &[],
            );
        }
        Ok(value.lanes[0])
    }

    /// Each part of a text is a mark of its own, before the mark that places them.
    fn words_to_draw(&mut self, node: &'a Node) -> Walk<()> {
        let parts = match &node.kind {
            Kind::Joined(parts) => &parts[..],
            Kind::Text(text) if text.contains("${") => {
                return self.mistake(wording::VALUES_IN_TEXT);
            }
            _ => std::slice::from_ref(node),
        };
        let values = parts.iter().map(|part| self.value(part)).collect::<Walk<Vec<Value>>>()?;
        for value in values {
            self.check_overflow(&value);
            match value.ty {
                Type::Text => self.mark(Figure::Words, value.lanes[0], &[]),
                Type::Truth => self.mark(Figure::Truth, value.lanes[0], &[]),
                Type::Number => self.mark(Figure::Number, NONE, &value.lanes),
                Type::Vector => self.mark(Figure::Vector, NONE, &value.lanes),
                other => return self.mistake(format!("{other} cannot be written as text")),
            }
        }
        Ok(())
    }

    fn each_of(
        &mut self,
        list: &'a Node,
        wanted: Type,
        body: impl FnOnce(&mut Self, Value),
    ) -> Walk<()> {
        let place = self.place(list)?;
        let (item, header) = self.list_in(&place)?;
        if !self.unify(&item, &wanted) {
            return self.mistake(format!(
                "{} is needed here, not {}",
                Type::list_of(wanted),
                place.ty
            ));
        }
        self.for_each_item(&item, header, |compiler, value| {
            body(compiler, value);
            Ok(())
        })
    }

    fn histogram(&mut self, name: &'a Node, list: &'a Node) -> Walk<Value> {
        let name = self.text_value(self.fixed_text(name, "a histogram's name")?);
        self.each_of(list, Type::Number, |compiler, sample| {
            compiler.mark(Figure::Sample, NONE, &sample.lanes)
        })?;
        self.mark(Figure::Histogram, name.lanes[0], &[]);
        Ok(Value::NOTHING)
    }

    /// Adds to a count in the header, and returns what it was.
    fn count_up(&mut self, cell: Cell, by: i32) -> Operand {
        let code = &mut self.frame.code;
        let before = code.read(I32, cell);
        let after = code.whole(I32Add, &[before, Operand::Whole(by)]);
        code.write(cell, after);
        before
    }

    /// Marks are always counted, so that the limit does not depend on who is watching.
    fn mark(&mut self, figure: Figure, text: Operand, numbers: &[Operand]) {
        let drawn = self.count_up(memory::MARKS_DRAWN, figure.weight());
        let is_too_many =
            self.frame.code.whole(I32GeU, &[drawn, Operand::Whole(memory::MARKS_MAX as i32)]);
        self.fault_if(is_too_many, FaultKind::TooManyMarks, &[]);

        // A trail is also of the steps that nobody saw.
        let is_seen = match figure {
            Figure::Trail => Operand::Whole(1),
            _ => self.frame.code.read(I32, memory::IS_SEEN),
        };
        let seen = self.frame.code.begin_if(is_seen);
        let written = self.count_up(memory::MARKS_WRITTEN, 1);
        let code = &mut self.frame.code;
        let offset = code.whole(I32Mul, &[written, Operand::Whole(memory::MARK_BYTES as i32)]);
        code.store(offset, memory::MARKS, Operand::Whole(figure as i32));
        code.store(offset, memory::MARKS + 4, text);
        code.store_lanes(offset, memory::MARKS + 8, numbers);
        code.end(seen);
    }

    fn cover_figure(&mut self, figure: Figure, numbers: &[Operand]) {
        if self.has_view {
            return;
        }
        let code = &mut self.frame.code;
        let (at, rest) = numbers.split_at(2);
        let reach = match figure {
            Figure::Circle => [rest[0]; 2],
            Figure::Box => {
                [0, 1].map(|axis| code.number(F64Mul, &[rest[axis], Operand::Number(0.5)]))
            }
            Figure::Line | Figure::Spring => {
                self.cover(rest);
                return self.cover(at);
            }
            // An arrow's length is seldom a distance, so its tip does not count.
            _ => return self.cover(at),
        };
        for instruction in [F64Sub, F64Add] {
            let corner = [0, 1]
                .map(|axis| self.frame.code.number(instruction.clone(), &[at[axis], reach[axis]]));
            self.cover(&corner);
        }
    }

    /// Widens the corners of all that is drawn, so that the view can hold it.
    fn cover(&mut self, point: &[Operand]) {
        if self.has_view {
            return;
        }
        let code = &mut self.frame.code;
        for (index, cell) in memory::CORNERS.into_iter().enumerate() {
            let end = code.read(F64, cell);
            let is_beyond =
                code.whole(if index < 2 { F64Lt } else { F64Gt }, &[point[index % 2], end]);
            let beyond = code.begin_if(is_beyond);
            code.write(cell, point[index % 2]);
            code.end(beyond);
        }
    }

    fn view(&mut self, word: &Word, corners: &'a [Node]) -> Walk<Value> {
        let mut numbers = self.argument(word, 0, &corners[0])?.lanes;
        numbers.extend(self.argument(word, 1, &corners[1])?.lanes);
        self.check_numbers(&numbers, FaultKind::Overflow, &[]);
        let code = &mut self.frame.code;
        code.apply(F64Eq, &[numbers[0], numbers[2]]).apply(F64Eq, &[numbers[1], numbers[3]]);
        let is_flat = code.whole(I32Or, &[]);
        self.fault_if(
            is_flat,
            FaultKind::Said("a view's two corners must differ in both x and y".into()),
            &[],
        );
        self.frame.code.store_lanes(NONE, memory::CORNERS[0].0, &numbers);
        self.frame.code.write(memory::HAS_VIEW, Operand::Whole(1));
        Ok(Value::NOTHING)
    }

    fn event(&mut self, name: &'a Node) -> Walk<Value> {
        let name = intern(self.fixed_text(name, "an event's name")?);
        let (kind, _) = self.interface.events.insert_full(name);
        if kind >= EVENTS_MAX {
            return self.mistake(format!("a world has at most {EVENTS_MAX} kinds of event"));
        }
        let code = &mut self.frame.code;
        let before = code.read(I32, memory::EVENTS);
        let after = code.whole(I32Or, &[before, Operand::Whole(1 << kind)]);
        code.write(memory::EVENTS, after);
        Ok(Value::NOTHING)
    }

    fn is_set(&mut self, button: Button, cell: Cell) -> Operand {
        self.interface.listen_to(button);
        let bits = self.frame.code.read(I32, cell);
        self.frame
            .code
            .apply(I32ShrU, &[bits, Operand::Whole(button as i32)])
            .whole(I32And, &[Operand::Whole(1)])
    }

    fn button(&mut self, name: &'a Node, cell: Cell) -> Walk<Value> {
        let name = self.fixed_text(name, "a button's name")?;
        let Some((_, button)) = BUTTONS.into_iter().find(|each| each.0 == name) else {
            let names = BUTTONS.map(|each| each.0).join(", ");
            return self.mistake(format!(
                "there is no button \"{name}\". They are {names}, and Space is action"
            ));
        };
        Ok(Value::truth(self.is_set(button, cell)))
    }

    fn handle(&mut self, point: &'a Node) -> Walk<Value> {
        let place = self.place(point)?;
        let at = self.load(&place)?;
        if at.ty != Type::Vector {
            return self.mistake(format!("a handle takes a kept vector, not {}", at.ty));
        }
        let before = self.count_up(memory::HANDLES, 1);
        let is_pressed = self.is_set(Button::Pointer, memory::PRESSED);
        let code = &mut self.frame.code;
        let number = code.whole(I32Add, &[before, Operand::Whole(1)]);
        let pointer = code.load_value(&Type::Vector, NONE, memory::POINTER.0);

        // A press takes the first handle that is within reach.
        let reach = code.read(F64, memory::REACH);
        let dragged = code.read(I32, memory::DRAGGED);
        code.apply(I32Eqz, &[dragged]).apply(I32And, &[is_pressed]);
        for axis in 0..2 {
            code.apply(F64Sub, &[pointer.lanes[axis], at.lanes[axis]]).apply(F64Abs, &[]);
            code.apply(F64Le, &[reach]).apply(I32And, &[]);
        }
        let is_taken = code.pop(I32);
        let dragged = code.whole(Select, &[number, dragged, is_taken]);
        code.write(memory::DRAGGED, dragged);

        let is_dragged = code.whole(I32Eq, &[dragged, number]);
        let dragging = code.begin_if(is_dragged);
        self.store(&place, &pointer)?;
        self.frame.code.end(dragging);
        let at = self.load(&place)?;
        self.check_overflow(&at);
        self.cover(&at.lanes);
        self.mark(Figure::Handle, is_dragged, &at.lanes);
        Ok(Value::truth(is_dragged))
    }

    /// The same generator as [`crate::sim::Random`].
    fn random(&mut self) -> Value {
        let code = &mut self.frame.code;
        code.cost += 10;
        let state = code.read(I64, memory::RANDOM);
        code.push(state).put().i64_const(0x9e37_79b9_7f4a_7c15_u64 as i64).i64_add();
        let bits = code.pop(I64);
        code.write(memory::RANDOM, bits);
        for (shift, factor) in
            [(30, 0xbf58_476d_1ce4_e5b9_u64), (27, 0x94d0_49bb_1331_11eb), (31, 1)]
        {
            code.push(bits).push(bits).put().i64_const(shift).i64_shr_u().i64_xor();
            code.put().i64_const(factor as i64).i64_mul();
            code.pop_into(bits);
        }
        code.push(bits).put().i64_const(11).i64_shr_u().f64_convert_i64_s();
        Value::number(code.number(F64Div, &[Operand::Number((1_u64 << 53) as f64)]))
    }
}
