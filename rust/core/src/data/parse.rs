//! RON text to a value, with errors that give the line and the field.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::DataError;

pub(crate) fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, DataError> {
    let located = |error: ron::error::SpannedError, field: &str| {
        DataError::new(field, error.code).within(&format!("{file}:{}", error.span.start.line))
    };
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = text.trim_start_matches('\u{feff}');
    let mut reader = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| located(error, "header"))?;
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let field = error.path().to_string();
        located(reader.span_error(error.into_inner()), &field)
    })?;
    reader.end().map_err(|error| located(reader.span_error(error), "after the data"))?;
    Ok(value)
}
