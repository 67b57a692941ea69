import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../harness/system.mjs';
import { scratchRepository } from '../support/git.mjs';
import { cliPath, plainEnv, succeed } from './support.mjs';

/** Each `$ command` of the README's console blocks, with the lines that it is shown to print. */
const steps = [...readFileSync(join(root, 'README.md'), 'utf8').matchAll(/```console\n([^`]+)```/g)]
  .flatMap(([, block]) => [...block.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:[^$\n].*\n)*)/gm)])
  .map(([, command, shown]) => ({ command, shown: shown.split('\n').filter(Boolean) }));

test.skipIf(process.platform === 'win32')("the README's five minutes end in a satisfied goal", async () => {
  const cwd = scratchRepository({ files: { 'notes.txt': 'A project.\n' } });
  const home = join(dirname(cwd), 'home');
  mkdirSync(home);
  symlinkSync(cliPath, join(home, 'mosaic-goal'));
  const env = { ...plainEnv, HOME: home, PATH: [home, dirname(process.execPath), process.env.PATH].join(delimiter) };

  for (const { command, shown } of steps) {
    const { status, stdout, stderr } = spawnSync('sh', ['-c', `exec 2>&1; ${command}`], { cwd, env, encoding: 'utf8' });
    expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
    expect(stdout.split('\n'), command).toEqual(expect.arrayContaining(shown));
  }
  expect(await succeed(cwd, 'show', 'greeting')).toMatchObject({
    state: 'satisfied',
    criteria: [{ status: 'verified', grade: 'ran' }],
    approvals: [{ status: 'approved' }],
  });
});
