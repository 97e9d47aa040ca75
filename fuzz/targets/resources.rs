//! Managed resources in their three forms, Win32 resource and icon files, and configuration files.

#![no_main]

use ferrule_emitter::win32;
use ferrule_fuzz::seeds;
use ferrule_linker::resources::{Entry, Scalar, Value, accessor, binary, resx, text};

const CONFIG: &str = r#"<configuration><runtime><assemblyBinding xmlns="urn:schemas-microsoft-com:asm.v1">
    <probing privatePath="a;b"/><dependentAssembly><assemblyIdentity name="a" publicKeyToken="b77a5c561934e089"/>
    <bindingRedirect oldVersion="1.0.0.0-1.5.0.0" newVersion="2.0.0.0"/><codeBase version="2.0.0.0" href="a.dll"/>
    <publisherPolicy apply="no"/></dependentAssembly></assemblyBinding></runtime></configuration>"#;

ferrule_fuzz::target!(seeds: samples(), check: check);

fn samples() -> Vec<Vec<u8>> {
    let scalars = [("Decimal", "-0.0150"), ("DateTime", "2024-02-29T23:59:58.12"), ("TimeSpan", "-1.02:03:04.5")];
    let scalars = scalars.map(|(kind, text)| Value::Scalar(Scalar::parse(&format!("System.{kind}"), text).unwrap()));
    let values = [Value::String("é\n".into()), Value::Null, Value::Bytes(vec![1, 2])].into_iter().chain(scalars);
    let entries: Vec<_> = values.zip('a'..).map(|(value, name)| Entry { name: name.into(), value }).collect();
    let texts = [text::write(&entries[..1]).unwrap(), resx::write(&entries).unwrap(), CONFIG.into()].map(Vec::from);
    let empty_res = [[0, 0, 0, 0, 32, 0, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0], [0; 16]].concat().repeat(2);
    let icon = vec![0, 0, 1, 0, 1, 0, 1, 1, 0, 0, 1, 0, 32, 0, 4, 0, 0, 0, 22, 0, 0, 0, 1, 2, 3, 4];
    [binary::write(&entries), empty_res, icon].into_iter().chain(texts).chain(seeds::sources("resx")).collect()
}

fn check(bytes: &[u8]) {
    _ = (win32::parse_res(bytes), win32::parse_icon(bytes), ferrule_binder::check_config("a.config", bytes));
    let source = String::from_utf8_lossy(bytes);
    let read = [binary::read(bytes), text::read(&source), resx::read(&source, &mut |name| Ok(name.into()))];
    for entries in read.iter().flatten() {
        let class = accessor::Class { namespace: None, name: "A", is_public: true };
        _ = (binary::write(entries), text::write(entries), resx::write(entries), accessor::csharp(&class, entries));
    }
}
