//! Positions in which the duty to move is what loses.

use crate::cards::proof::{Effort, MATING, PAWN, Proof, Prover, Terms, Thought, Value};
use crate::cards::tactical::{
    ADVANTAGE, Finding, Shot, balance, defence_told, each_shot, end_of, first_gain, line_text, moves_of, threat,
};
use crate::cards::{Context, Variation};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Position};

/// With more moves than this, one of them is taken to be harmless.
const MOST_MOVES: usize = 20;
/// With more pieces than this that can move, likewise.
const MOST_MOBILE_PIECES: usize = 2;
/// How much the side's chances, out of 100, must be better when the enemy has to move.
const CLEARLY_WORSE: i32 = 14;
/// The difference that earns a longer search, and that is unclear after the longest.
const SUSPICIOUS: i32 = 8;
/// The score at which a side's chances are three in four.
const THREE_IN_FOUR: Value = 200;
/// A score from here up wins, and one this close to nothing draws.
const DECISIVE: Value = 5 * PAWN / 2;
const DRAWN: Value = PAWN / 2;
/// A side that leads by more than a queen against a rook has no need of the enemy's move.
const MOST_LEAD: Value = 4 * PAWN;
/// With at most so many men, every reply is counted as deeply as can be.
const FEW_MEN: u32 = 5;
/// The plies of a line that are shown if it wins nothing soon, and at most.
const SHOWN: usize = 4;
const LONGEST_LINE: usize = 11;
const MOST_VARIATIONS: usize = 2;

/// A side's chances out of 100, so that a lost position cannot become clearly worse.
fn chances(score: Value) -> i32 {
    let squared = i64::from(score) * i64::from(score.abs() + THREE_IN_FOUR);
    let whole = squared.abs() + 2 * i64::from(THREE_IN_FOUR * THREE_IN_FOUR);
    50 + (50 * squared / whole) as i32
}

fn is_short_of_moves(position: &Position) -> bool {
    let moves = position.legal_moves();
    let mobile = position.pieces(position.turn()).iter().filter(|&from| moves.iter().any(|mv| mv.from() == from));
    (1..=MOST_MOVES).contains(&moves.len()) && mobile.count() <= MOST_MOBILE_PIECES
}

/// By how much the chances of the side to move would be better if it could pass once. The first search is `first`, and
/// a longer one follows while there is reason to.
fn burden(prover: &mut dyn Prover, position: &Position, first: Thought) -> i32 {
    let Some(passed) = position.passed() else { return 0 };
    let mut burden = 0;
    for thought in [Thought::Hunch, Thought::Brief, Thought::Normal, Thought::Long] {
        if thought >= first {
            let moving = prover.forecast(position, thought, &[]).value;
            let waiting = -prover.forecast(&passed, thought, &[]).value;
            // Between two lost games, or two won or two level ones, the scores differ by chance.
            let is_decided = waiting <= -DECISIVE || moving >= DECISIVE;
            let is_level = thought == Thought::Long && moving > -ADVANTAGE && waiting < ADVANTAGE;
            burden = if is_decided || is_level { 0 } else { chances(waiting) - chances(moving) };
            if burden < SUSPICIOUS {
                break;
            }
        }
    }
    burden
}

/// Whether the enemy would lose nothing if it could go on passing, but loses material by any move that it makes now.
fn every_move_loses(prover: &mut dyn Prover, shot: &Shot, passed: &Position) -> bool {
    let (waiting, bar) = (Terms { may_pass: Some(!shot.side), ..Terms::default() }, balance(passed, shot.side) + PAWN);
    let last = if shot.after.occupied().count() <= FEW_MEN { Effort::Deep } else { Effort::Study };
    let mut replies = moves_of(&shot.after, Moves::All).to_vec();
    let count = replies.len();
    replies.retain(|&reply| !prover.reaches(&shot.after.after(reply), bar, Effort::Look, &waiting));
    2 * replies.len() <= count
        && bar - PAWN <= MOST_LEAD
        && shot.forecast(prover, Thought::Normal).value >= ADVANTAGE
        && ![Effort::Look, Effort::Study].into_iter().any(|effort| prover.reaches(passed, bar, effort, &waiting))
        && replies.iter().all(|&reply| {
            [Effort::Study, last]
                .into_iter()
                .any(|effort| prover.reaches(&shot.after.after(reply), bar, effort, &waiting))
        })
        && !prover.reaches(passed, bar, last, &waiting)
}

