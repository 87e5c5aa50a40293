// Starts an installed Claude Code behind the guard in each way that we know, to show what a new release changed.
// Usage: npm run check:guard -- PATH_OF_CLAUDE [PATTERN_OF_CHECK_NAMES]
import { realpathSync } from 'node:fs';
import { CHECKS } from './check-guard/checks.ts';
import { isIsolated, rerunIsolated } from './check-guard/isolation.ts';
import { startModel } from './check-guard/model.ts';
import { Project } from './check-guard/project.ts';

const [claude, pattern = ''] = process.argv.slice(2);
if (claude === undefined) {
  console.error('Usage: npm run check:guard -- PATH_OF_CLAUDE [PATTERN_OF_CHECK_NAMES]');
  process.exit(2);
}
const status = isIsolated() ? undefined : rerunIsolated();
if (status !== undefined) process.exit(status);

const modelUrl = await startModel();
const counts = { passed: 0, failed: 0, skipped: 0 };
for (const { name, forms = ['launcher', 'system'] as const, leavesProcesses, check } of CHECKS) {
  for (const form of forms.filter((each) => new RegExp(pattern).test(`${each}: ${name}`))) {
    if ((form === 'system' || leavesProcesses) && !isIsolated()) {
      counts.skipped++;
      continue;
    }
    const project = new Project(realpathSync(claude), modelUrl);
    try {
      await project.guardWith(form);
      await check(project);
      counts.passed++;
      console.log(`ok     ${form}: ${name}`);
    } catch (error) {
      counts.failed++;
      console.log(`FAILED ${form}: ${name}\n${String(error).replace(/^/gm, '  ')}`);
    } finally {
      await project.close();
    }
  }
}
console.log(
  `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped because they need Linux namespaces`,
);
process.exit(counts.failed > 0 || counts.passed === 0 ? 1 : 0);
