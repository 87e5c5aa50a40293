// Node can read certificates but not make them, and the tests need nothing besides Node and git.
import { generateKeyPairSync, sign } from 'node:crypto';

export interface Certificate {
  key: string;
  cert: string;
  /** For a server that wants a client certificate from this authority. */
  ca?: string;
}

// Bun's TLS does not offer Ed25519.
const ECDSA_SHA256 = sequence(der(0x06, Buffer.from([42, 134, 72, 206, 61, 4, 3, 2])));
const COMMON_NAME = der(0x06, Buffer.from([85, 4, 3]));
const ALTERNATIVE_NAMES = der(0x06, Buffer.from([85, 29, 17]));

/** A self-signed certificate for one IPv4 address. */
export function certificateFor(address: string): Certificate {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const name = sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, Buffer.from(address)))));
  const version3 = der(0xa0, der(0x02, Buffer.from([2])));
  const serialNumber = der(0x02, Buffer.from([1]));
  const validity = sequence(der(0x17, Buffer.from('200101000000Z')), der(0x18, Buffer.from('99991231235959Z')));
  const addresses = sequence(der(0x87, Buffer.from(address.split('.').map(Number))));
  const extensions = der(0xa3, sequence(sequence(ALTERNATIVE_NAMES, der(0x04, addresses))));
  const key = publicKey.export({ type: 'spki', format: 'der' });
  const body = sequence(version3, serialNumber, ECDSA_SHA256, name, validity, name, key, extensions);
  const signed = sequence(body, ECDSA_SHA256, der(0x03, Buffer.from([0]), sign('sha256', body, privateKey)));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    cert: `-----BEGIN CERTIFICATE-----\n${signed.toString('base64')}\n-----END CERTIFICATE-----\n`,
  };
}

function sequence(...parts: Buffer[]): Buffer {
  return der(0x30, ...parts);
}

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const header = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...header]), content]);
}
