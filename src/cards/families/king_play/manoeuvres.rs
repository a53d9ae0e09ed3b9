//! King moves whose worth shows only when the ending is worked out to its result.

use super::requires_pawn_endgame;
use crate::cards::proof::{PAWN, Thought, Value};
use crate::cards::tactical::{Shot, Turn, line_text, moves_of};
use crate::cards::{Context, Verdict, words};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks, san};
use crate::facts::material;
use crate::facts::regions::{from_home, promotion_square};
use crate::solvers::pawn_ending::{self, Distances, Doubt, PawnSolver};

/// The largest endings that are solved, by [`pawn_ending::size`]. Shouldering solves each up to four times.
const LARGEST_FOR_SHOULDERING: u64 = 1_500;
const LARGEST_FOR_TRIANGULATION: u64 = 5_000;
/// With a piece on the board a search must decide, and it sees to the end only with this many men at most.
const MOST_MEN_SEARCHED: u32 = 5;
/// From here up a search's value is a win, and from its negative down a loss.
const DECISIVE: Value = 3 * PAWN;
/// A king that loses a move is back after three moves, or five.
const ROUND_TRIPS: [usize; 2] = [3, 5];

/// How a shouldering move compares with the moves that let the king in.
#[derive(Clone, Copy)]
enum Merit {
    OnlyWin,
    OnlyDraw,
    NoBetter,
    Unknown,
}

impl Merit {
    fn told(self) -> (Verdict, &'static str) {
        match self {
            Self::OnlyWin => (Verdict::Valid, "and that wins, which no other kind of move does"),
            Self::OnlyDraw => (Verdict::Valid, "and that holds the game, while every other kind of move loses"),
            Self::NoBetter => (Verdict::Invalid, "but another move gets as good a result"),
            Self::Unknown => {
                (Verdict::Unclear, "but the ending could not be worked out far enough to tell if that matters")
            }
        }
    }
}

/// A king move, the squares that it takes from the enemy king, and the pawn to which they lead.
#[derive(Clone, Copy)]
struct Shoulder {
    mv: Move,
    denied: Bitboard,
    pawn: Square,
}

fn shoulder(position: &Position, mv: Move) -> Option<Shoulder> {
    let (side, other) = (position.turn(), position.king(!position.turn()));
    if mv.from() != position.king(side) || position.is_capture(mv) {
        return None;
    }
    let steps = attacks::king(other) - position.by_color(!side) - attacks::pawns(side, position.pawns(side));
    let taken = (steps & attacks::king(mv.to())) - attacks::king(mv.from());
    let with_goal = |pawn: Square| {
        let goals = [pawn, promotion_square(position.color_at(pawn)?, pawn)];
        let approaches = |step: &Square| goals.iter().any(|&goal| step.distance(goal) < other.distance(goal));
        let denied: Bitboard = taken.iter().filter(approaches).collect();
        denied.any().then_some(Shoulder { mv, denied, pawn })
    };
    let shoulders = from_home(side, position.by_role(Role::Pawn)).filter_map(with_goal);
    shoulders.min_by_key(|shoulder| shoulder.pawn.distance(mv.to()))
}

pub(super) fn shouldering(cx: &mut Context) {
    if !cx.facts.is_endgame() {
        return cx.absent(why!("This is not an endgame: a side has more than 13 points of pieces."));
    }
    let Some(turn) = Turn::of(cx) else { return };
    let (side, start, other) = (cx.side, turn.position, cx.position.king(cx.enemy));
    cx.lacks("No {side} king move takes from the enemy king a square on its way to a pawn.");
    let (shoulders, rest): (Vec<_>, Vec<_>) = turn.moves().into_iter().partition(|&mv| shoulder(&start, mv).is_some());
    let mut solvers =
        [(side, Doubt::Against), (side, Doubt::InFavour), (!side, Doubt::Against), (!side, Doubt::InFavour)]
            .map(|(winner, doubt)| PawnSolver::new(winner, doubt));
    for Shoulder { mv, denied, pawn } in shoulders.iter().filter_map(|&mv| shoulder(&start, mv)) {
        let merit = if rest.is_empty() {
            Merit::NoBetter
        } else if material::is_pawn_endgame(&start) && pawn_ending::size(&start) <= LARGEST_FOR_SHOULDERING {
            solved_merit(&mut solvers, &start, mv, &rest).unwrap_or(Merit::Unknown)
        } else if start.occupied().count() <= MOST_MEN_SEARCHED || cx.explains() {
            searched_merit(cx, &start, mv, &shoulders)
        } else {
            Merit::Unknown
        };
        let merit = if cx.prover.is_spent() { Merit::Unknown } else { merit };
        let (verdict, outcome) = merit.told();
        let reason = why!(
            "{} keeps the king on {other} from {}, on its way to the pawn on {pawn}, {outcome}.",
            san::write(&start, mv),
            words::list(denied)
        );
        cx.claim(verdict, [mv.from(), mv.to(), other, pawn], reason).line([mv]);
        if cx.done() {
            return;
        }
    }
}

