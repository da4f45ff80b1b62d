//! A script as a tree. parse.rs makes it from Rhai's, and the compiler reads nothing else.

use std::ops::Range;

#[derive(Debug)]
pub struct Tree {
    pub main: Node,
    pub functions: Vec<Function>,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Node,
}

#[derive(Debug)]
pub struct Node {
    /// From 1.
    pub line: usize,
    pub column: usize,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Nothing,
    Number(f64),
    Truth(bool),
    Text(String),
    /// Text with values in it, as in `score ${n}`.
    Joined(Vec<Node>),
    List(Vec<Node>),
    Record(Vec<(String, Node)>),
    Name(String),
    Field(Box<Node>, String),
    Index(Box<Node>, Box<Node>),
    /// An operator is a call too, and so is `x.sqrt()`.
    Call(String, Vec<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
    Block(Vec<Node>),
    If {
        test: Box<Node>,
        then: Box<Node>,
        otherwise: Box<Node>,
    },
    Switch {
        value: Box<Node>,
        arms: Vec<Arm>,
        cases: Vec<Case>,
        default: Option<usize>,
    },
    Loop {
        test: Option<LoopTest>,
        body: Box<Node>,
    },
    For {
        item: String,
        counter: Option<String>,
        over: Box<Node>,
        body: Box<Node>,
    },
    Let {
        name: String,
        is_constant: bool,
        value: Box<Node>,
    },
    Assign {
        target: Box<Node>,
        operator: Option<&'static str>,
        value: Box<Node>,
    },
    Break(Box<Node>),
    Continue,
    Return(Box<Node>),
    Throw(Box<Node>),
    Try {
        body: Box<Node>,
        name: Option<String>,
        catch: Box<Node>,
    },
    /// Something that Rhai has and this language has not, in words.
    Unsupported(&'static str),
}

#[derive(Debug)]
pub struct LoopTest {
    pub test: Box<Node>,
    /// A `do` loop is tested after its body.
    pub comes_last: bool,
    /// `until` ends the loop where `while` goes on.
    pub ends_if: bool,
}

#[derive(Debug)]
pub struct Arm {
    pub guard: Node,
    pub body: Node,
}

/// Cases are tried in order. Several may lead to one arm.
#[derive(Debug)]
pub struct Case {
    pub pattern: Pattern,
    pub arm: usize,
}

#[derive(Debug)]
pub enum Pattern {
    Equal(Node),
    Within { ends: Range<f64>, is_inclusive: bool },
}

/// The calls that change the list which they are given.
pub const LIST_CHANGERS: [&str; 3] = ["push", "pop", "remove"];

impl Node {
    fn children(&self) -> Vec<&Self> {
        use Kind::*;
        match &self.kind {
            Nothing | Number(_) | Truth(_) | Text(_) | Name(_) | Continue | Unsupported(_) => {
                Vec::new()
            }
            Joined(all) | List(all) | Call(_, all) | And(all) | Or(all) | Block(all) => {
                all.iter().collect()
            }
            Record(fields) => fields.iter().map(|(_, value)| value).collect(),
            Field(one, _) | Let { value: one, .. } | Break(one) | Return(one) | Throw(one) => {
                vec![one]
            }
            Index(a, b)
            | For { over: a, body: b, .. }
            | Assign { target: a, value: b, .. }
            | Try { body: a, catch: b, .. } => vec![a, b],
            If { test, then, otherwise } => vec![test, then, otherwise],
            Switch { value, arms, .. } => {
                arms.iter().flat_map(|arm| [&arm.guard, &arm.body]).chain([&**value]).collect()
            }
            Loop { test, body } => test.iter().map(|test| &*test.test).chain([&**body]).collect(),
        }
    }

    /// Itself or the first node within it that is of such a kind.
    fn find(&self, is_it: &impl Fn(&Kind) -> bool) -> Option<&Self> {
        if is_it(&self.kind) {
            return Some(self);
        }
        self.children().into_iter().find_map(|child| child.find(is_it))
    }

    pub fn has(&self, is_it: &impl Fn(&Kind) -> bool) -> bool {
        self.find(is_it).is_some()
    }

    /// Every name in it, in the order in which they are written, with repeats.
    pub fn names(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Name(name) => vec![name],
            _ => self.children().into_iter().flat_map(Self::names).collect(),
        }
    }

    /// The variable of which it is a part, as `balls` for `balls[0].pos`.
    pub fn root(&self) -> Option<&str> {
        match &self.kind {
            Kind::Name(name) => Some(name),
            Kind::Field(whole, _) | Kind::Index(whole, _) => whole.root(),
            _ => None,
        }
    }

    /// Whether anything in it could change a variable of that name.
    pub fn may_change(&self, name: &str) -> bool {
        let is_it = |node: &Self| node.root() == Some(name);
        self.has(&|kind| match kind {
            Kind::Assign { target, .. } => is_it(target),
            Kind::For { item, over, body, .. } => is_it(over) && body.may_change(item),
            Kind::Call(call, arguments) => {
                let changes = LIST_CHANGERS.contains(&call.as_str())
                    || matches!(call.as_str(), "integrate" | "handle");
                changes && arguments.iter().take(2).any(is_it)
            }
            _ => false,
        })
    }

    /// Its value, if it is made of plain numbers, as `1 / 60` or `-PI` is.
    pub fn plain_number(&self) -> Option<f64> {
        let value = match &self.kind {
            Kind::Number(number) => *number,
            Kind::Name(name) if name == "PI" => std::f64::consts::PI,
            Kind::Call(operator, operands) => {
                let numbers: Option<Vec<f64>> = operands.iter().map(Self::plain_number).collect();
                match (operator.as_str(), &numbers?[..]) {
                    ("-", [a]) => -a,
                    ("+", [a, b]) => a + b,
                    ("-", [a, b]) => a - b,
                    ("*", [a, b]) => a * b,
                    ("/", [a, b]) => a / b,
                    _ => return None,
                }
            }
            _ => return None,
        };
        value.is_finite().then_some(value)
    }
}

impl Tree {
    pub fn find(&self, is_it: &impl Fn(&Kind) -> bool) -> Option<&Node> {
        let mut bodies =
            [&self.main].into_iter().chain(self.functions.iter().map(|each| &each.body));
        bodies.find_map(|body| body.find(is_it))
    }

    pub fn has(&self, is_it: &impl Fn(&Kind) -> bool) -> bool {
        self.find(is_it).is_some()
    }
}
