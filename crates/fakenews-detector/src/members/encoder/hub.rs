//! Files of a public model on the Hugging Face hub.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use fakenews_core::write_atomically;
use hf_hub::Cache;
use ureq::tls::{RootCerts, TlsConfig};

use super::files::Attempt;

/// Above the largest encoder that a network can hold.
const MAX_BYTES: u64 = 4 << 30;

/// Where a file of `model` is on disk, after fetching it if need be, or `None` if the hub has none.
///
/// What Hugging Face's own clients have cached is used as it is. The request is ours because
/// `hf-hub`'s ignores the system's certificates, and so fails behind a company's proxy.
pub(super) fn fetch(model: &str, file: &str) -> Attempt<Option<PathBuf>> {
    let cache = Cache::from_env();
    let folder = cache.path().with_file_name("fakenews").join(model.replace('/', "--"));
    let path = cache.model(model.into()).get(file).unwrap_or_else(|| folder.join(file));
    if path.exists() {
        return Ok(Some(path));
    }
    let endpoint = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
    let url = format!("{}/{model}/resolve/main/{file}", endpoint.trim_end_matches('/'));
    let bytes = match agent().get(url).call() {
        Err(ureq::Error::StatusCode(404)) => return Ok(None),
        response => response?.body_mut().with_config().limit(MAX_BYTES).read_to_vec()?,
    };
    fs::create_dir_all(folder)?;
    write_atomically(&path, &bytes)?;
    Ok(Some(path))
}

fn agent() -> ureq::Agent {
    #[allow(deprecated, reason = "the successor of `ring` takes minutes to compile")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    ureq::Agent::config_builder()
        .tls_config(tls.unversioned_rustls_crypto_provider(provider).build())
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_global(Some(Duration::from_secs(3600)))
        .build()
        .new_agent()
}
