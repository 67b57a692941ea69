import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { allowGit, gitText, runGit } from '../../../src/record/git/run.ts';
import { addWorktree, scratchRepository } from '../support/git.mjs';

afterEach(() => {
  vi.unstubAllEnvs();
  allowGit(true);
});

test('asks the given checkout, even from a hook of another', async () => {
  const main = scratchRepository();
  const worktree = addWorktree(main, 'agent');
  vi.stubEnv('GIT_DIR', join(main, '.git'));
  expect(await gitText(worktree, ['branch', '--show-current'])).toBe('agent');
});

test('passes input, and gives the cause of a failure', async () => {
  const main = scratchRepository();
  const id = await gitText(main, ['hash-object', '--stdin'], { input: 'hello\n' });
  expect(id).toBe('ce013625030ba8dba906f756967f9e9ca394464a');
  expect(await runGit(join(main, 'gone'), ['status'])).toMatchObject({
    kind: 'failed',
    status: 128,
    cause: expect.stringMatching(/^cannot change to/),
  });
});

test('says when git is not allowed, or not installed', async () => {
  const main = scratchRepository();
  allowGit(false);
  expect(await runGit(main, ['status'])).toMatchObject({
    kind: 'unavailable',
    cause: expect.stringMatching(/Restricted Mode/),
  });
  allowGit(true);
  vi.stubEnv('PATH', main);
  expect(await runGit(main, ['status'])).toMatchObject({
    kind: 'unavailable',
    cause: expect.stringMatching(/not installed/),
  });
});
