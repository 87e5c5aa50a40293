import { devNull } from 'node:os';
import { UserError, type Snapshot, type SnapshotPair } from '@mcpctl/core';
import { configFolders, localSettingsStatus, revisionReader, snapshotReader, type Machine } from '@mcpctl/store';

/** What it takes to find git, and for git to find its own settings. */
const FOR_GIT = /^(?:PATH|PATHEXT|SYSTEMROOT|HOME|USERPROFILE|XDG_CONFIG_HOME|SUDO_UID|DEVELOPER_DIR|GIT_\w+)$/i;

/** The top of the checkout, then each folder below it that may have files of its own, at the revision and now. */
export function loadPairs(machine: Machine, revision: string): [SnapshotPair, ...SnapshotPair[]] {
  const reader = snapshotReader(bare(machine));
  const atRevision = revisionReader(bare(machine), reader);
  const here = reader.inFolder(machine.cwd);
  const { cwd, checkout, covering } = here.folders;
  if (checkout === undefined) {
    throw new UserError(`${cwd} is not in a git repository, so there is no revision to compare it with.`);
  }
  const pairIn = (folder: string): SnapshotPair => {
    const old = atRevision(folder, revision);
    if (!old) throw unknownRevision(revision, here, checkout);
    return { old, current: folder === cwd ? here : reader.inFolder(folder) };
  };
  const top = pairIn(checkout);
  const tracked = configFolders(here, checkout, revision);
  if (!tracked) throw unreadableRepository(checkout);
  // A folder of the revision's may by now be a submodule, or a link that leads elsewhere.
  const below = [...new Set([...covering, ...tracked])].filter(
    (folder) => folder !== checkout && reader.inFolder(folder).folders.checkout === checkout,
  );
  return [top, ...below.sort().map(pairIn)];
}

/** A machine with no home, policy, variables or keychain: the result is the same for everyone, and no helper starts. */
function bare({ cwd, env }: Machine): Machine {
  const forGit = Object.fromEntries(Object.entries(env).filter(([name]) => FOR_GIT.test(name)));
  return { cwd, env: forGit, home: devNull, managedFolder: devNull, platform: 'linux' };
}

function unknownRevision(revision: string, snapshot: Snapshot, checkout: string): UserError {
  if (localSettingsStatus(snapshot, checkout) === 'unknown') return unreadableRepository(checkout);
  return new UserError(`"${revision}" is not a commit in ${checkout}.`, [likelyCause(revision)]);
}

function likelyCause(revision: string): string {
  if (revision === 'HEAD') return 'Nothing has been committed on this branch yet.';
  if (revision === '' || revision.includes('..')) {
    return 'Give one commit, such as `main` or `$(git merge-base main HEAD)`. It is compared with the files as they are now.';
  }
  return 'A shallow clone, as CI usually makes, lacks older commits and other branches: fetch the one that you need.';
}

function unreadableRepository(checkout: string): UserError {
  return new UserError(`git cannot read the repository in ${checkout}.`, [
    'Check that git is installed, and that `git status` works there.',
  ]);
}
