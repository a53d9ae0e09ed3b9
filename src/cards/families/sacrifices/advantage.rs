//! Whether giving something up gains an advantage, and the lines that show it.

use crate::cards::proof::{Effort, LONGEST_MATE, MATE, MATING, PAWN, Proof, Prover, Terms, Thought, Value};
use crate::cards::tactical::{
    ADVANTAGE, Finding, Shot, balance, defence_told, end_of, first_gain, gain_along, line_text, moves_of,
    refutation_told, until_quiet, without_spite,
};
use crate::cards::{Context, Variation, Verdict};
use crate::chess::Move;
use crate::chess::movegen::Moves;

/// A move this close to the best one is about as good.
const ABOUT_AS_GOOD: Value = PAWN;
/// A side that gets this much from another move has no need to sacrifice.
const WINS_ANYWAY: Value = 5 * PAWN;
/// A score this close to the advantage, after the longest search, is neither here nor there.
const NEARLY: Value = PAWN / 2;
/// A score this far above it needs no longer search.
const AMPLE: Value = PAWN;
const LONGEST_LINE: usize = 13;
/// The plies that are shown of a line that wins no material.
const PLIES_OF_AN_ATTACK: usize = 5;

/// How much hope an offer gets: for each search, how far it may fall short and still earn the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hope {
    /// Only what a short search likes at once.
    Slight,
    /// A check or capture near the enemy king, whose point often lies deep.
    Fair,
    /// A standard sacrifice with everything in place.
    High,
}

impl Hope {
    fn slack(self) -> [Value; 4] {
        match self {
            Self::Slight => [250, 150, 75, 0],
            Self::Fair => [750, 500, 250, 125],
            Self::High => [MATE, MATE, 450, 250],
        }
    }
}

/// A mate that is short or all checks. The playing search prunes such lines, as they start by losing material.
fn solved_mate(prover: &mut dyn Prover, shot: &Shot) -> Option<Proof> {
    let short = shot.is_forcing() && shot.reaches(prover, MATING, Effort::Look, Terms::CHESS);
    let short = short.then(|| shot.best(prover, Effort::Study, Terms::CHESS)).filter(Proof::mates);
    short.or_else(|| shot.mate_by_checks(prover))
}

/// The playing search's last word on the move, and the search that gave it.
fn outlook(prover: &mut dyn Prover, shot: &Shot, hope: Hope, bar: Value) -> (Proof, Thought) {
    if let Some(mate) = solved_mate(prover, shot) {
        return (mate, Thought::Normal);
    }
    // What a count or a short search likes has earned the first steps.
    let is_backed = shot.is_favourite(prover) || shot.reaches(prover, shot.lead() + PAWN, Effort::Look, Terms::CHESS);
    let thoughts = [Thought::Hunch, Thought::Brief, Thought::Normal, Thought::Long];
    // A search that has once seen the advantage, and lost sight of it, has not made up its mind.
    let mut has_seen_it = false;
    for (thought, slack) in thoughts.into_iter().zip(hope.slack()) {
        if is_backed && thought < Thought::Normal {
            continue;
        }
        let forecast = shot.forecast(prover, thought);
        let slack = if is_backed || has_seen_it || !forecast.settled { slack + PAWN } else { slack };
        let is_enough = match thought {
            Thought::Long => forecast.value >= bar,
            _ => thought == Thought::Normal && forecast.value >= bar + AMPLE,
        };
        if is_enough || forecast.value < bar - slack {
            return (forecast, thought);
        }
        has_seen_it |= forecast.value >= bar;
    }
    if hope == Hope::Slight {
        return (shot.forecast(prover, Thought::Long), Thought::Long);
    }
    let longer = shot.forecast(prover, Thought::Longer);
    if longer.value >= bar || (longer.value < 0 && longer.settled && !has_seen_it) {
        return (longer, Thought::Longer);
    }
    (shot.forecast(prover, Thought::Longest), Thought::Longest)
}

