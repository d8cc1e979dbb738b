//! What each 32-bit word of a buffer means, as its WGSL declares it.

/// One record's words, such as `position.x:f position.y:f id:u _`. The last is padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a>(pub &'a str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column<'a> {
    /// Empty in an array of plain numbers.
    pub name: &'a str,
    /// In words, from the start of the record.
    pub offset: usize,
    kind: &'a str,
}

impl<'a> Record<'a> {
    /// For a buffer that no shader declares.
    pub const WORDS: Self = Self(":u");

    /// Its length, padding included.
    pub fn words(self) -> usize {
        self.0.split(' ').count()
    }

    /// Every word but the padding.
    pub fn columns(self) -> impl Iterator<Item = Column<'a>> {
        let column = |(offset, word): (usize, &'a str)| {
            word.split_once(':')
                .map(|(name, kind)| Column { name, offset, kind })
        };
        self.0.split(' ').enumerate().filter_map(column)
    }
}

impl Column<'_> {
    pub fn is_float(self) -> bool {
        self.kind == "f"
    }

    /// The shortest text that gives back the same bits.
    pub fn print(self, record: &[u32]) -> String {
        let word = record[self.offset];
        match self.kind {
            "f" => format!("{:?}", f32::from_bits(word)),
            "i" => word.cast_signed().to_string(),
            _ => word.to_string(),
        }
    }
}
