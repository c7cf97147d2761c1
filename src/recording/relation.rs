//! How two recordings are related, and the `Game id`, which the files that hold one game at different times share.

use super::Recording;
use crate::words::is_same_name;

/// How one recording stands to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Same,
    /// It is the other, with more moves or edits.
    Ahead,
    Behind,
    /// The two began alike, and parted.
    Branch,
    Strangers,
}

/// Letters alone, so that no spreadsheet takes an id for a number or a date.
pub fn spelled(bits: u32) -> String {
    (0..8).map(|place| char::from(b"bcdfghjkmnpqrstw"[(bits >> (4 * place)) as usize % 16])).collect()
}

impl Recording {
    /// A game with no id may be any game that began as it did.
    pub(crate) fn relation_to(&self, other: &Self) -> Relation {
        if self.start() != other.start() || self.id.as_ref().zip(other.id.as_ref()).is_some_and(|(a, b)| a != b) {
            return Relation::Strangers;
        }
        let shared = self.entries_shared_with(other);
        match (self.entries() > shared, other.entries() > shared) {
            (false, false) => Relation::Same,
            (true, false) => Relation::Ahead,
            (false, true) => Relation::Behind,
            (true, true) => Relation::Branch,
        }
    }

    /// Whether this has all that `earlier` has.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        matches!(self.relation_to(earlier), Relation::Same | Relation::Ahead)
    }

    /// Marks this as rewound if it leaves `game` part of the way through.
    pub(crate) fn parted_from(self, game: &Self) -> Self {
        let has_parted = matches!(self.relation_to(game), Relation::Branch | Relation::Behind);
        Self { rewound: self.rewound || (has_parted && self.entries_shared_with(game) > 0), ..self }
    }

    /// Whether this is the same player's game as `earlier`, and not someone else's from the same handout.
    pub(crate) fn is_played_by_the_same(&self, earlier: &Self) -> bool {
        let name = &earlier.preferences.name;
        self.id.is_some() && self.id == earlier.id && (name.is_empty() || is_same_name(name, &self.preferences.name))
    }

    pub(crate) fn without_id(self) -> Self {
        Self { id: None, ..self }
    }

    /// Gives an id to a game that is about to be played.
    pub(crate) fn draw_id(&mut self) {
        self.id.get_or_insert_with(|| spelled(rand::random()));
    }

    /// Gives an id to a game whose file has none. It is the same at every reading, so the file that goes on from
    /// that one is known to continue it.
    pub(crate) fn derive_id(&mut self) {
        if self.id.is_none() && self.entries() > 0 {
            self.id = Some(spelled(self.checksum()));
        }
    }

    pub(crate) fn checksum(&self) -> u32 {
        let letters: String = self.steps().map(|step| step.way.letter()).collect();
        crc32fast::hash(&[&self.start().seed().to_le_bytes(), letters.as_bytes()].concat())
    }
}
