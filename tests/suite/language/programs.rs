//! Random programs that use all that release 0.1 could run.

use tweaklab::sim::Random;

const OF_ONE: [&str; 17] = [
    "abs",
    "sign",
    "floor",
    "ceil",
    "round",
    "int",
    "sqrt",
    "exp",
    "ln",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "to_radians",
    "to_degrees",
];
const OF_TWO: [&str; 5] = ["min", "max", "rem_euclid", "pow", "hypot"];

pub struct Writer {
    random: Random,
    numbers: Vec<String>,
    lists: Vec<String>,
    records: Vec<String>,
    functions: Vec<String>,
    loops: usize,
    names: usize,
    is_in_a_function: bool,
}

/// It gives a list of two small numbers, in which all bits of its variables count.
pub fn program(seed: u64, inputs: &[&str]) -> String {
    let mut writer = Writer {
        random: Random::new(seed),
        numbers: Vec::new(),
        lists: Vec::new(),
        records: Vec::new(),
        functions: Vec::new(),
        loops: 0,
        names: 0,
        is_in_a_function: true,
    };
    let mut text: String = (0..writer.random.below(3)).map(|_| writer.function()).collect();
    writer.is_in_a_function = false;
    writer.numbers = inputs.iter().map(|name| name.to_string()).collect();
    writer.lists.clear();
    writer.records.clear();
    for _ in 0..2 + writer.random.below(8) {
        text += writer.statement(3).as_str();
    }
    let items = writer.lists.iter().flat_map(|list| [format!("{list}[0]"), format!("{list}[-1]")]);
    let fields = writer.records.iter().map(|record| format!("{record}.a + {record}.b[1]"));
    let all: Vec<String> = writer.numbers.iter().cloned().chain(items).chain(fields).collect();
    format!("{text}let sum = 0;\nsum += {};\n[sum % 1000, atan(sum)]", all.join(";\nsum += "))
}

impl Writer {
    fn pick<T: ToString>(&mut self, all: &[T]) -> String {
        all[self.random.below(all.len())].to_string()
    }

    fn one_of(&mut self, names: impl Fn(&Self) -> &Vec<String>) -> Option<String> {
        let names = names(self).clone();
        (!names.is_empty()).then(|| self.pick(&names))
    }

    fn new_name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn function(&mut self) -> String {
        let name = self.new_name();
        self.numbers = vec!["n".into(), "x".into()];
        self.lists = vec!["list".into()];
        self.records.clear();
        let again = if self.random.unit() < 0.4 {
            format!("if n > 0 {{ x += {name}(n - 1, x / 2, list); }}\n")
        } else {
            String::new()
        };
        let text = format!(
            "fn {name}(n, x, list) {{\n{again}{}{}{}\n}}\n",
            self.statement(2),
            self.statement(1),
            self.number(2)
        );
        self.functions.push(name);
        text
    }

    /// What is defined in it is forgotten after it.
    fn block(&mut self, depth: usize, ending: impl FnOnce(&mut Self) -> String) -> String {
        let counts = [self.numbers.len(), self.lists.len(), self.records.len()];
        let statements: String = (0..self.random.below(3)).map(|_| self.statement(depth)).collect();
        let text = format!("{{\n{statements}{} }}", ending(self));
        self.numbers.truncate(counts[0]);
        self.lists.truncate(counts[1]);
        self.records.truncate(counts[2]);
        text
    }

    fn plain_block(&mut self, depth: usize) -> String {
        self.block(depth, |writer| writer.statement(0))
    }

    /// `names` are the loop's own variables.
    fn loop_body(&mut self, depth: usize, names: &[&String]) -> String {
        let count = self.numbers.len();
        self.numbers.extend(names.iter().map(|name| name.to_string()));
        self.loops += 1;
        let body = self.plain_block(depth);
        self.loops -= 1;
        self.numbers.truncate(count);
        body
    }

