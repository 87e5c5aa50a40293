import { readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import tls from 'node:tls';
import type { Environment } from '@mcpctl/core';

/** Where Debian, Fedora, openSUSE, and Alpine or macOS keep their authorities. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const MAX_FILE_BYTES = 16 * 1024 * 1024;
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Bun and Node 22.15 can ask the system, which on macOS and Windows is the only way to its store. Node 20 cannot. */
export function systemCertificates({ SSL_CERT_FILE, SSL_CERT_DIR = '' }: Environment): Promise<string[]> {
  const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };
  const named = [...(SSL_CERT_FILE ? [SSL_CERT_FILE] : []), ...SSL_CERT_DIR.split(delimiter).flatMap(filesIn)];
  const store = getCACertificates?.('system') ?? SYSTEM_BUNDLES.map(readPem);
  return certificatesIn([...named.map(readPem), ...store].join('\n'));
}

/** Only the sound ones, since Bun refuses a whole list for one that is damaged. */
export async function certificatesIn(pem: string): Promise<string[]> {
  const { X509Certificate } = await import('node:crypto');
  return [...new Set(pem.match(CERTIFICATE))].flatMap((text) => {
    try {
      return [new X509Certificate(text).toString()];
    } catch {
      return [];
    }
  });
}

/** Empty for anything but a readable, regular file, so that a pipe is never waited on. */
export function readPem(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
