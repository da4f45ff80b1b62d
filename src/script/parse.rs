//! Reads a script with Rhai's own parser, so that the grammar is exactly Rhai's. Rhai runs nothing.

use super::{
    syntax::{Arm, Case, Function, Kind, LoopTest, Node, Pattern, Tree},
    wording,
};
use crate::sim::rule::Mistake;
use rhai::{
    AST, ASTFlags, BinaryExpr, Dynamic, Engine, Expr, FlowControl, FnCallExpr, FnPtr, Position,
    RangeCase, ScriptFuncPayload, Stmt, StmtBlock, SwitchCasesCollection,
};
use std::{
    ops::{Range, RangeInclusive},
    sync::LazyLock,
};

// Rhai's own limits are none, or differ between debug and release builds.
const NESTING_MAX: usize = 48;
const ITEMS_MAX: usize = 5000;
const NAMES_MAX: usize = 200;

static PARSER: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    engine
        .set_max_expr_depths(NESTING_MAX, NESTING_MAX)
        .set_max_string_size(ITEMS_MAX)
        .set_max_array_size(ITEMS_MAX)
        .set_max_map_size(NAMES_MAX)
        .set_max_functions(NAMES_MAX);
    for symbol in ["eval", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine
});

pub fn script(text: &str) -> Result<Tree, Mistake> {
    PARSER.compile(text).map(|ast| tree_of(&ast)).map_err(|error| wording::of_syntax(&error, text))
}

pub fn formula(text: &str) -> Result<Tree, Mistake> {
    let ast = PARSER.compile_expression(text);
    ast.map(|ast| tree_of(&ast)).map_err(|error| wording::of_syntax(&error, text))
}

fn tree_of(ast: &AST) -> Tree {
    let mut functions = Vec::new();
    for definition in ast.iter_fn_def() {
        let ScriptFuncPayload::Statements(body) = &definition.body else {
            unreachable!("the parser gives statements")
        };
        functions.push(Function {
            name: definition.name.to_string(),
            parameters: definition.params.iter().map(|name| name.to_string()).collect(),
            body: block(body),
        });
    }
    // Rhai keeps them in an order that changes from run to run.
    functions.sort_by_key(|function| (function.body.line, function.body.column));
    let statements = ast.statements().iter().map(statement).collect();
    Tree { main: at(Position::START, Kind::Block(statements)), functions }
}

fn at(position: Position, kind: Kind) -> Node {
    Node { line: position.line().unwrap_or(0), column: position.position().unwrap_or(0), kind }
}

fn block(block: &StmtBlock) -> Node {
    at(block.position(), Kind::Block(block.iter().map(statement).collect()))
}

fn boxed(expression_: &Expr) -> Box<Node> {
    expression(expression_).into()
}

fn statement(statement: &Stmt) -> Node {
    let position = statement.position();
    let or_nothing = |value: &Option<Box<Expr>>| match value {
        Some(value) => boxed(value),
        None => at(position, Kind::Nothing).into(),
    };
    let kind = match statement {
        Stmt::Noop(_) => Kind::Nothing,
        Stmt::Expr(inner) => return expression(inner),
        Stmt::Block(inner) => return block(inner),
        Stmt::FnCall(call, _) => call_of(call, None),
        Stmt::If(flow, _) => Kind::If {
            test: boxed(&flow.expr),
            then: block(&flow.body).into(),
            otherwise: block(&flow.branch).into(),
        },
        Stmt::Switch(switch, _) => switch_of(&switch.0, &switch.1, position),
        Stmt::While(flow, _)
            if matches!(flow.expr, Expr::Unit(_) | Expr::BoolConstant(true, _)) =>
        {
            Kind::Loop { test: None, body: block(&flow.body).into() }
        }
        Stmt::While(flow, _) => loop_of(flow, false, false),
        Stmt::Do(flow, flags, _) => loop_of(flow, true, flags.contains(ASTFlags::NEGATED)),
        Stmt::For(parts, _) => Kind::For {
            item: parts.0.name.to_string(),
            counter: parts.1.as_ref().map(|counter| counter.name.to_string()),
            over: boxed(&parts.2.expr),
            body: block(&parts.2.body).into(),
        },
        Stmt::Var(parts, flags, _) => Kind::Let {
            name: parts.0.name.to_string(),
            is_constant: flags.contains(ASTFlags::CONSTANT),
            value: boxed(&parts.1),
        },
        Stmt::Assignment(parts) => Kind::Assign {
            target: boxed(&parts.1.lhs),
            operator: parts.0.get_op_assignment_info().map(|(.., operator)| operator),
            value: boxed(&parts.1.rhs),
        },
        Stmt::TryCatch(flow, _) => Kind::Try {
            body: block(&flow.body).into(),
            name: if let Expr::Variable(parts, ..) = &flow.expr {
                Some(parts.1.to_string())
            } else {
                None
            },
            catch: block(&flow.branch).into(),
        },
        Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
            Kind::Break(or_nothing(value))
        }
        Stmt::BreakLoop(..) => Kind::Continue,
        Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
            Kind::Throw(or_nothing(value))
        }
        Stmt::Return(value, ..) => Kind::Return(or_nothing(value)),
        _ => Kind::Unsupported("this kind of statement"),
    };
    at(position, kind)
}

