//! The identity of an assembly, and its display form: `Name, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null`.

use std::fmt::{self, Write};
use std::str::FromStr;

use sha1::{Digest, Sha1};

use crate::{AssemblyFlags, Error, Result};

/// The standard public key (II.6.2.1.3), whose token is `b77a5c561934e089`.
pub const ECMA_PUBLIC_KEY: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];

/// The token of a public key: the last eight bytes of its SHA-1 hash, reversed (II.6.3).
pub fn public_key_token(public_key: &[u8]) -> [u8; 8] {
    let hash = Sha1::digest(public_key);
    std::array::from_fn(|index| hash[hash.len() - 1 - index])
}

/// A four-part version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The first part.
    pub major: u16,
    /// The second part.
    pub minor: u16,
    /// The third part.
    pub build: u16,
    /// The fourth part.
    pub revision: u16,
}

impl Version {
    /// The version with these parts.
    pub const fn new(major: u16, minor: u16, build: u16, revision: u16) -> Self {
        Self { major, minor, build, revision }
    }

    /// Parses the argument of `AssemblyVersion`. A `*` for the build stands for the days since 2000, and for the
    /// revision half the seconds since midnight, both at `clock` seconds since 1970.
    pub fn from_pattern(text: &str, clock: u64) -> Result<Self> {
        const SECONDS_PER_DAY: u64 = 86_400;
        const DAYS_TO_2000: u64 = 10_957;
        let (days, half_seconds) =
            ((clock / SECONDS_PER_DAY).saturating_sub(DAYS_TO_2000), clock % SECONDS_PER_DAY / 2);
        let version: Self = match text.strip_suffix(".*").map(|fixed| (fixed, fixed.split('.').count())) {
            Some((fixed, 2)) => format!("{fixed}.{days}.{half_seconds}").parse(),
            Some((fixed, 3)) => format!("{fixed}.{half_seconds}").parse(),
            _ => text.parse(),
        }?;
        match [version.major, version.minor, version.build, version.revision].contains(&u16::MAX) {
            true => Err(Error::new(format!("{text:?} is not an assembly version: no part may exceed 65534"))),
            false => Ok(version),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}.{}", self.major, self.minor, self.build, self.revision)
    }
}

impl FromStr for Version {
    type Err = Error;

    /// Parses one to four parts; missing ones are zero.
    fn from_str(text: &str) -> Result<Self> {
        let malformed =
            || Error::new(format!("{text:?} is not a version: up to four numbers from 0 to 65535 are needed"));
        let mut parts = [0; 4];
        for (index, part) in text.split('.').enumerate() {
            *parts.get_mut(index).ok_or_else(malformed)? = part.trim().parse().map_err(|_| malformed())?;
        }
        Ok(Self::new(parts[0], parts[1], parts[2], parts[3]))
    }
}

/// What a name says about its publisher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PublicKeyToken {
    /// A partial name that does not say.
    #[default]
    Unspecified,
    /// `PublicKeyToken=null`: no strong name.
    Null,
    /// The token of a strong name.
    Token([u8; 8]),
}

impl PublicKeyToken {
    /// The token of a strong name.
    pub fn bytes(self) -> Option<[u8; 8]> {
        match self {
            Self::Token(token) => Some(token),
            Self::Unspecified | Self::Null => None,
        }
    }

    /// The token of a key; `Null` if the key is empty.
    pub fn of_key(public_key: &[u8]) -> Self {
        if public_key.is_empty() { Self::Null } else { Self::Token(public_key_token(public_key)) }
    }

    fn of_bytes(token: &[u8]) -> Result<Self> {
        if token.is_empty() {
            return Ok(Self::Null);
        }
        token.try_into().map(Self::Token).map_err(|_| Error::new("a public key token must have eight bytes"))
    }
}

impl fmt::Display for PublicKeyToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.bytes().map_or_else(|| "null".to_owned(), hex::encode))
    }
}

/// A full or partial assembly name. Names read from metadata are always full.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AssemblyName {
    /// The simple name.
    pub name: String,
    /// The version.
    pub version: Option<Version>,
    /// The culture; empty if neutral.
    pub culture: Option<String>,
    /// The token of the publisher's key.
    pub token: PublicKeyToken,
    /// The whole key where it is known, and otherwise empty.
    pub public_key: Vec<u8>,
    /// The flags.
    pub flags: AssemblyFlags,
}

