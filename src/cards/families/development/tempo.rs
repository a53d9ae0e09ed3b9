//! Moves that gain time by threatening, and moves that waste it.

use crate::cards::families::piece_play::{moves_between, report_if_safe};
use crate::cards::proof::{Effort, PAWN, Terms};
use crate::cards::tactical::{Turn, balance, in_order, mate_in_one, prey};
use crate::cards::{Context, Verdict, words};
use crate::chess::{Bitboard, Color, History, Move, Position, Role, Square, Step, san};
use crate::facts::king;
use crate::facts::material::LAST_OPENING_MOVE;

/// The threats in a row that make an initiative.
const RUN: usize = 3;

/// What a move threatens that its side did not threaten before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Menace {
    Check,
    Mate,
    /// The dearest man that could be taken at a profit.
    Capture(Square),
}

impl Menace {
    fn of(before: &Position, mv: Move) -> Option<Self> {
        let (side, after) = (before.turn(), before.after(mv));
        let Some(again) = after.passed() else { return Some(Self::Check) };
        if mate_in_one(&again).is_some() && mate_in_one(before).is_none() {
            return Some(Self::Mate);
        }
        new_prey(before, &after, side).map(Self::Capture)
    }

    /// Whether it is gone in a position in which its maker is to move again.
    fn is_met(self, position: &Position) -> bool {
        match self {
            Self::Check => true,
            Self::Mate => mate_in_one(position).is_none(),
            Self::Capture(target) => position.exchange_on(target, position.turn()) == 0,
        }
    }

    fn words(self, position: &Position) -> String {
        match self {
            Self::Check => "the king".to_owned(),
            Self::Mate => "mate".to_owned(),
            Self::Capture(target) => format!("the {}", words::man(position, target)),
        }
    }
}

fn new_prey(before: &Position, after: &Position, side: Color) -> Option<Square> {
    let mut now = prey(after, side);
    if before.is_check() {
        // In check the side could take nothing, so an old threat would look new.
        now = now
            .iter()
            .filter(|&target| (after.attackers(target, side) - before.attackers(target, side)).any())
            .collect();
    }
    if now.is_empty() { None } else { in_order(after, now - prey(before, side)).first().copied() }
}

/// What the minor piece that checks from `from` also threatens. Exchanges cannot tell, as a check forbids recaptures.
fn prey_beside_check(after: &Position, from: Square) -> Option<Square> {
    let enemy = after.turn();
    let attacked = (after.attacks_from(from) & after.by_color(enemy)) - after.king(enemy);
    let is_prey = |&target: &Square| after.heavies(enemy).contains(target) || after.attackers(target, enemy).is_empty();
    in_order(after, attacked).into_iter().find(is_prey)
}

/// Whether the moves go back to the starting position, with either colour as the first to move.
fn is_whole(history: &History) -> bool {
    history.is_whole_game() || history.start().mirrored() == Position::start()
}

fn numbered(position: &Position, mv: Move) -> String {
    san::line(position, &[mv])
}

pub(super) fn develop_with_tempo(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, start, at_home) = (cx.side, turn.position, king::minors_at_home(cx.position, cx.side));
    if at_home.is_empty() {
        return cx.lacks("No {side} knight or bishop is waiting on its starting square.");
    }
    cx.absent(why!(|p| "No move of the {} makes a new threat.", words::men(p, at_home)));
    for mv in moves_between(&turn, at_home, Bitboard::ALL) {
        let (from, to, after) = (mv.from(), mv.to(), start.after(mv));
        let menace = match Menace::of(&start, mv) {
            Some(Menace::Check) => prey_beside_check(&after, to).map_or(Menace::Check, Menace::Capture),
            Some(menace) => menace,
            None => continue,
        };
        if cx.done() {
            return;
        }
        let target = if let Menace::Capture(target) = menace { target } else { start.king(!side) };
        let deed = why!(|p| "{} develops with a threat of {}", san::write(p, mv), taking(p, menace));
        if menace == Menace::Check {
            let reason = why!("{} develops with check, but threatens nothing else.", san::write(&start, mv));
            cx.claim(verdict_on_check(&start, mv), [from, to, target], reason).line([mv]);
        } else if is_real(cx, &after) {
            report_if_safe(cx, &turn, mv, [from, to, target], deed);
        } else {
            let reason = why!("{} attacks {}, but taking would not pay.", san::write(&start, mv), menace.words(&start));
            cx.near_miss([from, to, target], reason).line([mv]);
        }
    }
}

