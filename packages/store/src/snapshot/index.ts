export { readDesktopConfig } from './claude-desktop.ts';
export { worktreesOf } from './folders.ts';
export { readSnapshot, snapshotReader, type SnapshotOptions, type SnapshotReader } from './snapshot.ts';
