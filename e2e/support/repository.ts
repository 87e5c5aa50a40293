// A trusted git repository with one commit.
import { PINS } from './files.ts';
import { TRUSTED, type Files, type Sandbox } from './sandbox.ts';
import { scratch } from './scratch.ts';

export function repositoryWith(files: Files): Sandbox {
  const sandbox = scratch(TRUSTED);
  sandbox.git('project', 'init', '--quiet', '--initial-branch', 'main');
  commit(sandbox, files);
  return sandbox;
}

/** Leaves the index as a pull would. */
export function commit(sandbox: Sandbox, files: Files, folder: string = 'project'): void {
  sandbox.write(files);
  sandbox.git(folder, 'add', '--all');
  sandbox.git(folder, 'commit', '--quiet', '--message', 'change');
}

export function pinsOf(sandbox: Sandbox, folder: string = 'project'): ReturnType<Sandbox['json']> {
  return sandbox.json(PINS).projects[sandbox.path(folder)];
}
