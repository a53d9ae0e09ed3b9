//! Which spellings are one player's.

use cardsharp::formats::pgn::PgnGame;
use cardsharp::formats::players::{Player, PlayerError, Roster};

fn find_among(pairs: &[[&str; 2]], name: &str) -> Result<Player, PlayerError> {
    let mut roster = Roster::default();
    for [white, black] in pairs {
        let mut game = PgnGame::default();
        game.tags.set("White", *white);
        game.tags.set("Black", *black);
        roster.add(&game);
    }
    roster.find(name)
}

fn find(names: &[&str], name: &str) -> Result<Player, PlayerError> {
    find_among(&names.iter().map(|&name| [name, "?"]).collect::<Vec<_>>(), name)
}

#[test]
fn one_person_is_found_in_every_spelling_and_by_every_spelling() {
    let people: [&[&str]; 6] = [
        &["Müller, Anna", "Anna Müller", "ANNA  MULLER", "Mueller,Anna", "Mu\u{308}ller, A.", "A. Müller", "Muller A"],
        &["van der Berg, Jan", "Jan Vanderberg", "GM Jan van der Berg"],
        &["O'Neil, Mary-Jane", "Mary Jane O’Neil", "ONeil, M. J."],
        &["Łukasz Sørensen-Weiß", "Sorensen Weiss, Lukasz"],
        &["Ding Liren", "Liren Ding", "Ding, Liren"],
        &["Иванов, Пётр", "пётр иванов", "П. Иванов"],
    ];
    for person in people {
        for name in person {
            let player = find(&people.concat(), name).unwrap();
            assert_eq!((player.spellings.len(), &player.doubtful), (person.len(), &vec![]), "{name}: {player:?}");
            assert!(player.spellings.iter().all(|spelling| person.contains(&spelling.as_str())));
        }
    }
    for part in ["müller", "Anna", "Anna Maria Müller"] {
        assert_eq!(find(&people.concat(), part).unwrap().spellings.len(), people[0].len(), "{part}");
    }
}

#[test]
fn two_people_are_not_merged() {
    for two in [
        ["Anna Müller", "Anne Müller"],
        ["Jan Novak", "Jana Novak"],
        ["Martin, Thomas", "Thomas, Martin"],
        ["John Smith", "Smith, John Jr."],
        ["John A. Smith", "John B. Smith"],
        ["Anna Müller", "Anna Müller-Schmidt"],
        ["Anna", "Anna Müller"],
        ["knight1", "knight2"],
        ["cardsharp", "cardsharp 800"],
        ["李明", "黎明"],
    ] {
        for name in two {
            assert_eq!(find(&two, name).unwrap().spellings, [name]);
        }
    }
}

#[test]
fn an_initial_that_fits_two_players_goes_to_neither() {
    let names = ["Müller, Anna", "Müller, Anton", "Müller, A."];
    let anna = find(&names, "anna muller").unwrap();
    assert_eq!([anna.spellings, anna.doubtful], [["Müller, Anna"], ["Müller, A."]]);
    assert_eq!(find(&names, "Müller, A.").unwrap().spellings, ["Müller, A."]);
    assert!(matches!(find(&names, "Müller"), Err(PlayerError::Ambiguous { players, .. }) if players.len() == 3));
    assert!(matches!(find(&names[..2], "A. Müller"), Err(PlayerError::Ambiguous { .. })));
}

#[test]
fn those_who_have_played_each_other_are_two() {
    let games = [["anna_k", "AnnaK"]];
    assert_eq!(find_among(&games, "AnnaK").unwrap().spellings, ["AnnaK"]);
    assert!(matches!(find_among(&games, "annak"), Err(PlayerError::Ambiguous { .. })));
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let names = ["Ben Okafor", "Müller, Anna", "Chen Wei", "Dara Singh", "Eva Berg"];
    for wrong in ["Ana Miller", "Mülller"] {
        assert!(matches!(find(&names, wrong), Err(PlayerError::Unknown { nearest, .. }) if nearest[0] == names[1]));
    }
    assert!(matches!(find(&names, " "), Err(PlayerError::Unknown { .. })));
    assert_eq!(find(&["?"], "Ann"), Err(PlayerError::Nameless));
}
