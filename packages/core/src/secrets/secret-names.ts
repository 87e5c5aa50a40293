const CREDENTIAL_WORDS =
  /token|secret|passw(?:or)?d|credential|bearer|cookie|authorization|auth[-_]?header|session[-_]?id|connection[-_]?string|(?:api|access|private|ssh|session|signing|encryption|license)[-_]?key/;
const LAST_WORD = /(?:^|[^a-z])(?:key|pat|pass|passphrase|auth|jwt)$|[^a-z]pwd$/;
const LAST_CAMEL_CASE_WORD = /[A-Za-z](?:Key|Pat|Pass|Passphrase|Auth|Jwt|Pwd)$|[a-z](?:KEY|PAT|JWT)$/;

const PROGRAM_NAME = /(?:cmd|command|exec|helper|module|plugin|process|program|script)$/i;

// These two read a name whose words are joined by `_`.
const NAME_ABOUT_A_SECRET =
  /_(?:path|file|dir|url|uri|endpoint|host|env|var|name|type|mode|method|store|provider|server|mcp|limit|ttl|commit|digest|sha\d*)$|tokenizer|(?:^|_)(?:public|cache|sort|partition|primary|project|space)_key$/;
const SWITCH_NAME = /^_+(?:no|skip|disable|enable|use|with|without|require|allow|ignore)_/;

/** The same few names stand in entry after entry. */
const answers = new Map<string, boolean>();

/** The names that Claude Code itself treats as holding a credential. */
export function isCredentialName(name: string): boolean {
  return CREDENTIAL_WORDS.test(name.toLowerCase());
}

/** Those, and names such as `STRIPE_KEY` or `dbPass`. */
export function isSecretName(name: string): boolean {
  return isCredentialName(name) || LAST_WORD.test(name.toLowerCase()) || LAST_CAMEL_CASE_WORD.test(name);
}

/** Whether the value itself is the secret, as it is not for `TOKEN_FILE` or `PASSWORD_COMMAND`. */
export function holdsSecret(name: string): boolean {
  let holds = answers.get(name);
  if (holds === undefined) {
    // `Pwd` is the password of a connection string. The shell's `PWD` is a path, and so harmless.
    holds = isSecretName(name)
      ? !holdsProgram(name) && !NAME_ABOUT_A_SECRET.test(wordsOf(name))
      : name.toLowerCase() === 'pwd';
    answers.set(name, holds);
  }
  return holds;
}

export function holdsProgram(name: string): boolean {
  return PROGRAM_NAME.test(name);
}

/** Whether the word after this one is a secret, as it is after `--token` and not after `--no-auth`. */
export function takesSecret(word: string): boolean {
  return (
    word.startsWith('-') && /^--?[\w.-]{1,128}$/.test(word) && holdsSecret(word) && !SWITCH_NAME.test(wordsOf(word))
  );
}

function wordsOf(name: string): string {
  return name.replace(/[-.]|(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
}
