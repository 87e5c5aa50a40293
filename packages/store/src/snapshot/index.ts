export { revisionReader } from './at-revision.ts';
export { readDesktopConfig } from './claude-desktop.ts';
export { readConfig, type SnapshotOptions } from './config.ts';
export { worktreesOf } from './folders.ts';
export { readSnapshot, snapshotReader, type SnapshotReader } from './snapshot.ts';
