// This import must run before ink loads.
import './terminal/hide-dev-variable.ts';

export * from './index.ts';
