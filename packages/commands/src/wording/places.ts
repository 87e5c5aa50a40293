import { projectKey, type Config, type Place, type WritableScope } from '@mcpctl/core';
import { lineOf } from '@mcpctl/store';

/** `FILE:LINE`, or the file alone where there is no line to give. */
export function location(place: Place): string {
  const line = lineOf(place);
  return line === undefined ? place.file.path : `${place.file.path}:${line}`;
}

export function locationJson(place: Place): { file: string; line: number | null } {
  return { file: place.file.path, line: lineOf(place) ?? null };
}

/** A scope's file as Claude Code's messages name it. */
export function scopeFile({ file }: Place, scope: WritableScope, snapshot: Config): string {
  return scope === 'local' ? `${file.path} [project: ${projectKey(snapshot, snapshot.folders.project)}]` : file.path;
}
