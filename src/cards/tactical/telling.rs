//! Puts lines into words: what a defence does, and what comes of it.

use super::line::{tally, until_quiet};
use super::{Shot, end_of, first_gain, line_text, positions_along};
use crate::cards::proof::{MATING, PAWN, Proof};
use crate::cards::words;
use crate::chess::{Color, Move, Position, Role, san};

/// A mate against the side is spelt out up to so many plies.
const LONGEST_MATE_TOLD: usize = 8;

/// What a line brings `side`, with even trades left out: "a rook", "a queen for a bishop" or "a new queen".
pub fn spoils(start: &Position, line: &[Move], side: Color) -> String {
    let mut taken = [0_i32; Role::ALL.len()];
    let mut promoted = Vec::new();
    for (position, mv) in positions_along(start, line) {
        let sign = if position.turn() == side { 1 } else { -1 };
        let before = promoted.len();
        promoted.retain(|&(square, _, _)| square != mv.to());
        if let Some(victim) = position.victim(mv) {
            taken[if promoted.len() < before { Role::Pawn } else { victim }.index()] += sign;
        }
        promoted.iter_mut().filter(|man| man.0 == mv.from()).for_each(|man| man.0 = mv.to());
        promoted.extend(mv.promotion().map(|role| (mv.to(), role, sign)));
    }
    let (knights, bishops) = (Role::Knight.index(), Role::Bishop.index());
    while taken[knights] * taken[bishops] < 0 {
        let step = taken[knights].signum();
        (taken[knights], taken[bishops]) = (taken[knights] - step, taken[bishops] + step);
    }
    let listed = |sign: i32| {
        let new = promoted.iter().filter(|man| man.2 == sign).map(|man| format!("a new {}", man.1));
        let old = Role::ALL.into_iter().rev().filter_map(|role| match sign * taken[role.index()] {
            ..=0 => None,
            1 => Some(format!("a {role}")),
            many => Some(words::count(many, role.name())),
        });
        words::join(&new.chain(old).collect::<Vec<_>>(), "and")
    };
    let (won, lost) = (listed(1), listed(-1));
    if lost.is_empty() { won } else { format!("{won} for {lost}") }
}

/// "If the king takes the bishop (Kxh7)", "If the queen moves away (Qd7)" or "If Black plays h6".
fn supposing(shot: &Shot, reply: Move) -> String {
    let (after, enemy) = (&shot.after, !shot.side);
    let (man, written) = (after.mover(reply).role(), san::write(after, reply));
    let deed = match after.victim(reply) {
        Some(victim) => format!("the {man} takes the {victim}"),
        None if man == Role::King && after.is_check() => "the king moves".to_owned(),
        None if after.is_check() => format!("the {man} blocks"),
        None if after.gives_check(reply) => format!("{enemy} gives check"),
        None if !matches!(man, Role::Pawn | Role::King) && after.attackers(reply.from(), shot.side).any() => {
            format!("the {man} moves")
        }
        None => return format!("If {enemy} plays {written}"),
    };
    format!("If {deed} ({written})")
}

/// A sentence for a line of the shot: the defence, the side's answer, and what that brings. `otherwise` is what the
/// side has if that is neither mate nor material, as in "a winning attack".
pub fn defence_told(shot: &Shot, line: &[Move], otherwise: &str) -> String {
    let (side, at) = (shot.side, shot.reply_index());
    let (mates, gains) = (end_of(&shot.start, line).is_checkmate(), tally(&shot.start, line, side) >= PAWN);
    let Some(reply) = shot.reply_in(line) else {
        return if mates {
            "That is mate.".to_owned()
        } else {
            format!("That wins {}.", spoils(&shot.start, line, side))
        };
    };
    let rest = line_text(&shot.after.after(reply), &line[at + 1..]);
    let outcome = match (rest.is_empty(), mates, gains) {
        (_, true, _) if line.len() == at + 2 => format!("{rest} is mate"),
        (_, true, _) => format!("{side} mates with {rest}"),
        (true, _, true) => format!("{side} has won {}", spoils(&shot.start, line, side)),
        (false, _, true) => format!("{rest} wins {}", spoils(&shot.start, line, side)),
        (true, ..) => format!("{side} has {otherwise}"),
        (false, ..) => format!("{rest} gives {side} {otherwise}"),
    };
    if shot.after.legal_moves().len() == 1 {
        format!("{} must play {}, and {outcome}.", !side, san::write(&shot.after, reply))
    } else {
        format!("{}, {outcome}.", supposing(shot, reply))
    }
}

/// The part of a failed shot's line that is worth showing, at least `plies` long, and words for it that can follow "but".
pub fn refutation_told(shot: &Shot, proof: &Proof, plies: usize) -> (Vec<Move>, String) {
    let (start, side, enemy, at) = (&shot.start, shot.side, !shot.side, shot.reply_index());
    let defence = |line: &[Move]| line_text(&shot.after, &line[at..]);
    if proof.line.len() <= at {
        let words = if shot.after.is_stalemate() { "that is stalemate" } else { "nothing comes of it" };
        return (proof.line.clone(), words.to_owned());
    }
    if proof.value <= -MATING {
        let is_whole = proof.line.len() <= LONGEST_MATE_TOLD && end_of(start, &proof.line).is_checkmate();
        let line = &proof.line[..if is_whole { proof.line.len() } else { at + 1 }];
        let verb = if is_whole { "mates with" } else { "forces mate, starting with" };
        return (line.to_vec(), format!("{enemy} {verb} {}", defence(line)));
    }
    let plies = plies.max(at + 1).min(proof.line.len());
    if let Some(line) = first_gain(start, &proof.line, enemy, plies, PAWN) {
        let gain = spoils(start, &line, enemy);
        // A promoted piece is the enemy's gain, and nothing that the side ever had.
        let told = if gain.starts_with("a new ") { format!("{enemy} has won") } else { format!("{side} has lost") };
        let words = format!("after {} {told} {gain}", defence(&line));
        return (line, words);
    }
    let quiet = (plies..=proof.line.len()).map(|plies| until_quiet(start, &proof.line, plies));
    let line =
        quiet.into_iter().find(|line| tally(start, line, side) <= 0).unwrap_or_else(|| proof.line[..plies].to_vec());
    let words = match (line.len() - at, tally(start, &line, side)) {
        (_, 1..) => format!("{enemy} has an answer in {}", defence(&line)),
        (1, _) => format!("{enemy} answers {} and loses nothing", defence(&line)),
        _ => format!("after {} {side} has won nothing", defence(&line)),
    };
    (line, words)
}