fn loop_of(flow: &FlowControl, comes_last: bool, ends_if: bool) -> Kind {
    let test = LoopTest { test: boxed(&flow.expr), comes_last, ends_if };
    Kind::Loop { test: Some(test), body: block(&flow.body).into() }
}

fn switch_of(value: &Expr, switch: &SwitchCasesCollection, position: Position) -> Kind {
    let mut cases = Vec::new();
    // Rhai lists each range among these too.
    let is_a_range =
        |value: &Dynamic| value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>();
    for case in switch.cases.values().filter(|case| !is_a_range(&case.value)) {
        for arm in &case.blocks {
            let pattern = Pattern::Equal(constant(&case.value, position));
            cases.push(Case { pattern, arm: *arm });
        }
    }
    // Rhai keeps these in a hash map, and tries the ranges after them.
    cases.sort_by_cached_key(|case| (case.arm, format!("{:?}", case.pattern)));
    for range in &switch.ranges {
        let (ends, is_inclusive) = match range {
            RangeCase::ExclusiveInt(range, _) => (range.start as f64..range.end as f64, false),
            RangeCase::InclusiveInt(range, _) => (*range.start() as f64..*range.end() as f64, true),
        };
        cases.push(Case { pattern: Pattern::Within { ends, is_inclusive }, arm: range.index() });
    }
    let arm = |arm: &BinaryExpr| Arm { guard: expression(&arm.lhs), body: expression(&arm.rhs) };
    let arms = switch.expressions.iter().map(arm).collect();
    Kind::Switch { value: boxed(value), arms, cases, default: switch.def_case }
}

fn constant(value: &Dynamic, position: Position) -> Node {
    let kind = if let Ok(number) = value.as_float().or(value.as_int().map(|whole| whole as f64)) {
        Kind::Number(number)
    } else if let Ok(truth) = value.as_bool() {
        Kind::Truth(truth)
    } else if let Ok(text) = value.as_immutable_string_ref() {
        Kind::Text(text.to_string())
    } else if let Ok(letter) = value.as_char() {
        Kind::Text(letter.into())
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        // A function that is written in place has a name that Rhai has made up.
        Kind::Name(function.fn_name().into())
    } else if let Ok(items) = value.as_array_ref() {
        Kind::List(items.iter().map(|item| constant(item, position)).collect())
    } else if let Ok(fields) = value.as_map_ref() {
        Kind::Record(
            fields
                .iter()
                .map(|(name, value)| (name.to_string(), constant(value, position)))
                .collect(),
        )
    } else {
        Kind::Unsupported("this kind of value")
    };
    at(position, kind)
}

