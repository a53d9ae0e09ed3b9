//! Sentences with typed gaps.

use super::expression::{Read, Scope, expect};
use super::run::Scene;
use super::syntax::{Pair, PatternError, Rule, parts};
use super::tree::{Expr, Type};
use crate::cards::need::Whose;
use crate::cards::words::{self, any_of, count, join, list, men};
use crate::chess::{Bitboard, Color, Position, Square};
use crate::facts::Army;

/// The gaps that are no expression.
pub(super) const NAMES: [&str; 4] = ["me", "them", "mover", "mate"];

type Wording = fn(&Position, Bitboard) -> String;

/// The ways to say a set of squares.
const FORMS: [(&str, Wording); 12] = [
    ("and", |_, set| list(set)),
    ("or", |_, set| any_of(set)),
    ("men", |position, set| {
        let empty = set - position.occupied();
        let squares = format!("{} {}", words::by_number(empty, "square", "squares"), list(empty));
        let named = [(set != empty).then(|| men(position, set)), empty.any().then_some(squares)];
        join(&named.into_iter().flatten().collect::<Vec<_>>(), "and")
    }),
    ("piece", |position, set| of_first(set, |square| words::piece(position, square))),
    ("owner", |position, set| {
        of_first(set, |square| position.color_at(square).map_or("nobody".into(), |c| c.to_string()))
    }),
    ("file", |_, set| of_first(set, |square| words::file(square.file()))),
    ("ranks", |_, set| words::ranks(set)),
    ("wing", |_, set| of_first(set, words::wing)),
    ("colour", |_, set| of_first(set, words::shade)),
    ("army", |position, set| words::pieces(Army::among(position, set))),
    ("armies", |position, set| each_side(position, set, |own| words::pieces(Army::among(position, own)))),
    ("balance", |position, set| {
        balance(position, if position.by_color(Color::Black).contains_all(set) { Color::Black } else { Color::White })
    }),
];

#[derive(Debug)]
enum Piece {
    Words(String),
    Side(Whose),
    Mover,
    /// "After 1. Rd8# the rook on d8 mates the king on g8".
    Mate,
    Gap(Expr, Form),
}

#[derive(Debug)]
enum Form {
    Set(Wording),
    Digits,
    /// "twice".
    Times,
    /// "two pawns".
    Count(String),
    /// "White has two pawns, and Black has one pawn".
    Tally(String),
    /// The words for one, and for many.
    Agree(String, String),
}

#[derive(Debug)]
pub(super) struct Template(Vec<Piece>);

impl Template {
    pub fn read(sentence: &Pair, scope: &mut Scope, is_mate: bool) -> Read<Self> {
        let mut piece = |part: &Pair| {
            let gap = parts(part);
            Ok(match (part.as_rule(), gap.first().map(|name| name.as_str().trim()), gap.get(1)) {
                (Rule::words, ..) => Piece::Words(part.as_str().to_owned()),
                (_, Some("me"), None) => Piece::Side(Whose::Own),
                (_, Some("them"), None) => Piece::Side(Whose::Enemy),
                (_, Some("mover"), None) => Piece::Mover,
                (_, Some("mate"), None) if is_mate => Piece::Mate,
                (_, _, form) => read_gap(&gap[0], scope.read(&gap[0])?, form)?,
            })
        };
        let pieces = parts(sentence).iter().map(&mut piece).collect::<Read<Vec<_>>>()?;
        if pieces.is_empty() { Err(PatternError::at(sentence, "this sentence is empty")) } else { Ok(Self(pieces)) }
    }

    /// For a step that has no `else`.
    pub fn failed(step: &str, subject: Option<&Expr>, is_mate: bool) -> Self {
        let step = step.split('#').next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        let lead = Piece::Words(format!("the step `{step}` does not hold{}", if is_mate { "" } else { " for " }));
        Self(if is_mate { vec![lead] } else { Self::about(lead, subject) })
    }

    /// For a pattern that has no `because`.
    pub fn held(subject: Option<&Expr>, is_mate: bool) -> Self {
        let lead = Piece::Words("Every step of the pattern holds for ".to_owned());
        Self(if is_mate { vec![Piece::Mate, Piece::Words(".".to_owned())] } else { Self::about(lead, subject) })
    }

