//! The sacrifices family: material given for an advantage.

use crate::cards::proof::{Effort, MATING, Opinion, PAWN, Prover, Scale, Value};
use crate::cards::tactical::{Finding, Shot, balance, each_move, moves_of};
use crate::cards::words::man;
use crate::cards::{Context, Entry, Verdict};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Role, Square, attacks};

pub const DETECTORS: &[Entry] = detectors![
    sacrifice,
    queen_sacrifice,
    rook_sacrifice,
    exchange_sacrifice,
    bishop_sacrifice,
    knight_sacrifice,
    greek_gift,
    demolition,
];

/// The least that a sacrifice gives.
const LEAST_OFFER: Value = 2 * PAWN;
/// The outlook of a side that stands a pawn and a half better. It is lower, as an outlook misses most small advantages.
const ADVANTAGE: Value = 6 * PAWN / 5;
/// The same in the network's eyes, which miss less.
const CLEAR_ADVANTAGE: Value = 3 * PAWN / 2;
/// An offer that comes this close to the advantage earns a longer search.
const NEARLY: Value = 3 * PAWN / 2;
/// How far a first short search may fall short: after a check or capture, and after any other offer.
const SHARP_SLACK: Value = 5 * PAWN;
const QUIET_SLACK: Value = 4 * PAWN;
/// A move this close to the best one is about as good.
const ABOUT_AS_GOOD: Value = 3 * PAWN / 2;
/// A side that gets this much from another move has no need to sacrifice. It is a little less than a rook's outlook.
const WINS_ANYWAY: Value = 6 * PAWN;

/// With at most this many points of enemy pieces, the side's best move gets the longest search.
const ENDING_POINTS: i32 = 5;

const GIFT: &str = "it is a gift: another move wins easily";

/// A piece that the enemy can take after a move, which leaves the side at least [`LEAST_OFFER`] down.
#[derive(Clone, Copy)]
struct Offer {
    /// Taking back at once would restore the material.
    is_trade: bool,
    mv: Move,
    acceptance: Move,
    role: Role,
    /// The dearest man that the side gets for it in the exchange.
    price: Option<Role>,
}

impl Offer {
    /// The greatest offer of each piece that the move leaves to be taken.
    fn all(shot: &Shot, mv: Move) -> Vec<Self> {
        let (after, gained) = (&shot.after, balance(&shot.after, shot.side) - shot.lead());
        let mut captures = moves_of(after, Moves::Noisy);
        captures.retain(|reply| {
            after.pieces(shot.side).contains(reply.to())
                && after.victim(*reply).is_some_and(|role| role.value() - gained >= LEAST_OFFER)
        });
        captures.sort_by_key(|&reply| -after.see(reply));
        let offers = captures.into_iter().filter_map(|acceptance| {
            let role = after.victim(acceptance)?;
            let retaken = (after.see(acceptance) < role.value()).then(|| after.mover(acceptance).role());
            Some(Self {
                is_trade: after.see(acceptance) - gained < LEAST_OFFER,
                mv,
                acceptance,
                role,
                price: shot.start.victim(mv).max(retaken),
            })
        });
        offers.collect()
    }

    /// Where the piece stands before the move.
    fn origin(self) -> Square {
        if self.is_active() { self.mv.from() } else { self.acceptance.to() }
    }

    /// Whether the piece that moves is the one offered.
    fn is_active(self) -> bool {
        self.acceptance.to() == self.mv.to()
    }

    /// Whether a bishop takes the h-pawn with check, with a knight and the queen ready to follow.
    fn is_greek_gift(self, shot: &Shot) -> bool {
        let side = shot.side;
        let [pawn, jump] = [Square::H7, Square::G5].map(|square| square.relative(side));
        let takes_pawn = self.mv.to() == pawn && shot.start.victim(self.mv) == Some(Role::Pawn);
        if !(takes_pawn && self.is_active() && self.role == Role::Bishop && shot.after.is_check()) {
            return false;
        }
        let accepted = shot.after.after(self.acceptance);
        let (own, knights) = (accepted.by_color(side), accepted.men(side, Role::Knight) & attacks::knight(jump));
        // The knight's jump may be what opens the queen's way to the h-file or to the king's diagonal.
        let ways = (Bitboard::file(pawn.file()) | attacks::diagonals(pawn)) - own;
        let follows = |queen: Square| attacks::queen(queen, accepted.occupied() - knights).intersects(ways);
        knights.any() && !own.contains(jump) && accepted.men(side, Role::Queen).iter().any(follows)
    }

    /// Whether, at a glance, the side has something better than to take back.
    fn may_go_unanswered(self, prover: &mut dyn Prover, shot: &Shot) -> bool {
        let accepted = shot.after.after(self.acceptance);
        let traded = balance(&shot.after, shot.side) - shot.after.see(self.acceptance);
        let bar = traded.max(shot.lead()) + PAWN;
        (shot.is_forcing() && self.is_active()) || prover.reaches(&accepted, bar, Scale::Material, Effort::Glance)
    }

