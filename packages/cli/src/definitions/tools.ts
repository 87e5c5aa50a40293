import type { Commands } from '../define/command.ts';

export const TOOLS_COMMANDS: Commands = {};
