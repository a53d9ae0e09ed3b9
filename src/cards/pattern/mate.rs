//! Runs a pattern on the final positions of the forced mates.

use std::ops::ControlFlow::Continue;

use super::run::Scene;
use super::tree::Program;
use crate::cards::need::{Need, Roles, Whose};
use crate::cards::proof::MateLine;
use crate::cards::tactical::{Turn, moves_of};
use crate::cards::{Context, Verdict, words};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square, san};
use crate::facts::Facts;

/// How far the steps got in one mate.
struct Attempt<'a, W> {
    mate: &'a MateLine,
    verdict: Verdict,
    reached: usize,
    checker: Square,
    squares: Vec<Square>,
    wording: W,
}

pub(super) fn detect(program: &Program, roles: &[Role], cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (start, side, king) = (turn.position, cx.side, cx.position.king(cx.enemy));
    let mates = cx.prover.mates(&start);
    let missing = missing_men(program, cx);
    let Some(fastest) = mates.lines.first().map(|mate| mate.line.clone()) else {
        let Some((men, need)) = missing else {
            cx.lacks("{side} cannot force mate within three moves, nor within five checks.");
            return explain_try(program, cx, &start);
        };
        return cx.absent_alike(Some((need, side)), why!("{side} does not have the {men} that this mate needs."));
    };
    let mut attempts = Vec::new();
    for mate in &mates.lines {
        let _ = Scene::new(&Facts::new(&mate.end), side).walk(program, 0, &mut |scene, reached| {
            let (outcome, holds) = (program.outcome(reached), reached == program.steps.len());
            if (holds || cx.explains())
                && let Some((saying, checker)) = scene.saying(outcome, Bitboard::EMPTY).zip(scene.picked[0].first())
            {
                let failed = if saying.is_unclear { Verdict::Unclear } else { Verdict::Invalid };
                let (verdict, squares) = (if holds { Verdict::Valid } else { failed }, scene.marks(outcome));
                attempts.push(Attempt { mate, verdict, reached, checker, squares, wording: scene.wording(saying) });
            }
            Continue(())
        });
    }
    attempts.sort_by_key(|attempt| std::cmp::Reverse((attempt.verdict, attempt.reached)));
    if attempts.first().is_none_or(|best| best.verdict == Verdict::Invalid && missing.is_some()) {
        let lack = missing.map_or_else(
            || format!("that mate is not given by a {}", words::join(roles, "or")),
            |(men, _)| format!("does not have the {men} that this mate needs"),
        );
        let shown = fastest.clone();
        let reason = why!("{side} can mate by {}, but {lack}.", san::line(&start, &shown));
        cx.near_miss([king], reason).line(fastest);
        return;
    }
    let mut keys = Vec::new();
    for attempt in attempts {
        let key = attempt.mate.line[0];
        if keys.is_empty() || (attempt.verdict.is_valid() && !keys.contains(&key)) {
            keys.push(key);
            report(cx, &start, attempt, program.steps.len(), &fastest);
        }
    }
}

/// Shows the way out of a check that has only one, and would otherwise be this mate.
fn explain_try(program: &Program, cx: &mut Context, start: &Position) {
    if !cx.explains() {
        return;
    }
    let (start, side, king) = (*start, cx.side, cx.position.king(cx.enemy));
    let tried = moves_of(&start, Moves::All).into_iter().filter(|&mv| start.gives_check(mv)).find_map(|check| {
        let checked = start.after(check);
        let [escape] = checked.legal_moves()[..] else { return None };
        let has_picture = |board: &Position| program.holds(&Facts::new(board), side);
        let walled_in = || {
            let mut setup = checked.setup();
            let flight = &mut setup.board[escape.to().index()];
            let is_free = escape.from() == king && flight.replace(Role::Knight.of(!side)).is_none();
            setup.validate().ok().filter(|_| is_free)
        };
        (has_picture(&checked) || walled_in().as_ref().is_some_and(has_picture)).then_some((check, escape))
    });
    if let Some((check, escape)) = tried {
        let reason = why!(
            "{} is not mate: {} ends the check. {side} cannot force mate within three moves, nor within five checks.",
            san::write(&start, check),
            san::write(&start.after(check), escape)
        );
        cx.near_miss([king], reason).line([check, escape]);
    }
}

/// The first of the men that the mate needs and the side lacks, such as "two bishops", and the address of that need.
fn missing_men(program: &Program, cx: &Context) -> Option<(String, usize)> {
    program.needs.iter().filter(|_| cx.explains()).find_map(|need| {
        let (least, roles) = match *need {
            Need::Pieces(Whose::Own, least, roles) => (least, roles),
            Need::Pawns(Whose::Own, least) | Need::PawnsIn(Whose::Own, least, _) => (least, Roles::PAWN),
            _ => return None,
        };
        let men = || {
            let kinds: Vec<_> = roles.each().collect();
            if least == 1 { words::join(&kinds, "or") } else { roles.in_words(least) }
        };
        (roles.on_board(cx.position, cx.side) < least).then(|| (men(), std::ptr::from_ref(need).addr()))
    })
}

fn report<W>(cx: &mut Context, start: &Position, attempt: Attempt<W>, steps: usize, fastest: &[Move])
where
    W: Fn(&Position, &str) -> String + Send + Sync + 'static,
{
    let Attempt { mate, verdict, reached, checker, squares, wording } = attempt;
    let (start, end, line, side) = (*start, mate.end, mate.line.clone(), cx.side);
    let faster = (fastest.len() < line.len()).then(|| fastest.to_vec());
    let reason = move |_: &Position| {
        let (line, checker) = (san::line(&start, &line), words::man(&end, checker));
        let said = wording(&end, &format!("After {line} the {checker} mates the king on {}", end.king(!side)));
        match &faster {
            _ if !verdict.is_valid() => format!("{side} can mate by {line}, but {said}."),
            Some(faster) => format!("{said} There is also a faster mate: {}.", san::line(&start, faster)),
            None => said,
        }
    };
    let squares = [start.king(!side)].into_iter().chain(squares.into_iter().filter(|_| verdict != Verdict::Invalid));
    let shortfall = if verdict == Verdict::Invalid { steps - reached } else { mate.line.len() };
    cx.claim(verdict, squares, reason).line(mate.line.iter().copied()).rank(-(shortfall as i32));
}
