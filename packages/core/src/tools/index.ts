export { changesIn, type ToolChange } from './tool-changes.ts';
export { recordsIn, recordsOf, toolsDocument, type ToolRecord, type ToolRecords } from './tool-records.ts';
