// Windows cannot start `npx` or another `.cmd` file directly. cross-spawn finds it and escapes its arguments.
export { spawn } from 'cross-spawn';
