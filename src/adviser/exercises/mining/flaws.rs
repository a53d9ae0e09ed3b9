//! What makes an exercise worse: a second answer, a better move, a game that is decided, or a fight on the board.

use crate::adviser::exercises::Exercise;
use crate::cards::proof::{MATE, MATING, PAWN, Prover, Thought, Value};
use crate::cards::tactical::end_of;
use crate::cards::{Claim, Judgement, Kind, Verdict};
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, Wing};

/// A slight flaw counts one, and one that spoils an exercise five or more.
pub(super) type Flaws = u32;

/// A proof of so many nodes is one flaw.
const LONG_PROOF: u64 = 30_000;
/// A line of more plies is hard to see to its end.
const PLAIN_LINE: usize = 5;
/// The moves that a learner reads without effort, in plies.
const PLAIN_GAME: usize = 10;
/// A lead of so many points is one flaw.
const LEAD: u32 = 3;
/// For a card of these families, so many points of traded pieces are one flaw.
const MIDDLEGAME_FAMILIES: [&str; 6] = ["centre", "development", "king-safety", "minor-pieces", "openings", "squares"];
const TRADED: u32 = 8;
const LAST_MOVE_OF_DEVELOPMENT: u32 = 12;

/// Whether a diagram tells all: whoever has king and rook at home may castle, as in any book of problems.
pub(super) fn has_apparent_rights(position: &Position) -> bool {
    let is_apparent = |side: Color, wing: Wing| {
        position.king(side) == Square::E1.relative(side) && position.men(side, Role::Rook).contains(wing.corner(side))
    };
    let agrees = |side, wing| is_apparent(side, wing) == position.castling().rook(side, wing).is_some();
    Color::ALL.into_iter().all(|side| Wing::ALL.into_iter().all(|wing| agrees(side, wing)))
}

/// Whether neither side is in check or can win by a capture.
pub(super) fn is_calm(position: &Position) -> bool {
    !position.is_check() && Color::ALL.into_iter().all(|side| !can_grab(position, side))
}

/// Whether a short search wins by a move that leaves something to be taken. It spares most proofs of sacrifices.
pub(super) fn invites_sacrifice(position: &Position, prover: &mut dyn Prover) -> bool {
    prover.renew_budget();
    let best = prover.forecast(position, Thought::Brief, &[]);
    let is_offer = |&mv: &Move| {
        let after = position.after(mv);
        position.see(mv) < 0 || (!position.is_capture(mv) && !after.is_check() && can_grab(&after, after.turn()))
    };
    best.value >= PAWN && best.line.first().is_some_and(is_offer)
}

fn can_grab(position: &Position, side: Color) -> bool {
    (position.by_color(!side) - position.king(!side)).iter().any(|man| position.exchange_on(man, side) > 0)
}

/// The flaws that need no search. `paid` is what the judgement took.
pub(super) fn at_sight(exercise: &Exercise, judgement: &Judgement, paid: u64) -> Flaws {
    let (position, turn) = (exercise.position(), exercise.position().turn());
    let is_proved = exercise.card.kind() == Kind::Could;
    let answer = |claim: &Claim| (claim.line.first().copied(), claim.squares.first().copied().filter(|_| !is_proved));
    let mut rivals = judgement.claims.iter().filter(|claim| claim.verdict != Verdict::Invalid);
    let has_second_answer = {
        let mut answers = rivals.clone().filter(|claim| claim.side == exercise.side).map(answer);
        answers.next().is_some_and(|first| answers.any(|other| other != first))
    };
    let is_about_to_promote = |side: Color| position.pawns(side).intersects(Bitboard::rank(6).relative(side));
    let counted = [
        (has_second_answer, 5),
        (rivals.any(|claim| claim.side != exercise.side), 2),
        (position.is_check(), 3),
        (Color::ALL.into_iter().any(|side| position.men(side, Role::Queen).more_than_one()), 5),
        (can_grab(position, turn), if is_proved { 2 } else { 4 }),
        (!is_proved && Color::ALL.into_iter().any(is_about_to_promote), 2),
        (matches!(exercise.line[..], [first, second, ..] if first.to() == second.to()), 2),
        // A near miss should fail because of its own move, and not of what was hanging before.
        (can_grab(position, !turn), if is_proved && !exercise.is_hit() { 4 } else { 1 }),
        (!exercise.is_hit() && is_proved && exercise.line.len() < 2, 2),
        (!exercise.is_hit() && exercise.squares.is_empty(), 1),
    ];
    let lengths = exercise.line.len().saturating_sub(PLAIN_LINE) / 2
        + exercise.history.steps().len().saturating_sub(PLAIN_GAME) / 2;
    sum(&counted)
        + out_of_place(exercise)
        + position.material_lead(turn).unsigned_abs() / LEAD
        + (paid / LONG_PROOF) as Flaws
        + lengths as Flaws
}

/// A middlegame's pattern on an empty board is true by its definition, and means nothing. Nor is a pawn what a learner
/// looks for when the card says "piece".
fn out_of_place(exercise: &Exercise) -> Flaws {
    let (position, card) = (exercise.position(), exercise.card);
    let pieces = |board: &Position| Color::ALL.map(|side| board.piece_material(side)).iter().sum::<i32>();
    let traded = (pieces(&Position::start()) - pieces(position)).max(0).unsigned_abs();
    let has_pawn_as_subject =
        exercise.squares.first().is_some_and(|&subject| position.role_at(subject) == Some(Role::Pawn));
    let text = card.text();
    let wants_piece = text.kind == Kind::Is && (text.name.ends_with(" piece") || text.name.ends_with(" pin"));
    let is_late = card.family() == "development" && position.fullmoves() > LAST_MOVE_OF_DEVELOPMENT;
    let emptiness = if MIDDLEGAME_FAMILIES.contains(&card.family()) { traded / TRADED } else { 0 };
    emptiness + sum(&[(wants_piece && has_pawn_as_subject, 3), (is_late, 2)])
}

/// The flaws of the line's first move, by a short search. There is no exercise in a forced move, nor a near miss in
/// a move that wins after all: a learner who finds it would be told "no".
pub(super) fn of_move(exercise: &Exercise, prover: &mut dyn Prover) -> Option<Flaws> {
    let position = exercise.position();
    let Some(&mv) = exercise.line.first() else { return Some(0) };
    if position.legal_moves().len() < 2 {
        return None;
    }
    prover.renew_budget();
    let mates = exercise.line.len() % 2 == 1 && end_of(position, &exercise.line).is_checkmate();
    let played = if mates {
        MATE - exercise.line.len() as Value
    } else {
        prover.forecast(&position.after(mv), Thought::Brief, &[]).after(mv).value
    };
    let others = prover.forecast(position, Thought::Brief, &[mv]).value;
    if !exercise.is_hit() {
        let wins = played > others + PAWN && !mates;
        return (!wins && (mates || others < MATING)).then_some(sum(&[(mates, 2), (others.abs() > 3 * PAWN, 1)]));
    }
    let margin = if played >= MATING { 0 } else { PAWN / 2 };
    Some(sum(&[(others > played + margin, 5), (others >= played - 2 * margin, 2), (played < -PAWN, 3)]))
}

fn sum(flaws: &[(bool, Flaws)]) -> Flaws {
    flaws.iter().filter(|(is_there, _)| *is_there).map(|(_, weight)| weight).sum()
}
