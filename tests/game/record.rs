use std::time::Duration;

use cardsharp::cards::CardId;
use cardsharp::chess::Color;
use cardsharp::game::{Game, Moment, Phase};

use crate::support::{LEVEL, game, play};

const SAMPLE: &str = include_str!("samples/record-1.pgn");

fn error(from: &str, to: &str) -> String {
    assert!(SAMPLE.contains(from));
    Game::from_text(&SAMPLE.replace(from, to)).unwrap_err().to_string()
}

#[test]
fn the_sample_of_format_1_is_read() {
    let game = Game::from_text(SAMPLE).unwrap();
    assert_eq!(game.position().to_string(), "r1bqkbnr/1pp2ppp/p1p5/4p3/4P3/3P1N2/PPP2PPP/RNBQKB1R b KQkq - 0 5");
    assert_eq!((game.phase(), game.spent().len(), game.deck_cards()), (Phase::Move, 3, 0));
    assert_eq!(game.hand(Color::Black), ["backward-pawn", "pawn-tension", "hanging-pawns"].map(CardId::of));
    assert_eq!(game.clocks().unwrap().0, [271_250, 289_000].map(Duration::from_millis));
}

#[test]
fn unknown_tags_commands_and_keys_are_kept() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&Game::from_text(SAMPLE).unwrap().to_pgn().to_string()), words(SAMPLE));
}

#[test]
fn an_open_card_resumes_open() {
    let card = CardId::of("doubled-pawns");
    for (result, phase) in [("pending", Phase::Contest(card)), ("won", Phase::Return(card))] {
        assert_eq!(Game::from_text(&SAMPLE.replace("B@f1", result)).unwrap().phase(), phase);
    }
}

#[test]
fn a_higher_format_is_refused_by_name() {
    assert!(error("CardFormat \"1\"", "CardFormat \"4\"").contains("CardFormat 4"));
}

#[test]
fn a_record_that_breaks_a_rule_is_refused_with_the_place() {
    for (from, to, message) in [
        (
            "[%draw pawn-islands,pawn-phalanx]",
            "[%draw pawn-phalanx,pawn-islands]",
            "line 18, move 2. Nf3: the record draws pawn-phalanx,pawn-islands",
        ),
        (" [%draw pawn-majority]", "", "move 2... Nc6: the record draws nothing"),
        ("[%card pawn-islands lost]", "[%card hanging-pawns lost]", "hanging-pawns is not in the attacker's hand"),
        (
            "[%draw crippled-majority,blocked-pawns]",
            "[%draw crippled-majority,blocked-pawns] [%card crippled-majority lost]",
            "no piece to give back",
        ),
        ("0:04:49.000", "0:00:20.000", "time trouble"),
        ("B@f1", "N@g1", "N@g1 is not a legal return"),
        ("pawn-majority lost", "pawn-majority pending", "must first be decided"),
        ("mood=happy]", "mood=happy", "the ] is missing"),
        ("side=black", "side=green", "green"),
        ("crippled-majority,blocked-pawns,", "crippled-majority,blocked-pwns,", "tag CardDeck"),
        ("[CardDraw \"2,1\"]", "", "needs the tag CardDraw"),
        ("B@f1 side=black on=c6,c7 verdict=valid mood=happy]} *", "won]} 1-0", "still open"),
    ] {
        let error = error(from, to);
        assert!(error.starts_with("game 1, line") && error.contains(message), "{error}");
    }
}

#[test]
fn a_ply_stops_before_that_moves_cards() {
    let game = Game::from_text(SAMPLE).unwrap();
    let before = game.at_ply(9).unwrap();
    assert_eq!((before.phase(), before.hand(Color::White).len()), (Phase::Attack, 10));
    assert!(before.history().captured().any(Color::White));
    assert!(game.at_ply(0).unwrap().turns().is_empty() && game.at_ply(10).is_none());
}

#[test]
fn a_walk_shows_each_card_while_it_is_still_held() {
    let mut seen = Vec::new();
    Game::from_text(SAMPLE).unwrap().walk(|game, moment| {
        if let Moment::Card(play) = moment {
            assert!(game.hand(game.attacker()).contains(&play.card));
            seen.push(play.card.id());
        }
    });
    assert_eq!(seen, ["pawn-majority", "pawn-islands", "doubled-pawns"]);
}

#[test]
fn a_note_that_looks_like_a_command_stays_a_note() {
    let mut game = game(LEVEL);
    play(&mut game, "a3");
    game.annotate("} [%card doubled-pawns N@b1] 1-0");
    let read = Game::from_text(&game.to_pgn().to_string()).unwrap();
    assert_eq!((read.phase(), read.position()), (Phase::Attack, game.position()));
}

#[test]
fn no_comment_turns_into_a_command_when_it_is_written() {
    assert!(error("[%card doubled-pawns B@f1", "[%card\0doubled-pawns B@f2").contains("B@f2"));
    for spliced in ["[%ca[%pass]rd fork lost]", "[[%pass]%card fork lost]", "[%card [%pass] fork lost]"] {
        let game = Game::from_text(&SAMPLE.replace("A trade.", spliced)).unwrap();
        assert_eq!(Game::from_text(&game.to_pgn().to_string()).unwrap().spent(), game.spent(), "{spliced}");
    }
}

#[test]
fn reading_and_replaying_a_record_never_judges_again() {
    // Neither verdict is the one that the board deserves.
    let text = include_str!("samples/record-1.pgn").replace("side=black on=c6,c7", "side=white on=a1");
    let text = text.replace("pawn-majority lost", "pawn-majority lost side=black");
    let game = Game::from_text(&text).unwrap();
    let mut replayed = Vec::new();
    game.walk(|now, _| replayed = now.turns().to_vec());
    for turns in [game.turns(), &replayed] {
        let verdicts: Vec<_> = turns
            .iter()
            .flat_map(|turn| &turn.cards)
            .map(|play| play.verdict.map(cardsharp::cards::Verdict::name))
            .collect();
        assert_eq!(verdicts, [Some("invalid"), None, Some("valid")]);
    }
    assert!(game.to_pgn().to_string().contains("B@f1"));
}