    fn about(lead: Piece, subject: Option<&Expr>) -> Vec<Piece> {
        let named: Wording = |position, set| {
            if set.any() { format!(", with the {}", FORMS[2].1(position, set)) } else { String::new() }
        };
        let subject = subject.map(|subject| Piece::Gap(subject.clone(), Form::Set(named)));
        [lead, Piece::Side(Whose::Own)].into_iter().chain(subject).chain([Piece::Words(".".to_owned())]).collect()
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.0.iter().filter_map(|piece| if let Piece::Gap(expr, _) = piece { Some(expr) } else { None })
    }

    /// The side that the sentence speaks of, if that is its only gap.
    pub fn only_side(&self) -> Option<Whose> {
        let mut gaps = self.0.iter().filter(|piece| !matches!(piece, Piece::Words(_)));
        let &Piece::Side(whose) = gaps.next()? else { return None };
        gaps.all(|gap| matches!(gap, Piece::Side(same) if *same == whose)).then_some(whose)
    }

    pub fn fill(&self, scene: &mut Scene, mate: &str) -> String {
        let position = scene.facts.position();
        let say = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Side(whose) => whose.of(scene.side).to_string(),
            Piece::Mover => position.turn().to_string(),
            Piece::Mate => mate.to_owned(),
            Piece::Gap(expr, form) => {
                let set = Bitboard(scene.value(expr));
                let number = if expr.ty == Type::Squares { set.count() as i32 } else { set.0 as i32 };
                match form {
                    Form::Set(wording) => wording(position, set),
                    Form::Digits => number.to_string(),
                    Form::Times => words::times(number.max(0) as u32),
                    Form::Count(noun) => count(number, noun),
                    Form::Tally(noun) => each_side(position, set, |own| count(own.count(), noun)),
                    Form::Agree(one, many) => if number > 1 { many } else { one }.clone(),
                }
            }
        };
        self.0.iter().map(say).collect()
    }
}

fn read_gap(place: &Pair, expr: Expr, form: Option<&Pair>) -> Read<Piece> {
    let expr = if expr.ty == Type::Number { expr } else { expect(place, expr, Type::Squares)? };
    let Some(pair) = form else {
        let form = if expr.ty == Type::Number { Form::Digits } else { Form::Set(FORMS[0].1) };
        return Ok(Piece::Gap(expr, form));
    };
    let text = pair.as_str().trim();
    let form = match (text.split_once('/'), text.split_once(' ')) {
        (Some((one, many)), _) => return Ok(Piece::Gap(expr, Form::Agree(one.to_owned(), many.to_owned()))),
        _ if text == "times" => return Ok(Piece::Gap(expr, Form::Times)),
        (_, Some(("count", noun))) => return Ok(Piece::Gap(expr, Form::Count(noun.to_owned()))),
        (_, Some(("tally", noun))) => Form::Tally(noun.to_owned()),
        _ => FORMS.iter().find(|(name, _)| *name == text).map(|&(_, wording)| Form::Set(wording)).ok_or_else(|| {
            PatternError::unknown(
                pair,
                "form",
                FORMS.iter().map(|form| form.0).chain(["times", "count NOUN", "tally NOUN"]),
            )
        })?,
    };
    Ok(Piece::Gap(expect(place, expr, Type::Squares)?, form))
}

fn of_first<T: ToString>(set: Bitboard, say: impl Fn(Square) -> T) -> String {
    set.first().map(|square| say(square).to_string()).unwrap_or_default()
}

fn each_side(position: &Position, set: Bitboard, say: impl Fn(Bitboard) -> String) -> String {
    let [white, black] = Color::ALL.map(|side| say(set & position.by_color(side)));
    format!("White has {white}, and Black has {black}")
}

/// What is left once equal pieces cancel: "White has a rook against a knight".
fn balance(position: &Position, side: Color) -> String {
    let (ours, theirs) = (Army::of(position, side), Army::of(position, !side));
    let (more, fewer) = (ours.over(theirs), theirs.over(ours));
    let lead = match [more, fewer].map(|it| it.knights.max(it.bishops).max(it.rooks).max(it.queens) > 0) {
        [true, true] => format!("{} against {}", words::pieces(more), words::pieces(fewer)),
        [true, false] => format!("{} more", words::pieces(more)),
        [false, true] => return balance(position, !side),
        [false, false] => return "both sides have the same pieces".to_owned(),
    };
    format!("{side} has {lead}, and the other pieces are equal")
}
