//! `review`.

use serde_json::{Value, json};

use crate::run::{EXCHANGE, column, fed};

const SCHOLAR: &str = "[White \"Ann\"]\n[Black \"Ben\"]\n\n1. e4 {mine} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

fn card_game(fen: &str, captured: &str, deck: &str, moves: &str) -> Value {
    let record = format!(
        "[Variant \"Chess With Cards\"]\n[CardFormat \"1\"]\n[CardDraw \"2,0\"]\n[CardDeck \"{deck}\"]\n\
         [SetUp \"1\"]\n[FEN \"{fen}\"]\n[CardCaptured \"{captured}\"]\n\n{moves}"
    );
    fed(&["review", "-", "--kind", "is", "--json"], record).object()
}

/// White holds a valid card and an invalid one after the first move, and Black can return a knight or a queen.
fn after_first_move(rest: &str) -> Value {
    let (fen, deck) = ("r3k3/pp3ppp/8/8/8/2P5/2P2PPP/R3K3 w - - 0 30", "doubled-pawns,tripled-pawns");
    card_game(fen, "N,Q", deck, &format!("30. h3 {{[%draw {deck}] {rest}"))
}

#[test]
fn the_notable_patterns_come_first() {
    let review = fed(&["review", "-", "--level", "beginner", "--json"], SCHOLAR).object();
    assert_eq!([&review["white"], &review["black"], &review["result"]], ["Ann", "Ben", "1-0"]);
    let first = &review["patterns"][0];
    assert_eq!([&first["card"], &first["after"], &first["line"][0]], ["mate-in-one", "3... Nf6", "h5f7"]);
    assert_eq!((&first["ply"], &first["played"]), (&json!(6), &json!(true)));
    let notable = column(&review["patterns"], "notable");
    assert!(notable.is_sorted_by_key(|flag| flag == false) && notable.contains(&json!(false)));
}

#[test]
fn a_card_is_found_once_where_it_arises_and_only_in_games_that_have_it() {
    let games = format!("{SCHOLAR}\n{EXCHANGE} Bg4 h3 Bh5 g4 Bg6 Nc3 f6 *");
    let found = fed(&["review", "-", "--card", "doubled-pawns", "--json"], &games).object();
    assert_eq!((&found["game"], column(&found["patterns"], "after")), (&json!(2), vec![json!("4... dxc6")]));
    let text = fed(&["review", "-", "--card", "doubled-pawns"], &games);
    text.assert_shows(&["Game 2", "4... dxc6", "Doubled pawns (Black)"]);
    assert!(!text.out.contains("Ann"));
}

#[test]
fn pgn_keeps_the_game_and_adds_squares_and_arrows() {
    let pgn = fed(&["review", "-", "--card", "mate-in-one", "--pgn"], SCHOLAR);
    pgn.assert_shows(&["[White \"Ann\"]", "{mine}", "[%csl G", "[%cal Gh5f7]", "Qxf7#", "1-0"]);
    let again = |text: &str| fed(&["review", "-", "--kind", "is", "--json"], text).object();
    assert_eq!(again(&pgn.out), again(SCHOLAR));
}

#[test]
fn a_valid_card_that_was_passed_over_is_a_missed_attack() {
    let review = after_first_move("} h6 *");
    assert_eq!(column(&review["missed"], "card"), ["doubled-pawns"]);
    assert_eq!([&review["missed"][0]["side"], &review["missed"][0]["after"]], ["white", "30. h3"]);
    assert_eq!(after_first_move("} *")["missed"], json!([]), "the turn is still open");
}

#[test]
fn a_wrong_claim_is_named_whether_it_was_lost_or_accepted() {
    for (play, words) in
        [("tripled-pawns lost", "lost"), ("tripled-pawns N@b1", "accepted"), ("doubled-pawns lost side=black", "lost")]
    {
        let wrong = &after_first_move(&format!("[%card {play}]}} h6 *"))["misclaimed"];
        assert!(column(wrong, "text").len() == 1 && wrong[0]["text"].as_str().unwrap().contains(words), "{wrong}");
    }
}

#[test]
fn a_return_is_criticised_only_when_another_is_clearly_better() {
    let generous = after_first_move("[%card doubled-pawns Q@d1]} h6 *");
    assert!(generous["returns"][0]["text"].as_str().unwrap().contains("A knight on"), "{generous}");
    let sound = after_first_move("[%card doubled-pawns N@g1]} h6 *");
    assert_eq!([&sound["returns"], &sound["missed"], &sound["misclaimed"]], [&json!([]); 3]);
}

#[test]
fn one_game_can_be_picked_and_none_is_an_error() {
    let games = SCHOLAR.repeat(3);
    assert_eq!(fed(&["review", "-", "--game", "2", "--kind", "is", "--json"], &games).object()["game"], 2);
    fed(&["review", "-", "--game", "4"], &games).assert_refuses(&["no game 4"]);
    fed(&["review", "-"], "").assert_refuses(&["no game"]);
}

#[test]
fn names_stay_text() {
    let review = fed(&["review", "-", "--kind", "is"], "[White \"A\u{1b}[2JB\"]\n\n1. e4 *");
    review.assert_shows(&["[2JB"]);
    assert!(!review.out.contains('\u{1b}'));
}

#[test]
fn a_recorded_verdict_stands_though_this_version_would_give_another() {
    let granted = after_first_move("[%card tripled-pawns N@b1 verdict=valid]} h6 *");
    assert_eq!(granted["misclaimed"], json!([]));
    let denied = after_first_move("[%card doubled-pawns lost verdict=invalid]} h6 *");
    assert_eq!(denied["missed"], json!([]));
    assert!(denied["misclaimed"][0]["text"].as_str().unwrap().contains("This version would call it valid."));
}

#[test]
fn pgn_keeps_the_comments_after_a_result() {
    let games =
        "1. e4 1-0 {on time}\n\n{intro} 1. d4 0-1\n{two\nlines} ; and more\n\n[White \"Ann\"]\n\n1. c4 *\n\n{the end}";
    let reviewed = |text: &str| fed(&["review", "-", "--kind", "past", "--pgn"], text);
    let once = reviewed(games);
    once.assert_shows(&["1-0 {on time}\n", "{intro} 1. d4", "0-1 {two lines} {and more}\n", "* {the end}\n"]);
    assert_eq!(reviewed(&once.out), once);
    let left_open = reviewed("1. e4 1-0 {never closed");
    left_open.assert_refuses(&["never closed"]);
    assert!(left_open.out.contains("1. e4"));
}
