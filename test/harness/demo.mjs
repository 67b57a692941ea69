import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, initRepository } from './git.mjs';
import { root } from './system.mjs';

/** Runs a criterion's command as the goal's agent would, through the built command line. */
function run(folder, expected, goal, criterion, agent, check, covers) {
  const words = [
    'verify',
    goal,
    criterion,
    '--as',
    agent,
    '--run',
    `node checks/${check}`,
    '--covers',
    covers,
    '--json',
  ];
  const { stdout } = spawnSync(process.execPath, [join(root, 'dist/cli.js'), '-C', folder, ...words], {
    encoding: 'utf8',
  });
  if (JSON.parse(stdout).run?.outcome !== expected)
    throw new Error(`The demo's ${check} did not end with ${expected}: ${stdout}`);
}

/**
 * Gives a copy of the demo a past in git: a page rewritten since its goal began, a run that passed, one that failed,
 * and an uncommitted change outside the scope.
 */
export function makeDemoRepository(folder) {
  const page = join(folder, 'docs/returns.md');
  const rewritten = readFileSync(page);
  cpSync(join(root, 'test/fixtures/demo-repository'), folder, { recursive: true });
  initRepository(folder);
  writeFileSync(page, rewritten);
  commitAll(folder, 'Rewrite the returns page');
  appendFileSync(join(folder, 'docs/shipping.md'), '\nReturns are free too: see [Returns](returns.md).\n');
  run(folder, 'exit 0', 'returns-policy', 'AC2', 'docs-agent', 'sentences.mjs', 'docs/returns.md');
  run(folder, 'exit 1', 'faster-checkout', 'AC4', 'backend-agent', 'runbook.mjs', 'docs');
}
