//! The cache of hosts up to 0.1.1: one JSON file for all sessions, which can be 500 MB.
//! It is copied one record at a time.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;

use dsh_vacuum_log::json::Scanner;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::CACHE_NAME;
use super::{malformed, write_without_rows};
use crate::dsh::home::Home;
use crate::support::disk::{Disk, DiskResult, Operation};

const PATH_TO_RECORDS: &[&str] = &["tables", "sessions"];

fn single_files(home: &Home) -> impl Iterator<Item = PathBuf> {
    let paths =
        home.storage_roots().iter().map(|root| root.join(CACHE_NAME).with_extension("json"));
    // An empty file holds no seqs. In doubt the file exists, and then fails to open.
    paths.filter(|path| match path.metadata() {
        Ok(metadata) => metadata.len() > 0,
        Err(error) => error.kind() != io::ErrorKind::NotFound,
    })
}

pub(crate) fn has_single_file(home: &Home) -> bool {
    single_files(home).next().is_some()
}

/// Whether [`forget_in_single_files`] would understand the files.
pub(crate) fn check_single_files(home: &Home, disk: &Disk) -> DiskResult<()> {
    single_files(home).try_for_each(|path| {
        let file = disk.open(&path)?;
        disk.perform(Operation::Read, &path, || copy(file, &HashSet::new(), io::sink()))
    })
}

pub(crate) fn forget_in_single_files(
    home: &Home,
    disk: &Disk,
    ids: &HashSet<&str>,
) -> DiskResult<()> {
    single_files(home).try_for_each(|path| {
        let source = disk.open(&path)?;
        disk.replace_with(&path, |draft| copy(source, ids, draft))
    })
}

fn copy(source: File, ids: &HashSet<&str>, sink: impl Write) -> io::Result<()> {
    let mut input =
        serde_json::Deserializer::from_reader(BufReader::with_capacity(256 << 10, source));
    let mut out = BufWriter::with_capacity(256 << 10, sink);
    Copier { path: PATH_TO_RECORDS, ids, out: &mut out }.deserialize(&mut input)?;
    input.end()?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Copies an object, descending along `path` to the one whose members are the records.
struct Copier<'a, W> {
    path: &'a [&'a str],
    ids: &'a HashSet<&'a str>,
    out: &'a mut W,
}

impl<'de, W: Write> DeserializeSeed<'de> for Copier<'_, W> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_map(self)
    }
}

impl<'de, W: Write> Visitor<'de> for Copier<'_, W> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
        let mut separator = "";
        self.out.write_all(b"{").map_err(de::Error::custom)?;
        while let Some(key) = members.next_key::<String>()? {
            write!(self.out, "{separator}{}:", serde_json::Value::from(key.as_str()))
                .map_err(de::Error::custom)?;
            separator = ",";
            match self.path.split_first() {
                Some((&step, path)) if step == key => {
                    members.next_value_seed(Copier { path, ids: self.ids, out: &mut *self.out })?;
                }
                _ => self
                    .value(&key, &members.next_value::<Box<RawValue>>()?)
                    .map_err(de::Error::custom)?,
            }
        }
        self.out.write_all(b"}").map_err(de::Error::custom)
    }
}

impl<W: Write> Copier<'_, W> {
    fn value(&mut self, key: &str, value: &RawValue) -> io::Result<()> {
        let text = value.get().as_bytes();
        if self.path.is_empty() && self.ids.contains(key) {
            write_without_rows(Scanner::default().scan(text).map_err(|_| malformed())?, self.out)
        } else {
            self.out.write_all(text)
        }
    }
}