impl AssemblyName {
    /// A partial name that has only the simple name.
    pub fn simple(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Sets the key, its token and the flag that goes with it. An empty key means no strong name.
    pub fn set_public_key(&mut self, public_key: &[u8]) {
        self.token = PublicKeyToken::of_key(public_key);
        self.public_key = public_key.to_vec();
        self.flags.set(AssemblyFlags::PUBLIC_KEY, !public_key.is_empty());
    }

    /// Whether the name has a public key token.
    pub fn is_strong(&self) -> bool {
        self.token.bytes().is_some()
    }

    /// The culture, empty if neutral or not given.
    pub fn culture_name(&self) -> &str {
        self.culture.as_deref().unwrap_or_default()
    }

    pub(crate) fn from_columns(
        name: &str,
        version: Version,
        culture: &str,
        key: &[u8],
        flags: AssemblyFlags,
    ) -> Result<Self> {
        let mut name = Self { version: Some(version), culture: Some(culture.to_owned()), flags, ..Self::simple(name) };
        if flags.contains(AssemblyFlags::PUBLIC_KEY) {
            name.set_public_key(key);
        } else {
            name.token = PublicKeyToken::of_bytes(key)?;
        }
        Ok(name)
    }

    fn set_property(&mut self, key: &str, value: &str) -> Result<()> {
        let bytes = || match value.eq_ignore_ascii_case("null") {
            true => Ok(Vec::new()),
            false => hex::decode(value).map_err(|_| Error::new(format!("{value:?} is not hexadecimal"))),
        };
        match key {
            "version" => self.version = Some(value.parse()?),
            "culture" => self.culture = Some(if value.eq_ignore_ascii_case("neutral") { "" } else { value }.to_owned()),
            "publickeytoken" => self.token = PublicKeyToken::of_bytes(&bytes()?)?,
            "publickey" => self.set_public_key(&bytes()?),
            "retargetable" => self.flags.set(AssemblyFlags::RETARGETABLE, value.eq_ignore_ascii_case("yes")),
            // The .NET Framework ignores properties that it does not know.
            _ => {}
        }
        Ok(())
    }
}

/// Splits at commas and then at equals signs, honouring quotes and backslashes.
fn split_display_name(text: &str) -> Result<Vec<Vec<String>>> {
    let (mut parts, mut part, mut word) = (Vec::new(), Vec::new(), String::new());
    let mut quote = None;
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => word.push(chars.next().ok_or_else(|| Error::new("it ends in a backslash"))?),
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => word.push(c),
            '"' | '\'' if word.trim().is_empty() => quote = Some(c),
            '=' | ',' => {
                part.push(std::mem::take(&mut word).trim().to_owned());
                if c == ',' {
                    parts.push(std::mem::take(&mut part));
                }
            }
            _ => word.push(c),
        }
    }
    part.push(word.trim().to_owned());
    parts.push(part);
    if quote.is_some() { Err(Error::new("a quote is not closed")) } else { Ok(parts) }
}

fn parse_display_name(text: &str) -> Result<AssemblyName> {
    let parts = split_display_name(text)?;
    let mut name = match parts.first().map(Vec::as_slice) {
        Some([name]) if !name.is_empty() && !name.contains('\0') => AssemblyName::simple(name),
        _ => return Err(Error::new("it must start with a simple name")),
    };
    let mut seen = rustc_hash::FxHashSet::default();
    for part in &parts[1..] {
        let [key, value] = part.as_slice() else {
            return Err(Error::new("each property must have the form Key=Value"));
        };
        if !seen.insert(key.to_ascii_lowercase()) {
            return Err(Error::new(format!("{key} is given twice")));
        }
        name.set_property(&key.to_ascii_lowercase(), value)?;
    }
    Ok(name)
}

impl FromStr for AssemblyName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse_display_name(text).map_err(|error| Error::new(format!("{text:?} is not an assembly name: {error}")))
    }
}

fn write_escaped(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    for c in text.chars() {
        if matches!(c, ',' | '=' | '"' | '\'' | '\\') {
            f.write_char('\\')?;
        }
        f.write_char(c)?;
    }
    Ok(())
}

impl fmt::Display for AssemblyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_escaped(f, &self.name)?;
        if let Some(version) = self.version {
            write!(f, ", Version={version}")?;
        }
        if let Some(culture) = &self.culture {
            f.write_str(", Culture=")?;
            write_escaped(f, if culture.is_empty() { "neutral" } else { culture })?;
        }
        if self.token != PublicKeyToken::Unspecified {
            write!(f, ", PublicKeyToken={}", self.token)?;
        }
        if self.flags.contains(AssemblyFlags::RETARGETABLE) {
            f.write_str(", Retargetable=Yes")?;
        }
        Ok(())
    }
}
