use crate::support::{Arena, QUICK, text};

#[test]
fn a_record_starts_from_the_books_last_position_and_captured_pieces() {
    let arena = Arena::new();
    arena.write("book", "My openings\r\n\r\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 *\r\n");
    arena.write("list", "\u{feff}# endings\r\n4k3/pp6/8/8/8/8/PP6/4K3 w - - id \"a\"; captured N,n\r\n");
    for (book, fen, captured) in [
        ("book", "r1bqkbnr/1pp2ppp/p1p5/4p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 5", "Bl,n"),
        ("list", "4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1", "N,n"),
    ] {
        arena.run(&format!("selfplay {QUICK} --games 1 --openings {book} --out {book}.pgn"));
        let history = arena.games(&format!("{book}.pgn"))[0].history().clone();
        assert_eq!((history.start().to_string(), history.start_captured().to_string()), (fen.into(), captured.into()));
    }
}

#[test]
fn a_book_that_gives_no_game_is_refused_with_the_place() {
    let arena = Arena::new();
    for (book, message) in [
        ("", "the book is empty"),
        ("# nothing yet\n", "the book is empty"),
        ("4k3/8/8/8/8/8/8/4K3 w - -", "the book is empty"),
        ("4k3/8/8/8/8/8/8/R3K3 w - -\n4k3/8/8/8/8/8/8/R7 w - -", "line 2"),
        ("1. e4 *\n1. e5 *", "game 2, line 2"),
        ("4k3/8/8/8/8/8/8/1R3K2 w B -", "--chess"),
    ] {
        arena.write("book", book);
        assert!(arena.refusal("selfplay --openings book").contains(message), "{book}");
    }
    assert!(arena.refusal("selfplay --openings missing.epd").contains("missing.epd"));
}

#[test]
fn chess960_needs_an_engine_that_knows_it() {
    let arena = Arena::new();
    arena.write("book", "1r3k2/pp6/8/8/8/8/PP6/1R3K2 w Bb -");
    let run = "--chess --nodes 100 --games 4 --openings book";
    assert!(arena.refusal(&format!("match self MOCK {run}")).contains("UCI_Chess960"));
    let mut command = arena.command("match self");
    let output = command.arg(crate::support::CARDSHARP).args(run.split(' ')).args(["--out", "a.pgn"]).output().unwrap();
    assert!(text(&output.stderr).contains("too few openings"));
    assert!(arena.read("a.pgn").contains("[Variant \"Chess960\"]") && !arena.read("a.pgn").contains("Forfeit"));
}