fn taking(position: &Position, menace: Menace) -> String {
    if menace == Menace::Mate { menace.words(position) } else { format!("taking {}", menace.words(position)) }
}

/// A bare check gains time only if the answer is no use to the enemy, which is a matter of judgement.
fn verdict_on_check(position: &Position, mv: Move) -> Verdict {
    if position.see(mv) < 0 { Verdict::Invalid } else { Verdict::Unclear }
}

/// Whether the side would really gain something if the enemy passed.
fn is_real(cx: &mut Context, after: &Position) -> bool {
    let bar = balance(after, cx.side) + PAWN;
    after.passed().is_none_or(|again| cx.prover.reaches(&again, bar, Effort::Glance, Terms::CHESS))
}

pub(super) fn same_piece_twice(cx: &mut Context) {
    let (side, history) = (cx.side, cx.history);
    if cx.position.fullmoves() > LAST_OPENING_MOVE {
        return cx.absent(why!("This card holds only through move {LAST_OPENING_MOVE}."));
    }
    cx.lacks("No {side} piece has moved a second time.");
    if !is_whole(history) {
        cx.undecided(why!("The moves from the start of the game are needed to tell whether a piece moved twice."));
    }
    // A rook that is off its corner may only have castled.
    let mut moved = king::developed(history.start(), side) - history.start().by_role(Role::Rook);
    for (&position, step) in history.positions().iter().zip(history.steps()) {
        let Step::Move(mv) = *step else { continue };
        let is_second = moved.contains(mv.from());
        moved = moved - mv.from() - mv.to();
        if position.pieces(side).contains(mv.from()) && !mv.is_castle() {
            moved |= mv.to();
        }
        if is_second {
            judge_second_move(cx, position, mv);
        }
    }
}

fn judge_second_move(cx: &mut Context, position: Position, mv: Move) {
    let (squares, role) = ([mv.to(), mv.from()], position.mover(mv).role());
    let waiting = king::minors_at_home(&position, cx.side) - mv.from();
    let excuse = if position.is_capture(mv) {
        "it captured"
    } else if position.attackers(mv.from(), cx.enemy).any() {
        "it was attacked"
    } else if waiting.is_empty() {
        "no other knight or bishop was at home"
    } else {
        let reason = why!(
            "With {} the {role} moved again, unattacked and taking nothing, and left the {} at home.",
            numbered(&position, mv),
            words::men(&position, waiting)
        );
        cx.valid(squares, reason);
        return;
    };
    cx.near_miss(squares, why!("With {} the {role} moved again, but {excuse}.", numbered(&position, mv)));
}

fn is_repeated(history: &History, position: &Position) -> bool {
    history.positions().iter().filter(|other| other.key() == position.key()).count() > 1
}

pub(super) fn initiative(cx: &mut Context) {
    let (side, history) = (cx.side, cx.history);
    let own_moves = history.moves().rev().filter(|(position, _)| position.turn() == side);
    let mut answered = Some(*cx.position).filter(|position| position.turn() == side);
    let mut run = Vec::new();
    for (&position, mv) in own_moves.take(RUN) {
        let Some(menace) = Menace::of(&position, mv) else {
            return cx.absent(why!("{side}'s move {} made no new threat.", numbered(&position, mv)));
        };
        if answered.is_none() && position.see(mv) < 0 {
            return cx.absent(why!("{side}'s move {} can be met by taking on {}.", numbered(&position, mv), mv.to()));
        }
        if answered.is_some_and(|later| !menace.is_met(&later)) {
            return cx.absent(why!("The threat of {side}'s move {} was not answered.", numbered(&position, mv)));
        }
        if is_repeated(history, &position.after(mv)) {
            return cx.absent(why!("{side}'s move {} only repeats a position.", numbered(&position, mv)));
        }
        answered = Some(position);
        run.push((position, mv, menace));
    }
    if run.len() == RUN {
        let squares: Vec<_> = run.iter().map(|(_, mv, _)| mv.to()).collect();
        let told = |(position, mv, menace): &(Position, Move, Menace)| match menace {
            Menace::Check => format!("{} gave check", numbered(position, *mv)),
            _ => format!("{} threatened {}", numbered(position, *mv), menace.words(position)),
        };
        let threats = move || run.iter().rev().map(told).collect::<Vec<_>>();
        cx.valid(squares, why!("{side} has kept {} answering: {}.", !side, words::join(&threats(), "and")));
    } else if is_whole(history) {
        cx.lacks("{side} has not yet made three moves.");
    } else {
        cx.undecided(why!("The last three moves of each side are needed to tell who has the initiative."));
    }
}
