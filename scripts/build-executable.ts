// Builds `dist/native/mcpctl`. esbuild bundles and Bun compiles the result, so that both builds hold the same
// libraries: left to resolve them itself, Bun puts modules of its own in the place of some, such as `ws`.
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { OutputFile } from 'esbuild';
import { ENTRY, EXECUTABLE, REPOSITORY } from './builds.ts';
import { executableBundle } from './bundle/executable-bundle.ts';
import { NOTICES, noticesFor } from './bundle/notices.ts';

const BUN_FLAGS = [
  '--compile',
  '--aot',
  '--format=esm',
  '--splitting',
  '--minify',
  '--external=*/devtools.js',
  // mcpctl runs in repositories that nobody has vetted. Their `bunfig.toml` could run code, and their `.env` move our files.
  ...['dotenv', 'bunfig', 'tsconfig', 'package-json'].map((file) => `--no-compile-autoload-${file}`),
];

/**
 * Bun calls these warnings, but they describe what we intend: a regular expression is put together at run time
 * (58), and a library's optional add-on or config file will not be loaded from disk (64, 94, 96, 151).
 */
const EXPECTED_NOTES = /^warn: TS100(?:058|064|094|096|151):/;

/** npm installs this platform's binary in a package of `@oven`. Where install scripts run, Bun's own then moves it. */
function findBun(): string {
  const modules = join(REPOSITORY, 'node_modules');
  const name = process.platform === 'win32' ? 'bun.exe' : 'bun';
  const binaries = readdirSync(join(modules, '@oven')).map((platform) => join(modules, '@oven', platform, 'bin', name));
  return binaries.find((path) => existsSync(path)) ?? join(modules, 'bun', 'bin', 'bun.exe');
}

function compile(files: readonly OutputFile[]): void {
  const cwd = mkdtempSync(join(tmpdir(), 'mcpctl-build-'));
  for (const { path, contents } of files) writeFileSync(join(cwd, basename(path)), contents);
  const args = ['build', ...BUN_FLAGS, `--outfile=${EXECUTABLE}`, 'mcpctl.js'];
  const { error, status, stderr } = spawnSync(findBun(), args, { cwd, encoding: 'utf8' });
  rmSync(cwd, { recursive: true });
  if (status !== 0) throw error ?? new Error(`Bun failed:\n${stderr}`);
  const warnings = stderr.match(/^warn: .*/gm)?.filter((warning) => !EXPECTED_NOTES.test(warning)) ?? [];
  if (warnings.length > 0) throw new Error(`Bun gave warnings:\n${warnings.join('\n')}`);
}

const folder = dirname(EXECUTABLE);
const bundled = await executableBundle(ENTRY, folder);

mkdirSync(folder, { recursive: true });
compile(bundled.outputFiles);
copyFileSync('LICENSE', join(folder, 'LICENSE'));
writeFileSync(join(folder, NOTICES), noticesFor([bundled], readFileSync('scripts/bundle/bun-notice.txt', 'utf8')));
