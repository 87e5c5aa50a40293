// Node's OpenSSL and Bun's BoringSSL have different codes for some of these.

const UNTRUSTED = "the server's certificate is not trusted; NODE_EXTRA_CA_CERTS can name its authority";
const WANTS_CERTIFICATE =
  'the server wants a client certificate; CLAUDE_CODE_CLIENT_CERT and CLAUDE_CODE_CLIENT_KEY can name one';
const NOT_TLS = 'the TLS handshake failed';

const MEANINGS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the connection was reset',
  ENOTFOUND: 'host not found',
  EAI_AGAIN: 'the host name could not be looked up',
  EHOSTUNREACH: 'the host is unreachable',
  ENETUNREACH: 'the network is unreachable',
  ETIMEDOUT: 'the connection timed out',
  HPE_HEADER_OVERFLOW: "the answer's headers are too large",
  EPROTO: NOT_TLS,
  ERR_SSL_WRONG_VERSION_NUMBER: NOT_TLS,
  ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED: WANTS_CERTIFICATE,
  ERR_SSL_TLSV1_ALERT_CERTIFICATE_REQUIRED: WANTS_CERTIFICATE,
  CERT_HAS_EXPIRED: "the server's certificate has expired",
  ERR_TLS_CERT_ALTNAME_INVALID: "the server's certificate is for another host",
  DEPTH_ZERO_SELF_SIGNED_CERT: UNTRUSTED,
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED,
};

export function describeNetworkError(code: string): string {
  return MEANINGS[code] ?? `the connection failed (${code})`;
}

export function meansUnknownAuthority(code = ''): boolean {
  return MEANINGS[code] === UNTRUSTED;
}
