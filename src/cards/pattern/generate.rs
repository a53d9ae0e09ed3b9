//! Writes the built-in patterns as Rust that tells only whether each holds, for the search and for quick verdicts.
//!
//! Without near misses the steps are one conjunction. So each condition moves out of every `each` that it does not
//! depend on, and `x in set` narrows the set that `x` is picked from. Most cards are left with no loop at all.

use std::fmt::Write;

use super::tree::{Action, Expr, Node, Op, Step, Term, Type};
use super::vocabulary::Reads;
use crate::cards::need::Whose;
use crate::cards::{CardId, Kind};

/// The text of `src/cards/quick/generated.rs`.
#[doc(hidden)]
pub fn generated_rust() -> String {
    let mut groups = ["PAWNS", "PLACEMENTS"].map(|name| format!("{name} {{\n"));
    for card in CardId::all().filter(|card| card.kind() == Kind::Is) {
        let Some(pattern) = card.pattern() else { continue };
        let steps = &pattern.0.steps;
        let reads = steps.iter().flat_map(|step| step.action.exprs()).map(|expr| expr.reads).max();
        let group = usize::from(reads > Some(Reads::Pawns));
        let (name, sides) = (card.id().replace('-', "_"), if card.is_neutral() { 1 } else { 2 });
        let _ = writeln!(groups[group], "    {name}, \"{card}\", {sides} =>\n        {};", of_steps(steps));
    }
    let head =
        "// Generated from tables/cards by `CARDSHARP_UPDATE_DOCS=1 cargo test --test cards current`. Do not edit.";
    format!("{head}\n\nuse super::*;\n\nforms! {{\n|b, me, them|\n{}}}\n}}\n", groups.join("}\n"))
}

/// A slot, and the sets that it is picked from: the squares of one, or each of several whole.
type Pick<'a> = (usize, &'a [Expr], bool);

fn of_steps(steps: &[Step]) -> String {
    let (mut picks, mut tests) = (Vec::new(), Vec::new());
    for step in steps {
        match &step.action {
            Action::Each(slot, _) => picks.push((*slot, step.action.exprs(), false)),
            Action::Among(slot, sets) => picks.push((*slot, sets, true)),
            Action::Test(test) => split(test, &mut tests),
        }
    }
    conjunction(&picks, tests, "\n        && ")
}

fn split<'a>(test: &'a Term, tests: &mut Vec<&'a Term>) {
    match test.node {
        Node::Op(Op::And) => test.args.iter().for_each(|part| split(part, tests)),
        _ => tests.push(test),
    }
}

/// Whether the picks can be made so that all tests hold. Tests that play out exchanges come last.
fn conjunction(picks: &[Pick], tests: Vec<&Term>, and: &str) -> String {
    let open = picks.iter().fold(0, |slots, pick| slots | 1 << pick.0);
    let (here, inside): (Vec<_>, Vec<_>) = tests.into_iter().partition(|test| test.picks & open == 0);
    let (cheap, dear): (Vec<_>, Vec<_>) = here.into_iter().partition(|test| test.reads < Reads::Exchanges);
    let search = picks.split_first().map(|(&pick, rest)| exists(pick, rest, inside, and));
    cheap.into_iter().map(code).chain(search).chain(dear.into_iter().map(code)).collect::<Vec<_>>().join(and)
}

fn exists((slot, sets, is_among): Pick, rest: &[Pick], mut tests: Vec<&Term>, and: &str) -> String {
    if is_among {
        let sets: Vec<_> = sets.iter().map(|set| code(set)).collect();
        return format!("any!(v{slot} in [{}] => {})", sets.join(", "), conjunction(rest, tests, and));
    }
    let open = rest.iter().fold(1 << slot, |slots, pick| slots | 1 << pick.0);
    let mut set = code(&sets[0]);
    tests.retain(|test| {
        let narrowing = narrowing(test, slot).filter(|(_, other)| other.picks & open == 0);
        narrowing.inspect(|(sign, other)| set = format!("({set} {sign} {})", code(other))).is_none()
    });
    if tests.is_empty() && rest.is_empty() {
        return format!("{set}.any()");
    }
    format!("any!(v{slot} in squares({set}) => {})", conjunction(rest, tests, and))
}

/// For `x in set` or `x not in set`, the operator that narrows by it, and that set.
fn narrowing(test: &Term, slot: usize) -> Option<(char, &Term)> {
    let (sign, pair) = match (test.node, &test.args[..]) {
        (Node::Op(Op::Within), pair) => ('&', pair),
        (Node::Not, [any]) if matches!((any.node, any.args.first()?.node), (Node::Any, Node::Op(Op::On))) => {
            ('-', &any.args[0].args[..])
        }
        _ => return None,
    };
    matches!(pair[0].node, Node::Picked(picked, _) if picked == slot).then(|| (sign, &*pair[1]))
}

fn code(term: &Term) -> String {
    let args: Vec<_> = term.args.iter().map(|arg| code(arg)).collect();
    let side = |whose| if whose == Whose::Own { "me" } else { "them" };
    match term.node {
        Node::Number(number) => number.to_string(),
        Node::Squares(squares, whose) => format!("Bitboard({:#x}).relative({})", squares.0, side(whose)),
        Node::Picked(slot, _) => format!("v{slot}"),
        Node::Word(word, whose) => {
            format!("w::{}({})", word.name, [vec!["b".to_owned(), side(whose).to_owned()], args].concat().join(", "))
        }
        Node::Op(Op::Within) => format!("{}.contains_all({})", args[1], args[0]),
        Node::Op(op) => format!("({} {} {})", args[0], sign(op), args[1]),
        Node::Not => format!("(!{})", args[0]),
        Node::Any => match (term.args[0].node, &term.args[0].args[..]) {
            (Node::Filter(slot), [set, test]) => {
                let mut tests = Vec::new();
                split(test, &mut tests);
                exists((slot, std::slice::from_ref(set), false), &[], tests, " && ")
            }
            _ => format!("{}.any()", args[0]),
        },
        Node::Choice => format!("(if {} {{ {} }} else {{ {} }})", args[0], args[1], args[2]),
        Node::Filter(slot) => format!(
            "fold!(Bitboard::EMPTY, |=, v{slot} in {} => if {} {{ v{slot} }} else {{ Bitboard::EMPTY }})",
            args[0], args[1]
        ),
        Node::Gather(slot) if term.ty == Type::Number => format!("fold!(0, +=, v{slot} in {} => {})", args[0], args[1]),
        Node::Gather(slot) => format!("fold!(Bitboard::EMPTY, |=, v{slot} in {} => {})", args[0], args[1]),
    }
}

fn sign(op: Op) -> &'static str {
    match op {
        Op::On | Op::Within => "&",
        Op::Join => "|",
        Op::Except | Op::Minus => "-",
        Op::Plus => "+",
        Op::Times => "*",
        Op::Equal => "==",
        Op::Less => "<",
        Op::And => "&&",
        Op::Or => "||",
    }
}
