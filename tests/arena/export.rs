use cardsharp::chess::Move;
use cardsharp::game::Game;

use crate::support::{Arena, QUICK, text};

#[test]
fn each_stretch_between_returns_is_a_game_of_plain_chess() {
    let arena = Arena::new();
    arena.run(&format!("match self:blind self:blind {QUICK} --games 1 --out a.pgn"));
    assert!(arena.output("export a.pgn --out plain.pgn").status.success());
    let (game, stretches) = (arena.games("a.pgn").remove(0), arena.games("plain.pgn"));
    let turns_with_returns = game.turns().iter().filter(|turn| !turn.cards.is_empty()).count();
    assert!(turns_with_returns > 0 && stretches.len() == turns_with_returns + 1);
    let moves = |games: &[Game]| games.iter().flat_map(Game::turns).map(|turn| turn.mv).collect::<Vec<Move>>();
    assert_eq!(moves(&stretches), moves(std::slice::from_ref(&game)));
    let last = stretches.last().unwrap();
    assert_eq!((last.position(), last.ending()), (game.position(), game.ending()));
    assert!(["Variant", "CardDeck", "[%"].iter().all(|word| !arena.read("plain.pgn").contains(word)));
    assert!(arena.refusal("export a.pgn --out plain.pgn").contains("exists"));
}

#[test]
fn a_bad_game_is_named_and_the_others_are_exported() {
    let arena = Arena::new();
    arena.write("a.pgn", "1. e5 *\n[Variant \"Atomic\"]\n1. e4 *\n1. d4 *");
    let output = arena.output("export a.pgn");
    assert_eq!((output.status.code(), text(&output.stdout).matches("[Event ").count()), (Some(2), 1));
    assert!(text(&output.stderr).contains("game 1, line 1") && text(&output.stderr).contains("Atomic"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_half_written_file() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let arena = Arena::new();
    std::fs::create_dir(arena.path("out")).unwrap();
    let files = || std::fs::read_dir(arena.path("out")).unwrap().flatten();
    let mut child =
        arena.command("export - --out out/a.pgn").stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all("1. e4 *\n\n".repeat(1000).as_bytes()).unwrap();
    crate::support::wait_until("games were written", || files().any(|file| file.metadata().unwrap().len() > 0));
    Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), files().count()), (Some(1), 0));
}
