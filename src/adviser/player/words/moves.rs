//! What a move does: what it answers, takes and threatens, and which card it prepares.

use crate::adviser::referee::needs_proof;
use crate::cards::proof::{NoProver, PAWN};
use crate::cards::tactical::{first_gain, gain_along, line_text, mate_in_one, positions_along, spoils};
use crate::cards::{self, CardId, words};
use crate::chess::{Bitboard, Captive, Color, History, Move, Position, Role, Square, attacks, san};
use crate::facts::{Facts, Pawns, king, material};
use crate::game::{Deck, View};
use crate::search::Line;
use crate::solvers::checks::mate_threat;

/// More reasons than this hide the main one.
const MOST_CLAUSES: usize = 2;
/// A longer line than this explains nothing to a learner.
const LONGEST_LINE: usize = 5;
/// A gain of fewer squares is not worth telling.
const MORE_FREEDOM: u32 = 2;

/// What a move changes.
struct Change<'a> {
    history: &'a History,
    before: &'a Position,
    mv: Move,
    after: Position,
    role: Role,
}

/// Why to play the first move of a line: ": it ….", and perhaps more sentences. It follows the move's name.
pub fn why_move(view: &View, line: &Line, deck: &Deck) -> String {
    let (history, before, mv) = (&view.history, view.history.position(), line.moves[0]);
    let change = Change { history, before, mv, after: before.after(mv), role: before.mover(mv).role() };
    match line.score.mate() {
        _ if change.after.is_checkmate() => return ": it is checkmate.".to_owned(),
        _ if before.legal_moves().len() == 1 => return ": it is your only legal move.".to_owned(),
        _ if change.after.is_stalemate() => return ": it is stalemate, and so a draw.".to_owned(),
        Some(moves @ 1..) => return format!(": it leads to mate in {}.", words::count(moves, "move")),
        Some(_) => return ": you cannot stop mate, but this holds out longest.".to_owned(),
        None => {}
    }
    let (threat, is_offer) = (change.threat(), before.see(mv) < 0);
    // A pawn is offered for the sake of what it does, and a piece for what follows.
    let plan = if is_offer && change.role != Role::Pawn {
        None
    } else {
        change.development().or_else(|| change.plan().filter(|_| threat.is_none()))
    };
    let clauses = [change.answer(), change.trade(), change.promotion(), threat, plan];
    let clauses: Vec<String> = clauses.into_iter().flatten().take(MOST_CLAUSES).collect();
    let sequel = change
        .gain(&line.moves)
        .or_else(|| if is_offer { excuse(view, &line.moves, deck) } else { card_ahead(view, &line.moves, deck) });
    match (clauses.is_empty(), sequel) {
        (true, None) => ": it is a quiet move, and nothing more forcing works as well.".to_owned(),
        (true, Some(sequel)) => format!(". {sequel}"),
        (false, None) => format!(": it {}.", clauses.join(", and ")),
        (false, Some(sequel)) => format!(": it {}. {sequel}", clauses.join(", and ")),
    }
}

/// What the opponent threatens, if `mv` answers it, and where.
pub fn danger(position: &Position, mv: Move) -> Option<(String, Square)> {
    let after = position.after(mv);
    if position.is_check() {
        return Some(("You are in check.".to_owned(), position.king(position.turn())));
    }
    let mate = stopped_mate(position, &after).map(|mate| ("Your opponent threatens mate.".to_owned(), mate.to()));
    mate.or_else(|| rescued(position, mv).map(|man| (format!("Your {} is in danger.", words::man(position, man)), man)))
}

fn stopped_mate(before: &Position, after: &Position) -> Option<Move> {
    mate_threat(before).filter(|_| !after.is_check() && mate_in_one(after).is_none())
}

/// The dearest man that could be won before the move, and cannot after it. Beside a larger capture it is not the point.
fn rescued(before: &Position, mv: Move) -> Option<Square> {
    let (after, them) = (before.after(mv), !before.turn());
    let is_safe = |man: Square| match (man == mv.from(), after.is_check()) {
        (true, _) => after.exchange_on(mv.to(), them) == 0,
        // A check only puts off the capture.
        (false, is_check) => !is_check && after.exchange_on(man, them) == 0,
    };
    let in_danger = before.by_color(!them).iter().filter(|&man| before.exchange_on(man, them) > 0);
    let matters = |man| before.victim(mv).is_none_or(|victim| victim.value() < before.exchange_on(man, them));
    in_danger.filter(|&man| is_safe(man) && matters(man)).max_by_key(|&man| before.exchange_on(man, them))
}

