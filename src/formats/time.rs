//! Times and time controls, to the millisecond.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::text::excerpt;

/// The longest time that is read: more than any correspondence game allows.
pub const MAX_TIME: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

const MAX_FIELDS: usize = 3;
const SIXTY: u64 = 60;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeError {
    #[error("\"{0}\" is not a time; write seconds as 20 or 19.5, or minutes and seconds as 1:30")]
    Malformed(String),
    #[error("the time \"{0}\" is longer than the limit of ten years")]
    TooLong(String),
    #[error(
        "\"{0}\" is not a time control; write seconds and increment as 60+0.6, or moves and seconds as 40/60, with more than 0 seconds"
    )]
    Control(String),
}

/// Reads `20`, `19.5`, `1:30` or `0:04:31.250`.
pub fn parse(text: &str) -> Result<Duration, TimeError> {
    let malformed = || TimeError::Malformed(excerpt(text));
    let too_long = || TimeError::TooLong(excerpt(text));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let whole = if whole.is_empty() && !fraction.is_empty() { "0" } else { whole };
    if !is_digits(fraction) {
        return Err(malformed());
    }
    let mut seconds: u64 = 0;
    for (index, field) in whole.split(':').enumerate() {
        if index >= MAX_FIELDS || field.is_empty() || !is_digits(field) {
            return Err(malformed());
        }
        let value: u64 = field.parse().map_err(|_| too_long())?;
        if index > 0 && value >= SIXTY {
            return Err(malformed());
        }
        seconds = seconds.saturating_mul(SIXTY).saturating_add(value);
    }
    if seconds > MAX_TIME.as_secs() {
        return Err(too_long());
    }
    let digits = fraction.bytes().chain(std::iter::repeat(b'0')).take(3);
    let millis = digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
    Ok(Duration::from_secs(seconds) + Duration::from_millis(millis))
}

/// Writes `0:04:31.250`.
pub fn hms(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / SIXTY, time.as_secs() % SIXTY);
    format!("{}:{:02}:{seconds:02}.{:03}", minutes / SIXTY, minutes % SIXTY, time.subsec_millis())
}

/// Writes `20` or `19.5`.
pub fn seconds(time: Duration) -> String {
    let text = format!("{}.{:03}", time.as_secs(), time.subsec_millis());
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The time as a record can hold it.
pub fn whole_millis(time: Duration) -> Duration {
    Duration::new(time.as_secs(), time.subsec_millis() * 1_000_000)
}

/// Time for the whole game, and what is added after each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
    /// `base` is for so many moves, and is added again after each such period.
    pub moves: Option<u32>,
}

impl FromStr for TimeControl {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let (moves, times) = text.split_once('/').map_or((None, text), |(moves, times)| (Some(moves.trim()), times));
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        match (parse(base), parse(increment), moves.map(str::parse).transpose()) {
            (Ok(base), Ok(increment), Ok(moves @ (None | Some(1..)))) if !base.is_zero() => {
                Ok(Self { base, increment, moves })
            }
            _ => Err(TimeError::Control(excerpt(text))),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|moves| write!(formatter, "{moves}/"))?;
        write!(formatter, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}
