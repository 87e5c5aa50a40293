// npm runs this on `npm ci`, `npm pack` and an install from git. It is JavaScript because the tools may not be there yet.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;

/**
 * In a global install from git, npm's nested install inherits `--global` and links its temporary clone into the global
 * folder. The link would dangle once the clone is deleted.
 * @returns {void}
 */
function unlinkTemporaryClone() {
  if (!env._PACOTE_NO_PREPARE_ || env.npm_config_global !== 'true' || !env.npm_config_global_prefix) return;
  const installed = join(
    env.npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules/mcpctl',
  );
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || !existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

/**
 * @param {string[]} args
 * @returns {void}
 */
function node(args) {
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

unlinkTemporaryClone();
if (!existsSync('node_modules/esbuild') && env.npm_execpath) {
  node([
    env.npm_execpath,
    'ci',
    '--global=false',
    '--location=project',
    '--prefix=.',
    '--omit=dev',
    '--ignore-scripts',
  ]);
}
node(['--import', 'tsx', 'scripts/build.ts']);
