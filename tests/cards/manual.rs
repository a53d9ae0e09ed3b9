//! Writes `docs/cards.md` from the tables, and checks that the committed page is current.

use std::fmt::Write;

use cardsharp::cards::CardId;
use cardsharp::chess::fen;

use crate::support::assert_current;

const INTRODUCTION: &str = include_str!("manual-introduction.md");

fn title(family: &str) -> String {
    cardsharp::cards::words::sentence(&family.replace('-', " "))
}

/// A game from the start is shown by its moves alone.
fn shown(line: &str) -> String {
    match line.strip_prefix(fen::START).and_then(|rest| rest.strip_prefix(" moves ")) {
        Some(moves) => format!("after `{moves}`"),
        None => format!("`{line}`"),
    }
}

fn page() -> Result<String, std::fmt::Error> {
    let cards: Vec<_> = CardId::all().collect();
    let families: Vec<_> = cards.chunk_by(|a, b| a.family() == b.family()).collect();
    let mut page = format!("{INTRODUCTION}\n## Families\n\n| family | cards |\n|---|---|\n");
    for family in &families {
        writeln!(page, "| [{}](#{}) | {} |", title(family[0].family()), family[0].family(), family.len())?;
    }
    for family in families {
        writeln!(page, "\n## {}", title(family[0].family()))?;
        for card in family {
            let text = card.text();
            let neutral = if text.neutral { ", of neither side" } else { "" };
            writeln!(
                page,
                "\n### {}\n\n`{card}`: {}, *{}*{neutral}. \"{}\"\n",
                text.name, text.level, text.kind, text.phrase
            )?;
            writeln!(page, "{}\n\n- Definition: {}\n- Why it matters: {}", text.plain, text.definition, text.why)?;
            writeln!(page, "- Example: {}\n- Near miss: {}", shown(&text.example), shown(&text.near_miss))?;
            if !text.aliases.is_empty() {
                writeln!(page, "- Also called: {}", text.aliases.join(", "))?;
            }
        }
    }
    Ok(page)
}

#[test]
fn the_manuals_page_of_cards_is_current() {
    assert_current("docs/cards.md", &page().unwrap());
}
