//! The interpreter.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::limits::MOST_PICKS;
use super::tree::{Action, Node, Op, Outcome, Program, Saying, Term, Type, When};
use crate::cards::{Context, Verdict};
use crate::chess::{Bitboard, Color, Position, Square};
use crate::facts::Facts;
use crate::facts::regions::from_home;

/// A near miss that passed more steps comes before one that is merely preferred.
const STEP_RANK: i32 = 1000;

/// A board from one side's view, with what the steps so far have picked.
pub(super) struct Scene<'a> {
    pub facts: &'a Facts,
    pub side: Color,
    pub picked: [Bitboard; MOST_PICKS],
}

/// Is told of each step that fails, by its index, and of each time that all hold, by their number.
type Listener<'a> = dyn FnMut(&mut Scene, usize) -> ControlFlow<()> + 'a;

impl<'a> Scene<'a> {
    pub fn new(facts: &'a Facts, side: Color) -> Self {
        Self { facts, side, picked: [Bitboard::EMPTY; MOST_PICKS] }
    }

    pub fn value(&mut self, expr: &Term) -> u64 {
        let args = &expr.args;
        match expr.node {
            Node::Number(number) => number as u64,
            Node::Squares(squares, whose) => squares.relative(whose.of(self.side)).0,
            Node::Picked(slot, _) => self.picked[slot].0,
            Node::Word(word, whose) => {
                let given = [0, 1].map(|index| args.get(index).map_or(0, |arg| self.value(arg)));
                (word.apply)(self.facts, whose.of(self.side), given)
            }
            Node::Op(op) => match (op, self.value(&args[0])) {
                (Op::And | Op::On | Op::Except, 0) => 0,
                (Op::Or, 1) => 1,
                (_, first) => op.apply(first, self.value(&args[1])),
            },
            Node::Not => (self.value(&args[0]) == 0).into(),
            Node::Any => (self.value(&args[0]) != 0).into(),
            Node::Choice => {
                let chosen = if self.value(&args[0]) == 0 { 2 } else { 1 };
                self.value(&args[chosen])
            }
            Node::Filter(slot) | Node::Gather(slot) => self.fold(expr, slot),
        }
    }

    fn fold(&mut self, expr: &Term, slot: usize) -> u64 {
        // A name may be used deeper than it was given, where its slot is another `each`'s.
        let (outer, mut all) = (self.picked[slot], 0);
        for square in Bitboard(self.value(&expr.args[0])) {
            self.picked[slot] = square.into();
            let value = self.value(&expr.args[1]);
            all = match (expr.node, expr.ty) {
                (Node::Filter(_), _) => all | value << square.index(),
                (_, Type::Number) => Op::Plus.apply(all, value),
                _ => all | value,
            };
        }
        self.picked[slot] = outer;
        all
    }

    pub fn walk(&mut self, program: &Program, from: usize, listener: &mut Listener) -> ControlFlow<()> {
        for (index, step) in program.steps.iter().enumerate().skip(from) {
            let mut go_on = |scene: &mut Self, slot: usize, picked: Bitboard| {
                scene.picked[slot] = picked;
                scene.walk(program, index + 1, listener)
            };
            match &step.action {
                Action::Test(test) if self.value(test) != 0 => continue,
                Action::Test(_) => {}
                Action::Each(slot, set) => {
                    let set = Bitboard(self.value(set));
                    if set.any() {
                        return from_home(self.side, set).try_for_each(|square| go_on(self, *slot, square.into()));
                    }
                }
                Action::Among(slot, sets) => {
                    return sets.iter().try_for_each(|set| {
                        let set = Bitboard(self.value(set));
                        go_on(self, *slot, set)
                    });
                }
            }
            return listener(self, index);
        }
        listener(self, program.steps.len())
    }

    /// The marked squares. Those of one set go from the a-file to the h-file, and from the side's own end.
    pub fn marks(&mut self, outcome: &Outcome) -> Vec<Square> {
        let mut squares = Vec::new();
        for mark in &outcome.marks {
            let start = squares.len();
            squares.extend(from_home(self.side, Bitboard(self.value(mark))));
            squares[start..].sort_by_key(|square| square.file());
        }
        squares
    }

    pub fn saying<'o>(&mut self, outcome: &'o Outcome, asked: Bitboard) -> Option<&'o Saying> {
        outcome.sayings.iter().find(|saying| match &saying.when {
            When::Always => true,
            When::Asked => asked.any() && outcome.marks.iter().any(|mark| self.value(mark) & asked.0 != 0),
            When::Holds(condition) => self.value(condition) != 0,
        })
    }

    /// Words for later, when the board and the phrase for `{mate}` are given again.
    pub fn wording(&self, saying: &Saying) -> impl Fn(&Position, &str) -> String + use<> {
        let (template, side, picked) = (Arc::clone(&saying.template), self.side, self.picked);
        move |position, mate| template.fill(&mut Scene { facts: &Facts::new(position), side, picked }, mate)
    }
}

impl Program {
    pub fn outcome(&self, reached: usize) -> &Outcome {
        self.steps.get(reached).map_or(&self.success, |step| &step.failure)
    }

    pub fn holds(&self, facts: &Facts, side: Color) -> bool {
        let mut stop = |_: &mut Scene, reached| if reached == self.steps.len() { Break(()) } else { Continue(()) };
        Scene::new(facts, side).walk(self, 0, &mut stop).is_break()
    }

    pub fn detect(&self, cx: &mut Context) {
        let mut scene = Scene::new(cx.facts, cx.side);
        if cx.explains() {
            report(cx, &mut scene, &self.otherwise, Verdict::Invalid, 0);
        }
        let _ = scene.walk(self, 0, &mut |scene, reached| {
            if reached == self.steps.len() {
                report(cx, scene, &self.success, Verdict::Valid, reached);
            } else if cx.explains() {
                report(cx, scene, self.outcome(reached), Verdict::Invalid, reached);
            }
            if cx.done() { Break(()) } else { Continue(()) }
        });
    }
}

/// A failure with nothing marked is no claim: it only says what the side lacks.
fn report(cx: &mut Context, scene: &mut Scene, outcome: &Outcome, verdict: Verdict, reached: usize) {
    let Some(saying) = scene.saying(outcome, cx.asked(Bitboard::ALL)) else { return };
    let (wording, mut squares) = (scene.wording(saying), scene.marks(outcome));
    let reason = move |position: &Position| wording(position, "");
    let verdict = if saying.is_unclear { Verdict::Unclear } else { verdict };
    if squares.is_empty() && verdict == Verdict::Invalid {
        let only_side = saying.template.only_side().map(|whose| whose.of(cx.side));
        return cx.absent_alike(only_side.map(|side| (Arc::as_ptr(&saying.template).addr(), side)), reason);
    } else if squares.is_empty() {
        squares.push(cx.position.king(cx.side));
    }
    let preference = outcome.preference.as_ref().map_or(0, |number| scene.value(number) as i32);
    cx.claim(verdict, squares, reason).rank(preference.saturating_add(STEP_RANK * reached as i32));
}