impl Change<'_> {
    fn answer(&self) -> Option<String> {
        let (before, mv) = (self.before, self.mv);
        if before.is_check() {
            let blocks = self.role != Role::King && !before.is_capture(mv);
            return Some(if blocks { "blocks the check" } else { "gets you out of check" }.to_owned());
        }
        if let Some(mate) = stopped_mate(before, &self.after) {
            return Some(format!("stops the threat of {}", san::write(&before.passed()?, mate)));
        }
        let man = rescued(before, mv).filter(|&man| man != mv.from() || !before.is_capture(mv))?;
        let guards = |position: &Position| position.attackers(man, before.turn()).count();
        Some(if man == mv.from() {
            format!("takes your {} out of danger", self.role)
        } else if guards(&self.after) > guards(before) && self.after.attackers(man, !before.turn()).any() {
            format!("protects your {}", words::man(before, man))
        } else {
            format!("saves your {}", words::man(before, man))
        })
    }

    /// What it takes, and what it gives.
    fn trade(&self) -> Option<String> {
        let (before, mv, role, gain) = (self.before, self.mv, self.role, self.before.see(self.mv));
        let Some(victim) = before.victim(mv) else { return (gain < 0).then(|| format!("offers your {role}")) };
        let prey = words::man(before, mv.capture_square());
        let last = self.history.moves().next_back().filter(|(_, last)| last.to() == mv.to());
        let lost_there = last.and_then(|(earlier, last)| earlier.victim(last));
        Some(match gain {
            ..0 => format!("gives up your {role} for the {prey}"),
            _ if lost_there.is_some_and(|lost| lost.points() >= victim.points()) => {
                format!("takes back on {}", mv.to())
            }
            0 if victim == role => format!("trades {role}s on {}", mv.to()),
            0 => format!("trades your {role} for the {prey}"),
            _ if self.after.attackers(mv.to(), !before.turn()).is_empty() => {
                format!("takes the {prey}, which nothing protects")
            }
            _ if victim.value() > role.value() => format!("takes the {prey}, which is worth more than your {role}"),
            _ => format!("takes the {prey}, which is not protected well enough"),
        })
    }

    fn promotion(&self) -> Option<String> {
        self.mv.promotion().map(|role| format!("makes a new {role}"))
    }

    fn threat(&self) -> Option<String> {
        let (before, after, us) = (self.before, &self.after, self.before.turn());
        let is_new = |&man: &Square| {
            let gain = |position: &Position| position.exchange_on(man, us);
            // Getting out of check frees the other men to capture, but they threaten nothing new.
            let is_old = before.is_check() && before.attackers(man, us).contains_all(after.attackers(man, us));
            // While the king is in check it defends nothing, so only the mover's own targets count then.
            gain(after) > 0
                && gain(before) == 0
                && !is_old
                && (!after.is_check() || after.attacks_from(self.mv.to()).contains(man))
        };
        let prey: Bitboard = after.by_color(!us).iter().filter(is_new).collect();
        let prey =
            if after.exchange_on(self.mv.to(), !us) > 0 { prey - after.attacks_from(self.mv.to()) } else { prey };
        if let Some((passed, mate)) = after.passed().and_then(|passed| Some((passed, mate_in_one(&passed)?))) {
            return Some(format!("threatens mate with {}", san::write(&passed, mate)));
        }
        match (after.is_check(), prey.count()) {
            (true, 0) => Some("gives check".to_owned()),
            (true, _) => Some(format!("attacks the {} with check", words::men(after, prey))),
            (false, 0) => None,
            (false, 1) => Some(format!("threatens to take the {}", words::men(after, prey))),
            (false, _) => Some(format!("attacks the {} at once", words::men(after, prey))),
        }
    }

    fn development(&self) -> Option<String> {
        let (before, mv) = (self.before, self.mv);
        if mv.is_castle() {
            return Some("tucks your king away and brings a rook into play".to_owned());
        }
        let develops = king::minors_at_home(before, before.turn()).contains(mv.from()) && !before.is_capture(mv);
        develops.then(|| format!("brings your {} into play", self.role))
    }

    /// What a quiet move is good for.
    fn plan(&self) -> Option<String> {
        let (before, after, us, role) = (self.before, &self.after, self.before.turn(), self.role);
        let (from, to, pawns) = (self.mv.from(), self.mv.to(), Pawns::of(after, us));
        let pinned = (king::pinned(after, !us) - king::pinned(before, !us)).first();
        let arrives_on = |files: Bitboard| role == Role::Rook && files.contains(to) && from.file() != to.file();
        let nears = |goal: Square| to.distance(goal) < from.distance(goal);
        let gains_freedom = |was: Square, is: Square| after.freedom(is) >= before.freedom(was) + MORE_FREEDOM;
        let freed = (after.diagonal_sliders(us) - to).iter().filter(|&man| gains_freedom(man, man));
        let freed = freed.min_by_key(|&man| after.role_at(man).map(Role::value));
        let chased = (attacks::pawn(us, to) & after.pawns(!us)).first().filter(|_| role == Role::Pawn);
        let is_centre = |square| Bitboard::CENTRE.contains(square);
        let room = |position: &Position| {
            let flights = attacks::king(position.king(!us)) - position.by_color(!us);
            flights.iter().filter(|&flight| position.attackers(flight, us).is_empty()).count()
        };
        let is_endgame = material::is_endgame(before);
        Some(match role {
            _ if before.is_capture(self.mv) || self.mv.promotion().is_some() || before.is_check() => return None,
            _ if pinned.is_some() => format!("pins the {} to the king", words::man(after, pinned?)),
            Role::Pawn if pawns.passed().contains(to) => "pushes your passed pawn towards promotion".to_owned(),
            Role::Pawn if chased.is_some() => format!("challenges the pawn on {}", chased?),
            Role::Pawn if is_centre(to) && !is_endgame => "claims the centre".to_owned(),
            _ if arrives_on(pawns.open_files()) => format!("puts your rook on the open {}", words::file(to.file())),
            _ if arrives_on(pawns.half_open_files()) => {
                format!("puts your rook on the half-open {}", words::file(to.file()))
            }
            _ if after.pieces(!us).is_empty() && room(after) < room(before) => {
                "leaves the enemy king less room".to_owned()
            }
            Role::King if is_endgame && (nears(before.king(!us)) || Bitboard::CENTRE.iter().all(nears)) => {
                "brings your king forward, which is its job in the endgame".to_owned()
            }
            _ if freed.is_some() => format!("opens a line for your {}", words::man(after, freed?)),
            Role::Pawn if self.gives_luft() => "gives your king a way off the back rank".to_owned(),
            Role::Pawn if to.relative_rank(us) > 2 => self.support().unwrap_or_else(|| "gains space".to_owned()),
            Role::Pawn => self.support().unwrap_or_else(|| format!("guards {}", words::list(attacks::pawn(us, to)))),
            Role::King => return self.support(),
            _ if is_centre(to) => format!("puts your {role} in the centre"),
            _ if gains_freedom(from, to) => format!("gives your {role} more squares"),
            _ if nears(before.king(!us)) => format!("brings your {role} nearer to the enemy king"),
            _ => return self.support(),
        })
    }

    fn gives_luft(&self) -> bool {
        let (us, king) = (self.before.turn(), self.before.king(self.before.turn()));
        let front = attacks::king(king) - Bitboard::BACK_RANKS;
        king::is_castled(self.before, us)
            && front.contains(self.mv.from())
            && self.before.by_color(us).contains_all(front)
    }

    fn support(&self) -> Option<String> {
        let (after, us) = (&self.after, self.before.turn());
        let newly = (after.attacks_from(self.mv.to()) - self.before.attacks_from(self.mv.from())) & after.by_color(us);
        let needs_it = |&man: &Square| after.attackers(man, !us).any() || self.before.attackers(man, us).is_empty();
        (newly - after.king(us)).iter().find(needs_it).map(|man| format!("supports your {}", words::man(after, man)))
    }

    /// What the line wins beyond the exchange on the move's own square.
    fn gain(&self, line: &[Move]) -> Option<String> {
        let (before, us) = (self.before, self.before.turn());
        let gain = gain_along(before, line, us);
        let shown = shown_gain(before, line, us, gain).filter(|shown| (3..=LONGEST_LINE).contains(&shown.len()))?;
        (gain >= before.see(self.mv).max(0) + PAWN)
            .then(|| format!("If the game goes {}, you win {}.", line_text(before, &shown), spoils(before, &shown, us)))
    }
}

