import type { Commands } from '../define/command.ts';

export const REWRITE_COMMANDS: Commands = {};