    fn statement(&mut self, depth: usize) -> String {
        let name = self.new_name();
        let deeper = depth.saturating_sub(1);
        let text = match self.random.below(if depth == 0 { 6 } else { 16 }) {
            0 => {
                let text = format!("let {name} = {};", self.number(depth));
                self.numbers.push(name);
                text
            }
            1 => {
                let text = format!("let {name} = {};", self.list(deeper));
                self.lists.push(name);
                text
            }
            2 => {
                let text = format!(
                    "let {name} = #{{ a: {}, b: {} }};",
                    self.number(deeper),
                    self.list(deeper)
                );
                self.records.push(name);
                text
            }
            3..6 => format!(
                "{} {} {};",
                self.place(),
                self.pick(&["=", "=", "+=", "+=", "-=", "*=", "/=", "%="]),
                self.number(depth)
            ),
            6 => format!("if {} {}", self.truth(deeper), self.plain_block(deeper)),
            7 => format!(
                "if {} {} else if {} {} else {}",
                self.truth(deeper),
                self.plain_block(deeper),
                self.truth(0),
                self.plain_block(0),
                self.plain_block(deeper)
            ),
            8 => {
                let range = format!(
                    "{}{}{}",
                    self.pick(&[-1, 0, 1]),
                    self.pick(&["..", "..="]),
                    self.pick(&["0", "3", "2.5"])
                );
                format!("for {name} in {range} {}", self.loop_body(deeper, &[&name]))
            }
            9 => {
                let counter = self.new_name();
                format!(
                    "for ({name}, {counter}) in {} {}",
                    self.list(0),
                    self.loop_body(deeper, &[&name, &counter])
                )
            }
            10 => {
                let body = self.loop_body(deeper, &[]);
                let forms = [
                    format!("while {name} < 3 {{ {name} += 1; {body} }}"),
                    format!("do {{ {name} += 1; {body} }} while {name} < 3;"),
                    format!("do {{ {name} += 1; {body} }} until {name} > 1;"),
                    format!("loop {{ {name} += 1; if {name} > 2 {{ break; }} {body} }}"),
                ];
                format!("let {name} = 0;\n{}", self.pick(&forms))
            }
            11 if self.loops > 0 => {
                format!("if {} {{ {}; }}", self.truth(deeper), self.pick(&["break", "continue"]))
            }
            12 if self.is_in_a_function => {
                format!("if {} {{ return {}; }}", self.truth(deeper), self.number(deeper))
            }
            12 => format!("if {} && {} {{ return [1, 2]; }}", self.truth(0), self.truth(0)),
            13 => format!("try {} catch {}", self.plain_block(deeper), self.plain_block(deeper)),
            14 => {
                let place = self.place();
                format!(
                    "try {{ if {} {{ throw 2.5; }} }} catch ({name}) {{ {place} += 1; }}",
                    self.truth(0)
                )
            }
            _ => self.plain_block(deeper),
        };
        text + "\n"
    }

    fn place(&mut self) -> String {
        let part = match self.random.below(5) {
            0 => self
                .one_of(|writer| &writer.lists)
                .map(|list| format!("{list}[{}]", self.pick(&[0, 1, -1]))),
            1 => self
                .one_of(|writer| &writer.records)
                .map(|record| format!("{record}.{}", self.pick(&["a", "b[0]", "b[1]"]))),
            _ => None,
        };
        part.or_else(|| self.one_of(|writer| &writer.numbers)).unwrap()
    }

    fn list(&mut self, depth: usize) -> String {
        let known = self.one_of(|writer| &writer.lists).filter(|_| self.random.unit() < 0.4);
        known.unwrap_or_else(|| {
            let items: Vec<String> =
                (0..2 + self.random.below(2)).map(|_| self.number(depth)).collect();
            format!("[{}]", items.join(", "))
        })
    }

    fn number(&mut self, depth: usize) -> String {
        if depth == 0 {
            return match self.random.below(4) {
                0 if self.random.unit() < 0.1 && !self.is_in_a_function => "PI".into(),
                0 => self.pick(&["1", "2", "3", "7", "0.5", "2.5", "0.1", "1e3", "(-2)", "(-0.5)"]),
                _ => self.place(),
            };
        }
        let deeper = depth - 1;
        let a = self.number(deeper);
        match self.random.below(18) {
            0..7 => format!(
                "({a} {} {})",
                self.pick(&["+", "+", "-", "-", "*", "*", "/", "%"]),
                self.number(deeper)
            ),
            7 => format!("(({a}) ** {})", self.pick(&["2", "3", "-1", "0.5"])),
            8 => format!("(-{a})"),
            9 => format!("{}({a})", self.pick(&OF_ONE)),
            10 => format!("({a}).{}({})", self.pick(&OF_TWO), self.number(deeper)),
            11 => format!("clamp({a}, atan2(0.3, {}), {})", self.number(deeper), self.number(0)),
            12 => format!(
                "(if {} {{ {a} }} else {})",
                self.truth(deeper),
                self.block(deeper, |writer| writer.number(0))
            ),
            13 => {
                let arms = format!(
                    "0 | 2 => {}, 1 if {} => 5, 1 => 6, 3..6 => 7, _ => {}",
                    self.number(deeper),
                    self.truth(0),
                    self.number(0)
                );
                format!("(switch int({a}) {{ {arms} }})")
            }
            14 => format!("{}[int(abs({a})) % 3 - 1]", self.list(0)),
            15 => format!("len({})", self.list(0)),
            16 => format!("(loop {{ break {a}; }})").replace("continue;", "").replace("break;", ""),
            _ => match self.one_of(|writer| &writer.functions) {
                Some(function) => {
                    format!("{function}({}, {a}, {})", self.pick(&[0, 2]), self.list(0))
                }
                None => a,
            },
        }
    }

    fn truth(&mut self, depth: usize) -> String {
        match self.random.below(if depth == 0 { 1 } else { 4 }) {
            0 | 1 => format!(
                "{} {} {}",
                self.number(depth),
                self.pick(&["<", "<=", ">", ">=", "==", "!="]),
                self.number(0)
            ),
            2 => format!(
                "({}) {} ({})",
                self.truth(depth - 1),
                self.pick(&["&&", "||", "==", "&", "|", "^"]),
                self.truth(depth - 1)
            ),
            _ => format!("!({})", self.truth(depth - 1)),
        }
    }
}
