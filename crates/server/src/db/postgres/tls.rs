//! `sslmode` and its files, as libpq reads them. The exception is `require`, which checks all that `verify-full` does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::der::oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_CE_SUBJECT_ALT_NAME};
use x509_cert::der::{Decode, Encode};
use x509_cert::{Certificate, TbsCertificate};

use super::conninfo::Keys;
use crate::db::{DatabaseError, Result};

#[derive(Clone)]
pub struct Tls {
    attempts: &'static [SslMode],
    roots: Roots,
    checks_name: bool,
    /// Our own certificate and its key.
    identity: Option<(PathBuf, PathBuf)>,
    sends_name: bool,
}

#[derive(Clone, PartialEq)]
enum Roots {
    Unchecked,
    System,
    File(PathBuf),
}

impl Tls {
    /// Takes its keys out. `own_file` finds a file in the user's folder for libpq.
    pub fn take(keys: &mut Keys, own_file: impl Fn(&str) -> Option<PathBuf>) -> Result<Self> {
        let refuse = |reason: &str| Err(DatabaseError(reason.into()));
        let named =
            keys.remove("sslrootcert").map(|it| if it == "system" { Roots::System } else { Roots::File(it.into()) });
        let mode = keys.remove("sslmode");
        let mode = mode.as_deref().unwrap_or(if named == Some(Roots::System) { "verify-full" } else { "prefer" });
        let attempts: &[SslMode] = match mode {
            "disable" => &[SslMode::Disable],
            "allow" => &[SslMode::Disable, SslMode::Prefer],
            "prefer" => &[SslMode::Prefer, SslMode::Disable],
            "require" | "verify-ca" | "verify-full" => &[SslMode::Require],
            _ => return refuse("sslmode must be disable, allow, prefer, require, verify-ca or verify-full"),
        };
        let roots = match (mode, named, own_file("root.crt").map(Roots::File)) {
            ("disable", ..) => Roots::Unchecked,
            ("require", named, _) => named.unwrap_or(Roots::System),
            ("verify-full", named, own) => named.or(own).unwrap_or(Roots::System),
            // Anybody can get a public authority's certificate for some name.
            (_, Some(Roots::System), _) => return refuse("sslrootcert=system needs sslmode=verify-full"),
            ("verify-ca", None, None) => return refuse("sslmode=verify-ca needs sslrootcert=FILE"),
            (_, named, own) => named.or(own).unwrap_or(Roots::Unchecked),
        };
        let mut file = |key, name| keys.remove(key).map(PathBuf::from).or_else(|| own_file(name));
        let identity = match (file("sslcert", "postgresql.crt"), file("sslkey", "postgresql.key")) {
            (Some(_), None) if mode != "disable" => return refuse("sslcert needs sslkey=FILE"),
            (certificate, key) => certificate.zip(key).filter(|_| mode != "disable"),
        };
        let sends_name = keys.remove("sslsni").is_none_or(|sends| sends != "0");
        Ok(Tls { attempts, roots, checks_name: matches!(mode, "require" | "verify-full"), identity, sends_name })
    }

    pub fn attempts(&self) -> &'static [SslMode] {
        self.attempts
    }

    /// Reads the files anew, so that a renewed certificate needs no restart.
    pub fn connector(&self) -> Result<MakeRustlsConnect> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but needs no more tools to build")]
        let provider = Arc::new(crypto::ring::default_provider());
        let (listed, system) = match &self.roots {
            Roots::Unchecked => (Vec::new(), Vec::new()),
            Roots::System => (Vec::new(), rustls_native_certs::load_native_certs().certs),
            Roots::File(file) => (certificates("sslrootcert", file)?, Vec::new()),
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(listed.iter().cloned().chain(system));
        if self.roots == Roots::System && roots.is_empty() {
            return Err(DatabaseError("the system has no root certificates: give sslrootcert or SSL_CERT_FILE".into()));
        }
        let verifier = Verifier {
            roots: (self.roots != Roots::Unchecked).then_some(roots),
            listed,
            checks_name: self.checks_name,
            algorithms: provider.signature_verification_algorithms,
        };
        let failed = |error: Error| DatabaseError(format!("cannot set TLS up: {error}"));
        let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let builder = builder.map_err(failed)?.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            Some((certificate, key)) => {
                let key = PrivateKeyDer::from_pem_file(key).map_err(unreadable("sslkey", key))?;
                builder.with_client_auth_cert(certificates("sslcert", certificate)?, key).map_err(failed)?
            }
            None => builder.with_no_client_auth(),
        };
        config.enable_sni = self.sends_name;
        config.alpn_protocols = vec![b"postgresql".into()];
        Ok(MakeRustlsConnect::new(config))
    }
}

fn certificates(key: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let all = CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<std::result::Result<Vec<_>, _>>);
    all.and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) })
        .map_err(unreadable(key, file))
}

fn unreadable(key: &str, file: &Path) -> impl Fn(pem::Error) -> DatabaseError {
    move |error| DatabaseError(format!("cannot read the {key} {} as PEM: {error}", file.display()))
}

type Checked<T> = std::result::Result<T, Error>;

#[derive(Debug)]
struct Verifier {
    /// `None` takes any certificate.
    roots: Option<RootCertStore>,
    /// Those in `sslrootcert`.
    listed: Vec<CertificateDer<'static>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Checked<ServerCertVerified> {
        let Some(roots) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let parsed = || ParsedCertificate::try_from(certificate);
        // OpenSSL marks a self-signed certificate as an authority's, which rustls takes from no server.
        if self.listed.contains(certificate) {
            check_dates(&fields(certificate)?, now)?;
        } else {
            verify_server_cert_signed_by_trust_anchor(&parsed()?, roots, intermediates, now, self.algorithms.all)?;
        }
        if self.checks_name && (self.listed.is_empty() || !has_only_common_name(&fields(certificate)?, name)) {
            verify_server_name(&parsed()?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    /// By the key alone, which also serves a certificate of X.509 version 1.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        let key = fields(certificate)?.subject_public_key_info.to_der().map_err(|_| CertificateError::BadEncoding)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn fields(certificate: &CertificateDer) -> Checked<TbsCertificate> {
    Ok(Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)?.tbs_certificate)
}

fn check_dates(certificate: &TbsCertificate, now: UnixTime) -> Checked<()> {
    let dates = certificate.validity;
    match now.as_secs() {
        now if now < dates.not_before.to_unix_duration().as_secs() => Err(CertificateError::NotValidYet.into()),
        now if now > dates.not_after.to_unix_duration().as_secs() => Err(CertificateError::Expired.into()),
        _ => Ok(()),
    }
}

/// The certificates that PostgreSQL's manual teaches have their host's name in the subject, and nowhere else.
fn has_only_common_name(certificate: &TbsCertificate, name: &ServerName) -> bool {
    let has_others = certificate.extensions.iter().flatten().any(|it| it.extn_id == ID_CE_SUBJECT_ALT_NAME);
    let common = certificate.subject.0.iter().flat_map(|part| part.0.iter()).find(|it| it.oid == COMMON_NAME);
    !has_others && common.is_some_and(|common| common.value.value().eq_ignore_ascii_case(name.to_str().as_bytes()))
}
