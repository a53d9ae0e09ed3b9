//! Commands inside comments, such as `[%clk 0:04:31]`.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub name: String,
    pub argument: String,
}

/// Takes the commands of the given names out of the comments, in order. All other text stays.
pub fn take_commands(comments: &mut Vec<String>, names: &[&str]) -> Vec<Command> {
    take_commands_if(comments, |name, _| names.contains(&name))
}

/// The same for the commands whose name and argument are wanted.
pub fn take_commands_if(comments: &mut Vec<String>, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<Command> {
    let mut commands = Vec::new();
    comments.retain_mut(|comment| {
        if comment.contains("[%") {
            *comment = take_from(comment, &is_wanted, &mut commands);
        }
        !comment.is_empty()
    });
    commands
}

fn take_from(comment: &str, is_wanted: impl Fn(&str, &str) -> bool, commands: &mut Vec<Command>) -> String {
    let mut kept = String::new();
    for part in comment.split_inclusive(']') {
        let command = part.strip_suffix(']').and_then(|part| part.rsplit_once("[%")).and_then(|(before, body)| {
            let (name, argument) = body.split_once(' ').unwrap_or((body, ""));
            is_wanted(name, argument.trim()).then_some((before, name, argument))
        });
        match command {
            Some((before, name, argument)) => {
                // An open bracket before the command must not join what follows it into another.
                kept.push_str(&before.trim_end().replace('[', "("));
                commands.push(Command { name: name.to_owned(), argument: argument.trim().to_owned() });
            }
            None => kept.push_str(part),
        }
    }
    kept.trim().to_owned()
}
