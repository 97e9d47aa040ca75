//! Code bases on the web. A download must have a strong name, and neither the skip list nor the configuration excuses it.

use std::sync::Arc;
use std::time::Duration;

use ferrule_metadata::{AssemblyName, Bytes};
use ferrule_signing::Verdict;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use ureq::Agent;
use ureq::tls::{Certificate, TlsConfig};

use crate::locate::check_identity;
use crate::{AssemblyFile, BindError, Binder, ErrorKind, Origin, Result};

const SIZE_LIMIT: u64 = 512 << 20;
const ANSWER_LIMIT: Duration = Duration::from_secs(30);
const TRANSFER_LIMIT: Duration = Duration::from_secs(600);

impl Binder {
    /// The assembly at `address`, from the download cache if that has `wanted`.
    pub(crate) fn download(&self, address: &str, wanted: Option<&AssemblyName>) -> Result<Arc<AssemblyFile>> {
        if self.is_offline() {
            return Err(BindError::refused(format!("'{address}' is remote code, which a sandbox may not download")));
        }
        if !self.config.allows_remote_code {
            return Err(BindError::refused(format!(
                "'{address}' is remote code; allow it with <loadFromRemoteSources enabled=\"true\"/> in the <runtime> \
                 section of the program's configuration"
            )));
        }
        let cache = self.home.downloads();
        if let Some(name) = wanted
            && cache.exists()?
            && let Some(file) = self.open_stored(&cache, name)?
        {
            return Ok(file);
        }

        let (agent, address) = (agent(), &normalize(address)?);
        let file = AssemblyFile::parse(fetch(&agent, address)?, None, Origin::Download(address.to_owned()))?;
        wanted.map_or(Ok(()), |name| check_identity(name, &file))?;
        match file.verdict()? {
            Verdict::Valid => {}
            verdict => return Err(file.refusal(verdict)),
        }
        let (folder, _) = address.rsplit_once('/').unwrap_or_default();
        cache.add_download(&file, |name| {
            let name_in_url = utf8_percent_encode(name, NON_ALPHANUMERIC).to_string().replace("%2E", ".");
            let bytes = fetch(&agent, &format!("{folder}/{name_in_url}"))?;
            file.check_hash(name, &bytes).map(|()| bytes)
        })?;
        self.open_stored(&cache, &file.name)?.ok_or_else(|| BindError::refused("the download cache was just cleared"))
    }
}

/// Resolves `.`, `..` and doubled slashes, so that the security policy judges the address that the server serves.
pub(crate) fn normalize(address: &str) -> Result<String> {
    let (path, query) = address.split_at(address.find(['?', '#']).unwrap_or(address.len()));
    let mut parts = path.split(['/', '\\']);
    let scheme_and_host = parts.by_ref().take(3).collect::<Vec<_>>().join("/");
    let mut segments = Vec::new();
    for segment in parts {
        match &*percent_decode_str(segment).decode_utf8_lossy() {
            "" | "." => {}
            ".." => _ = segments.pop(),
            // Servers disagree on whether that separates folders.
            name if name.contains(['/', '\\']) => {
                return Err(BindError::refused(format!("'{address}' has an escaped slash in its path")));
            }
            _ => segments.push(segment),
        }
    }
    Ok(format!("{scheme_and_host}/{}{query}", segments.join("/")))
}

#[expect(deprecated, reason = "it lacks only post-quantum key exchange, and what is fetched is public and signed")]
fn agent() -> Agent {
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let system_roots = rustls_native_certs::load_native_certs().certs;
    let roots = system_roots.iter().map(|root| Certificate::from_der(root).to_owned());
    let config = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(roots.into()).unversioned_rustls_crypto_provider(provider).build())
        .timeout_connect(Some(ANSWER_LIMIT))
        .timeout_recv_response(Some(ANSWER_LIMIT))
        .timeout_global(Some(TRANSFER_LIMIT));
    config.build().into()
}

fn fetch(agent: &Agent, address: &str) -> Result<Bytes> {
    let body = agent.get(address.replace(' ', "%20")).call();
    let bytes = body.and_then(|mut response| response.body_mut().with_config().limit(SIZE_LIMIT).read_to_vec());
    bytes
        .map(Bytes::from)
        .map_err(|error| BindError::new(ErrorKind::NotFound, format!("cannot fetch '{address}': {error}")))
}
