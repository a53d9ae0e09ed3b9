//! Gives meaning and a type to each expression.

use super::limits::{MOST_DEPTH, MOST_PICKS, MOST_TERMS};
use super::syntax::{self, Pair, PatternError, Rule, parts};
use super::tree::{Expr, Node, Op, Type};
use super::vocabulary::{Owner, Word};
use crate::cards::need::Whose;
use crate::chess::Bitboard;

pub(super) type Read<T> = Result<T, PatternError>;

/// The names that the steps so far have given.
#[derive(Default)]
pub(super) struct Scope {
    names: Vec<(String, Expr)>,
    /// How many `each` enclose the present place.
    picks: usize,
    terms: usize,
}

impl Scope {
    fn meaning(&self, name: &str) -> Option<&Expr> {
        self.names.iter().find(|(known, _)| known == name).map(|(_, meaning)| meaning)
    }

    pub fn define(&mut self, name: &Pair, meaning: Expr) -> Read<()> {
        let text = name.as_str();
        if self.meaning(text).is_some() || Word::named(text).is_some() || super::sentence::NAMES.contains(&text) {
            return Err(PatternError::at(name, format!("`{text}` already has a meaning; choose another name")));
        }
        self.names.push((text.to_owned(), meaning));
        Ok(())
    }

    /// Names what an `each` picks, and gives its slot.
    pub fn pick(&mut self, name: &Pair, most: u64) -> Read<usize> {
        if self.picks == MOST_PICKS {
            return Err(PatternError::at(name, format!("`each` may be nested {MOST_PICKS} deep at most")));
        }
        self.define(name, Node::Picked(self.picks, most).of([]))?;
        self.picks += 1;
        Ok(self.picks - 1)
    }

    pub fn typed(&mut self, pair: &Pair, wanted: Type) -> Read<Expr> {
        expect(pair, self.read(pair)?, wanted)
    }

    pub fn read(&mut self, pair: &Pair) -> Read<Expr> {
        let parts = parts(pair);
        let expr = match (pair.as_rule(), &parts[..]) {
            (Rule::number, _) => Node::Number(pair.as_str().parse().unwrap_or_default()).of([]),
            (Rule::ranks | Rule::files | Rule::squares, _) => Node::Squares(region(pair), Whose::Own).of([]),
            (Rule::call, _) => self.call(&parts, None)?,
            (_, [only]) => return self.read(only),
            (Rule::owned, [owner, owned]) => self.owned(owner, owned)?,
            (Rule::negation, [nots @ .., denied]) => {
                let truth = self.typed(denied, Type::Truth)?;
                if nots.len() % 2 == 1 { Node::Not.of([&truth]) } else { truth }
            }
            (Rule::amount, _) => self.amount(&parts)?,
            (Rule::comparison, [left, relation, right]) => self.comparison(left, relation.as_str(), right)?,
            (Rule::choice, [condition, yes, no]) => {
                let (condition, yes) = (self.typed(condition, Type::Truth)?, self.read(yes)?);
                Node::Choice.of([&condition, &yes, &self.typed(no, yes.ty)?])
            }
            (Rule::fold, _) => self.fold(&parts)?,
            (rule, _) => self.chain(rule, &parts)?,
        };
        within_limits(pair, expr)
    }

    fn owned(&mut self, owner: &Pair, owned: &Pair) -> Read<Expr> {
        let whose = if owner.as_str() == "my" { Whose::Own } else { Whose::Enemy };
        match owned.as_rule() {
            Rule::call => self.call(&parts(owned), Some(whose)),
            _ => self.read(owned).and_then(|meaning| self.seen_by(owned, meaning, whose)),
        }
    }

    /// Each use of a name counts in full, so that no chain of names can grow beyond the limit.
    fn seen_by(&mut self, place: &Pair, meaning: Expr, whose: Whose) -> Read<Expr> {
        self.terms += meaning.size;
        if self.terms > MOST_TERMS {
            return Err(PatternError::at(place, format!("the names used stand for more than {MOST_TERMS} words")));
        }
        Ok(if whose == Whose::Own { meaning } else { meaning.for_enemy() })
    }

    fn call(&mut self, parts: &[Pair], whose: Option<Whose>) -> Read<Expr> {
        let (name, given) = (&parts[0], &parts[1..]);
        let fault = |what: String| Err(PatternError::at(name, format!("`{}` {what}", name.as_str())));
        if let Some(meaning) = self.meaning(name.as_str()).cloned() {
            let whose = whose.unwrap_or(Whose::Own);
            return if given.is_empty() {
                self.seen_by(name, meaning, whose)
            } else {
                fault("takes no brackets".into())
            };
        }
        let Some(word) = Word::named(name.as_str()) else {
            let names = self.names.iter().map(|(name, _)| name.as_str());
            return Err(PatternError::unknown(name, "word", names.chain(Word::names()).chain(syntax::keywords())));
        };
        if given.len() != word.takes.len() {
            return fault(format!("is written `{}`", word.usage()));
        }
        let args = given.iter().zip(word.takes).map(|(arg, &(_, ty))| self.typed(arg, ty)).collect::<Read<Vec<_>>>()?;
        let of = |whose| Node::Word(word, whose).with(args.clone());
        match (whose, word.owner) {
            (Some(_), Owner::Nobody) => fault("belongs to neither side, so it takes no `my` or `their`".into()),
            (None, Owner::Either) if word.gives != Type::Squares => fault("needs `my` or `their` before it".into()),
            (None, Owner::Either) => Ok(Node::Op(Op::Join).of([&of(Whose::Own), &of(Whose::Enemy)])),
            _ => Ok(of(whose.unwrap_or(Whose::Own))),
        }
    }

