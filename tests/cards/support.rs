//! Positions and verdicts for the tests.

use cardsharp::cards::{self, CardId, Judgement, Spoken};
use cardsharp::chess::{History, fen};
use cardsharp::facts::Facts;
use cardsharp::search::proof::ProofSearch;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Reads `FEN [moves ...]`.
pub fn history(line: &str) -> History {
    let (fen, moves) = line.split_once(" moves ").unwrap_or((line, ""));
    let parsed = fen::parse(fen, false).unwrap_or_else(|error| panic!("{line}: {error}"));
    assert!(parsed.warnings.is_empty(), "{line}: {:?}", parsed.warnings);
    let mut history = History::new(parsed.position);
    history.play_text(moves).unwrap_or_else(|error| panic!("{line}: {error}"));
    history
}

#[derive(Default)]
pub struct Judge(ProofSearch);

impl Judge {
    pub fn judge(&mut self, history: &History, card: CardId, spoken: &Spoken) -> Judgement {
        cards::judge(card, history, &Facts::new(history.position()), &mut self.0, spoken)
    }

    pub fn is_valid(&mut self, history: &History, card: CardId) -> bool {
        cards::is_valid(card, history, &Facts::new(history.position()), &mut self.0)
    }
}

/// Whether the card holds with the colours swapped. Named openings do not.
pub fn mirrors(card: CardId) -> bool {
    !(card.family() == "openings" && card.kind() == cards::Kind::Past)
}

/// Every fifth position of seeded random games, in which pieces sometimes come back.
pub fn random_histories(seed: u64, games: usize) -> Vec<History> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut found = Vec::new();
    for _ in 0..games {
        let mut game = history(fen::START);
        for ply in 0..random.random_range(40..220) {
            let position = *game.position();
            let mut moves = position.legal_moves();
            // Taking pieces more often than chance would leads to endgames that still have pawns.
            let takes_piece = |mv: &_| position.victim(*mv).is_some_and(|role| role.points() > 1);
            if random.random_bool(0.5) && moves.iter().any(takes_piece) {
                moves.retain(|mv| takes_piece(mv));
            }
            let Some(&mv) = moves.choose(&mut random) else { break };
            game.push_move(mv);
            if let Some(&placement) = game.legal_returns().choose(&mut random).filter(|_| random.random_bool(0.02)) {
                game.push_return(placement);
            }
            if ply % 5 == 0 {
                found.push(game.clone());
            }
        }
    }
    found
}

/// What is wrong with the words of a judgement, if anything.
pub fn flaw_in_words(judgement: &Judgement) -> Option<String> {
    let phrases = judgement.claims.iter().map(cards::Claim::phrase);
    let reasons = judgement.claims.iter().map(cards::Claim::reason).chain([judgement.reason()]);
    let is_sentence = |text: &String| {
        text.ends_with(['.', '!', '?'])
            && !["{", "}", "  ", " .", " ,"].iter().any(|bad| text.replace("...", "…").contains(bad))
    };
    phrases.chain(reasons).find(|text| !is_sentence(text))
}

/// Checks that a generated file is as it would be written now, and writes it if the variable says so.
pub fn assert_current(file: &str, text: &str) {
    const UPDATE_VARIABLE: &str = "CARDSHARP_UPDATE_DOCS";
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let is_current = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n") == text.replace("\r\n", "\n");
    if !is_current {
        assert!(
            std::env::var_os(UPDATE_VARIABLE).is_some(),
            "run: {UPDATE_VARIABLE}=1 cargo test --test cards current"
        );
        std::fs::write(&path, text).unwrap();
    }
}
