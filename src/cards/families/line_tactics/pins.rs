//! Skewers and pins.

use crate::cards::tactical::{Alignment, Finding, Shot, Tactic, alignments, each_shot, prey, safety, wins_by, worth};
use crate::cards::words::man;
use crate::cards::{Context, Wording};
use crate::chess::{Bitboard, Move, Role, Square};
use crate::facts::exchange::battery;

const BY_THE_WAY: &str = "it is the check that decides the play, and not the pin";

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

/// Without the threat to the man behind, the one in front could simply leave.
fn through(shot: &Shot, line: Alignment) -> Tactic {
    let targets = line.targets() - shot.after.king(!shot.side);
    Tactic { targets, ..Tactic::taking(shot, line.slider.into(), line.back.into()) }
}

pub fn skewer(cx: &mut Context) {
    let side = cx.side;
    cx.lacks("No {side} bishop, rook or queen can attack the king or a piece with a piece worth no more behind it.");
    each_shot(cx, |cx, shot| {
        let after = &shot.after;
        for line in made_by(shot) {
            let Alignment { slider, front, back } = line;
            if after.by_role(Role::Pawn).intersects(line.targets()) || worth(after, back) > worth(after, front) {
                continue;
            }
            if after.role_at(front) != Some(Role::King) && after.exchange_on(front, side) == 0 {
                continue;
            }
            let mut finding = wins_by(cx, shot, &through(shot, line));
            if !line.exposes_back(after) && (!finding.holds() || finding.mates()) {
                finding = Finding::dismissed(shot, "the one behind is defended");
            }
            let deed =
                why!(|p| "the {} attacks the {} with the {} behind it", man(p, slider), man(p, front), man(p, back));
            shot.report(cx, shown(shot, line), finding, deed);
        }
    });
}

fn pins_words(line: Alignment) -> impl Wording {
    why!(|p| "the {} pins the {} to the {}", man(p, line.slider), man(p, line.front), man(p, line.back))
}

fn new_pins(cx: &mut Context, prove: impl Fn(&mut Context, &Shot, Alignment) -> Finding) {
    cx.lacks("{side} cannot pin anything to the king, or to a piece that is worth more and would be lost.");
    each_shot(cx, |cx, shot| {
        for line in made_by(shot).into_iter().filter(|line| line.is_pin(&shot.after)) {
            let finding = prove(cx, shot, line);
            shot.report(cx, shown(shot, line), finding, pins_words(line));
        }
    });
}

pub fn pin(cx: &mut Context) {
    new_pins(cx, |cx, shot, _| safety(cx, shot));
}

/// Whether the pinned man is won, or the piece behind it, or something that the pinned man cannot defend.
fn pin_wins(cx: &mut Context, shot: &Shot, line: Alignment) -> Finding {
    let after = &shot.after;
    let guarded = after.attacks_from(line.front) & prey(after, shot.side);
    let tactic = if after.role_at(line.back) != Some(Role::King) {
        let tactic = through(shot, line);
        Tactic { targets: tactic.targets | guarded, ..tactic }
    } else if after.is_check() {
        return Finding::dismissed(shot, BY_THE_WAY);
    } else {
        // A pawn that is pinned on its file can still walk on.
        let walks = |mv: &Move| {
            mv.from() == line.front && after.role_at(line.front) == Some(Role::Pawn) && !after.is_capture(*mv)
        };
        let held = if after.legal_moves().iter().any(walks) { Bitboard::EMPTY } else { line.front.into() };
        if (guarded | held).is_empty() {
            return Finding::dismissed(shot, "the pawn can still step forward");
        }
        Tactic::taking(shot, Bitboard::ALL, guarded | held)
    };
    let finding = wins_by(cx, shot, &Tactic { stands_alone: true, ..tactic });
    let is_cashed_next = finding.line.get(shot.reply_index() + 1).is_some_and(|next| next.to() == line.front);
    if finding.holds() && after.is_check() && !is_cashed_next { finding.denied(BY_THE_WAY) } else { finding }
}

pub fn winning_pin(cx: &mut Context) {
    new_pins(cx, pin_wins);
}

pub fn pile_on_the_pin(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    let mut pins = alignments(cx.position, side);
    pins.retain(|line| line.is_pin(cx.position));
    if pins.is_empty() {
        return cx.absent(why!("Nothing of {enemy}'s is pinned."));
    }
    let pinned: Bitboard = pins.iter().map(|line| line.front).collect();
    cx.absent(why!(|p| "{side} cannot attack the pinned {} once more.", crate::cards::words::men(p, pinned)));
    each_shot(cx, |cx, shot| {
        let after = &shot.after;
        for line in alignments(after, side).into_iter().filter(|line| line.is_among(&pins) && line.is_pin(after)) {
            let Alignment { front, back, .. } = line;
            let attackers = battery(after, front, side).count();
            if attackers < 2 || (shot.mv.is_some() && attackers <= battery(&shot.start, front, side).count()) {
                continue;
            }
            let finding = pin_wins(cx, shot, line);
            let deed = why!(|p| "the {}, pinned to the {}, is attacked once more", man(p, front), man(p, back));
            shot.report(cx, [front, back, line.slider], finding, deed);
        }
    });
}
