import fs from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Files } from '../support/sandbox.ts';
import type { Case } from './case.ts';

const WATCHED = /^(\.mcp|\.claude|settings|settings\.local|managed-settings|managed-mcp)\.json$/;
const PROJECT_KEYS = [
  'mcpServers',
  'enabledMcpjsonServers',
  'disabledMcpjsonServers',
  'enableAllProjectMcpServers',
  'disabledMcpServers',
  'enabledMcpServers',
  'hasTrustDialogAccepted',
];

/** What the config files under a folder mean, by their relative paths. */
export function configFiles(c: Case, root: string, portable: (text: string) => string): Files {
  const files: Files = {};
  for (const path of filesUnder(root)) {
    const key = relative(root, path);
    if (c.ignoreFiles?.includes(key) || !(WATCHED.test(basename(path)) || key in (c.files ?? {}))) continue;
    const text = portable(fs.readFileSync(path, 'utf8'));
    files[key] = c.exactFiles?.includes(key) ? text : meaning(key, text);
  }
  return files;
}

function filesUnder(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return entry.name === '.git' ? [] : filesUnder(join(folder, entry.name));
    return entry.isFile() ? [join(folder, entry.name)] : [];
  });
}

function meaning(path: string, text: string): unknown {
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    return text;
  }
  if (basename(path) !== '.claude.json') return value;
  const projects = Object.entries<Files | null>(value?.projects ?? {}).map(([folder, record]) => [
    folder,
    withoutEmpty(Object.fromEntries(PROJECT_KEYS.map((key) => [key, record?.[key]]))),
  ]);
  return withoutEmpty({ mcpServers: value?.mcpServers, projects: withoutEmpty(Object.fromEntries(projects)) });
}

function withoutEmpty(object: Files): Files | null {
  const kept = Object.entries(object).filter(
    ([, value]) => value && (typeof value !== 'object' || Object.keys(value).length > 0),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : null;
}
