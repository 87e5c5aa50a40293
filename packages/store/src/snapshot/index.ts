export { readDesktopConfig } from './claude-desktop.ts';
export { readSnapshot, type SnapshotOptions } from './snapshot.ts';
