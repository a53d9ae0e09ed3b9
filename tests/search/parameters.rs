//! The search's parameters, as a tuner uses them.

use cardsharp::adviser::player::{Player, Style};
use cardsharp::chess::History;
use cardsharp::search::{Engine, Limits, PARAMETERS, Parameter, Signals};

fn nodes(engine: &mut Engine) -> u64 {
    engine.search(&History::default(), &Limits::depth(9), &Signals::new(), &mut |_| {}).nodes
}

#[test]
fn every_default_is_in_its_range_and_setting_it_changes_nothing() {
    let mut engine = Engine::new();
    for parameter in PARAMETERS {
        assert!(
            [false, true].iter().all(|&cards| parameter.range.contains(&parameter.default(cards))),
            "{parameter:?}"
        );
        engine.set_parameter(parameter, parameter.default(false));
    }
    assert_eq!(nodes(&mut engine), nodes(&mut Engine::new()));
}

#[test]
fn the_search_works_at_both_ends_of_the_ranges() {
    let ends = [|each: &Parameter| *each.range.start(), |each: &Parameter| *each.range.end()];
    for end in ends {
        let mut engine = Engine::new();
        for parameter in PARAMETERS {
            engine.set_parameter(parameter, end(parameter));
        }
        assert_ne!(nodes(&mut engine), nodes(&mut Engine::new()));
    }
}

#[test]
fn a_parameter_is_an_option_with_a_line_for_spsa() {
    let mut player = Player::new(Style::Aware);
    player.set_option("Reduction_Base", "1600").unwrap();
    assert_ne!(nodes(player.engine()), nodes(&mut Engine::new()));
    assert!(player.set_option("reduction_base", "9").unwrap_err().to_string().contains("from 200 to 1600"));
    let parameter = Parameter::named("reduction_base").unwrap();
    let expected = format!("reduction_base, int, {}, 200, 1600, 70, 0.002", parameter.default(false));
    assert_eq!(parameter.for_spsa(false).to_string(), expected);
}
