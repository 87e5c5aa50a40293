import type { Commands } from '../define/command.ts';

export const DIFF_COMMANDS: Commands = {};
