use cardsharp::chess::{History, san};
use cardsharp::formats::pgn::{
    GameResult, MAX_GAME_BYTES, MAX_GAME_PLIES, MAX_VARIATION_DEPTH, PgnGame, Reader, take_commands,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::encodings::{Trickle, variants};

fn games(text: &str) -> Vec<PgnGame> {
    Reader::new(text.as_bytes()).map(|game| game.unwrap_or_else(|error| panic!("{text}: {error}"))).collect()
}

/// Each game's main line in standard SAN, or its error.
fn lines(text: &str) -> Vec<String> {
    let main_line = |game: PgnGame| {
        let mut history = History::default();
        for written in &game.moves {
            history.play_word(&written.text).unwrap_or_else(|error| panic!("{text}: {error}"));
        }
        history.moves().map(|(before, mv)| san::write(before, mv)).collect::<Vec<_>>().join(" ")
    };
    Reader::new(text.as_bytes()).map(|game| game.map_or_else(|error| error.to_string(), main_line)).collect()
}

#[test]
fn every_encoding_reads_as_the_clean_file() {
    let clean = "[White \"Réti, Richard\"]\n\n1. e4 {très\nbien} 1… e5 ½-½\n\n[Event \"Two\"]\n\n1. d4 *\n";
    let expected = games(clean);
    assert_eq!((expected.len(), expected[0].moves[0].notes.comments[0].as_str()), (2, "très bien"));
    for (name, bytes) in variants(clean) {
        assert_eq!(Reader::new(Trickle(&bytes)).map(Result::unwrap).collect::<Vec<_>>(), expected, "{name}");
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    for text in ["1.e4 e5 2.Ng1-f3", "1. e4!? $1 1…e5 2. g1f3", "1 e4 1. ... e5?! 2 ♘f3 ½-½", "1. e4$1 e5{x}2. Ngf3*"]
    {
        assert_eq!(lines(text), ["e4 e5 Nf3"]);
    }
    for castling in ["0-0", "o-o", "O–O", "0—0", "O‑O!", "0−0"] {
        assert_eq!(
            lines(&format!("1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4.{castling} {castling} 0-1")),
            ["e4 e5 Nf3 Nf6 Be2 Be7 O-O O-O"]
        );
    }
    for capture in ["exd6 e.p.", "exd6e.p.", "exd6 ep", "exd6 e.p.!"] {
        assert_eq!(lines(&format!("1. e4 a6 2. e5 d5 3. {capture} a5")), ["e4 a6 e5 d5 exd6 a5"]);
    }
    for promotion in ["bxa8Q", "bxa8=q", "bxa8(Q)", "b7a8q"] {
        let text = format!("1. e4 d5 2. exd5 c6 3. dxc6 h6 4. cxb7 h5 5. {promotion} h4");
        assert_eq!(lines(&text), ["e4 d5 exd5 c6 dxc6 h6 cxb7 h5 bxa8=Q h4"]);
    }
}

#[test]
fn glyphs_become_their_numbers() {
    let game = &games("1. e4!? ± e5 +- 2. Nf3 = Nc6 ∞ 3. Bb5+- a6?? $201 4. Ba4± N 1-0")[0];
    let nags: Vec<_> = game.moves.iter().map(|written| written.notes.nags.clone()).collect();
    assert_eq!(nags, [vec![5, 16], vec![18], vec![10], vec![13], vec![18], vec![4, 201], vec![16, 146]]);
}

#[test]
fn results_are_read_in_every_spelling() {
    for (text, result) in [
        ("½-½", GameResult::Draw),
        ("1/2–1/2", GameResult::Draw),
        ("1 - 0", GameResult::WhiteWins),
        ("0:1", GameResult::BlackWins),
    ] {
        assert_eq!(games(&format!("1. e4 {text}"))[0].result, Some(result));
    }
}

#[test]
fn text_around_the_games_is_no_game() {
    for title in [
        "My best games",
        "1. Introduction",
        "2024 Open (round 1)",
        "[draft]",
        "{ exported }",
        "; note",
        "1-0 wins",
        "-----",
        "Sicilian Defence, 1. e4 c5",
        "Notes on 1. e4 and its traps",
    ] {
        let last = if title.ends_with("c5") { "" } else { title };
        let text = format!("{title}\n\n[Event \"A\"]\n1. e4 *\n{title}\n[Event \"B\"]\n1. d4 *\n{last}\n");
        assert_eq!(lines(&text), ["e4", "d4"], "{title}");
    }
}

#[test]
fn a_game_in_another_language_is_still_a_game() {
    assert_eq!(games("1. Sf3 Sf6 *")[0].moves[0].text, "Sf3");
}

#[test]
fn the_main_line_is_whole_among_variations_and_comments() {
    let text = "1. e4 (1. d4 -- (1... Z0 {a ) here} 2. c4) 1-0) e5 ; 2. h4 {\n%2. a4\n2. Nf3 {one\n[%clk 0:01:00]\n\n\
                [Event \"quoted\"]\nstill} Nc6 *";
    assert_eq!(lines(text), ["e4 e5 Nf3 Nc6"]);
    assert_eq!(games(text)[0].moves[0].notes.variations[0].text, "1. d4 -- (1... Z0 {a ) here} 2. c4) 1-0");
}

#[test]
fn every_game_is_found_once() {
    for text in [
        "[Event \"A\"]\n\n[Site \"B\"]\n\n1. e4 e5 1-0\n[Event \"C\"]\n1. d4 0-1",
        "[Event \"A\"]\n1. e4 e5\n[Event \"C\"]\n1. d4",
        "[Event \"A\"] [Site \"B\"] 1. e4 e5 * [Event \"C\"] 1. d4 *",
        "1. e4 e5 1-0 1. d4 *",
        "1. e4 e5\n\n1. d4\n",
        "e4 e5 *\nd4",
    ] {
        assert_eq!(lines(text), ["e4 e5", "d4"], "{text}");
    }
    assert_eq!(lines("[FEN \"x\"]\n\n[FEN \"y\"]\n\n[Event \"A\"]\n[Event \"B\"]\n1. e4"), ["", "", "e4"]);
}

#[test]
fn tag_values_keep_their_quotes_and_backslashes() {
    let tags =
        &games("[Event \"The \"Big\" Open\"]\n[Site \"C:\\\"]\n[White \"a \\\"b\\\" \\\\ [c]\"]\n[Black “d”]\n*")[0]
            .tags;
    let values: Vec<_> = tags.iter().map(|(_, value)| value).collect();
    assert_eq!(values, ["The \"Big\" Open", "C:\\", "a \"b\" \\ [c]", "d"]);
}

#[test]
fn a_broken_game_is_named_and_the_next_is_read() {
    for (broken, message) in [
        ("1. e4 {never closed e5 *".to_owned(), "line 2: a comment opens"),
        ("1. e4 (1. d4 e5 *".to_owned(), "line 2: a variation opens"),
        ("1. e4 ) e5 *".to_owned(), "line 2: a ) closes nothing"),
        ("[Site \"cut\n1. e4 *".to_owned(), "line 2: cannot read the tag [Site"),
        (format!("1. e4 {} *", "(".repeat(MAX_VARIATION_DEPTH + 1)), "line 2: variations are nested deeper"),
        (format!("{} *", "Nf3 ".repeat(MAX_GAME_PLIES + 1)), "line 2: the game is longer"),
        (
            format!("1. e4 {{{}}} *", format!("{}\n", "x".repeat(1024)).repeat(MAX_GAME_BYTES / 1024)),
            "line 2: the game is larger",
        ),
    ] {
        let read = lines(&format!("[Event \"A\"]\n{broken}\n\n[Event \"B\"]\n\n1. d4 {{fine}} *\n"));
        assert!(read[0].starts_with(&format!("game 1, {message}")), "{}", read[0]);
        assert_eq!(read[1..], ["d4"]);
    }
}

#[test]
fn known_commands_are_taken_and_the_rest_stays() {
    let mut comments = vec!["good [%clk 0:01:00] move [%eval 0.3] [sic]".to_owned(), "[%pass]".to_owned()];
    let taken = take_commands(&mut comments, &["clk", "pass"]);
    assert_eq!(taken.iter().map(|command| &command.argument).collect::<Vec<_>>(), ["0:01:00", ""]);
    assert_eq!(comments, ["good move [%eval 0.3] [sic]"]);
}

#[test]
fn move_numbers_follow_the_fen() {
    let text = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 12\"]\n\n12... Kd7 13. Ra2 $1 {a} (13. Ra3) 13... Kd6 *\n\n";
    assert_eq!(games(text)[0].to_string(), text);
}

#[test]
fn moves_after_a_lead_in_are_the_game() {
    for text in [
        "Casual game: 1. d4 d5\n2. Nf3 Nf6 *",
        "Casual game: 1. d4 d5 2. Nf3 Nf6",
        "Anna - Ben, 2024 1.d4 {solid} d5\n\n2.Nf3 Nf6 1-0",
        "Moves: d4 d5\nNf3 Nf6",
        "Queen's pawn, 1. d4 d5\n\n1. d4 d5 2. Nf3 Nf6",
    ] {
        assert_eq!(lines(text), ["d4 d5 Nf3 Nf6"], "{text}");
    }
}

#[test]
fn a_forfeit_is_a_result_and_no_move() {
    let italian = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for score in ["0-0", "1/2-0", "0-1/2", "+/-", "-/+", "-/-", "+:-"] {
        for (moves, plies) in [(italian, 6), ("", 0)] {
            let game = &games(&format!("[Result \"{score}\"]\n\n{moves} {score}\n\n[Event \"next\"]"))[0];
            assert_eq!((game.moves.len(), game.result), (plies, Some(GameResult::Forfeit(score))));
            assert!(game.moves.iter().all(|written| written.notes.nags.is_empty()));
        }
    }
    assert_eq!(games("0-0")[0].result, Some(GameResult::Forfeit("0-0")));
    for castles in [
        format!("{italian} 0-0"),
        format!("[Result \"0-0\"] {italian} 4. 0-0"),
        format!("[Result \"0-0\"] {italian} 0-0 0-0"),
    ] {
        assert_eq!(lines(&castles), ["e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"]);
    }
}

#[test]
fn a_file_joined_to_a_cut_off_one_keeps_its_own_tags() {
    for cut in [
        "[TimeControl \"60+0.",
        "[TimeCon",
        "[",
        "[TimeControl \"60\"",
        "[Round \"1\n",
        "\n1. e4 {[%clk 0:0",
        "\n1. e4 (1. d4",
    ] {
        let text = format!("[Event \"a\"]\n[White \"A\"]\n{cut}[Event \"b\"]\n[Black \"B\"]\n\n1. d4 {{x}} *\n");
        let read: Vec<_> = Reader::new(text.as_bytes()).collect();
        let [Err(first), Ok(second)] = &read[..] else { panic!("{cut}: {read:?}") };
        assert_eq!((first.game, second.moves.len()), (1, 1));
        assert_eq!(second.tags.iter().collect::<Vec<_>>(), [("Event", "b"), ("Black", "B")], "{cut}");
    }
}

#[test]
fn an_endless_comment_ends_the_file_with_the_limit_named() {
    struct Endless;
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.fill(b'x');
            buffer[0] = b'\n';
            Ok(buffer.len())
        }
    }
    let read: Vec<_> = Reader::new(std::io::Read::chain(&b"1. e4 {"[..], Endless)).collect();
    assert!(
        matches!(&read[..], [Err(error)] if error.is_io() && error.to_string().contains(&MAX_GAME_BYTES.to_string()))
    );
}

