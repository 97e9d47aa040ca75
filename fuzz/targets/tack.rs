//! The Tack compiler, from the lexer to the image.

#![no_main]

ferrule_fuzz::text_target!(extension: "tack", check: |text| ferrule_fuzz::tools::check_compiler("tack", text));
