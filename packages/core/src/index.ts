export { decide, isListed, switchPlace, type Decision, type Server, type ServerState } from './decide.ts';
export { errorCode, errorMessage, isUserError, UserError } from './errors.ts';
export {
  arrayAt,
  isAmong,
  isObject,
  isString,
  mapValues,
  nestsDeeperThan,
  objectAt,
  stringAt,
  valueAt,
  type JsonObject,
} from './json.ts';
export * from './approval/index.ts';
export * from './connection/index.ts';
export * from './edits/index.ts';
export * from './gate/index.ts';
export * from './pins/index.ts';
export * from './secrets/index.ts';
export * from './servers/index.ts';
export * from './snapshot/index.ts';
export * from './text/index.ts';
export * from './tools/index.ts';
export * from './projects/index.ts';
export * from './diff/index.ts';
export * from './rewrite/index.ts';
export { remembered } from './remembered.ts';
