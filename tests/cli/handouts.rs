//! `exercises --html` and `--pgn`.

use cardsharp::formats::pgn::Reader;
use cardsharp::game::Game;

use crate::run::{File, run};

const SERIES: [&str; 4] = ["exercises", "skewer,isolated-pawn,gambit", "--count", "9"];
const ODD_DECK: &str =
    "format = 1\n[[card]]\nid = \"fork\"\nname = \"<b>F\\\"ork\"\nphrase = \"} [%cal Ra1a8] <script>\"\n";

fn written(flag: &str) -> crate::run::Run {
    run(&[&SERIES[..], &[flag]].concat())
}

#[test]
fn a_worksheet_has_every_position_twice_and_the_answers_apart() {
    let sheet = written("--html").out;
    let (questions, answers) = sheet.split_once("<section class=\"answers\">").unwrap();
    let exercises = written("--json").objects();
    assert_eq!(exercises.len(), 9);
    for exercise in exercises {
        let [fen, reason] = ["fen", "reason"].map(|field| exercise[field].as_str().unwrap().replace('"', "&quot;"));
        assert!(questions.contains(&fen) && answers.contains(&fen));
        assert!(!questions.contains(&reason) && answers.contains(&reason));
    }
    for mark in ["class=\"mark\"", "class=\"arrow\""] {
        assert!(!questions.contains(mark) && answers.contains(mark));
    }
    assert!(!sheet.contains("src=") && sheet.split("href=\"").skip(1).all(|target| target.starts_with('#')));
}

#[test]
fn a_study_has_a_chapter_for_each_exercise_which_does_not_show_the_answer() {
    let (study, exercises) = (written("--pgn").out, written("--json").objects());
    let chapters: Vec<_> = Reader::new(study.as_bytes()).map(Result::unwrap).collect();
    let mut answers = chapters[exercises.len()..].iter();
    for (question, exercise) in chapters.iter().zip(&exercises) {
        let (asked, reason) = (question.intro.comments.concat(), exercise["reason"].as_str().unwrap());
        assert!(!asked.contains("[%") && !asked.contains(&reason[..20]), "{asked}");
        let is_lesson = question.tags.get("ChapterMode") == Some("gamebook");
        assert!(is_lesson == (exercise["task"] == "move") && is_lesson != question.moves.is_empty());
        let chapter = if is_lesson { question } else { answers.next().unwrap() };
        assert_eq!(chapter.tags.get("FEN"), question.tags.get("FEN"));
        assert!(chapter.to_string().replace('\n', " ").contains(reason));
        let game = Game::from_pgn(chapter).unwrap();
        assert_eq!(exercise["fen"], game.history().start().to_string());
        assert_eq!(exercise["line"], serde_json::json!(game.history().moves().map(|(_, mv)| mv).collect::<Vec<_>>()));
        if exercise["task"] == "move" {
            let arrow = format!("[%cal G{}]", exercise["line"][0].as_str().unwrap());
            assert!(chapter.moves[0].notes.comments[0].contains(&arrow));
        }
    }
    assert!(answers.next().is_none() && study.contains("Answer to "));
    assert!(study.contains("gamebook") && study.contains("The moves were 1."));
}

#[test]
fn a_decks_words_stay_text() {
    let deck = File::new(ODD_DECK);
    let with = |flag| run(&["exercises", "fork", "--count", "1", "--deck", deck.path(), flag]);
    let sheet = with("--html");
    sheet.assert_shows(&["&lt;b&gt;F&quot;ork", "&lt;script&gt;"]);
    assert!(!sheet.out.contains("<script"));
    let study = with("--pgn").out;
    let chapter = Reader::new(study.as_bytes()).next().unwrap().unwrap();
    assert_eq!(chapter.tags.get("ChapterName"), Some("1. <b>F\"ork"));
    assert!(chapter.intro.comments[0].contains(") (%cal Ra1a8) <script>"));
}
