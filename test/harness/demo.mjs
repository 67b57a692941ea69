import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, initRepository } from './git.mjs';
import { root } from './system.mjs';

/** Acts as a goal's agent would, through the built command line, and returns the JSON of what was recorded. */
function act(folder, agent, ...words) {
  const args = [join(root, 'dist/cli.js'), '-C', folder, ...words, '--as', agent, '--json'];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const result = JSON.parse(stdout);
  if (result.revision === undefined) throw new Error(`The demo's ${words[0]} was not recorded: ${stdout}`);
  return result;
}

function check(folder, agent, { goal, criterion, script, covers, expected }) {
  const { run } = act(folder, agent, 'verify', goal, criterion, '--run', `node checks/${script}`, '--covers', covers);
  if (run.outcome !== expected) throw new Error(`The demo's ${script} ended with ${run.outcome}, not ${expected}.`);
}

/**
 * Gives a copy of the demo a past in git: a page rewritten since its goal began, a run that passed, one that failed,
 * an uncommitted change outside the scope, and a question.
 */
export function makeDemoRepository(folder) {
  const page = join(folder, 'docs/returns.md');
  const rewritten = readFileSync(page);
  cpSync(join(root, 'test/fixtures/demo-repository'), folder, { recursive: true });
  initRepository(folder);
  writeFileSync(page, rewritten);
  commitAll(folder, 'Rewrite the returns page');
  appendFileSync(join(folder, 'docs/shipping.md'), '\nReturns are free too: see [Returns](returns.md).\n');
  check(folder, 'docs-agent', {
    goal: 'returns-policy',
    criterion: 'AC2',
    script: 'sentences.mjs',
    covers: 'docs/returns.md',
    expected: 'exit 0',
  });
  check(folder, 'backend-agent', {
    goal: 'faster-checkout',
    criterion: 'AC4',
    script: 'runbook.mjs',
    covers: 'docs',
    expected: 'exit 1',
  });
  const question = ['--question', 'How old may a cached tax rate be?', '--option', 'Ten minutes', 'An hour'];
  act(folder, 'backend-agent', 'ask', 'faster-checkout', ...question, '--task', 'T4');
}
