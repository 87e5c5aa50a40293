// Puts the executable in a folder. Usage: npm run install:executable [-- FOLDER]
import { copyFileSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { EXECUTABLE } from './builds.ts';

const name = basename(EXECUTABLE);
// npm runs scripts in the repository, and keeps the folder that the user was in as INIT_CWD.
const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? join(homedir(), '.local', 'bin'));

/** By renaming, which also works while the old one is running, and replaces a link rather than what it points at. */
function install(): void {
  const temporary = join(folder, `.${name}.${process.pid}`);
  mkdirSync(folder, { recursive: true });
  try {
    copyFileSync(EXECUTABLE, temporary);
    renameSync(temporary, join(folder, name));
  } finally {
    rmSync(temporary, { force: true });
  }
}

function pathWarning(): string | undefined {
  const holders = (process.env.PATH ?? '').split(delimiter).filter((each) => existsSync(join(each, name)));
  const position = holders.findIndex((each) => realpathSync(each) === realpathSync(folder));
  if (position < 0) return `${folder} is not on your PATH. Add it in your shell's profile to run \`mcpctl\` by name.`;
  return position > 0 ? `The ${name} in ${holders[0]} comes first on your PATH. Remove it to use this one.` : undefined;
}

try {
  install();
  console.log(`Installed ${join(folder, name)}`);
  const warning = pathWarning();
  if (warning !== undefined) console.error(warning);
} catch (error) {
  console.error(`Cannot install in ${folder}: ${(error as Error).message}`);
  process.exitCode = 1;
}
