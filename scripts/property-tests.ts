// Property tests are seeded and quick. With FUZZ_SECONDS, each one runs that long on a fresh seed.
import fc from 'fast-check';

const seconds = Number(process.env.FUZZ_SECONDS);

fc.configureGlobal(
  seconds > 0
    ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
    : { seed: 1, numRuns: 300 },
);
