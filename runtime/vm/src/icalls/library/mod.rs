//! The class library's own internal calls: what needs the operating system, or what Rust's libraries do exactly.
//! `stdlib/mscorlib/Native.cs` declares them and states their contracts.

mod address;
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

pub(crate) use console::flush as flush_output;

super::internal_calls! {
    "System.Math" {
        leaf "Abs" => f64::abs,
        leaf "Acos" => f64::acos,
        leaf "Asin" => f64::asin,
        leaf "Atan" => f64::atan,
        leaf "Atan2" => f64::atan2,
        leaf "Ceiling" => f64::ceil,
        leaf "Cos" => f64::cos,
        leaf "Cosh" => f64::cosh,
        leaf "Exp" => f64::exp,
        leaf "Floor" => f64::floor,
        leaf "IEEERemainder" => numbers::ieee_remainder,
        leaf "Log" => f64::ln,
        leaf "Log10" => f64::log10,
        leaf "Pow" => numbers::pow,
        leaf "Sin" => f64::sin,
        leaf "Sinh" => f64::sinh,
        leaf "Sqrt" => f64::sqrt,
        leaf "Tan" => f64::tan,
        leaf "Tanh" => f64::tanh,
    }
    "System.NativeMemory" {
        leaf "Move" => memory::copy,
        leaf "Fill" => memory::fill,
        blocking "Sort" => memory::sort,
        leaf "Find" => vectors::find,
        leaf "FindLast" => vectors::find_last,
        leaf "Reverse" => vectors::reverse,
        leaf "Summarize" => vectors::summarize,
    }
    "System.NativeText" {
        leaf "Category" => text::category,
        leaf "NumericValue" => text::numeric_value,
        leaf "ToUpper" => text::to_upper,
        leaf "ToLower" => text::to_lower,
        leaf "Collate" => collation::collate,
        leaf "CollationHash" => collation::hash,
        leaf "Normalize" => text::normalize,
        leaf "ChangeCase" => text::change_case,
        leaf "Replace" => vectors::replace,
        leaf "FindPair" => vectors::find_pair,
    }
    "System.Text.NativeEncoding" {
        leaf "NarrowAscii" => encodings::narrow_ascii,
        leaf "WidenAscii" => encodings::widen_ascii,
        leaf "BasicRun" => encodings::basic_run,
        leaf "EncodeUtf8" => encodings::encode_utf8,
        leaf "DecodeUtf8" => encodings::decode_utf8,
        leaf "UpperHalf" => encodings::upper_half,
        leaf "ToBase64" => encodings::to_base64,
        leaf "FromBase64" => encodings::from_base64,
    }
    "System.NativeNumber" {
        leaf "Digits" => numbers::digits,
        leaf "FromDigits" => numbers::from_digits,
        leaf "DecimalAdd" => |left, right| decimal::apply(left, right, decimal::Decimal::add),
        leaf "DecimalMultiply" => |left, right| decimal::apply(left, right, decimal::Decimal::multiply),
        leaf "DecimalDivide" => |left, right| decimal::apply(left, right, decimal::Decimal::divide),
        leaf "DecimalRemainder" => |left, right| decimal::apply(left, right, decimal::Decimal::remainder),
        leaf "DecimalCompare" => decimal::compare,
        leaf "DecimalRound" => decimal::round,
        leaf "DecimalDigits" => decimal::digits,
        leaf "DecimalFromDigits" => decimal::from_digits,
    }
    "System.NativeSystem" {
        blocking "ConsoleWrite" => console::write_text,
        blocking "ConsoleWriteBytes" => console::write_bytes,
        blocking "ConsoleFlush" => console::flush,
        leaf "IsTerminal" => terminal::is_terminal,
        leaf "TerminalSize" => terminal::size,
        blocking "ReadKey" => terminal::read_key,
        leaf "WallClock" => system::wall_clock,
        leaf "MonotonicClock" => system::monotonic_clock,
        leaf "LocalOffset" => system::local_offset,
        leaf "RandomBytes" => system::random_bytes,
        leaf "RandomBlock" => system::random_block,
        leaf "ProcessorCount" => system::processor_count,
        leaf "ProcessId" => std::process::id,
        blocking "Terminate" => system::terminate,
        blocking "Query" => system::query,
    }
    "System.IO.NativeFile" {
        blocking "Open" => files::open,
        blocking "Close" => files::close,
        blocking "Read" => files::read,
        blocking "Write" => files::write,
        blocking "SetLength" => files::set_length,
        blocking "Sync" => files::sync,
        blocking "StatusOf" => files::status_of,
        blocking "Status" => files::status,
        blocking "Change" => files::change,
    }
    "System.IO.Compression.NativeDeflate" {
        leaf "Start" => compression::start,
        leaf "End" => compression::end,
        blocking "Step" => compression::step,
        leaf "Checksum" => compression::checksum,
    }
    "System.Diagnostics.NativeProcess" {
        blocking "Spawn" => processes::spawn,
        blocking "Wait" => processes::wait,
        leaf "Kill" => processes::kill,
    }
    "System.Security.Cryptography.NativeHash" {
        leaf "Start" => hashes::start,
        blocking "Update" => hashes::update,
        leaf "Finish" => hashes::finish,
    }
}
