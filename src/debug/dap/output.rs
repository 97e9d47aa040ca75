//! The program's standard output and error, as events.

use std::io;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use encoding_rs::{Decoder, UTF_8};
use ferrule_vm::debug::CapturedOutput;

use super::wire::Client;

/// Both streams. What is written to them reaches the client by itself.
#[derive(Clone)]
pub struct Output([Arc<Stream>; 2]);

struct Stream {
    category: &'static str,
    captured: CapturedOutput,
    /// Keeps a character that is cut in two. Its lock also keeps the pieces in order.
    decoder: Mutex<Decoder>,
    client: Arc<Client>,
}

impl Output {
    pub fn capture(client: &Arc<Client>) -> Result<Output> {
        let streams = [("stdout", CapturedOutput::new(io::stdout())?), ("stderr", CapturedOutput::new(io::stderr())?)];
        Ok(Output(streams.map(|(category, captured)| {
            let decoder = Mutex::new(UTF_8.new_decoder_without_bom_handling());
            let stream = Arc::new(Stream { category, captured, decoder, client: client.clone() });
            let pumped = stream.clone();
            std::thread::spawn(move || {
                std::iter::repeat(()).take_while(|()| pumped.captured.wait()).for_each(|()| pumped.send())
            });
            stream
        })))
    }

    /// Sends all that has been written, so that it comes before the next message.
    pub fn flush(&self) {
        self.0.iter().for_each(|stream| stream.send());
    }
}

impl Stream {
    fn send(&self) {
        let mut decoder = self.decoder.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let bytes = self.captured.take();
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(&bytes, &mut text, false);
        if !text.is_empty() {
            self.client.output(self.category, &text);
        }
    }
}
