export { compareRepository, type RepositoryChange, type SnapshotPair } from './compare.ts';
