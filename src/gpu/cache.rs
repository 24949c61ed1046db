//! Compiled kernels, kept between processes in the user's cache folder.
//!
//! An entry's name is a digest of all that went into it. It holds a digest of its name and the rest,
//! then the kernel's symbol, a newline and the CUBIN. Any failure here only costs a compile.

#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::{fs, io::Read};

use sha2::{Digest, Sha256};

use crate::error::Result;

/// A kernel's symbol and its CUBIN.
pub(super) type Compiled = (String, Vec<u8>);

pub(super) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> [u8; 32] {
    // With lengths, no two lists of parts run together to the same bytes.
    let add =
        |sum: Sha256, part: &[u8]| sum.chain_update(part.len().to_le_bytes()).chain_update(part);
    parts.into_iter().fold(Sha256::new(), add).finalize().into()
}

/// Whether only this user and root can have written a file. An entry is code, and we run it.
#[cfg(unix)]
fn is_private(file: &fs::Metadata) -> bool {
    unsafe extern "C" {
        safe fn geteuid() -> u32;
    }
    [geteuid(), 0].contains(&file.uid()) && file.mode() & 0o022 == 0
}

#[derive(Debug)]
pub(super) struct Cache(pub Option<PathBuf>);

impl Cache {
    pub(super) fn of_user() -> Self {
        Self(dirs::cache_dir().map(|folder| folder.join("warpmod").join("kernels")))
    }

    pub(super) fn get_or_compile(
        &self,
        key: [u8; 32],
        compile: impl FnOnce() -> Result<Compiled>,
    ) -> Result<Compiled> {
        if let Some(found) = self.read(&key) {
            return Ok(found);
        }
        compile().inspect(|compiled| _ = self.write(&key, compiled))
    }

    fn path(&self, key: &[u8]) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(String::from_iter(key.iter().map(|byte| format!("{byte:02x}")))))
    }

    fn read(&self, key: &[u8]) -> Option<Compiled> {
        let (mut file, mut entry) = (fs::File::open(self.path(key)?).ok()?, Vec::new());
        #[cfg(unix)]
        file.metadata().ok().filter(is_private)?;
        file.read_to_end(&mut entry).ok()?;
        let (_, rest) =
            entry.split_first_chunk().filter(|(sum, rest)| **sum == digest([key, rest]))?;
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        Some((String::from_utf8(rest[..end].into()).ok()?, rest[end + 1..].into()))
    }

    /// Readers see the old entry or the whole new one.
    fn write(&self, key: &[u8], (symbol, cubin): &Compiled) -> Option<()> {
        let (folder, rest) = (self.0.as_ref()?, [symbol.as_bytes(), b"\n", cubin].concat());
        fs::create_dir_all(folder).ok()?;
        #[cfg(unix)]
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700)).ok()?;
        let draft = tempfile::NamedTempFile::new_in(folder).ok()?;
        fs::write(&draft, [&digest([key, &rest])[..], &rest].concat()).ok()?;
        draft.persist(self.path(key)?).ok().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asks for one entry, and tells whether that took a compile.
    fn compiles(cache: &Cache, key: u8) -> bool {
        let (mut compiled, entry) = (false, ("symbol".to_string(), vec![key, b'\n', 0]));
        let found = cache.get_or_compile([key; 32], || {
            compiled = true;
            Ok(entry.clone())
        });
        assert_eq!(found, Ok(entry));
        compiled
    }

    #[test]
    fn a_damaged_or_missing_entry_costs_one_compile() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache(Some(folder.path().join("kernels")));
        assert_eq!([1, 1, 2, 1].map(|key| compiles(&cache, key)), [true, false, true, false]);

        let [path, other] = [1, 2].map(|key| cache.path(&[key; 32]).unwrap());
        let whole = fs::read(&path).unwrap();
        let flipped = [&whole[..whole.len() - 1], &[9]].concat();
        for damaged in [vec![], whole[..40].into(), flipped, fs::read(other).unwrap()] {
            fs::write(&path, damaged).unwrap();
            assert!(compiles(&cache, 1) && !compiles(&cache, 1));
        }
        fs::remove_dir_all(folder.path()).unwrap();
        assert!(compiles(&cache, 1) && !compiles(&cache, 1));
    }

    #[test]
    #[cfg(unix)]
    fn the_folder_is_private_and_an_entry_that_others_can_write_is_ignored() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, open) = (Cache(Some(folder.path().into())), fs::Permissions::from_mode(0o777));
        fs::set_permissions(&folder, open.clone()).unwrap();
        assert!(compiles(&cache, 1));
        assert_eq!(fs::metadata(&folder).unwrap().mode() & 0o777, 0o700);
        fs::set_permissions(cache.path(&[1; 32]).unwrap(), open).unwrap();
        assert!(compiles(&cache, 1) && !compiles(&cache, 1));
    }

    #[test]
    fn a_folder_that_cannot_be_written_only_costs_compiles() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for cache in [Cache(None), Cache(Some(file.path().join("kernels")))] {
            assert!(compiles(&cache, 1) && compiles(&cache, 1));
        }
    }
}