/// The start of a line in which `side` wins `gain`, if the loser gives nothing away of its own accord.
pub fn shown_gain(start: &Position, line: &[Move], side: Color, gain: i32) -> Option<Vec<Move>> {
    let is_gift =
        |(position, mv): (Position, Move)| position.turn() != side && !position.is_check() && position.see(mv) < 0;
    first_gain(start, line, side, 1, gain).filter(|shown| !positions_along(start, shown).any(is_gift))
}

/// The game after these moves, and the held cards that are then valid without a proof.
fn fitting(view: &View, moves: &[Move]) -> (View, Vec<CardId>) {
    let mut then = view.clone();
    for &mv in moves {
        then.history.push_move(mv);
    }
    let facts = Facts::new(then.history.position());
    let fits = |&card: &CardId| !needs_proof(card) && cards::is_valid(card, &then.history, &facts, &mut NoProver);
    let cards = view.hand.iter().copied().filter(fits).collect();
    (then, cards)
}

/// Why a move may give material away.
fn excuse(view: &View, line: &[Move], deck: &Deck) -> Option<String> {
    let (start, mv) = (view.history.position(), line[0]);
    let after = start.after(mv);
    let capture =
        after.legal_moves().into_iter().filter(|reply| reply.to() == mv.to()).max_by_key(|&reply| after.see(reply))?;
    let (now, playable) = fitting(view, &[mv]);
    let (then, cards) = fitting(view, &[mv, capture]);
    // A card that is played with the move is gone by then.
    let card = cards.into_iter().find(|card| !now.blocked().is_empty() || !playable.contains(card));
    let may_attack = then.history.position().material_lead(view.me) <= 0 && then.history.captured().any(view.me);
    let is_the_reason = start.mover(mv).role() != Role::Pawn || after.material_lead(view.me) > 0;
    match card {
        Some(card) if may_attack && is_the_reason => {
            Some(format!("If it is taken, your card {} can bring {}.", deck.name(card), prize(&then.history)))
        }
        None if may_attack && is_the_reason && !view.hand.is_empty() => {
            Some("If it is taken, you will need a card that fits to get a piece back.".to_owned())
        }
        _ => {
            let moves = line.get(..3).filter(|moves| moves[1].to() == mv.to())?;
            Some(format!("The game may go on {}.", line_text(start, moves)))
        }
    }
}