/// How one reply goes wrong.
fn punishment(prover: &mut dyn Prover, shot: &Shot, reply: Move) -> Variation {
    let middle = shot.after.after(reply);
    let counted = prover.best(&middle, Effort::Study, Terms::CHESS);
    let is_seen = counted.value > balance(&shot.after, shot.side);
    let proof = if is_seen { counted } else { prover.forecast(&middle, Thought::Normal, &[]) };
    let Proof { value, line, .. } = shot.seen_by_side(proof.after(reply));
    let (at, near) = (shot.reply_index(), &line[..line.len().min(LONGEST_LINE)]);
    let gain = balance(&shot.after, shot.side) - shot.lead() + PAWN;
    let line = match first_gain(&shot.start, near, shot.side, at + 2, gain) {
        _ if end_of(&shot.start, near).is_checkmate() => near.to_vec(),
        shown => shown.unwrap_or_else(|| near[..near.len().min(at + SHOWN)].to_vec()),
    };
    let edge = match value {
        MATING.. => "a forced mate",
        THREE_IN_FOUR.. => "a winning game",
        _ if value.abs() < PAWN => "an even game",
        _ => "a better game than it would have after a pass",
    };
    Variation { about: defence_told(shot, &line, edge), line }
}

fn proved(prover: &mut dyn Prover, shot: &Shot) -> Finding {
    let forecast = shot.forecast(prover, Thought::Normal);
    let mut replies = moves_of(&shot.after, Moves::All).to_vec();
    replies.sort_by_key(|&reply| (Some(reply) != shot.reply_in(&forecast.line), -shot.after.see(reply)));
    let mut lines: Vec<_> =
        replies.into_iter().take(1 + MOST_VARIATIONS).map(|r| punishment(prover, shot, r)).collect();
    let main = lines.remove(0);
    Finding { variations: lines, ..Finding::proved(main.line, forecast.value.min(MATING / 4), main.about) }
}

pub fn zugzwang(cx: &mut Context) {
    let enemy = cx.enemy;
    cx.absent(why!("{enemy} always has a move that is no worse than passing would be."));
    each_shot(cx, |cx, shot| {
        let Some(passed) = shot.after.passed().filter(|_| is_short_of_moves(&shot.after)) else { return };
        if threat(&shot.after).is_some_and(|threat| threat.mate) {
            return;
        }
        // The side's best move is where a deep zugzwang would be; any other must show one early.
        let is_likely = shot.is_favourite(cx.prover);
        let burden = burden(cx.prover, &shot.after, if is_likely { Thought::Normal } else { Thought::Hunch });
        let finding = if burden >= CLEARLY_WORSE || (is_likely && every_move_loses(cx.prover, shot, &passed)) {
            proved(cx.prover, shot)
        } else if burden >= SUSPICIOUS {
            let line: Vec<_> =
                shot.forecast(cx.prover, Thought::Long).line.into_iter().take(shot.reply_index() + 1).collect();
            let words =
                format!("{} is only a little worse than a pass", line_text(&shot.after, &line[shot.reply_index()..]));
            Finding::doubted(line, 0, words)
        } else {
            return;
        };
        shot.report(cx, [shot.after.king(enemy)], finding, why!("{enemy} would like to pass, and must move"));
    });
}

/// What a score comes to, if that is plain.
fn result(score: Value) -> Option<&'static str> {
    match score {
        DECISIVE.. => Some("wins"),
        _ if score <= -DECISIVE => Some("loses"),
        _ => (score.abs() <= DRAWN).then_some("draws"),
    }
}

pub fn mutual_zugzwang(cx: &mut Context) {
    if !cx.facts.is_endgame() {
        return cx.absent(why!("This is not an endgame: a side has more than 13 points of pieces."));
    }
    let Some((shot, passed)) = Shot::standing(cx).zip(cx.position.passed()) else {
        return cx.absent(why!("A side that is in check could not pass in any case."));
    };
    let (mover, board) = (cx.enemy, shot.after);
    cx.absent(why!("Having to move makes {mover}'s result no worse than it would be after a pass."));
    if !is_short_of_moves(&board)
        || !is_short_of_moves(&passed)
        || burden(cx.prover, &board, Thought::Normal) < CLEARLY_WORSE
    {
        return;
    }
    let moving = cx.prover.forecast(&board, Thought::Long, &[]);
    let waiting = -cx.prover.forecast(&passed, Thought::Long, &[]).value;
    let line: Vec<_> = moving.line.into_iter().take(SHOWN).collect();
    let finding = match result(moving.value).zip(result(waiting)) {
        Some((now, otherwise)) if now != otherwise => {
            let (text, other) = (line_text(&board, &line), !mover);
            let words =
                format!("{mover} is to move, and {now}: {text}. If it were {other}'s move, {mover} {otherwise}.");
            Finding::proved(line, 0, words)
        }
        _ => {
            Finding::doubted(line, 0, "the search cannot work the ending out far enough to tell if the result changes")
        }
    };
    shot.report(cx, [board.king(mover), board.king(!mover)], finding, why!("both sides would like to pass"));
}
