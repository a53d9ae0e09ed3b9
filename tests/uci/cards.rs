//! The card commands and the hints.

use crate::engine::{Engine, best_move, has_remark, piped, starting};

/// White is to move. After d3 material is level, Black has doubled pawns, and White's bishop can come back.
const EXCHANGE: &str = "position startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6";
const SKEWER: &str = "position fen 8/8/8/q3k3/8/8/8/1K5R b - - 0 1";

fn last(text: &str) -> String {
    piped(text).pop().unwrap()
}

#[test]
fn a_verdict_is_one_line_with_the_phrase_or_the_reason() {
    let lines = piped(format!("{SKEWER}\nverdict skewer\nverdict Skewer side black\nverdict Open File on a1, a8"));
    assert!(lines[0].starts_with("verdict skewer valid ") && lines[0].contains("Rh5"), "{lines:?}");
    assert!(lines[1].starts_with("verdict skewer invalid "));
    assert!(lines[2].starts_with("verdict open-file "));
    assert_eq!(lines.len(), 3);
    assert!(last(&format!("{EXCHANGE}\nverdict doubled-pawns side black on c6,c7")).contains(" valid "));
    assert!(last(&format!("{EXCHANGE}\nverdict doubled-pawns on h7")).contains(" invalid "));
}

#[test]
fn a_verdict_does_not_wait_for_an_infinite_search() {
    let mut engine = Engine::start();
    let lines = engine.send(format!("{SKEWER}\ngo infinite\nverdict skewer")).until("verdict skewer valid");
    assert!(starting(&lines, "bestmove").is_empty());
}

#[test]
fn a_bad_card_command_is_named() {
    for (command, named) in [
        ("verdict skewr", "skewer"),
        ("verdict fork side green", "green"),
        ("verdict fork on z9", "z9"),
        ("position fen x\nverdict fork", "no position"),
        ("position fen 4k3/8/8/8/8/8/8/3K3R w H - 0 1\nverdict fork", "Chess960"),
        ("cards hand fork,fork", "fork"),
        ("cards hand fork spent pin,fork", "fork"),
        ("cards hand fork pool pin", "fork"),
        ("cards hand fork opponent many", "many"),
        ("cards hand fork draw 2", "draw"),
        ("cards fork", "hand"),
    ] {
        let lines = piped(command);
        assert!(has_remark(&lines, named), "{command}: {lines:?}");
        assert!(starting(&lines, "verdict").is_empty());
    }
}

#[test]
fn go_attack_names_a_valid_held_card_until_the_cards_are_put_away() {
    let attack = |after: &str| {
        last(&format!(
            "cards hand tripled-pawns, doubled pawns spent -\n{after}\n{EXCHANGE} d2d3\ngo attack nodes 2000"
        ))
    };
    assert_eq!(attack(""), "bestcard doubled-pawns");
    for after in ["cards off", "ucinewgame", "cards hand -", "cards hand tripled-pawns", "cards hand skewr"] {
        assert_eq!(attack(after), "bestcard none", "{after}");
    }
}

#[test]
fn go_attack_reads_the_defenders_clock() {
    let attack = |rules: &str, clocks: &str| {
        last(&format!("cards hand doubled-pawns {rules}\n{EXCHANGE} d2d3\ngo attack nodes 20000 {clocks}"))
    };
    assert_eq!(attack("", "wtime 90000 btime 20000"), "bestcard none");
    assert_eq!(attack("", "wtime 19000 btime 20001"), "bestcard doubled-pawns");
    assert_eq!(attack("opponent 3 deck 100 draw 2,2 timetrouble 5", "btime 6000"), "bestcard doubled-pawns");
}

#[test]
fn go_return_needs_no_cards_and_ignores_the_conditions_for_an_attack() {
    assert_eq!(last(&format!("{EXCHANGE} d2d3\ngo return nodes 500 btime 9000")), "bestreturn B@f1");
    assert_eq!(last(&format!("{EXCHANGE} d2d3 B@f1\ngo return nodes 500")), "bestreturn none");
    assert_eq!(last("position fen 4k3/8/8/8/8/8/8/R3K3 b - - captured Q\ngo return depth 2"), "bestreturn Q@d1");
    assert_eq!(last("position fen x\ngo return depth 2"), "bestreturn none");
    assert_eq!(last(&format!("{EXCHANGE} d2d3\ngo return infinite\nstop")), "bestreturn B@f1");
}

