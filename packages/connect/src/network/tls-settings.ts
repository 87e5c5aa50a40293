import { createSecureContext, rootCertificates, type SecureContext, type SecureContextOptions } from 'node:tls';
import type { Environment } from '@mcpctl/core';
import { certificatesIn, readPem, systemCertificates } from './certificates.ts';

export interface TlsOptions {
  readonly secureContext?: SecureContext;
  readonly rejectUnauthorized?: boolean;
}

export interface TlsSettings {
  readonly options: TlsOptions;
  /** Settings that were left out. As in Claude Code, they stop nothing, since most servers do not need them. */
  readonly problems: readonly string[];
}

const STORES = ['bundled', 'system'];

/** The runtime reads some of these variables as it starts, which is too late for those from a settings file. */
export async function tlsSettings(env: Environment, withSystemStore: boolean): Promise<TlsSettings> {
  const problems: string[] = [];
  const ca = await authorities(env, withSystemStore, problems);
  const secureContext = createSecureContext({ ca, ...clientCertificate(env, problems) });
  return { options: { secureContext, rejectUnauthorized: env.NODE_TLS_REJECT_UNAUTHORIZED !== '0' }, problems };
}

/** Gives nothing where the runtime's own list will do, since that loads fastest. */
async function authorities(
  env: Environment,
  withSystemStore: boolean,
  problems: string[],
): Promise<string[] | undefined> {
  const { CLAUDE_CODE_CERT_STORE: choice = '', NODE_EXTRA_CA_CERTS: extraFile } = env;
  if (!choice && !extraFile && !withSystemStore) return undefined;
  const named = STORES.filter((store) => choice.toLowerCase().split(/\W+/).includes(store));
  const stores = named.length > 0 ? named : STORES;
  const extra = extraFile ? await certificatesIn(readPem(extraFile)) : [];
  if (extraFile && extra.length === 0) problems.push('NODE_EXTRA_CA_CERTS names no readable PEM certificate');
  return [
    ...extra,
    ...(stores.includes('bundled') ? rootCertificates : []),
    ...(stores.includes('system') && withSystemStore ? await systemCertificates(env) : []),
  ];
}

function clientCertificate(env: Environment, problems: string[]): SecureContextOptions {
  const { CLAUDE_CODE_CLIENT_CERT: certFile, CLAUDE_CODE_CLIENT_KEY: keyFile } = env;
  if (!certFile && !keyFile) return {};
  const cert = certFile && readPem(certFile);
  const key = keyFile && readPem(keyFile);
  if (!cert || !key) {
    problems.push(`CLAUDE_CODE_CLIENT_${cert ? 'KEY' : 'CERT'} names no readable file`);
    return {};
  }
  const options = { cert, key, passphrase: env.CLAUDE_CODE_CLIENT_KEY_PASSPHRASE };
  try {
    createSecureContext({ ...options, ca: [] });
    return options;
  } catch {
    problems.push('the client certificate was not used: it, its key or CLAUDE_CODE_CLIENT_KEY_PASSPHRASE is wrong');
    return {};
  }
}