    /// `some`, `no`, `at least`, `at most` or `exactly`. After these, `in` is as good as `on`.
    fn amount(&mut self, parts: &[Pair]) -> Read<Expr> {
        let (amount, has_number) = (parts[0].as_str(), parts[0].as_rule() == Rule::bound);
        let set = self.chain(Rule::set, &parts[1 + usize::from(has_number)..])?;
        if !has_number {
            let any = Node::Any.of([&set]);
            return Ok(if amount == "no" { Node::Not.of([&any]) } else { any });
        }
        let relation = match amount.split(' ').next_back() {
            Some("least") => ">=",
            Some("most") => "<=",
            _ => "=",
        };
        Ok(relate(&Word::call("count", Whose::Own, [&set]), relation, &self.read(&parts[1])?))
    }

    fn comparison(&mut self, left: &Pair, relation: &str, right: &Pair) -> Read<Expr> {
        let a = match relation {
            "=" | "!=" => self.read(left)?,
            _ => self.typed(left, if relation.ends_with("in") { Type::Squares } else { Type::Number })?,
        };
        Ok(relate(&a, relation, &self.typed(right, a.ty)?))
    }

    /// `(each x in set where ...)` or `(each x in set gives ...)`.
    fn fold(&mut self, parts: &[Pair]) -> Read<Expr> {
        let (set, body) = (self.typed(&parts[1], Type::Squares)?, &parts[parts.len() - 1]);
        let slot = self.pick(&parts[0], 1)?;
        let value = self.read(body)?;
        self.names.pop();
        self.picks -= 1;
        Ok(match (parts[2].as_rule(), value.ty) {
            (Rule::gives, Type::Number) => Node::Gather(slot).of([&set, &value]),
            (Rule::gives, _) => Node::Gather(slot).of([&set, &expect(body, value, Type::Squares)?]),
            _ => Node::Filter(slot).of([&set, &expect(body, value, Type::Truth)?]),
        })
    }

    /// Operands that are joined from left to right.
    fn chain(&mut self, rule: Rule, parts: &[Pair]) -> Read<Expr> {
        let first = self.read(&parts[0])?;
        let ty = match rule {
            Rule::any | Rule::all => Type::Truth,
            Rule::sum if first.ty == Type::Number => Type::Number,
            Rule::product => Type::Number,
            _ => Type::Squares,
        };
        let (mut chain, mut sign) = (expect(&parts[0], first, ty)?, "");
        for part in &parts[1..] {
            let op = match (rule, sign, ty) {
                _ if part.as_rule() == Rule::sign => {
                    sign = part.as_str();
                    continue;
                }
                (Rule::any, ..) => Op::Or,
                (Rule::all, ..) => Op::And,
                (Rule::set, ..) => Op::On,
                (Rule::product, ..) => Op::Times,
                (_, "+", Type::Number) => Op::Plus,
                (_, "+", _) => Op::Join,
                (_, _, Type::Number) => Op::Minus,
                _ => Op::Except,
            };
            chain = within_limits(part, Node::Op(op).of([&chain, &self.typed(part, ty)?]))?;
        }
        Ok(chain)
    }
}

fn within_limits(pair: &Pair, expr: Expr) -> Read<Expr> {
    if expr.depth > MOST_DEPTH {
        return Err(PatternError::at(
            pair,
            format!("this is built of more than {MOST_DEPTH} operations, one on another"),
        ));
    }
    Ok(expr)
}

fn relate(a: &Expr, relation: &str, b: &Expr) -> Expr {
    let (less, not) = (Node::Op(Op::Less), |truth: Expr| Node::Not.of([&truth]));
    match relation {
        "=" => Node::Op(Op::Equal).of([a, b]),
        "!=" => not(relate(a, "=", b)),
        "<" => less.of([a, b]),
        ">" => less.of([b, a]),
        "<=" => not(less.of([b, a])),
        ">=" => not(less.of([a, b])),
        "in" => Node::Op(Op::Within).of([a, b]),
        _ => not(Node::Any.of([&Node::Op(Op::On).of([a, b])])),
    }
}

pub(super) fn expect(pair: &Pair, expr: Expr, wanted: Type) -> Read<Expr> {
    let name = |ty| match ty {
        Type::Squares => "a set of squares",
        Type::Number => "a number",
        Type::Truth => "a condition",
    };
    let hint = match (expr.ty, wanted) {
        (found, _) if found == wanted => return Ok(expr),
        (Type::Squares, Type::Truth) => ": put `some` before it, or combine sets with `+` and `on`",
        (Type::Squares, Type::Number) => ": `count(...)` counts its squares",
        _ => "",
    };
    let text = pair.as_str().trim();
    Err(PatternError::at(pair, format!("`{text}` is {}, but {} is needed here{hint}", name(expr.ty), name(wanted))))
}

/// The rectangle that `d4`, `b4..g6`, `ranks 4..6` or `file d` names.
fn region(pair: &Pair) -> Bitboard {
    let corners = pair.as_str().rsplit(' ').next().unwrap_or_default();
    let span = |lowest: u8| {
        let lines = corners.bytes().map(|letter| letter.wrapping_sub(lowest)).filter(|&line| line < 8);
        (lines.clone().min().unwrap_or(0), lines.max().unwrap_or(7))
    };
    let (files, ranks) = (span(b'a'), span(b'1'));
    Bitboard::files(files.0, files.1) & Bitboard::ranks(ranks.0, ranks.1)
}
