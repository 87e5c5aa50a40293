// pkce-challenge loads Web Crypto at once, and only signing in needs it.
export default async function pkceChallenge(): Promise<{ code_verifier: string; code_challenge: string }> {
  return (await import('./pkce.ts')).pkceChallenge();
}
