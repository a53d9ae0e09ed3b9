//! Turns the steps as they are written into a [`Program`].

use std::sync::Arc;

use super::expression::{Read, Scope, expect};
use super::limits::{MOST_INSTANCES, MOST_STEPS, MOST_WORK};
use super::sentence::Template;
use super::syntax::{self, Pair, PatternError, Rule, parts};
use super::tree::{Action, Expr, Node, Op, Outcome, Program, Saying, Step, Type, When};
use crate::chess::Role;

/// What `mate` stands for, once `{men}` is filled in.
const MATE: &str = "each checker in {men} on my attackers(their king)
    let walls = their men on ring(their king)
    let flights = ring(their king) - walls - checker - covers(checker)
    let check-line = line(checker, their king)
    mark their king, checker";

#[derive(Default)]
struct Builder {
    scope: Scope,
    program: Program,
    marks: Vec<Expr>,
    preference: Option<Expr>,
    /// The steps without an `else`, each with its text.
    unworded: Vec<(usize, String)>,
    /// What the conditions ask for, to be marked if nothing else is.
    subjects: Vec<Expr>,
    /// How often the next step may run, and the work so far.
    instances: u64,
    work: u64,
}

pub(super) fn compile(text: &str) -> Read<Program> {
    let mut builder = Builder { instances: 1, ..Builder::default() };
    builder.read(text)?;
    let Builder { mut program, marks, preference, unworded, subjects, work, .. } = builder;
    if program.steps.is_empty() {
        return Err(PatternError::at_byte(text, text.len(), "a pattern needs a step that tests something"));
    }
    let always = |template| Saying { is_unclear: false, when: When::Always, template: Arc::new(template) };
    let is_mate = program.mate_by.is_some();
    for (index, step) in unworded.into_iter().filter(|_| program.otherwise.sayings.is_empty()) {
        let failure = &mut program.steps[index].failure;
        failure.sayings.push(always(Template::failed(&step, failure.marks.last(), is_mate)));
    }
    let success = &mut program.success;
    (success.marks, success.preference) = (if marks.is_empty() { subjects } else { marks }, preference);
    success.sayings.push(always(Template::held(success.marks.first(), is_mate)));
    (program.needs, program.work) = (super::needs::derive(&program.steps), work);
    text.clone_into(&mut program.text);
    Ok(program)
}

impl Builder {
    fn read(&mut self, text: &str) -> Read<()> {
        for (count, step) in syntax::read(text)?.filter(|step| step.as_rule() != Rule::EOI).enumerate() {
            self.add(&step, count == 0)?;
            let fault = if count == MOST_STEPS {
                format!("a pattern may have {MOST_STEPS} steps at most")
            } else if self.instances > MOST_INSTANCES {
                format!("the steps could pick more than {MOST_INSTANCES} combinations; pick from smaller sets")
            } else if self.work > MOST_WORK {
                format!("the steps could take more than {MOST_WORK} units of work; pick from smaller sets")
            } else {
                continue;
            };
            return Err(PatternError::at(&step, fault));
        }
        Ok(())
    }

    fn add(&mut self, step: &Pair, is_first: bool) -> Read<()> {
        let mut parts = parts(step);
        let sayings = parts.pop_if(|last| last.as_rule() == Rule::sayings);
        let action = match step.as_rule() {
            Rule::each | Rule::among => return self.add_each(step, &parts, sayings.as_ref()),
            Rule::find => {
                let set = self.scope.typed(&parts[1], Type::Squares)?;
                let failure = self.outcome(step, sayings.as_ref())?;
                self.push(Action::Test(Node::Any.of([&set])), failure);
                self.marks.push(set.clone());
                return self.scope.define(&parts[0], set);
            }
            Rule::test => Action::Test(self.condition(&parts[0])?),
            _ => return self.add_remark(step, &parts, sayings.as_ref(), is_first),
        };
        let failure = self.outcome(step, sayings.as_ref())?;
        self.push(action, failure);
        Ok(())
    }

    /// A step that cannot fail.
    fn add_remark(&mut self, step: &Pair, parts: &[Pair], sayings: Option<&Pair>, is_first: bool) -> Read<()> {
        let fault = |message: &str| Err(PatternError::at(step, message));
        match step.as_rule() {
            Rule::mate if is_first => return self.add_mate(parts),
            Rule::mate => return fault("`mate` must be the first step"),
            Rule::define => return self.scope.read(&parts[1]).and_then(|it| self.scope.define(&parts[0], it)),
            Rule::mark => self.marks = self.sets(parts)?,
            Rule::prefer => self.preference = Some(self.scope.typed(&parts[0], Type::Number)?),
            Rule::because if self.program.success.sayings.is_empty() => {
                self.program.success.sayings = self.sayings(sayings, Rule::because)?;
            }
            Rule::otherwise if self.program.otherwise.sayings.is_empty() => {
                self.program.otherwise.sayings = self.sayings(sayings, Rule::otherwise)?;
            }
            _ => return fault("a pattern has one such step; join its sentences with `if` and `else`"),
        }
        self.charge_marks();
        Ok(())
    }

