export { default as pkceChallenge } from 'pkce-challenge';
