// A bundle of its own, since few servers need it.
export { WebSocket } from 'ws';
