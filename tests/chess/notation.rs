//! FENs and moves as people write them.

use cardsharp::chess::{Captured, History, Position, fen, san};

#[test]
fn a_pasted_fen_is_read() {
    let start = fen::START;
    for text in [
        format!("\"{start}\""),
        format!("[FEN \"{start}\"]"),
        start.replace(' ', "  "),
        start.replace(' ', "_"),
        start.replace(" 0 1", ""),
        format!("https://lichess.org/analysis/standard/{}?color=white", start.replace(' ', "_")),
    ] {
        assert_eq!(text.parse(), Ok(Position::start()), "{text}");
    }
}

#[test]
fn an_impossible_position_is_refused_by_its_defect() {
    for (text, defect) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has no king"),
        ("k7/8/8/8/8/8/8/K3K3 w - -", "White has more than one king"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "first or last rank"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "has just moved is in check"),
        ("k8/8/8/8/8/8/8/K7 w - -", "rank 8 of the FEN has 9 squares"),
        ("k7/8/8/8/8/8/8/K7 w - - x 1", "halfmove clock"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(defect), "{message}");
    }
}

#[test]
fn impossible_rights_are_dropped_with_a_warning() {
    let parsed = fen::parse("4k3/8/8/8/8/8/8/4K3 w KQkq e6 0 1", false).unwrap();
    assert_eq!(parsed.position.to_string(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    assert_eq!(parsed.warnings.len(), 5);
}

#[test]
fn moves_are_read_in_every_usual_spelling() {
    let position: Position = "r3k3/4P3/8/3pP3/8/8/8/RN2K1NR w Qq d6 0 1".parse().unwrap();
    let castling: Position = "4k3/P7/8/8/8/8/8/R3K2R w KQ - 0 1".parse().unwrap();
    for (position, written, meant) in [
        (position, "exd6e.p.", "exd6"),
        (position, "Ng1-f3", "Nf3"),
        (position, "g1f3", "Nf3"),
        (position, "♘f3!?", "Nf3"),
        (position, "Nbc3", "Nc3"),
        (castling, "0-0", "O-O"),
        (castling, "o–o–o+", "O-O-O"),
        (castling, "e1h1", "O-O"),
        (castling, "e1c1", "O-O-O"),
        (castling, "a8Q", "a8=Q+"),
        (castling, "a8=b", "a8=B"),
    ] {
        assert_eq!(san::write(&position, san::parse(&position, written).unwrap()), meant);
    }
    for (position, written, cause) in [(position, "Sf3", "not a move"), (castling, "a8", "ambiguous")] {
        assert!(san::parse(&position, written).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn numbers_marks_and_results_between_moves_are_skipped() {
    let mut history = History::default();
    history.play_text("1.e4 $1 1…e5 ± 2. Nf3 +- 2... Nc6 = ∞ ½-½").unwrap();
    assert_eq!(history.steps().len(), 4);
    assert!(history.play_text("-- d5").is_err());
}

#[test]
fn captured_pieces_survive_a_round_trip() {
    for text in ["-", "N,N,Bl,bd,q"] {
        assert_eq!(text.parse::<Captured>().unwrap().to_string(), text);
    }
    assert!("B".parse::<Captured>().unwrap_err().to_string().contains("square colour"));
}
