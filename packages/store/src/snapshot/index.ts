export { readDesktopConfig } from './claude-desktop.ts';
export { readSnapshot, snapshotReader, type SnapshotOptions, type SnapshotReader } from './snapshot.ts';