fn solved_merit(solvers: &mut [PawnSolver; 4], start: &Position, mv: Move, rest: &[Move]) -> Option<Merit> {
    let [surely_wins, may_win, surely_loses, may_lose] = solvers;
    let any = |solver: &mut PawnSolver, result: bool| {
        rest.iter().try_fold(false, |found, &other| Some(found || solver.wins_after(start, other)? == result))
    };
    if any(surely_wins, true)? {
        return Some(Merit::NoBetter);
    }
    if surely_wins.wins_after(start, mv)? {
        return Some(if any(may_win, true)? { Merit::Unknown } else { Merit::OnlyWin });
    }
    if surely_loses.wins_after(start, mv)? {
        return Some(Merit::NoBetter);
    }
    if !any(surely_loses, false)? && !may_lose.wins_after(start, mv)? {
        return Some(Merit::OnlyDraw);
    }
    let is_settled = !may_win.wins_after(start, mv)? && any(may_lose, false)?;
    Some(if is_settled { Merit::NoBetter } else { Merit::Unknown })
}

/// The playing search's view of an ending that is too large to solve. Only a small one is searched long enough to be
/// believed when it says that the move alone gets the result.
fn searched_merit(cx: &mut Context, start: &Position, mv: Move, shoulders: &[Move]) -> Merit {
    let is_small = start.occupied().count() <= MOST_MEN_SEARCHED;
    let mut merit = Merit::Unknown;
    for &thought in if is_small { &[Thought::Brief, Thought::Long][..] } else { &[Thought::Brief] } {
        let other = cx.prover.forecast(start, thought, shoulders).value;
        let value = Shot::new(start, mv).forecast(cx.prover, thought).value;
        merit = match () {
            () if value < other + PAWN || other >= DECISIVE || value <= -DECISIVE => Merit::NoBetter,
            () if value >= DECISIVE && other < PAWN && is_small => Merit::OnlyWin,
            () if value > -PAWN && other <= -DECISIVE && is_small => Merit::OnlyDraw,
            () => Merit::Unknown,
        };
        if value + PAWN < other {
            break;
        }
    }
    merit
}

pub(super) fn triangulation(cx: &mut Context) {
    if !requires_pawn_endgame(cx) {
        return;
    }
    let Some(turn) = Turn::of(cx) else { return };
    let (side, enemy, start, king) = (cx.side, cx.enemy, turn.position, cx.position.king(cx.side));
    let Some(handed_over) = start.passed().filter(|_| cx.ours(Role::Pawn).any()) else {
        return cx.lacks("{side} has no win to gain by passing the move.");
    };
    let is_small = pawn_ending::size(&start) <= LARGEST_FOR_TRIANGULATION;
    let Some(distances) = is_small.then(|| PawnSolver::new(side, Doubt::Against).distances(&start)).flatten() else {
        return report_unsolved(cx);
    };
    let (Some(now), Some(then)) = (distances.of(&start), distances.of(&handed_over)) else {
        return cx.absent(why!("{side} has no certain win both on the move and with {enemy} to move."));
    };
    if now <= then {
        return cx.lacks("{side} wins as fast by using the move, and has no need to lose it.");
    }
    cx.absent(why!("The {side} king cannot come back to {king} with the same position and {enemy} to move."));
    if !ROUND_TRIPS.contains(&(now - then)) {
        return;
    }
    for line in best_steps(&distances, &start).filter_map(|mv| round_trip(&distances, &start, mv, &handed_over)) {
        let squares: Vec<_> = line.iter().step_by(2).map(|mv| mv.from()).collect();
        let shown = line.clone();
        let reason =
            why!("After {} the position is the same, but {enemy} must move and give way.", line_text(&start, &shown));
        cx.valid(squares, reason).line(line);
    }
}

/// In a large ending only locked pawns and kings at close quarters suggest the pattern.
fn report_unsolved(cx: &mut Context) {
    let pawns = cx.pawns();
    let kings @ [own, other] = [cx.side, cx.enemy].map(|color| cx.position.king(color));
    if own.distance(other) <= 3 && pawns.enemy().fixed() == pawns.theirs {
        let reason = why!("The enemy pawns are fixed, so a lost move may tell, but there are too many to work it out.");
        cx.unclear(kings, reason);
    } else {
        cx.absent(why!("The kings are far apart, or there are pawn moves to wait with, so no triangle is in sight."));
    }
}

/// The king moves that keep to the shortest win, or for the defender to the longest defence.
fn best_steps(distances: &Distances, position: &Position) -> impl Iterator<Item = Move> {
    let (king, now) = (position.king(position.turn()), distances.of(position));
    let wanted = if distances.is_for(position.turn()) { now.and_then(|now| now.checked_sub(1)) } else { now };
    let steps = moves_of(position, Moves::Quiet).into_iter().filter(move |mv| mv.from() == king);
    steps.filter(move |&mv| wanted.is_some() && distances.of(&position.after(mv)) == wanted)
}

/// Best play from `mv` on that ends in `goal`.
fn round_trip(distances: &Distances, position: &Position, mv: Move, goal: &Position) -> Option<Vec<Move>> {
    let after = position.after(mv);
    let mut line = if after.key() == goal.key() {
        Vec::new()
    } else if distances.of(&after) > distances.of(goal) {
        best_steps(distances, &after).find_map(|next| round_trip(distances, &after, next, goal))?
    } else {
        return None;
    };
    line.insert(0, mv);
    Some(line)
}
