const CREDENTIAL_WORDS =
  /token|secret|passw(?:or)?d|credential|bearer|cookie|authorization|auth[-_]?header|session[-_]?id|connection[-_]?string|(?:api|access|private|ssh|session|signing|encryption|license)[-_]?key/i;
const LAST_WORD = /(?:^|[^a-z])(?:key|pat|pass|passphrase|auth|jwt)$/i;
const LAST_CAMEL_CASE_WORD = /[A-Za-z](?:Key|Pat|Pass|Passphrase|Auth|Jwt)$|[a-z](?:KEY|PAT|JWT)$/;

/** The names that Claude Code itself treats as holding a credential. */
export function isCredentialName(name: string): boolean {
  return CREDENTIAL_WORDS.test(name);
}

/** Those, and names such as `STRIPE_KEY` or `dbPass`. */
export function isSecretName(name: string): boolean {
  return isCredentialName(name) || LAST_WORD.test(name) || LAST_CAMEL_CASE_WORD.test(name);
}
