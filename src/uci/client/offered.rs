//! The options that an engine declares.

use crate::formats::text::{excerpt, one_line};

/// An option that an engine offers.
pub struct Offered {
    pub name: String,
    kind: String,
    range: Option<(i64, i64)>,
    /// A combo's values.
    choices: Vec<String>,
}

impl Offered {
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = &words[..] else { return None };
        let (name, details) = rest.split_at(rest.iter().position(|&word| word == "type")?);
        let after = |key: &str| details.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        let number = |key: &str| after(key)?.parse().ok();
        let choice = |words: &[&str]| words.split(|&word| word == "default").next().map(|words| words.join(" "));
        Some(Self {
            name: name.join(" "),
            kind: after("type")?.to_owned(),
            range: number("min").zip(number("max")),
            choices: details.split(|&word| word == "var").skip(1).filter_map(choice).collect(),
        })
    }

    /// The command that sets it. Engines pass over a bad value in silence, so that is caught here.
    pub fn command(&self, value: Option<&str>) -> Result<String, String> {
        let name = &self.name;
        let bad = |expected: String| Err(format!("its option {} takes {expected}", excerpt(name)));
        match (self.kind.as_str(), value, self.range) {
            ("button", ..) => Ok(format!("setoption name {name}")),
            (_, None, _) => bad("a value".to_owned()),
            ("check", Some(value), _) if !matches!(value.to_lowercase().as_str(), "true" | "false") => {
                bad("true or false".to_owned())
            }
            ("check", Some(value), _) => Ok(format!("setoption name {name} value {}", value.to_lowercase())),
            ("spin", Some(value), Some((min, max)))
                if !value.parse().is_ok_and(|number| (min..=max).contains(&number)) =>
            {
                bad(format!("a whole number from {min} to {max}"))
            }
            ("combo", Some(value), _) if !self.choices.is_empty() => {
                match self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)) {
                    Some(choice) => Ok(format!("setoption name {name} value {choice}")),
                    None => bad(format!("one of {}, not {}", one_line(&self.choices.join(", ")), excerpt(value))),
                }
            }
            (_, Some(value), _) => Ok(format!("setoption name {name} value {value}")),
        }
    }
}
