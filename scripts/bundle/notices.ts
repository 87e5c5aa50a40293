// The licences of the libraries whose code is in a build.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bundle } from './bundle.ts';

export const NOTICES = 'THIRD-PARTY-NOTICES.txt';

const RULE = `\n\n${'-'.repeat(80)}\n\n`;

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly author?: string | { readonly name: string };
}

export function noticesFor(bundles: readonly Bundle[], ...further: readonly string[]): string {
  const filesByLibrary = new Map<string, Set<string>>();
  for (const { inputs } of bundles.flatMap(({ metafile }) => Object.values(metafile.outputs))) {
    for (const [file, { bytesInOutput }] of Object.entries(inputs)) {
      const [folder] = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [];
      if (folder === undefined || bytesInOutput === 0) continue;
      filesByLibrary.set(folder, (filesByLibrary.get(folder) ?? new Set<string>()).add(file));
    }
  }
  const notices = new Set([...filesByLibrary].map(([folder, files]) => noticeOf(folder, [...files])));
  return `${['This build of mcpctl holds the following software.', ...[...notices].sort(), ...further].join(RULE)}\n`;
}

function noticeOf(folder: string, files: readonly string[]): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json')) as Manifest;
  const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file));
  if (license === undefined && texts.length === 0) throw new Error(`${name} names no licence.`);
  const terms = texts.length > 0 ? texts.map(read) : licenceInReadme(folder);
  const copies = [...new Set(files.flatMap(librariesCopiedInto))].sort();
  return [
    `${name} ${version}${license === undefined ? '' : ` (${license})`}`,
    ...(terms.length > 0 || !author ? terms : [`By ${typeof author === 'string' ? author : author.name}.`]),
    ...(copies.length > 0 ? [`Its makers built these libraries into it: ${copies.join(', ')}.`] : []),
  ].join('\n\n');
}

function licenceInReadme(folder: string): string[] {
  const readmes = readdirSync(folder).filter((file) => /^readme/i.test(file));
  return readmes.flatMap((file) => /^Copyright\b.*/ms.exec(readFileSync(join(folder, file), 'utf8'))?.[0].trim() ?? []);
}

/** The MCP client is itself a bundle, with a comment before each file that went into it. */
function librariesCopiedInto(file: string): string[] {
  const regions = readFileSync(file, 'utf8').matchAll(/^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
  return [...regions].map(([, name = '']) => name);
}
