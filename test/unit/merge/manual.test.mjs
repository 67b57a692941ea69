import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../harness/system.mjs';
import { cliPath, plainEnv } from '../cli/support.mjs';
import { initRepository } from '../support/git.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';

/** Each `$ command` of a page's console blocks, with the lines that it is shown to print. */
const stepsOf = (page) =>
  [...readFileSync(join(root, 'docs', page), 'utf8').matchAll(/```console\n([^`]+)```/g)]
    .flatMap(([, block]) => [...block.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:[^$\n].*\n)*)/gm)])
    .map(([, command, shown]) => ({ command, shown: shown.split('\n').filter(Boolean) }));

test.skipIf(process.platform === 'win32').each(['worktrees.md', 'merging.md'])('the example of %s runs', (page) => {
  const home = realpathSync(scratchWorkspace());
  const cwd = join(home, 'shop');
  mkdirSync(cwd);
  initRepository(cwd);
  symlinkSync(cliPath, join(home, 'mosaic-goal'));
  const PATH = [home, dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { ...plainEnv, HOME: home, PATH, LC_ALL: 'C' };

  const steps = stepsOf(page);
  expect(steps.length).toBeGreaterThan(5);
  for (const { command, shown } of steps) {
    const { status, stdout } = spawnSync('sh', ['-c', `exec 2>&1; ${command}`], { cwd, env, encoding: 'utf8' });
    expect(status, `${command}\n${stdout}`).toBe(0);
    // The age that `list` shows depends on how long the steps have taken.
    const lines = stdout.replaceAll(home, '/home/you').split('\n');
    const timeless = (line) => line.replace(/<?\d+ min/, 'age').replace(/ +/g, ' ');
    expect(lines.map(timeless), command).toEqual(expect.arrayContaining(shown.map(timeless)));
  }
});
