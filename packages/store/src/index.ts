export { managedFolderOn, type Machine } from './machine.ts';
export { commandExists, findProgram } from './programs.ts';
export * from './files/index.ts';
export * from './gate/index.ts';
export * from './git/index.ts';
export * from './jsonc/index.ts';
export * from './snapshot/index.ts';
export * from './tokens/index.ts';
export * from './write/index.ts';
