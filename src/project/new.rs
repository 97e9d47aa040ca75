//! `ferrule new`: a project to start from.

use std::fs;
use std::path::{self, Path};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::FILE_NAME;
use super::file::FORMAT;
use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOL: Tool = Tool {
    name: "new",
    summary: "Start a project",
    usage: "[flags] FOLDER",
    examples: &["new hello", "new --language vb --library Shapes"],
    syntax: Syntax::Long,
    flags: &[&[
        Flag::value(&["language"], "cs|vb|tack", "The language of the first source file (default: cs)"),
        Flag::switch(&["library"], "Make a library, not a program"),
    ]],
    run,
};

/// A language's extension, with its first program and its first library.
type Templates = (&'static str, &'static str, &'static str);

const CSHARP: Templates = (
    "cs",
    r#"using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine("Hello, world!");
    }
}
"#,
    r#"public class Greeter
{
    public virtual string Greet(string name) => "Hello, " + name + "!";
}
"#,
);

const BASIC: Templates = (
    "vb",
    r#"Imports System

Module Program
    Sub Main()
        Console.WriteLine("Hello, world!")
    End Sub
End Module
"#,
    r#"Public Class Greeter
    Public Overridable Function Greet(name As String) As String
        Return "Hello, " & name & "!"
    End Function
End Class
"#,
);

const TACK: Templates = (
    "tack",
    r#"open System

let Main() = Console.WriteLine("Hello, world!")
"#,
    r#"class Greeter =
  member Greet(name: string) = "Hello, " ^ name ^ "!"
end
"#,
);

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let [folder] = &arguments.operands[..] else { bail!("name the project's folder") };
    let (extension, program, library) =
        arguments.choice("language", &[("cs", CSHARP), ("vb", BASIC), ("tack", TACK)])?;
    let (kind, stem, source, verb) = if arguments.is_on("library") {
        ("library", "Greeter", library, "build")
    } else {
        ("exe", "Program", program, "run")
    };
    let root = Path::new(folder);
    let name = assembly_name(&root.canonicalize().or_else(|_| path::absolute(root))?);
    let description = format!(
        "format = {FORMAT}\n\n[assembly.{name}]\nkind = \"{kind}\"\nversion = \"0.1.0.0\"\nsources = [\"src/**/*.{extension}\"]\n"
    );
    let mut contents =
        vec![(root.join(format!("src/{stem}.{extension}")), source), (root.join(FILE_NAME), &description)];
    for (path, _) in &contents {
        ensure!(!path.exists(), "'{}' already exists", path.display());
    }
    contents.extend(Some((root.join(".gitignore"), "/bin\n*.snk\n")).filter(|(path, _)| !path.exists()));
    fs::create_dir_all(root.join("src")).with_context(|| format!("cannot make '{folder}'"))?;
    contents.iter().try_for_each(|(path, text)| files::write(path, text.as_bytes()))?;
    files::print(&format!("Made '{folder}'. Try: ferrule {verb} {folder}\n"))?;
    Ok(ExitCode::SUCCESS)
}

/// The folder's name, as a TOML key that can also name a file.
fn assembly_name(folder: &Path) -> String {
    let name = folder.file_name().map_or("App".into(), |name| name.to_string_lossy());
    let name = name.replace(|character: char| !character.is_alphanumeric() && !"-_.".contains(character), "_");
    if name.is_ascii() && !name.contains('.') { name } else { format!("\"{name}\"") }
}