    /// How long the search looks before it gives the offer up.
    fn effort(self, prover: &mut dyn Prover, shot: &Shot, bar: Value) -> Effort {
        let reaches = |prover: &mut dyn Prover, bar, effort| shot.reaches(prover, bar, Scale::Outlook, effort);
        let is_best = |prover: &mut dyn Prover| {
            prover.best(&shot.start, Scale::Outlook, Effort::Study).line.first() == Some(&self.mv)
        };
        let is_sharp = shot.is_forcing() && !self.is_trade;
        // A pawn's run to promotion shows only late, and few men make the search cheap.
        let is_ending = shot.start.piece_material(!shot.side) <= ENDING_POINTS;
        if self.is_greek_gift(shot) || (is_ending && is_best(prover)) {
            return Effort::Deep;
        }
        let (first, slack) = if is_sharp { (Effort::Look, SHARP_SLACK) } else { (Effort::Glance, QUIET_SLACK) };
        if !reaches(prover, bar - slack, first) {
            return first;
        }
        if !is_sharp && !reaches(prover, bar - PAWN, Effort::Look) {
            return Effort::Look;
        }
        let is_close = !self.is_trade
            && reaches(prover, bar - NEARLY, Effort::Study)
            && !reaches(prover, bar + NEARLY / 2, Effort::Study);
        if is_close && ((is_sharp && self.is_active()) || is_best(prover)) { Effort::Deep } else { Effort::Study }
    }

    /// Whether the piece was attacked before, so that most moves offer it, and this one does not stand out among them.
    fn is_merely_left(self, prover: &mut dyn Prover, shot: &Shot, bar: Value) -> bool {
        let was_attacked = !self.is_active() && shot.start.attackers(self.origin(), !shot.side).any();
        if !was_attacked || !shot.reaches(prover, bar - PAWN, Scale::Outlook, Effort::Look) {
            return false;
        }
        let best = prover.best(&shot.start, Scale::Outlook, Effort::Study);
        if best.line.first() == Some(&self.mv) {
            best.value < MATING
                && prover.other_reaches(&shot.start, self.mv, best.value - PAWN / 2, Scale::Outlook, Effort::Look)
        } else {
            best.value < MATING || !shot.reaches(prover, best.value, Scale::Outlook, Effort::Look)
        }
    }

    /// Whether the side is still short of material after the acceptance and its best reply, or mates.
    fn is_real(self, prover: &mut dyn Prover, shot: &Shot) -> bool {
        let accepted = shot.after.after(self.acceptance);
        let best = prover.best(&accepted, Scale::Outlook, Effort::Study);
        // A reply that starts a trade wins nothing back.
        let regained = best.line.first().map_or(0, |&reply| accepted.see(reply).max(0));
        let is_down = balance(&accepted, shot.side) + regained <= shot.lead() - LEAST_OFFER;
        if !self.is_trade {
            return is_down || best.value >= MATING;
        }
        let mut recaptures = moves_of(&accepted, Moves::Noisy).into_iter().filter(|mv| mv.to() == self.acceptance.to());
        is_down
            && !recaptures
                .any(|mv| prover.move_reaches(&accepted, mv, best.value - PAWN, Scale::Outlook, Effort::Study))
    }
}

/// What a sacrifice must reach: an advantage, and about as much as the side has already.
fn bar_for(as_it_stands: Value) -> Value {
    ADVANTAGE.max(as_it_stands.min(WINS_ANYWAY) - PAWN / 2)
}

/// A finding of what pays, with a remark if that is not material.
fn paying(shot: &Shot, finding: Finding) -> Finding {
    if finding.mates() || finding.material_at_end(&shot.start) > shot.lead() {
        finding
    } else {
        finding.remarking("the position is worth more than it costs")
    }
}

/// For what lies beyond a proof: the playing search sees an advantage after this move, and clearly less after any other.
fn second_opinion(prover: &mut dyn Prover, shot: &Shot, mv: Move) -> Option<Finding> {
    let Opinion { best, runner_up } = prover.second_opinion(&shot.start, mv)?;
    let as_it_stands = prover.best(&shot.start, Scale::Outlook, Effort::Exchanges).value;
    let stands_out = runner_up? < WINS_ANYWAY.min(best.value - PAWN);
    (stands_out && best.value >= bar_for(as_it_stands).max(CLEAR_ADVANTAGE))
        .then(|| paying(shot, shot.finding(Verdict::Valid, best).trimmed(&shot.start)))
}

