//! Runs a pattern on the final positions of the forced mates.

use std::ops::ControlFlow::Continue;

use super::run::Scene;
use super::tree::Program;
use crate::cards::need::{Need, Roles, Whose};
use crate::cards::proof::MateLine;
use crate::cards::tactical::Turn;
use crate::cards::{Context, Verdict, words};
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
            return cx.lacks("{side} cannot force mate within three moves, nor within five checks.");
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
            report(cx, &start, attempt, &fastest);
        }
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

fn report<W>(cx: &mut Context, start: &Position, attempt: Attempt<W>, fastest: &[Move])
where
    W: Fn(&Position, &str) -> String + Send + Sync + 'static,
{
    let Attempt { mate, verdict, checker, squares, wording, .. } = attempt;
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
    cx.claim(verdict, squares, reason).line(mate.line.iter().copied()).rank(-(mate.line.len() as i32));
}
