//! Looks through one game for each card's best hit and best near miss.

use std::collections::BTreeMap;

use once_cell::unsync::OnceCell;

use super::flaws::{self, Flaws};
use super::impatient::Impatient;
use super::lookalike::{self, Neighbours};
use crate::adviser::exercises::Exercise;
use crate::adviser::exercises::exercise::{EN_PASSANT, last_steps, shown};
use crate::cards::proof::NoProver;
use crate::cards::tactical::end_of;
use crate::cards::{self, CardId, CardSet, Claim, Judgement, Kind, Verdict};
use crate::chess::{Color, History};
use crate::facts::Facts;

/// A longer game is too much to read, and is shown by its last steps.
const MOST_STEPS_SHOWN: usize = 20;
const LAST_STEPS_SHOWN: usize = 6;
/// Near misses of structures and sacrifices are plentiful and dear, so they are sought only once in so many plies.
const PLIES_BETWEEN_LOOKS: usize = 7;
/// A find with no more ends a game's search for a card that needs proofs.
const FEW_FLAWS: Flaws = 3;
/// With such a lead in points, only a mate is worth finding.
const CRUSHING_LEAD: i32 = 7;
const MATES_BY_LENGTH: [CardId; 3] =
    [CardId::of("mate-in-one"), CardId::of("mate-in-two"), CardId::of("mate-in-three")];

/// The cards that still lack hits, and those that lack near misses.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub(super) hits: CardSet,
    pub(super) near_misses: CardSet,
}

#[derive(Clone, Debug)]
pub struct Find {
    pub(super) exercise: Exercise,
    pub(super) flaws: Flaws,
}

/// What it finds in a game does not depend on the games before.
#[derive(Default)]
pub struct Prospector(Impatient);

/// One position of a game, and what the cards share in it.
struct Site<'a> {
    game: &'a History,
    facts: Facts,
    /// The `is` cards whose near misses are sought here.
    doubted: CardSet,
    neighbours: OnceCell<Neighbours>,
    /// Whether the near misses that are dear to find are sought here.
    looks: bool,
}

impl Prospector {
    /// Looks at the positions from `first_step` steps on. A game gives each card one hit and one near miss at most.
    pub fn search(&mut self, whole: &History, first_step: usize, wanted: Wanted) -> Vec<Find> {
        let standing = |cards: CardSet| cards.iter().filter(|card| card.kind() == Kind::Is).collect::<CardSet>();
        let all = wanted.hits.union(wanted.near_misses);
        let (standing_hits, standing_misses) = (standing(wanted.hits), standing(wanted.near_misses));
        let others = all.difference(standing(all));
        let mut best: BTreeMap<(CardId, Verdict), Find> = BTreeMap::new();
        let mut game = whole.clone();
        let mut pause = 0;
        for steps in (first_step..=whole.steps().len()).rev() {
            game.truncate(steps);
            let position = game.position();
            pause = usize::saturating_sub(pause, 1);
            if !position.has_legal_move() || !flaws::has_apparent_rights(position) {
                continue;
            }
            let facts = Facts::new(position);
            let is_lone = first_step == whole.steps().len();
            let looks = is_lone || (pause == 0 && flaws::is_calm(position));
            if looks {
                pause = PLIES_BETWEEN_LOOKS;
            }
            let doubted = if looks { standing_misses } else { CardSet::EMPTY };
            let valid = cards::valid_among(standing_hits, &game, &facts, &mut NoProver);
            let site = Site { game: &game, facts, doubted, neighbours: OnceCell::new(), looks };
            for card in valid.union(doubted).union(others) {
                let enough = if card.kind() == Kind::Could { FEW_FLAWS } else { 0 };
                let is_open = |verdict, cards: CardSet| {
                    cards.contains(card) && best.get(&(card, verdict)).is_none_or(|kept| kept.flaws > enough)
                };
                let open = [is_open(Verdict::Valid, wanted.hits), is_open(Verdict::Invalid, wanted.near_misses)];
                if let Some(find) = self.examine(&site, card, open) {
                    let key = (card, find.exercise.verdict);
                    // Ties are settled by the board, or all exercises would come from one end of their games.
                    let order = |find: &Find| (find.flaws, find.exercise.position().key());
                    if best.get(&key).is_none_or(|kept| order(&find) < order(kept)) {
                        best.insert(key, find);
                    }
                }
            }
        }
        let searched = |Find { exercise, flaws }| {
            Some(Find { flaws: flaws + flaws::of_move(&exercise, &mut self.0.search)?, exercise })
        };
        best.into_values().filter_map(searched).collect()
    }

