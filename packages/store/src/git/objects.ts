import { git, type Repository } from './git.ts';

export interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly content: Buffer;
}

/**
 * The objects behind some names, in order and without any filter of the repository's. A name that git does not know
 * gives `undefined`, and the list is empty if git fails. No name may hold a line break.
 */
export function readObjects(
  repository: Repository,
  checkout: string,
  names: readonly string[],
): (GitObject | undefined)[] {
  const output = names.length > 0 && git(repository, checkout, ['cat-file', '--batch'], `${names.join('\n')}\n`);
  const objects: (GitObject | undefined)[] = [];
  for (let start = 0; output && start < output.length;) {
    const body = output.indexOf('\n', start) + 1;
    const [, id, type = '', size] = /^(\w+) (\w+) (\d+)\n$/.exec(output.toString('latin1', start, body)) ?? [];
    objects.push(id === undefined ? undefined : { id, type, content: output.subarray(body, body + Number(size)) });
    start = id === undefined ? body : body + Number(size) + 1;
  }
  return objects;
}

/** The contents of those objects that git has as files, by ID. */
export function readBlobs(repository: Repository, checkout: string, ids: readonly string[]): Map<string, Buffer> {
  const wanted = ids.filter((id) => /^[\da-f]+$/.test(id));
  const objects = readObjects(repository, checkout, wanted);
  return new Map(objects.flatMap((each) => (each?.type === 'blob' ? [[each.id, each.content]] : [])));
}