/// Whether the move gains an advantage, which no other move gives as well without the offer.
fn prove(prover: &mut dyn Prover, shot: &Shot, offer: Offer) -> Finding {
    let as_it_stands = prover.best(&shot.start, Scale::Outlook, Effort::Exchanges).value;
    if as_it_stands >= WINS_ANYWAY + PAWN
        && !shot.reaches(
            prover,
            MATING,
            Scale::Material,
            if shot.after.is_check() { Effort::Look } else { Effort::Glance },
        )
        && prover.other_reaches(&shot.start, offer.mv, WINS_ANYWAY, Scale::Outlook, Effort::Glance)
    {
        return shot.dismissed(GIFT);
    }
    let bar = bar_for(as_it_stands);
    if offer.is_merely_left(prover, shot, bar) {
        return shot.dismissed("it was attacked already, and another move does as well");
    }
    let effort = offer.effort(prover, shot, bar);
    if let Some(refutation) = shot.refutation(prover, bar, Scale::Outlook, effort) {
        let is_taken = refutation.line.get(1).is_some_and(|reply| reply.to() == offer.acceptance.to());
        let is_plain = is_taken && refutation.verdict == Verdict::Invalid;
        return if is_plain {
            refutation.remarking("it is simply taken, and not enough comes back")
        } else {
            refutation
        };
    }

    let proof = shot.best(prover, Scale::Outlook, effort.max(Effort::Study));
    let (value, settled) = (proof.value, proof.settled);
    if value < bar {
        return shot.finding(if settled { Verdict::Invalid } else { Verdict::Unclear }, proof).trimmed(&shot.start);
    }
    let finding = shot.finding(Verdict::Valid, proof).trimmed(&shot.start);
    let mut other_reaches = |bar, effort| prover.other_reaches(&shot.start, offer.mv, bar, Scale::Outlook, effort);
    if finding.mates() && !other_reaches(value + 1, Effort::Study) {
        return finding;
    }
    if other_reaches(WINS_ANYWAY, Effort::Look) || finding.mates() {
        finding.denied(GIFT)
    } else if other_reaches(value + ABOUT_AS_GOOD, Effort::Study) {
        finding.denied("another move is clearly better")
    } else {
        paying(shot, finding)
    }
}

/// Judges every move whose offer `fits`.
fn sacrifices(cx: &mut Context, fits: impl Fn(&Shot, Offer) -> bool) {
    each_move(cx, |cx, shot, mv| {
        let mut offers = Offer::all(shot, mv);
        offers.retain(|&offer| fits(shot, offer) && (!offer.is_trade || offer.may_go_unanswered(cx.prover, shot)));
        let Some(&first) = offers.first() else { return };
        let mut finding = prove(cx.prover, shot, first);
        if !finding.holds() {
            finding = second_opinion(cx.prover, shot, mv).unwrap_or(finding);
        }
        let real =
            if finding.holds() { offers.into_iter().find(|offer| offer.is_real(cx.prover, shot)) } else { Some(first) };
        if real.is_none() {
            finding = finding.denied("it is won back at once, so nothing is really given");
        }
        // Most moves that hang a piece are not worth a word, unless they were asked about.
        let is_notable = (shot.is_forcing() && !first.is_trade) || cx.asked(Bitboard::of(mv.to())).any();
        if finding.verdict != Verdict::Invalid || is_notable {
            let (offer, square) = (real.unwrap_or(first), real.unwrap_or(first).acceptance.to());
            shot.report(cx, [offer.origin(), square], &finding, why!(|p| "the {} is on offer", man(p, square)));
        }
    });
}

fn sacrifice(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("{side} has no way to give up material that gains an advantage."));
    sacrifices(cx, |_, _| true);
}

fn sacrifice_of(cx: &mut Context, role: Role, price_fits: impl Fn(Option<Role>) -> bool) {
    let side = cx.side;
    if cx.position.men(side, role).is_empty() {
        return cx.absent(why!("{side} has no {role}."));
    }
    cx.absent(why!("{side} has no way to give up a {role} that fits the card and gains an advantage."));
    sacrifices(cx, |shot, offer| {
        (!offer.is_trade || (offer.is_active() && shot.is_forcing()))
            && shot.start.role_at(offer.origin()) == Some(role)
            && offer.role == role
            && price_fits(offer.price)
    });
}

fn queen_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Queen, |_| true);
}

fn rook_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Rook, |price| price.is_none_or(|role| role == Role::Pawn));
}

fn exchange_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Rook, |price| price.is_some_and(Role::is_minor));
}

fn bishop_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Bishop, |_| true);
}

fn knight_sacrifice(cx: &mut Context) {
    sacrifice_of(cx, Role::Knight, |_| true);
}

fn greek_gift(cx: &mut Context) {
    let side = cx.side;
    let [pawn, jump] = [Square::H7, Square::G5].map(|square| square.relative(side));
    cx.absent(why!("{side} has no bishop that takes a pawn on {pawn} with check while a knight can follow to {jump} and the queen to the attack."));
    sacrifices(cx, |shot, offer| offer.is_greek_gift(shot));
}

fn demolition(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    let king = Bitboard::of(cx.position.king(enemy));
    let front = (king | king.beside()).forward(enemy);
    let is_home = cx.position.king(enemy).relative_rank(enemy) <= 1;
    let shield = (front | front.forward(enemy) | king.beside()) & cx.position.pawns(enemy);
    if !is_home || shield.is_empty() {
        return cx.absent(why!("The king of {enemy} has no pawn shield."));
    }
    cx.absent(why!("No piece of {side} can give itself up for a pawn that shields the enemy king."));
    sacrifices(cx, |_, offer| offer.is_active() && shield.contains(offer.mv.to()));
}