    fn examine(&mut self, site: &Site, card: CardId, [wants_hit, wants_near_miss]: [bool; 2]) -> Option<Find> {
        let (position, kind) = (site.game.position(), card.kind());
        let is_decided = kind == Kind::Could
            && card.family() != "checkmates"
            && position.material_lead(position.turn()) >= CRUSHING_LEAD;
        if is_decided || !(wants_hit || wants_near_miss) {
            return None;
        }
        let has_hope = || wants_near_miss && site.looks;
        if card.family() == "sacrifices" && !has_hope() && !flaws::invites_sacrifice(position, &mut self.0.search) {
            return None;
        }
        let history = match kind {
            Kind::Past if site.game.steps().len() > MOST_STEPS_SHOWN => last_steps(site.game, LAST_STEPS_SHOWN),
            _ => shown(site.game, card),
        };
        if history.steps().is_empty() && (card == EN_PASSANT || position.en_passant().is_some()) {
            return None;
        }
        let mover = (kind == Kind::Could && !card.is_neutral()).then_some(position.turn());
        let (judgement, mut paid) = self.0.judge(&history, &site.facts, card, mover)?;
        let exercise = match judgement.verdict {
            Verdict::Valid if wants_hit => Exercise::of_claim(history, judgement.best().filter(|best| is_real(best))?),
            Verdict::Invalid if wants_near_miss => {
                let exercise = self.near_miss(site, history, &judgement)?;
                if mover.is_some() {
                    let (for_both, price) = self.0.judge(&exercise.history, &site.facts, card, None)?;
                    paid = (for_both.verdict == Verdict::Invalid).then_some(price)?;
                }
                exercise
            }
            _ => return None,
        };
        (!exercise.is_debatable()).then(|| Find { flaws: flaws::at_sight(&exercise, &judgement, paid), exercise })
    }

    /// The refusal as an exercise, if a learner could take the position for the pattern.
    fn near_miss(&mut self, site: &Site, history: History, judgement: &Judgement) -> Option<Exercise> {
        let card = judgement.card;
        if card.kind() == Kind::Could {
            return Some(Exercise::of_claim(
                history,
                judgement.best().filter(|best| is_real(best) && is_tempting(best))?,
            ));
        }
        let squares = judgement.best().map_or(&[][..], |best| &best.squares);
        let is_near = |&side: &Option<Color>| {
            if card.kind() == Kind::Past {
                !squares.is_empty()
                    || (lookalike::begins_like_example(card, &history) && !lookalike::may_transpose(card, &history))
            } else {
                let neighbours = || site.neighbours.get_or_init(|| Neighbours::of(history.position(), site.doubted));
                site.doubted.contains(card) && neighbours().have(card, side, squares)
            }
        };
        let turn = history.position().turn();
        let sides = match judgement.best() {
            Some(best) => vec![best.side],
            None if card.is_neutral() => vec![None],
            None => vec![Some(turn), Some(!turn)],
        };
        let side = sides.into_iter().find(is_near)?;
        if let Some(best) = judgement.best() {
            return Some(Exercise::of_claim(history, best));
        }
        let reason = self.0.judge(&history, &site.facts, card, side)?.0.reason();
        Some(Exercise::absent(history, card, side, reason))
    }
}

/// Whether the claim is about the side that is really to move, if it is about a move at all.
fn is_real(claim: &Claim) -> bool {
    !claim.standing && claim.line_start() == *claim.position()
}

/// A mate is a near miss only if it takes too long, or lacks no more than the last stroke of its picture.
fn is_tempting(claim: &Claim) -> bool {
    let mates = claim.line.len() % 2 == 1 && end_of(claim.position(), &claim.line).is_checkmate();
    match MATES_BY_LENGTH.iter().position(|&card| card == claim.card) {
        _ if !mates => true,
        Some(moves_before) => claim.line.len() == 2 * moves_before + 3,
        None => claim.card.pattern().is_some() && claim.lacks_only_the_last_step() && claim.line.len() == 1,
    }
}
