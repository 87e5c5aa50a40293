// The one write path: lock, check that nothing changed since it was read, stage every file, then commit them all.
import { join } from 'node:path';
import { applyChanges, isUserError, UserError, type ConfigFile, type FileEdit } from '@mcpctl/core';
import { FILE_RULES, sizeLimit } from '../files/file-kinds.ts';
import { fileTarget } from './file-target.ts';
import { tokenFolder } from '../tokens/token-folder.ts';
import { editedText } from '../jsonc/edit.ts';
import type { Pieces } from '../jsonc/fold.ts';
import { keychainTarget } from '../tokens/keychain.ts';
import { acquire, type Lock, type Release } from './lock.ts';
import { mergeEdits } from './merge-edits.ts';
import type { Machine } from '../machine.ts';
import type { WriteTarget, Staged } from './target.ts';
import { readFile, required } from '../files/read-file.ts';
import { writing } from '../files/system-errors.ts';

/** Only a writer that takes no lock can make more than two necessary. */
const MAX_ATTEMPTS = 20;

export interface Plan {
  /** Files are replaced in this order. */
  readonly edits: readonly FileEdit[];
}

interface Write {
  readonly edit: FileEdit;
  readonly text: Pieces;
  readonly target: WriteTarget;
}

/**
 * Stores the edits that `plan` gives. It must read what it needs on each call, as it is called again if a file changed
 * before its lock was ours. Gives the last plan, and the files that were written.
 */
export async function transact<Planned extends Plan>(
  machine: Machine,
  plan: () => Planned,
): Promise<Planned & { written: ConfigFile[] }> {
  let held: { locks: readonly Lock[]; release: Release } | undefined;
  const written = new Map<string, ConfigFile>();
  try {
    for (let attempt = 1; ; attempt++) {
      const planned = plan();
      const writes = prepare(machine, planned.edits);
      const locks = writes.map(({ target }) => target.lock);
      if (!locks.every(({ path }) => held?.locks.some((lock) => lock.path === path))) {
        held?.release();
        held = undefined;
        held = { locks, release: await acquire(...locks) };
      }
      if (commitAll(writes, written)) return { ...planned, written: [...written.values()] };
      if (attempt === MAX_ATTEMPTS) {
        throw new UserError(`Another program keeps changing ${writes.map(({ edit }) => edit.file.path).join(' or ')}.`);
      }
    }
  } catch (error) {
    if (written.size === 0 || !isUserError(error)) throw error;
    throw new UserError(error.message, [...error.details, `Already written: ${[...written.keys()].join(', ')}`]);
  } finally {
    held?.release();
  }
}

/** Throws what storing the edits would throw, short of a failure in the last step, and changes nothing. */
export async function rehearse(machine: Machine, edits: readonly FileEdit[]): Promise<void> {
  const writes = prepare(machine, edits);
  const release = await acquire(...writes.map(({ target }) => target.lock));
  try {
    for (const write of writes) stage(write).discard();
  } finally {
    release();
  }
}

function prepare(machine: Machine, edits: readonly FileEdit[]): Write[] {
  return mergeEdits(edits).flatMap((edit) => {
    const { file } = edit;
    if (edit.changes.length > 0) required(file);
    const text = editedText(edit);
    if (text === undefined) return [];
    if (text.reduce((bytes, piece) => bytes + Buffer.byteLength(piece), 0) > FILE_RULES[file.kind].maxBytes) {
      throw new UserError(`Cannot write ${file.path}: it would be larger than ${sizeLimit(file.kind)}.`);
    }
    const target = writing(file.path, () => targetOf(machine, file));
    writing(file.path, () => target.checkWritable());
    return [{ edit, text, target }];
  });
}

function targetOf(machine: Machine, file: ConfigFile): WriteTarget {
  if (file.kind !== 'credentials' && file.kind !== 'keychain') return fileTarget(machine, file);
  const lock = { path: join(tokenFolder(machine), '.storage-write.lock'), staleMs: 15_000, subject: file.path };
  return file.kind === 'keychain' ? keychainTarget(machine, file, lock) : fileTarget(machine, file, lock);
}

function stage({ edit, text, target }: Write): Staged {
  return writing(edit.file.path, () => target.stage(text));
}

/** False if the plan is out of date. */
function commitAll(writes: readonly Write[], written: Map<string, ConfigFile>): boolean {
  const staged: [Write, Staged][] = [];
  const committed: Write[] = [];
  try {
    for (const write of writes) staged.push([write, stage(write)]);
    if (!writes.every(({ edit, target }) => target.holds(edit.file.text))) return false;
    for (const [write, content] of staged) {
      const { file } = write.edit;
      if (!writing(file.path, () => content.commit())) return false;
      if (!written.has(file.path)) committed.push(write);
      written.set(file.path, file);
    }
    return writes.every(survived);
  } catch (error) {
    // Last first, and no further than one that fails: the order of the edits is what makes a part of them safe.
    for (const write of committed.toReversed()) {
      if (!undo(write)) break;
      written.delete(write.edit.file.path);
    }
    throw error;
  } finally {
    for (const [, content] of staged) content.discard();
  }
}

/** Puts back what was read, unless another program has written since. */
function undo({ edit: { file }, text, target }: Write): boolean {
  try {
    if (!target.holds(text.join(''))) return false;
    if (file.text === undefined) target.remove?.();
    else {
      const old = target.stage([file.text]);
      try {
        old.commit();
      } finally {
        old.discard();
      }
    }
    return target.holds(file.text);
  } catch {
    return false;
  }
}

/** Claude Code rewrites a repository's files without a lock, and may have done so from an older copy. */
function survived({ edit: { file, changes }, text, target }: Write): boolean {
  if (!FILE_RULES[file.kind].isInRepository || target.holds(text.join(''))) return true;
  const now = readFile(file.kind, file.path);
  return applyChanges(now, changes) === now.value;
}