/// `receiver` is what stands before the dot of a method.
fn call_of(call: &FnCallExpr, receiver: Option<Node>) -> Kind {
    if call.capture_parent_scope {
        return Kind::Unsupported("a call with !");
    }
    let is_a_method = receiver.is_some();
    let mut arguments: Vec<Node> =
        receiver.into_iter().chain(call.args.iter().map(expression)).collect();
    let assigns = |node: &Node| node.has(&|kind| matches!(kind, Kind::Assign { .. }));
    let first_comes_last =
        is_a_method || matches!(arguments.first(), Some(Node { kind: Kind::Name(_), .. }));
    if !first_comes_last || !arguments.iter().any(assigns) {
        return Kind::Call(call.name.to_string(), arguments);
    }

    // Rhai works out such a first argument after the others. That shows if any of them changes a variable.
    let (line, column) = (arguments[0].line, arguments[0].column);
    let mut statements = Vec::new();
    for (place, argument) in arguments.iter_mut().enumerate().skip(1) {
        let name = format!("argument {place} of {line}:{column}");
        let value =
            std::mem::replace(argument, Node { line, column, kind: Kind::Name(name.clone()) });
        statements.push(Node {
            line,
            column,
            kind: Kind::Let { name, is_constant: false, value: value.into() },
        });
    }
    statements.push(Node { line, column, kind: Kind::Call(call.name.to_string(), arguments) });
    Kind::Block(statements)
}

fn expression(expression_: &Expr) -> Node {
    let all = |items: &[Expr]| items.iter().map(expression).collect();
    let kind = match expression_ {
        Expr::Unit(_) => Kind::Nothing,
        Expr::DynamicConstant(value, position) => return constant(value, *position),
        Expr::BoolConstant(truth, _) => Kind::Truth(*truth),
        Expr::IntegerConstant(whole, _) => Kind::Number(*whole as f64),
        Expr::FloatConstant(number, _) => Kind::Number(**number),
        Expr::CharConstant(letter, _) => Kind::Text(letter.to_string()),
        Expr::StringConstant(text, _) => Kind::Text(text.to_string()),
        Expr::InterpolatedString(parts, _) => Kind::Joined(all(parts)),
        Expr::Array(items, _) => Kind::List(all(items)),
        Expr::Map(parts, position) => {
            // Rhai keeps the fields that are constants apart.
            let (worked_out, all) = &**parts;
            let plain = all.iter().filter(|(name, _)| {
                worked_out.iter().all(|(other, _)| other.name != name.as_str())
            });
            let plain = plain.map(|(name, value)| (name.to_string(), constant(value, *position)));
            let worked_out =
                worked_out.iter().map(|(name, value)| (name.name.to_string(), expression(value)));
            Kind::Record(plain.chain(worked_out).collect())
        }
        Expr::Variable(parts, ..) => Kind::Name(parts.1.to_string()),
        Expr::Stmt(inner) => return block(inner),
        Expr::FnCall(call, _) => call_of(call, None),
        Expr::Dot(parts, ..) | Expr::Index(parts, ..) => {
            return chain(expression(&parts.lhs), expression_);
        }
        Expr::And(operands, _) => Kind::And(all(operands)),
        Expr::Or(operands, _) => Kind::Or(all(operands)),
        Expr::Coalesce(..) => Kind::Unsupported("??"),
        Expr::ThisPtr(_) => Kind::Unsupported("this"),
        _ => Kind::Unsupported("this kind of expression"),
    };
    at(expression_.position(), kind)
}

/// Rhai nests `a.b[c].d` to the right. Here each link wraps all that came before it.
fn chain(mut whole: Node, mut link: &Expr) -> Node {
    while let Expr::Dot(parts, flags, position) | Expr::Index(parts, flags, position) = link {
        let is_index = matches!(link, Expr::Index(..));
        let is_last = is_index && flags.contains(ASTFlags::BREAK);
        let (step, rest) = match &parts.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !is_last => {
                (&next.lhs, Some(&parts.rhs))
            }
            step => (step, None),
        };
        let kind = match step {
            _ if flags.contains(ASTFlags::NEGATED) => Kind::Unsupported("?."),
            _ if is_index => Kind::Index(whole.into(), boxed(step)),
            Expr::Property(names, _) => Kind::Field(whole.into(), names.2.to_string()),
            Expr::MethodCall(call, _) => call_of(call, Some(whole)),
            _ => Kind::Unsupported("this after a dot"),
        };
        whole = at(*position, kind);
        let Some(rest) = rest else { break };
        link = rest;
    }
    whole
}
