// `guard install --system` writes to /etc, and background sessions outlive us. Both are tried only in namespaces.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmdirSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MANAGED = '/etc/claude-code';
const TMPFS = 0x01021994;
const AS_ROOT = process.getuid?.() === 0 ? [] : ['--map-root-user'];
const NAMESPACES = [...AS_ROOT, '--mount', '--pid', '--fork', '--mount-proc', '--kill-child'];
const PRIVATE_ETC = `set -e
mount -t tmpfs none "$0"
mkdir "$0/changes" "$0/work"
mount -t overlay none -o "lowerdir=/etc,upperdir=$0/changes,workdir=$0/work" /etc
mkdir -p ${MANAGED}
mount -t tmpfs -o mode=755 none ${MANAGED}
exec "$@"`;

export function isIsolated(): boolean {
  return process.pid === 1 && existsSync(MANAGED) && statfsSync(MANAGED).type === TMPFS;
}

/** Runs this script again with an empty managed folder of its own. Gives its exit status, or nothing if that cannot be had. */
export function rerunIsolated(): number | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'mcpctl-etc-'));
  const run = (words: readonly string[], stdio: 'ignore' | 'inherit'): number =>
    spawnSync('unshare', [...NAMESPACES, 'sh', '-c', PRIVATE_ETC, folder, ...words], { stdio }).status ?? 1;
  try {
    if (run(['true'], 'ignore') !== 0) return undefined;
    return run([process.execPath, ...process.execArgv, ...process.argv.slice(1)], 'inherit');
  } finally {
    rmdirSync(folder);
  }
}
