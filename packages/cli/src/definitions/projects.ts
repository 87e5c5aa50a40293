import type { Commands } from '../define/command.ts';

export const PROJECTS_COMMANDS: Commands = {};