/// Why another move makes the sacrifice pointless, if one does.
fn rival(prover: &mut dyn Prover, shot: &Shot, mv: Move, proof: &Proof, thought: Thought) -> Option<String> {
    let written = |line: &[Move]| line_text(&shot.start, &line[..line.len().min(1)]);
    let other = prover.forecast(&shot.start, thought.min(Thought::Normal), &[mv]);
    if proof.mates() {
        let moves = ((MATE - proof.value + 1) / 2) as u8;
        let faster = (moves > 1).then(|| prover.mate_within(&shot.start, (moves - 1).min(LONGEST_MATE))).flatten();
        let faster = faster.or((other.value > proof.value).then_some(other.line)).filter(|line| line[0] != mv);
        return faster.map(|line| format!("{} mates sooner", written(&line)));
    }
    if other.value >= WINS_ANYWAY && proof.value < other.value + other.value / 2 {
        return Some(format!("it is a gift, since {} wins easily", written(&other.line)));
    }
    // A side that is better anyway may lose little by any move. That is no gain.
    let pays = gain_along(&shot.start, &proof.line, shot.side) >= PAWN || proof.value >= other.value + ABOUT_AS_GOOD;
    if !pays && proof.value < shot.impression(prover) + NEARLY {
        return Some(format!("it gains nothing that {} does not keep", written(&other.line)));
    }
    let is_better = other.value > proof.value + ABOUT_AS_GOOD
        && other.value > shot.forecast(prover, Thought::Long).value + ABOUT_AS_GOOD;
    is_better.then(|| format!("{} is clearly better", written(&other.line)))
}

/// Whether the side stands clearly better after the move, with the line of best play, and why another move makes it
/// pointless if one does.
pub fn gains_advantage(prover: &mut dyn Prover, shot: &Shot, mv: Move, hope: Hope) -> (Verdict, Proof, Option<String>) {
    let best = prover.forecast(&shot.start, Thought::Brief, &[]);
    // A move far below the best one is no sacrifice either, so it need not be searched for long.
    let bar = ADVANTAGE.max((best.value - 2 * ABOUT_AS_GOOD).min(WINS_ANYWAY));
    let (proof, thought) = outlook(prover, shot, hope, if best.line.first() == Some(&mv) { ADVANTAGE } else { bar });
    if proof.value < ADVANTAGE {
        let is_open = thought >= Thought::Long && (proof.value >= ADVANTAGE - NEARLY || !proof.settled);
        return (if is_open { Verdict::Unclear } else { Verdict::Invalid }, proof, None);
    }
    if thought < Thought::Normal {
        let better = line_text(&shot.start, &best.line[..best.line.len().min(1)]);
        return (Verdict::Invalid, proof, Some(format!("{better} is clearly better")));
    }
    let rival = rival(prover, shot, mv, &proof, thought);
    (if rival.is_some() { Verdict::Invalid } else { Verdict::Valid }, proof, rival)
}

/// How the side wins after the moves of `opening`, which start with the shot's own and end with one of the enemy's.
pub fn sequel(prover: &mut dyn Prover, shot: &Shot, opening: &[Move], best_play: &Proof) -> Variation {
    let (start, side, middle) = (&shot.start, shot.side, end_of(&shot.start, opening));
    let counted = prover.best(&middle, Effort::Study, Terms::CHESS);
    let is_main = best_play.line.starts_with(opening) && best_play.line.len() > opening.len();
    let foreseen = if is_main {
        Proof { line: best_play.line[opening.len()..].to_vec(), ..best_play.clone() }
    } else {
        prover.forecast(&middle, Thought::Normal, &[])
    };
    // A count's line is the plainer, if the playing search starts the same way.
    let is_plain = counted.value > shot.lead() && !foreseen.mates() && counted.line.first() == foreseen.line.first();
    let proof = if counted.mates() || is_plain { counted } else { foreseen.clone() };
    let whole: Vec<Move> = opening.iter().chain(&proof.line).copied().collect();
    // What falls long after a quiet refusal says more about the search than about the offer.
    let is_taken = opening.len() > 2 || shot.after.is_capture(opening[1]);
    let near = &whole[..whole.len().min(if is_taken { LONGEST_LINE } else { PLIES_OF_AN_ATTACK })];
    let line = match first_gain(start, near, side, opening.len(), PAWN) {
        _ if end_of(start, &whole).is_checkmate() => whole.clone(),
        shown => shown
            .unwrap_or_else(|| until_quiet(start, near, (opening.len() + 1).max(PLIES_OF_AN_ATTACK).min(near.len()))),
    };
    let line = without_spite(start, line, side, opening.len() + 1);
    let is_down = balance(&end_of(start, &line), side) < shot.lead();
    let edge = match (foreseen.mates(), is_down, foreseen.value >= 2 * ADVANTAGE) {
        (true, ..) => "a forced mate",
        (_, true, true) => "a winning game for the material",
        (_, true, false) => "more than enough play for the material",
        (_, false, true) => "a winning game",
        (_, false, false) => "a clearly better game",
    };
    Variation { about: defence_told(shot, &line, edge), line }
}

