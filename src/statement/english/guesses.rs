//! Names that the list uses and nothing defines, where only one thing is left for them to mean.

use super::names;
use super::reader::Reader;

/// `unread` has the lines of the list that are left over.
pub fn names(reader: &mut Reader, description: &[String], unread: &str) -> Option<()> {
    let is_wanted = |reader: &Reader, name: &str| {
        let mut words = unread.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        names::find(reader, name).is_none() && words.any(|word| word == name)
    };
    let has_length = |name: &str| reader.known.lines.iter().any(|line| line.contains(&format!("len({name})")));
    let open: Vec<_> = reader.subjects.iter().filter(|own| own.depth > 0 && !has_length(&own.formal)).collect();
    if let [only] = open[..]
        && is_wanted(reader, "n")
    {
        names::define(reader, "n", &format!("len({})", only.formal));
    }
    let has_columns = |name: &str| reader.known.columns.iter().any(|(_, path)| path.starts_with(&format!("{name}[")));
    let open: Vec<_> = reader.subjects.iter().filter(|own| own.depth == 2 && !has_columns(&own.formal)).collect();
    if let [only] = open[..] {
        let lists = description.iter().flat_map(|text| pattern!(r"\[(\w+(?:, ?\w+)+)\]").captures_iter(text));
        for list in lists {
            if list[1].split(',').any(|name| is_wanted(reader, name.trim()))
                && reader
                    .attempt(|reader| names::name_columns(reader, &format!("{}[i]", only.name), &list[1]))
                    .is_some()
            {
                break;
            }
        }
    }
    Some(())
}
