//! Who may open a game, and as whom.

use std::str::FromStr;

use constant_time_eq::constant_time_eq;
use serde::{Deserialize, Serialize};

use super::settings::checked_seats;
use super::{Table, TableError};
use crate::chess::{ByColor, Color};
use crate::platform;

const KEY_DIGITS: usize = 32;

/// A secret of 128 bits, in hexadecimal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Key(String);

impl Key {
    fn new() -> Self {
        Self(format!("{:016x}{:016x}", platform::random(), platform::random()))
    }

    fn matches(&self, other: &Self) -> bool {
        constant_time_eq(self.0.as_bytes(), other.0.as_bytes())
    }
}

impl FromStr for Key {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        if text.len() == KEY_DIGITS && text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            Ok(Self(text.to_owned()))
        } else {
            Err(TableError::Forbidden(format!("a key has {KEY_DIGITS} hexadecimal digits; is the link cut short?")))
        }
    }
}

impl TryFrom<String> for Key {
    type Error = TableError;

    fn try_from(text: String) -> Result<Self, TableError> {
        text.parse()
    }
}

/// Who makes a request.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    /// The owner is at the machine that keeps the games. Anybody else is a guest.
    pub is_owner: bool,
    pub keys: Vec<Key>,
}

impl Caller {
    pub const OWNER: Self = Self { is_owner: true, keys: Vec::new() };

    fn holds(&self, key: &Key) -> bool {
        self.keys.iter().any(|held| held.matches(key))
    }
}

/// From where a game is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The one screen at which all its people sit.
    Screen,
    /// One of two devices.
    Seat(Color),
    /// May take the free seat, and watches until then.
    Invited,
    Watcher,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Access {
    /// A guest's game on one screen.
    Screen(Key),
    TwoDevices {
        white: Key,
        black: Key,
        watcher: Key,
        /// This seat's key is as yet only an invitation, which the other player knows too.
        free: Option<Color>,
    },
}

/// The keys that a viewer is told.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Keys {
    own: Option<Key>,
    invitation: Option<Key>,
    watcher: Option<Key>,
}

impl Access {
    pub fn two_devices(host: Color) -> Self {
        Self::TwoDevices { white: Key::new(), black: Key::new(), watcher: Key::new(), free: Some(!host) }
    }
}

impl Table {
    /// Gives a new game the key that its maker needs, and says from where they see it.
    pub fn welcome(&mut self, maker: &Caller) -> Viewer {
        if self.access.is_none() && !maker.is_owner {
            self.access = Some(Access::Screen(Key::new()));
        }
        self.free_seat().map_or(Viewer::Screen, |free| Viewer::Seat(!free))
    }

    pub fn admit(&self, caller: &Caller) -> Result<Viewer, TableError> {
        let viewer = match &self.access {
            None => caller.is_owner.then_some(Viewer::Screen),
            Some(Access::Screen(key)) => (caller.is_owner || caller.holds(key)).then_some(Viewer::Screen),
            Some(Access::TwoDevices { white, black, watcher, free }) => {
                let seat = |side| if *free == Some(side) { Viewer::Invited } else { Viewer::Seat(side) };
                let places = [(white, seat(Color::White)), (black, seat(Color::Black)), (watcher, Viewer::Watcher)];
                places.into_iter().find(|(key, _)| caller.holds(key)).map(|(_, viewer)| viewer)
            }
        };
        let refusal = if caller.keys.is_empty() {
            "this game opens only with its own link"
        } else {
            "that link does not open this game; an invitation works only once"
        };
        viewer.ok_or_else(|| TableError::Forbidden(refusal.to_owned()))
    }

    pub(super) fn has_two_devices(&self) -> bool {
        matches!(self.access, Some(Access::TwoDevices { .. }))
    }

    /// The seat that nobody has taken yet.
    pub fn free_seat(&self) -> Option<Color> {
        match self.access {
            Some(Access::TwoDevices { free, .. }) => free,
            _ => None,
        }
    }

    pub(super) fn keys_for(&self, viewer: Viewer) -> Keys {
        match (&self.access, viewer) {
            (Some(Access::Screen(key)), _) => Keys { own: Some(key.clone()), ..Keys::default() },
            (Some(Access::TwoDevices { white, black, watcher, free }), Viewer::Seat(side)) => {
                let keys = ByColor::new(white, black);
                Keys {
                    own: Some(keys[side].clone()),
                    invitation: free.map(|free| keys[free].clone()),
                    watcher: Some(watcher.clone()),
                }
            }
            _ => Keys::default(),
        }
    }

    /// Trades the invitation for a key that the inviter has never seen. The newcomer chooses it, so that an answer
    /// that is lost on its way does not lose the seat.
    pub(super) fn join(&mut self, viewer: Viewer, key: &Key, name: &str) -> Result<(), TableError> {
        let (Viewer::Invited, Some(Access::TwoDevices { white, black, watcher, free })) = (viewer, &mut self.access)
        else {
            return Err(TableError::Forbidden("only an invitation lets anybody join".to_owned()));
        };
        if [&*white, &*black, &*watcher].iter().any(|known| known.matches(key)) {
            return Err(TableError::bad_input("the new key must be one that nobody else knows"));
        }
        let side = free.take().expect("an invitation is for a free seat");
        *side.pick(white, black) = key.clone();
        if !name.trim().is_empty() {
            name.clone_into(&mut self.seats[side].name);
        }
        self.seats = checked_seats(self.seats.clone())?;
        self.write_tags();
        self.notice = Some(format!("{} has joined.", self.seats[side].name));
        Ok(())
    }
}
