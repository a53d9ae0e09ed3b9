//! A phrase that has no template, in the other player's mouth.

/// After these, "you" starts a clause.
const CONJUNCTIONS: [&str; 9] = ["and", "but", "if", "so", "that", "because", "while", "when", "now"];

/// Swaps the first and the second person: "My knight beats you" becomes "Your knight beats me".
pub(in crate::cards) fn swapped(phrase: &str) -> String {
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '\'' | '’');
    let parts: Vec<(&str, &str)> = (phrase.split_inclusive(|letter| !is_letter(letter)))
        .map(|part| part.split_at(part.trim_end_matches(|letter| !is_letter(letter)).len()))
        .collect();
    let (mut turned, mut before, mut has_break) = (String::new(), String::new(), true);
    let mut starts_sentence = true;
    for (index, &(word, gap)) in parts.iter().enumerate() {
        if !word.is_empty() {
            let has_more = gap == " " && parts.get(index + 1).is_some();
            let is_subject = has_more && (has_break || CONJUNCTIONS.contains(&before.as_str()));
            let plain = word.to_lowercase().replace('’', "'");
            match counterpart(&plain, &before, is_subject) {
                Some(other) if starts_sentence => turned += &crate::cards::words::sentence(other),
                other => turned += other.unwrap_or(word),
            }
            // Only a subject takes its verb along.
            before = if plain == "you" && !is_subject { String::new() } else { plain };
            (has_break, starts_sentence) = (false, false);
        }
        turned += gap;
        has_break |= !gap.trim().is_empty();
        starts_sentence |= matches!(gap, "." | "!" | "?");
    }
    turned
}

fn counterpart(word: &str, before: &str, is_subject: bool) -> Option<&'static str> {
    Some(match (before, word) {
        (_, "i" | "me") => "you",
        (_, "you") if is_subject => "I",
        (_, "you") => "me",
        (_, "my") => "your",
        (_, "your") => "my",
        (_, "mine") => "yours",
        (_, "yours") => "mine",
        (_, "i'm") => "you're",
        (_, "you're") => "I'm",
        (_, "i've") => "you've",
        (_, "you've") => "I've",
        (_, "i'll") => "you'll",
        (_, "you'll") => "I'll",
        (_, "i'd") => "you'd",
        (_, "you'd") => "I'd",
        ("i", "am") => "are",
        ("you", "are") => "am",
        ("i", "was") => "were",
        ("you", "were") => "was",
        _ => return None,
    })
}
