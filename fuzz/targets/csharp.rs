//! The C# compiler, from the lexer to the image.

#![no_main]

ferrule_fuzz::text_target!(extension: "cs", check: |text| ferrule_fuzz::tools::check_compiler("cs", text));