#[test]
fn a_name_that_ends_like_a_tag_is_read_back() {
    let mut game = games("1. e4 *").remove(0);
    game.tags.set("White", "a [Black “d");
    assert_eq!(games(&game.to_string())[0].tags, game.tags);
}

const PIECES: &str = r#"(\[Event "a"\]|\[|\]|"|\\|\{|\}|\(|\)|;|%|\n|\n\n| |1\.|1-0|\*|e4|e8|Q|O-O|\$|\$1|!|\+|-|…|½|♘|é|e\.p\.|\x00|\x1b){0,60}"#;

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_to_its_end_without_a_panic(text in PIECES) {
        prop_assert!(Reader::new(text.as_bytes()).take(1000).count() <= text.len());
    }

    #[test]
    fn names_and_comments_cannot_change_a_written_game(name in PIECES, comment in PIECES) {
        let mut game = games("1. e4 e5 1-0").remove(0);
        game.tags.set("White", name.clone());
        game.moves[0].notes.comments.push(comment.repeat(4));
        let written = game.to_string();
        prop_assert_eq!(lines(&written), ["e4 e5"]);
        let read = games(&written).remove(0);
        prop_assert_eq!(read.tags.get("White").unwrap(), name.replace(char::is_control, " "));
        prop_assert_eq!(read.result, Some(GameResult::WhiteWins));
    }
}