#[test]
fn card_hand_tells_what_is_playable_after_the_move() {
    let hand = "setoption name CardHand value doubled pawns, tripled-pawns";
    let lines = piped(format!("{hand}\n{EXCHANGE}\ngo depth 2 searchmoves d2d3"));
    assert!(has_remark(&lines, "doubled-pawns") && !has_remark(&lines, "tripled"), "{lines:?}");
    assert_eq!(lines.last().unwrap().split(' ').nth(1), Some("d2d3"));
    let lines = piped(format!("{hand}\n{EXCHANGE}\ngo depth 2 searchmoves f3e5"));
    assert!(has_remark(&lines, "behind") && !has_remark(&lines, "doubled-pawns"), "{lines:?}");
    let lines =
        piped(format!("{hand}\nsetoption name CardHand value <empty>\n{EXCHANGE}\ngo depth 2 searchmoves d2d3"));
    assert!(!has_remark(&lines, ""));
}

#[test]
fn card_hints_tell_of_every_pattern() {
    let lines = piped(format!("setoption name CardHints value true\n{EXCHANGE}\ngo depth 2 searchmoves d2d3"));
    assert!(has_remark(&lines, "doubled-pawns") && has_remark(&lines, "bishop-pair"), "{lines:?}");
    assert!(!has_remark(&lines, "left out"));
}

#[test]
fn after_stop_a_line_says_that_cards_were_left_out() {
    let lines = piped(format!("setoption name CardHand value fork\n{EXCHANGE}\ngo infinite searchmoves d2d3\nstop"));
    assert!(has_remark(&lines, "left out"), "{lines:?}");
    assert_eq!(best_move(&lines), "d2d3");
}

#[test]
fn no_option_changes_a_verdict() {
    let weak =
        "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 400\nsetoption name Hash value 1";
    let verdict = format!("{SKEWER}\nverdict skewer");
    assert_eq!(last(&format!("{weak}\ngo depth 3\n{verdict}")), last(&verdict));
}

#[test]
fn a_deck_file_brings_its_own_cards() {
    let lines = piped(
        "setoption name DeckFile value tests/game/samples/deck-2.toml
        position fen r3k2r/8/8/8/8/N6N/8/4K3 b - - 0 1 captured Q
        verdict two knights on the rim
        cards hand ugly-move,rim-knights
        go attack nodes 2000
        setoption name DeckFile value no-such-deck.toml
        setoption name DeckFile value <empty>
        verdict ugly-move",
    );
    assert!(has_remark(&lines, "(ugly-move) is left out") && has_remark(&lines, "no-such-deck.toml"), "{lines:?}");
    assert_eq!(starting(&lines, "verdict "), ["rim-knights valid My knights are both on the rim."]);
    assert_eq!(starting(&lines, "bestcard "), ["rim-knights"]);
}

#[test]
fn a_verdict_takes_a_sentence() {
    let lines = piped(format!("{SKEWER}\nverdict If it were my turn, I could skewer your king on e5 and queen"));
    assert_eq!(lines[0], "info string heard Skewer, for White; king and queen; on e5");
    assert!(lines[1].starts_with("verdict skewer valid "), "{lines:?}");
    assert!(last(&format!("{SKEWER}\nverdict skewer on h5 with my bishop")).starts_with("verdict skewer invalid "));
    assert!(has_remark(&piped("verdict I could not skewer you"), "negation"));
}

#[test]
fn card_side_tells_a_person_of_their_cards_before_the_engine_moves() {
    let holding = |side: &str, rest: &str| {
        piped(format!("setoption name CardHand value doubled pawns\nsetoption name CardSide value {side}\n{rest}"))
    };
    let lines = holding("White", &format!("{EXCHANGE} d2d3\ngo depth 2"));
    let told = "info string card doubled-pawns is playable now, after d3: You have doubled pawns on c7 and c6.";
    assert_eq!((lines[0].as_str(), starting(&lines, "info string").len()), (told, 1));
    let analysis = format!("{EXCHANGE}\ngo depth 2 searchmoves d2d3");
    assert_eq!(
        starting(&holding("white", &analysis), "info string"),
        starting(&holding("engine", &analysis), "info string")
    );
    assert!(has_remark(&holding("black", &analysis), "playable now, after dxc6: I have doubled pawns"));
    assert!(has_remark(&holding("green", ""), "engine, white or black"));
}

#[test]
fn a_person_is_not_told_of_cards_for_a_move_that_the_engine_only_expects() {
    let pondering = |end: &str| {
        let options = "setoption name CardHand value doubled pawns\nsetoption name CardSide value white";
        has_remark(&piped(format!("{options}\n{EXCHANGE} d2d3\ngo ponder depth 2\n{end}")), "doubled-pawns")
    };
    assert_eq!([pondering("stop"), pondering("ponderhit")], [false, true]);
}
