import type { FileKind } from '@mcpctl/core';

const MIB = 1024 * 1024;

export interface FileRules {
  readonly maxBytes: number;
  /** Whether comments and trailing commas are read. */
  readonly isJsonc?: boolean;
  /** It is never written, and a byte that is not UTF-8 is passed over, as Claude Code does. */
  readonly isProse?: boolean;
  /** A repository may have planted a symlink here, and Claude Code writes the file without a lock. */
  readonly isInRepository?: boolean;
  /** `new`: mode 600 when created. `always`: on every write. */
  readonly isPrivate?: 'new' | 'always';
}

export const FILE_RULES: Readonly<Record<FileKind, FileRules>> = {
  state: { maxBytes: 256 * MIB, isPrivate: 'new' },
  'user-settings': { maxBytes: 16 * MIB, isJsonc: true },
  'project-settings': { maxBytes: 16 * MIB, isJsonc: true, isInRepository: true },
  managed: { maxBytes: 16 * MIB },
  mcp: { maxBytes: 2 * MIB, isJsonc: true, isInRepository: true },
  pins: { maxBytes: 256 * MIB, isPrivate: 'always' },
  credentials: { maxBytes: 16 * MIB, isPrivate: 'always' },
  keychain: { maxBytes: 16 * MIB },
  'needs-auth': { maxBytes: 16 * MIB },
  argument: { maxBytes: 16 * MIB },
  plugin: { maxBytes: 16 * MIB },
  'repository-plugin': { maxBytes: 16 * MIB, isJsonc: true, isInRepository: true },
  agent: { maxBytes: 16 * MIB, isProse: true },
  other: { maxBytes: 16 * MIB, isJsonc: true },
};

export function sizeLimit(kind: FileKind): string {
  return `the limit of ${FILE_RULES[kind].maxBytes / MIB} MiB`;
}
