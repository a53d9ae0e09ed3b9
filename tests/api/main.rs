//! The public library, as another crate uses it.

mod own_cards;

use cardsharp::{Card, Engine, Limit, Position, Referee, Score, Side, Verdict};

const EXCHANGE: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. d3";

fn after(moves: &str) -> Position {
    let mut position = Position::default();
    position.play(moves).unwrap();
    position
}

fn card(name: &str) -> Card {
    name.parse().unwrap()
}

#[test]
fn a_verdict_comes_with_its_evidence() {
    let position: Position = "8/8/8/q3k3/8/8/8/1K5R b - - 0 1".parse().unwrap();
    let ruling = Referee::new().judge(&position, card("Skewer"));
    let claim = &ruling.claims[0];
    assert_eq!((ruling.verdict, claim.side, claim.line[0].as_str()), (Verdict::Valid, Some(Side::White), "h1h5"));
    assert!(claim.phrase.contains("Rh5+") && claim.squares.contains(&"a5".to_owned()), "{claim:?}");
    assert_eq!(Referee::new().judge(&position, card("doubled-pawns")).verdict, Verdict::Invalid);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let refusal = |text: &str| text.parse::<Position>().unwrap_err().to_string();
    assert!(refusal("8/8/8/8/8/8/8/4K3 w - -").contains("king"));
    assert!(refusal("4k3/8/8/8/8/8/8/3K3R w H - 0 1").contains("Chess960"));
    assert!("skewr".parse::<Card>().unwrap_err().to_string().contains("skewer"));
    let mut position = Position::default();
    assert!(position.play("e4 e5 Ke3").unwrap_err().to_string().contains("Ke3"));
    assert_eq!((position.fen(), position.legal_moves().len()), (Position::default().fen(), 20));
    assert!("4k3/8/8/8/8/8/8/4K3 w KQkq -".parse::<Position>().unwrap().warnings()[0].contains("castling"));
}

#[test]
fn a_return_keeps_the_turn_and_the_clock_and_a_move_passes_both() {
    let line = format!("{} clock 20 moves {EXCHANGE}", Position::default().fen());
    let mut position: Position = line.parse().unwrap();
    assert_eq!(position.attack_blocked_by(), ["defender-in-time-trouble"]);
    position.play("B@f1").unwrap();
    assert!(position.turn() == Side::Black && position.attack_blocked_by().contains(&"defender-in-time-trouble"));
    position.play("Bg4").unwrap();
    assert!(position.turn() == Side::White && position.attack_blocked_by().is_empty());
}

#[test]
fn the_search_finds_a_mate_and_nothing_after_it() {
    let mut position = after("f3 e5 g4");
    let best = Engine::new().search(&position, Limit::Depth(3)).unwrap();
    assert_eq!((best.step.as_str(), best.score), ("d8h4", Score::Mate(1)));
    position.play(&best.step).unwrap();
    assert!(position.is_over() && Engine::new().search(&position, Limit::Depth(3)).is_none());
}

#[test]
fn returns_are_ranked_best_first() {
    let position: Position = "4k3/8/8/8/8/8/8/4K3 b - - captured N,Q".parse().unwrap();
    let ranked = Engine::new().rank_returns(&position, Limit::Nodes(3000));
    assert_eq!(ranked.len(), position.legal_returns().len());
    assert!(ranked[0].step.starts_with("N@") && ranked.last().unwrap().step == "Q@d1", "{ranked:?}");
}

#[test]
fn cards_change_the_score_and_must_not_contradict_each_other() {
    let (position, held) = (after("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6"), [card("doubled-pawns")]);
    let mut engine = Engine::new();
    assert!(engine.set_cards(&held, &held).unwrap_err().to_string().contains("both held and spent"));
    assert!(engine.set_cards(&[held[0]; 2], &[]).unwrap_err().to_string().contains("twice"));
    let score = |engine: &mut Engine| match engine.search(&position, Limit::Nodes(5000)).unwrap().score {
        Score::Centipawns(score) => score,
        Score::Mate(_) => panic!("there is no mate"),
    };
    let others: Vec<Card> = Card::all().filter(|other| *other != held[0]).collect();
    engine.set_cards(&held, &others).unwrap();
    assert!(score(&mut engine) > score(&mut Engine::new()) + 100);
}
