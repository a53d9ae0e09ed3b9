//! A move at a human level: a few moves come to mind, and a short search chooses among them.

use rand::Rng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::{happens, overlooking};
use crate::adviser::instinct::{Instinct, Situation};
use crate::adviser::player::Player;
use crate::adviser::player::strength::{Dice, MoveSkill};
use crate::chess::{Bitboard, History, Move, Position};
use crate::game::View;
use crate::search::cards::Insight;
use crate::search::{Handicap, Limits, Report, Score, Signals};

/// In its first moves it varies as much as people do.
const VARIED_MOVES: u32 = 4;
/// What a move loses in appeal if its position has been on the board before.
const REPETITION: f64 = 4.0;
/// With a lead of so many points, it gains so much rating for each ply without progress beyond the first few.
const WINNING_LEAD: i32 = 3;
const PATIENT_PLIES: u32 = 6;
const ELO_PER_PLY: u32 = 50;
const CONCENTRATED_ELO: u32 = 2000;
/// Each search may take this part of what is left of the limits.
const SHARE: f64 = 0.6;
/// A search that time has cut to one part in so many of an earlier one's nodes is not believed.
const HURRIED: u64 = 20;
/// A mate counts as so many centipawns, less so many for each move that it takes.
const MATE: i32 = 20_000;
const PER_MOVE_TO_MATE: i32 = 500;

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    appeal: f64,
}

impl Player {
    pub(in crate::adviser::player) fn human_move(
        &mut self,
        elo: u32,
        view: &View,
        limits: &Limits,
        signals: &Signals,
        tell: &mut dyn FnMut(&Report),
    ) -> Report {
        let position = view.history.position();
        let mut skill = MoveSkill::at(concentrating(elo, position));
        if position.fullmoves() <= VARIED_MOVES {
            skill.whim = skill.whim.max(1.0);
        }
        self.move_with(&skill, view, limits, signals, tell)
    }

    /// A move that a person can follow: the strongest, unless a far more natural one is nearly as good.
    pub fn move_for_learner(&mut self, view: &View, limits: &Limits, signals: &Signals) -> Report {
        let report = self.move_with(&MoveSkill::COACH, view, limits, signals, &mut |_| {});
        self.set_strength(self.strength);
        report
    }

    fn move_with(
        &mut self,
        skill: &MoveSkill,
        view: &View,
        limits: &Limits,
        signals: &Signals,
        tell: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut dice = self.strength.dice(view, Dice::Move);
        let mut candidates = come_to_mind(&view.history, limits, skill, &mut dice);
        let insight = if happens(&mut dice, skill.plans) { self.insight } else { Insight::empty() };
        let prospects = self.prospects(view, insight);
        self.engine.set_handicap(Some(Handicap::new(skill.blindness, dice.random())));
        let (limits, mut left) = (limits.less_overhead(self.engine.move_overhead()), 1.0);
        let mut chosen: Option<(f64, Report)> = None;
        // Only a more natural move can beat the strongest, so each search is of those that appeal more than the last.
        loop {
            let search_moves = candidates.iter().map(|candidate| candidate.mv).collect();
            let share = Limits { search_moves, ..within(&limits.share(left * SHARE), skill.nodes) };
            left *= 1.0 - SHARE;
            let report = self.engine.search_with_cards(&prospects, &view.history, &share, signals, tell);
            let Some(place) = candidates.iter().position(|candidate| Some(candidate.mv) == report.best_move()) else {
                return report;
            };
            let score = centipawns(report.score());
            let liking = |candidate: &Candidate| score + skill.habit * candidate.appeal;
            let (liked, at_most) = (liking(&candidates[place]), liking(&candidates[0]));
            let is_hurried = |(_, best): &(f64, Report)| report.nodes < skill.nodes.min(best.nodes / HURRIED);
            let is_cut_short = signals.is_stopped() || chosen.as_ref().is_some_and(is_hurried);
            let best = chosen.take().filter(|(best, _)| is_cut_short || *best >= liked).unwrap_or((liked, report));
            if is_cut_short || best.0 >= at_most {
                tell(&best.1);
                return best.1;
            }
            chosen = Some(best);
            candidates.truncate(place);
        }
    }
}

pub(super) fn within(limits: &Limits, nodes: u64) -> Limits {
    Limits { nodes: Some(limits.nodes.map_or(nodes, |most| most.min(nodes))), ..limits.clone() }
}

/// A player who is winning and gets nowhere thinks harder and harder, so that its games end.
fn concentrating(elo: u32, position: &Position) -> u32 {
    let is_winning = position.material_lead(position.turn()) >= WINNING_LEAD;
    let idle = if is_winning { position.halfmoves().saturating_sub(PATIENT_PLIES) } else { 0 };
    elo.max(elo.saturating_add(ELO_PER_PLY.saturating_mul(idle)).min(CONCENTRATED_ELO))
}

fn centipawns(score: Score) -> f64 {
    score.mate().map_or(score.cp(), |moves| score.cp().signum() * MATE - PER_MOVE_TO_MATE * moves.clamp(-20, 20)).into()
}

/// Those of the allowed moves that it thinks of, the most appealing first.
fn come_to_mind(history: &History, limits: &Limits, skill: &MoveSkill, dice: &mut ChaCha8Rng) -> Vec<Candidate> {
    let position = history.position();
    let mut moves = limits.allowed_moves(position);
    let lapse = happens(dice, skill.lapses).then(|| easy_to_overlook(history).iter().choose(dice)).flatten();
    let imagined = lapse
        .and_then(|man| overlooking(position, man))
        .filter(|imagined| moves.iter().any(|&mv| imagined.is_legal(mv)));
    let seen = imagined.unwrap_or(*position);
    moves.retain(|&mv| seen.is_legal(mv));
    let appeals = Instinct::built_in().appeals(&Situation::imagined(history, seen, skill.elo), &moves);
    let candidate = |(&mv, appeal): (&Move, f32)| {
        let key = position.after(mv).key();
        let repeats = history.positions().iter().any(|earlier| earlier.key() == key);
        // Gumbel noise turns "the most appealing" into a draw by the learnt chances.
        let noise = -(-dice.random_range(f64::EPSILON..1.0).ln()).ln();
        Candidate { mv, appeal: f64::from(appeal) + skill.whim * noise - REPETITION * f64::from(repeats) }
    };
    let mut candidates: Vec<Candidate> = moves.iter().zip(appeals).map(candidate).collect();
    candidates.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));
    candidates.truncate(if imagined.is_some() { 1 } else { (skill.candidates + dice.random::<f64>()) as usize });
    candidates
}

/// The enemy men that attack a man of the mover's, or guard one that the mover attacks. Nobody overlooks a check, or a
/// man that has just taken something.
fn easy_to_overlook(history: &History) -> Bitboard {
    let (position, us) = (history.position(), history.position().turn());
    let contested = position
        .occupied()
        .iter()
        .filter(|&man| position.color_at(man) == Some(us) || position.attackers(man, us).any());
    let involved = contested.fold(Bitboard::EMPTY, |men, square| men | position.attackers(square, !us));
    let capture = history.moves().next_back().filter(|(before, mv)| before.is_capture(*mv));
    involved
        - position.king(!us)
        - position.checkers()
        - capture.map(|(_, mv)| mv.to()).into_iter().collect::<Bitboard>()
}
