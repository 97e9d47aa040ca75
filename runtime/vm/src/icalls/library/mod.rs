//! The class library's own internal calls: what needs the operating system, or what Rust's libraries do exactly.
//! `stdlib/mscorlib/Native.cs` declares them and states their contracts.

mod address;
mod ciphers;
mod collation;
mod compression;
mod console;
mod decimal;
mod encodings;
mod files;
mod hashes;
mod memory;
mod numbers;
mod processes;
mod system;
mod terminal;
mod text;
mod vectors;
mod zones;

pub(crate) use console::{finish as finish_output, flush as flush_output};

super::internal_calls! {
    "System.Math" {
        leaf "Abs" harmless => f64::abs,
        leaf "Acos" harmless => f64::acos,
        leaf "Asin" harmless => f64::asin,
        leaf "Atan" harmless => f64::atan,
        leaf "Atan2" harmless => f64::atan2,
        leaf "Ceiling" harmless => f64::ceil,
        leaf "Cos" harmless => f64::cos,
        leaf "Cosh" harmless => f64::cosh,
        leaf "Exp" harmless => f64::exp,
        leaf "Floor" harmless => f64::floor,
        leaf "IEEERemainder" harmless => numbers::ieee_remainder,
        leaf "Log" harmless => f64::ln,
        leaf "Log10" harmless => f64::log10,
        leaf "Pow" harmless => numbers::pow,
        leaf "Sin" harmless => f64::sin,
        leaf "Sinh" harmless => f64::sinh,
        leaf "Sqrt" harmless => f64::sqrt,
        leaf "Tan" harmless => f64::tan,
        leaf "Tanh" harmless => f64::tanh,
    }
    "System.NativeMemory" {
        leaf "Move" guarded => memory::copy,
        leaf "Fill" guarded => memory::fill,
        blocking "Sort" harmless => memory::sort,
        leaf "Find" harmless => vectors::find,
        leaf "FindLast" harmless => vectors::find_last,
        leaf "Reverse" harmless => vectors::reverse,
        leaf "Summarize" harmless => vectors::summarize,
    }
    "System.NativeText" {
        leaf "Category" harmless => text::category,
        leaf "NumericValue" harmless => text::numeric_value,
        leaf "ToUpper" harmless => text::to_upper,
        leaf "ToLower" harmless => text::to_lower,
        leaf "Collate" harmless => collation::collate,
        leaf "CollationHash" harmless => collation::hash,
        leaf "Normalize" harmless => text::normalize,
        leaf "ChangeCase" harmless => text::change_case,
        leaf "Replace" harmless => vectors::replace,
        leaf "FindPair" harmless => vectors::find_pair,
        leaf "AlikeButForCase" harmless => vectors::alike_but_for_case,
    }
    "System.Text.NativeEncoding" {
        leaf "NarrowAscii" harmless => encodings::narrow_ascii,
        leaf "WidenAscii" harmless => encodings::widen_ascii,
        leaf "BasicRun" harmless => encodings::basic_run,
        leaf "EncodeUtf8" harmless => encodings::encode_utf8,
        leaf "DecodeUtf8" harmless => encodings::decode_utf8,
        leaf "UpperHalf" harmless => encodings::upper_half,
        leaf "ToBase64" harmless => encodings::to_base64,
        leaf "FromBase64" harmless => encodings::from_base64,
    }
    "System.NativeNumber" {
        leaf "Digits" harmless => numbers::digits,
        leaf "FromDigits" harmless => numbers::from_digits,
        leaf "DecimalAdd" harmless => |left, right| decimal::apply(left, right, decimal::Decimal::add),
        leaf "DecimalMultiply" harmless => |left, right| decimal::apply(left, right, decimal::Decimal::multiply),
        leaf "DecimalDivide" harmless => |left, right| decimal::apply(left, right, decimal::Decimal::divide),
        leaf "DecimalRemainder" harmless => |left, right| decimal::apply(left, right, decimal::Decimal::remainder),
        leaf "DecimalCompare" harmless => decimal::compare,
        leaf "DecimalRound" harmless => decimal::round,
        leaf "DecimalDigits" harmless => decimal::digits,
        leaf "DecimalFromDigits" harmless => decimal::from_digits,
    }
    "System.NativeSystem" {
        blocking "ConsoleWrite" harmless => console::write_text,
        blocking "ConsoleWriteBytes" harmless => console::write_bytes,
        blocking "ConsoleFlush" harmless => console::flush,
        leaf "IsTerminal" harmless => terminal::is_terminal,
        leaf "TerminalSize" harmless => terminal::size,
        blocking "ReadKey" harmless => terminal::read_key,
        leaf "WallClock" harmless => system::wall_clock,
        leaf "MonotonicClock" harmless => system::monotonic_clock,
        leaf "CatchInterrupts" => terminal::catch_interrupts,
        blocking "AwaitInterrupt" => terminal::await_interrupt,
        leaf "RandomBytes" harmless => system::random_bytes,
        leaf "RandomBlock" harmless => system::random_block,
        leaf "ProcessorCount" harmless => system::processor_count,
        leaf "ProcessId" harmless => std::process::id,
        managed "Terminate" guarded => system::terminate,
        blocking "Query" guarded => system::query,
    }
    "System.IO.NativeFile" {
        blocking "Open" guarded => files::open,
        blocking "Close" guarded => files::close,
        blocking "Read" guarded => files::read,
        blocking "Write" guarded => files::write,
        blocking "SetLength" guarded => files::set_length,
        blocking "Sync" guarded => files::sync,
        blocking "StatusOf" guarded => files::status_of,
        blocking "Status" guarded => files::status,
        blocking "Change" guarded => files::change,
    }
    "System.IO.Compression.NativeDeflate" {
        leaf "Start" harmless => compression::start,
        leaf "End" harmless => compression::end,
        blocking "Step" harmless => compression::step,
        leaf "Checksum" harmless => compression::checksum,
    }
    "System.Diagnostics.NativeProcess" {
        blocking "Spawn" => processes::spawn,
        blocking "Wait" => processes::wait,
        leaf "Kill" => processes::kill,
    }
    "System.NativeZone" {
        blocking "Open" harmless => zones::open,
        leaf "Close" harmless => zones::close,
        leaf "PeriodAt" harmless => zones::period_at,
    }
    "System.Security.Cryptography.NativeCipher" {
        blocking "GenerateRsa" harmless => ciphers::generate_rsa,
        blocking "ApplyRsa" harmless => ciphers::apply_rsa,
        blocking "ApplyAes" harmless => ciphers::apply_aes,
    }
    "System.Security.Cryptography.NativeHash" {
        leaf "Start" harmless => hashes::start,
        blocking "Update" harmless => hashes::update,
        leaf "Finish" harmless => hashes::finish,
    }
}