/// The proof: the offer accepted as in `opening`, then other ways to take it, and the best way to decline.
pub fn shown(prover: &mut dyn Prover, shot: &Shot, opening: &[Move], best_play: &Proof) -> Finding {
    let (mv, acceptance) = (opening[0], opening[1]);
    let mut captures = moves_of(&shot.after, Moves::Noisy).to_vec();
    captures.retain(|capture| capture.capture_square() == acceptance.capture_square());
    let declining = match shot.reply_in(&best_play.line) {
        Some(reply) if !captures.contains(&reply) => Some(reply),
        _ => prover.forecast(&shot.after, Thought::Brief, &captures).line.first().copied(),
    };
    let others =
        captures.iter().copied().filter(|other| other.from() != acceptance.from() && other.promotion().is_none());
    let replies = declining.into_iter().chain(others.take(2));
    let variations: Vec<_> = replies.map(|reply| sequel(prover, shot, &[mv, reply], best_play)).collect();
    let main = sequel(prover, shot, opening, best_play);
    let is_best_declined = declining.is_some() && declining == shot.reply_in(&best_play.line);
    let better = variations.first().filter(|_| is_best_declined && !best_play.mates());
    let sentences: Vec<_> = [&main].into_iter().chain(better).map(|told| told.about.as_str()).collect();
    Finding {
        variations: variations.clone(),
        ..Finding::proved(main.line.clone(), best_play.value, sentences.join(" "))
    }
}

/// What is wrong with an offer that gains no advantage. `opening` is how a person would expect it to go.
pub fn shortfall(cx: &mut Context, shot: &Shot, opening: &[Move], best_play: &Proof, verdict: Verdict) -> Finding {
    let (side, enemy) = (shot.side, cx.enemy);
    let told = cx.aside(|prover| {
        let middle = end_of(&shot.start, opening);
        let rest = prover.forecast(&middle, Thought::Brief, &[]);
        let expected = opening.iter().rev().fold(rest, |proof, &mv| proof.after(mv));
        // If taking is bad, the refutation is to decline.
        let is_poisoned = expected.value >= ADVANTAGE || gain_along(&shot.start, &expected.line, side) >= PAWN;
        let is_taken = !is_poisoned || best_play.line.starts_with(&opening[..2]);
        let proof = if is_taken && !best_play.line.starts_with(opening) { &expected } else { best_play };
        let plies = if is_taken { (opening.len() + 1).next_multiple_of(2) } else { 2 };
        let (mut line, mut words) = refutation_told(shot, proof, plies);
        if proof.value > -PAWN {
            line = proof.line[..plies.min(proof.line.len())].to_vec();
        }
        let moves = line_text(&shot.after, line.get(1..).unwrap_or_default());
        if verdict == Verdict::Unclear {
            words = format!("the search cannot tell whether {side} is clearly better after {moves}");
        } else if proof.value > -PAWN && line.len() > 1 {
            let how = if is_taken { "after".to_owned() } else { format!("{enemy} need not take: after") };
            let stands = if proof.value >= NEARLY { "is only a little better" } else { "has no advantage" };
            words = format!("{how} {moves} {side} {stands}");
        } else if proof.value > -MATING && balance(&end_of(&shot.start, &line), side) < shot.lead() {
            words += ", and has too little for it";
        }
        let punished = (!is_taken).then(|| sequel(prover, shot, &opening[..2], &expected));
        (line, words, punished)
    });
    let (line, words, punished) = told.unwrap_or_else(|| (opening[..1].to_vec(), String::new(), None));
    let rank = (best_play.value - ADVANTAGE).max(-MATE / 4);
    let finding = Finding::refuted(line, rank, words);
    Finding { verdict, variations: punished.into_iter().collect(), ..finding }
}
