//! The Visual Basic compiler, from the lexer to the image.

#![no_main]

ferrule_fuzz::text_target!(extension: "vb", check: |text| ferrule_fuzz::tools::check_compiler("vb", text));
