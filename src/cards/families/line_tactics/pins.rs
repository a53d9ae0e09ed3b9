//! Skewers and pins.

use crate::cards::tactical::{
    Alignment, Finding, NOT_FROM_THAT, Shot, alignments, each_shot, prey, wins_through, worth,
};
use crate::cards::words::man;
use crate::cards::{Context, Wording};
use crate::chess::{Bitboard, Move, Role, Square};
use crate::facts::exchange::battery;

/// The alignments that the move makes, or all that stand.
fn made_by(shot: &Shot) -> Vec<Alignment> {
    let mut found = alignments(&shot.after, shot.side);
    if shot.mv.is_some() && !found.is_empty() {
        let before = alignments(&shot.start, shot.side);
        // A cheaper line piece on the same line can make a tactic of what was none.
        let was_as_strong = |new: &Alignment| {
            let is_same = |old: &&Alignment| {
                old.is_among(&[*new]) && worth(&shot.start, old.slider) <= worth(&shot.after, new.slider)
            };
            before
                .iter()
                .find(is_same)
                .is_some_and(|old| old.exposes_back(&shot.start) || !new.exposes_back(&shot.after))
        };
        found.retain(|new| !was_as_strong(new));
    }
    found
}

/// The two men, and the line piece if it is in place already.
fn shown(shot: &Shot, line: Alignment) -> impl Iterator<Item = Square> + use<> {
    [line.front, line.back].into_iter().chain(shot.mv.is_none().then_some(line.slider))
}

/// Whether the best defence takes the line piece, and the side does not take back.
fn is_only_bait(shot: &Shot, slider: Square, line: &[Move]) -> bool {
    let mut landings = line.iter().skip(usize::from(shot.mv.is_some())).map(|mv| mv.to());
    landings.next() == Some(slider) && landings.next() != Some(slider)
}

pub fn skewer(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!(
        "No bishop, rook or queen of {side} can attack the king or a piece with a piece worth no more behind it."
    ));
    each_shot(cx, |cx, shot| {
        let after = &shot.after;
        for line in made_by(shot) {
            let Alignment { slider, front, back } = line;
            if after.by_role(Role::Pawn).intersects(line.targets()) || worth(after, back) > worth(after, front) {
                continue;
            }
            let is_attacked = after.role_at(front) == Some(Role::King) || after.exchange_on(front, side) > 0;
            if !is_attacked {
                continue;
            }
            let is_exposed = line.exposes_back(after);
            let targets = if is_exposed { line.targets() } else { Bitboard::of(back) };
            let mut finding = wins_through(cx.prover, shot, targets);
            if !is_exposed && (!finding.holds() || finding.mates()) {
                finding = finding.denied("the one behind is defended");
            } else if finding.holds() && is_only_bait(shot, slider, &finding.line) {
                finding = finding.denied("it is taken, and what wins then is another tactic");
            }
            let deed =
                why!(|p| "the {} attacks the {} with the {} behind it", man(p, slider), man(p, front), man(p, back));
            shot.report(cx, shown(shot, line), &finding, deed);
        }
    });
}

fn pins_words(line: Alignment) -> impl Wording {
    why!(|p| "the {} pins the {} to the {}", man(p, line.slider), man(p, line.front), man(p, line.back))
}

fn new_pins(cx: &mut Context, prove: impl Fn(&mut Context, &Shot, Alignment) -> Finding) {
    let side = cx.side;
    cx.absent(why!("{side} cannot pin anything to the king, or to a piece that is worth more and would be lost."));
    each_shot(cx, |cx, shot| {
        for line in made_by(shot).into_iter().filter(|line| line.is_pin(&shot.after)) {
            let finding = prove(cx, shot, line);
            shot.report(cx, shown(shot, line), &finding, pins_words(line));
        }
    });
}

pub fn pin(cx: &mut Context) {
    new_pins(cx, |cx, shot, _| shot.is_safe(cx.prover));
}

pub fn winning_pin(cx: &mut Context) {
    new_pins(cx, |cx, shot, line| {
        // A pinned man also fails in its duties.
        let is_absolute = shot.after.pinned().contains(line.front);
        let guarded = if is_absolute {
            shot.after.attacks_from(line.front) & prey(&shot.after, shot.side)
        } else {
            Bitboard::EMPTY
        };
        let is_plain_attack = shot.after.role_at(line.front) == Some(Role::Pawn) && !is_absolute;
        let targets = if is_plain_attack { Bitboard::of(line.back) } else { line.targets() | guarded };
        let finding = wins_through(cx.prover, shot, targets);
        // A check forces the play, so a pin made on the way counts only if it is cashed next.
        let is_by_the_way = shot.mv.is_some()
            && shot.after.is_check()
            && finding.line.get(2).is_none_or(|mv| !targets.contains(mv.to()));
        if finding.holds() && is_by_the_way { finding.denied(NOT_FROM_THAT) } else { finding }
    });
}

pub fn pile_on_the_pin(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    let mut pins = alignments(cx.position, side);
    pins.retain(|line| line.is_pin(cx.position));
    if pins.is_empty() {
        return cx.absent(why!("No man of {enemy} is pinned."));
    }
    cx.absent(why!("{side} cannot attack a pinned man once more."));
    each_shot(cx, |cx, shot| {
        let after = &shot.after;
        for line in alignments(after, side).into_iter().filter(|line| line.is_among(&pins) && line.is_pin(after)) {
            let Alignment { front, back, .. } = line;
            let attackers = battery(after, front, side).count();
            if attackers < 2 || (shot.mv.is_some() && attackers <= battery(&shot.start, front, side).count()) {
                continue;
            }
            let finding = wins_through(cx.prover, shot, line.targets());
            let deed = why!(|p| "the {}, pinned to the {}, is attacked once more", man(p, front), man(p, back));
            shot.report(cx, [front, back, line.slider], &finding, deed);
        }
    });
}
