//! What is wrong with a piece of tuning, and where.

/// Tuning that cannot be used. Its text runs from the file down to the field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DataError(String);

impl DataError {
    /// A fault in one field; `problem` says what was found and what is allowed.
    pub fn new(field: &str, problem: impl std::fmt::Display) -> Self {
        Self(format!("{field}: {problem}"))
    }

    /// A field that names something which does not exist.
    pub fn unknown<'a>(field: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        Self::new(field, format!("is {name:?}, but must be one of {}", known.join(", ")))
    }

    /// Names the entry or file that holds the fault.
    #[must_use]
    pub(crate) fn within(self, place: &str) -> Self {
        Self::new(place, self)
    }

    #[must_use]
    pub(super) fn reworded(self, from: &str, to: &str) -> Self {
        Self(self.0.replace(from, to))
    }

    /// The outermost place that it names, less any index.
    pub(super) fn field(&self) -> &str {
        self.0.split([':', '[']).next().unwrap_or_default()
    }
}
