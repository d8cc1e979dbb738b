//! A short string that is as easy to pass round as a number.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The name of a buffer, a file or a control. It can be a constant, or come from a reader's file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    bytes: [u8; Self::MOST_BYTES],
    length: u8,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{0:.20}…` is longer than the limit of {most} bytes", most = Name::MOST_BYTES)]
pub struct TooLong(String);

impl Name {
    pub const MOST_BYTES: usize = 63;

    /// For text that the code chose, so it panics if that is too long. Use `parse` for a reader's.
    pub const fn new(text: &str) -> Self {
        assert!(text.len() <= Self::MOST_BYTES, "the name is too long");
        let mut bytes = [0; Self::MOST_BYTES];
        let (start, _) = bytes.split_at_mut(text.len());
        start.copy_from_slice(text.as_bytes());
        Self {
            bytes,
            length: text.len() as u8,
        }
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("it was copied from a string")
    }

    fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::new("")
    }
}

impl std::str::FromStr for Name {
    type Err = TooLong;

    fn from_str(text: &str) -> Result<Self, TooLong> {
        if text.len() > Self::MOST_BYTES {
            return Err(TooLong(text.to_owned()));
        }
        Ok(Self::new(text))
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(serde::de::Error::custom)
    }
}