/// What a card brings back. Who gives up a queen must know whether she is sure to return.
fn prize(history: &History) -> String {
    let roles: Vec<Role> = history.captured().kinds(history.position().turn()).map(Captive::role).collect();
    match roles.first().filter(|&first| roles.iter().all(|role| role == first)) {
        Some(role) => format!("your {role} back"),
        None => "a piece back, but your opponent chooses which".to_owned(),
    }
}

/// The held card that a line makes playable. While no card fits, also one that it makes valid for later.
fn card_ahead(view: &View, line: &[Move], deck: &Deck) -> Option<String> {
    let before = fitting(view, &[]).1;
    let fresh = |moves: &[Move]| {
        let (then, cards) = fitting(view, moves);
        let is_playable = then.blocked().is_empty();
        let card =
            cards.into_iter().find(|card| !before.contains(card)).filter(|_| is_playable || before.is_empty())?;
        Some((deck.name(card), is_playable))
    };
    match fresh(&line[..1]) {
        Some((card, true)) => Some(format!("It makes your card {card} fit the board.")),
        Some((card, false)) => Some(format!("It prepares your card {card}, for when you may attack.")),
        None => {
            let (moves, start) = (line.get(..3)?, view.history.position());
            Some(format!("It prepares your card {}, which fits after {}.", fresh(moves)?.0, line_text(start, moves)))
        }
    }
}
