//! The class library, compiled from the C# beside this crate by Ferrule's own front end.

macro_rules! assemblies {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".dll")))),*]
    };
}

/// The simple name and the bytes of each assembly, `mscorlib` first.
pub static ASSEMBLIES: &[(&str, &[u8])] = assemblies!("mscorlib", "System", "System.Core", "System.Xml");