    fn add_mate(&mut self, names: &[Pair]) -> Read<()> {
        let role = |name: &Pair| {
            let found = Role::ALL[..5].iter().copied().find(|role| role.name() == name.as_str());
            found.ok_or_else(|| PatternError::unknown(name, "man that mates", Role::ALL[..5].iter().map(|r| r.name())))
        };
        let mut roles = names.iter().map(role).collect::<Read<Vec<_>>>()?;
        if roles.is_empty() {
            roles.extend(&Role::ALL[..5]);
        }
        roles.sort_unstable();
        roles.dedup();
        let men: Vec<_> = roles.iter().map(|role| format!("my {role}s")).collect();
        self.read(&MATE.replace("{men}", &men.join(" + ")))?;
        self.unworded.clear();
        self.program.mate_by = Some(roles);
        Ok(())
    }

    fn add_each(&mut self, step: &Pair, parts: &[Pair], sayings: Option<&Pair>) -> Read<()> {
        let is_among = step.as_rule() == Rule::among;
        let mut sets = self.sets(if is_among { &parts[1..] } else { &parts[1..2] })?;
        let failure = self.outcome(step, sayings)?;
        let slot = self.scope.pick(&parts[0], if is_among { 64 } else { 1 })?;
        if is_among {
            let count = sets.len() as u64;
            self.push(Action::Among(slot, sets), failure);
            self.instances *= count;
            return Ok(());
        }
        let mut set = sets.remove(0);
        if let Some(condition) = parts.get(2) {
            set = Node::Filter(slot).of([&set, &self.scope.typed(condition, Type::Truth)?]);
        }
        let most = set.most;
        self.push(Action::Each(slot, set), failure);
        self.instances *= most.max(1);
        self.marks.push(Node::Picked(slot, 1).of([]));
        Ok(())
    }

    /// A set that stands alone as a step asks for at least one square.
    fn condition(&mut self, pair: &Pair) -> Read<Expr> {
        let found = self.scope.read(pair)?;
        let test = expect(pair, if found.ty == Type::Squares { Node::Any.of([&found]) } else { found }, Type::Truth)?;
        self.note_subjects(&test, true);
        Ok(test)
    }

    /// Finds the sets of which a condition wants some squares, or many.
    fn note_subjects(&mut self, test: &Expr, is_wanted: bool) {
        match (test.node, &test.args[..]) {
            (Node::Any | Node::Op(Op::Within), [set, ..]) if is_wanted => self.subjects.push(set.clone()),
            (Node::Word(word, _), [set]) if is_wanted && word.name == "count" => self.subjects.push(set.clone()),
            (Node::Not, [denied]) => self.note_subjects(denied, !is_wanted),
            (Node::Op(op @ (Op::And | Op::Or | Op::Equal | Op::Less)), [a, b]) => {
                self.note_subjects(a, is_wanted != (op == Op::Less));
                self.note_subjects(b, is_wanted);
            }
            _ => {}
        }
    }

    fn sets(&mut self, pairs: &[Pair]) -> Read<Vec<Expr>> {
        pairs.iter().map(|pair| self.scope.typed(pair, Type::Squares)).collect()
    }

    fn charge(&mut self, work: u64) {
        self.work = self.work.saturating_add(self.instances.saturating_mul(work));
    }

    fn charge_marks(&mut self) {
        self.charge(self.marks.iter().chain(&self.preference).fold(0, |work, expr| expr.work.saturating_add(work)));
    }

    fn push(&mut self, action: Action, failure: Outcome) {
        action.exprs().iter().for_each(|expr| self.charge(expr.work));
        self.charge_marks();
        self.program.steps.push(Step { action, failure });
    }

    /// What the next step reports when it fails.
    fn outcome(&mut self, step: &Pair, sayings: Option<&Pair>) -> Read<Outcome> {
        if sayings.is_none() {
            self.unworded.push((self.program.steps.len(), step.as_str().to_owned()));
        }
        let sayings = self.sayings(sayings, Rule::test)?;
        Ok(Outcome { marks: self.marks.clone(), preference: self.preference.clone(), sayings })
    }

    fn sayings(&mut self, sayings: Option<&Pair>, after: Rule) -> Read<Vec<Saying>> {
        sayings.map(parts).unwrap_or_default().iter().map(|saying| self.saying(saying, after)).collect()
    }

    fn saying(&mut self, saying: &Pair, after: Rule) -> Read<Saying> {
        let (parts, is_mate) = (parts(saying), self.program.mate_by.is_some());
        let is_unclear = parts[0].as_rule() == Rule::unclear;
        let template = Template::read(&parts[usize::from(is_unclear)], &mut self.scope, is_mate)?;
        let when = match parts.get(usize::from(is_unclear) + 1) {
            None => When::Always,
            Some(asked) if asked.as_rule() == Rule::asked => When::Asked,
            Some(condition) => When::Holds(self.scope.typed(condition, Type::Truth)?),
        };
        let condition = if let When::Holds(condition) = &when { Some(condition) } else { None };
        let mut picks = 0;
        for expr in template.exprs().chain(condition) {
            self.charge(expr.work);
            picks |= expr.picks;
        }
        let fault = if is_unclear && after != Rule::test {
            "only the `else` of a step can be `unclear`"
        } else if after == Rule::otherwise && is_mate {
            "a mate takes no `otherwise`"
        } else if after == Rule::otherwise && picks != 0 {
            "`otherwise` is said when nothing was picked, so it cannot use what an `each` picks"
        } else {
            return Ok(Saying { is_unclear, when, template: Arc::new(template) });
        };
        Err(PatternError::at(saying, fault))
    }
}
