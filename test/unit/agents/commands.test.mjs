import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { afterCommand, fireHook } from '../../harness/hooks.mjs';
import { cli, cliPath, command, commandJson, filesUnder, succeed } from '../cli/support.mjs';
import { commitAll, scratchRepository } from '../support/git.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { create } from './support.mjs';

/** A person whose PATH has Node.js, and whatever the test puts in `bin`. */
function person() {
  const home = scratchWorkspace({ files: { 'bin/.keep': '' } });
  symlinkSync(process.execPath, join(home, 'bin/node'));
  const { MOSAIC_GOALS_STATE, MOSAIC_GOALS_CACHE } = process.env;
  return { HOME: home, PATH: `${home}/bin:/usr/bin:/bin`, MOSAIC_GOALS_STATE, MOSAIC_GOALS_CACHE };
}

const silent = { status: 0, stdout: '', stderr: '' };

test('--dry-run shows the changes and writes nothing, and a mistyped client is named', async () => {
  const [folder, env] = [scratchWorkspace(), person()];
  const { status, stdout } = await command(folder, ['init', '--client', 'codex', '--dry-run'], { env });
  expect([status, stdout]).toEqual([0, expect.stringContaining('+[mcp_servers.mosaic-goals]')]);
  expect([readdirSync(folder), readdirSync(env.HOME)]).toEqual([[], ['bin']]);
  expect(await command(folder, ['init', '--client', 'claude'], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Choose from: claude-code'),
  });
});

describe.skipIf(process.platform === 'win32')('in a real shell', () => {
  test('what init writes stops a paused session, blocks no teammate, and satisfies doctor', async () => {
    const [folder, env] = [scratchRepository(), person()];
    const doctor = async () => {
      const { status, json } = await commandJson(folder, ['doctor'], { env });
      const findings = json.clients.flatMap((each) => each.findings).filter((each) => each.status !== 'ok');
      return [status, ...findings.map(({ subject, message }) => `${subject}: ${message}`)];
    };
    expect(await doctor()).toEqual([1]);
    await create(folder, 'report');
    expect(cli(join(folder, 'work'), ['init', '--client', 'claude-code'], env).stdout).toContain('created .mcp.json');
    expect(
      Object.values(filesUnder(join(folder, '.claude'))).join() + readFileSync(join(folder, '.mcp.json')),
    ).not.toContain(env.HOME);
    expect(await doctor()).toEqual([
      0,
      expect.stringMatching(/^last hook: none/),
      expect.stringMatching(/^worktrees: .*\.mcp\.json/),
    ]);

    commitAll(folder);
    expect(fireHook(folder, env, afterCommand('brief'))).toEqual(silent);
    expect(fireHook(folder, env, { tool_input: { content: 'é'.repeat(300_000) } })).toEqual(silent);
    await succeed(folder, 'pause', 'report');
    const denial = fireHook(folder, env);
    expect(JSON.parse(denial.stdout).hookSpecificOutput.permissionDecision).toBe('deny');
    expect(await doctor()).toEqual([0]);

    const teammate = person();
    expect(fireHook(folder, teammate)).toEqual(silent);
    writeFiles(teammate.HOME, { 'bin/mosaic-goal': '#!/bin/sh\necho "Unknown command hook" >&2\nexit 2\n' });
    chmodSync(join(teammate.HOME, 'bin/mosaic-goal'), 0o755);
    expect(fireHook(folder, teammate)).toEqual(silent);

    rmSync(join(env.HOME, '.local/share/mosaic-goals/bin/cli-main.js'));
    expect(fireHook(folder, env), 'an unchanged answer needs only the entry').toEqual(denial);
    writeFiles(folder, { 'CLAUDE.md': 'Mine' });
    expect((await doctor()).slice(0, 4)).toEqual([
      1,
      expect.stringMatching(/^server: does not start: .*cli-main\.js/),
      expect.stringMatching(/^hooks: finds no mosaic-goal/),
      'instructions: has none of ours',
    ]);
  });

  test('from a subfolder of a repository with no goals yet, init and doctor work at its top', async () => {
    const [folder, env] = [scratchRepository({ files: { 'pkg/a/index.js': '' } }), person()];
    const below = join(folder, 'pkg/a');
    expect(cli(below, ['init', '--client', 'gemini'], env).stdout).toContain(`In ${folder}:\ncreated .gemini/`);
    expect(readdirSync(below)).toEqual(['index.js']);
    expect((await command(below, ['doctor'], { env })).stdout).toContain('.gemini/settings.json starts');
    cli(folder, ['-C', 'pkg/a', 'init', '--client', 'gemini'], env);
    expect(readdirSync(below)).toContain('GEMINI.md');
  });

  test('doctor says when hooks would run a copy that an earlier version left, and init renews it', async () => {
    const [folder, env] = [scratchWorkspace(), person()];
    cli(folder, ['init', '--client', 'codex'], env);
    const earlier = `console.log(process.argv[2] === 'hook' ? 'Usage: mosaic-goal hook' : '0.0.1');`;
    writeFiles(env.HOME, { '.local/share/mosaic-goals/bin/cli.js': earlier });
    expect((await command(folder, ['doctor'], { env })).stdout).toMatch(/warning +hooks .* runs mosaic-goal 0\.0\.1/);
    cli(folder, ['init', '--client', 'codex'], env);
    expect((await command(folder, ['doctor'], { env })).stdout).toMatch(/ok +hooks/);
  });

  test('a command on PATH is named as it is, and no copy is made', async () => {
    const [folder, env] = [scratchWorkspace(), person()];
    symlinkSync(cliPath, join(env.HOME, 'bin/mosaic-goal'));
    await command(folder, ['init', '--client', 'gemini'], { env });
    expect(JSON.parse(readFileSync(join(folder, '.gemini/settings.json'))).mcpServers['mosaic-goals'].command).toBe(
      'mosaic-goal',
    );
    expect(readdirSync(env.HOME)).toEqual(['bin']);
    expect((await command(folder, ['init', '--remove'], { env })).stdout).toContain('removed GEMINI.md');
    expect(readdirSync(folder)).toEqual([]);
  });
});

test('input that is no event, or a mistyped client, never ends with the status that denies', () => {
  const run = (client, input) =>
    spawnSync(process.execPath, [cliPath, 'hook', client], { cwd: scratchWorkspace(), input, encoding: 'utf8' });
  expect(run('codex', '{"session')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('The hook failed'),
  });
  expect(run('claude', '{}')).toMatchObject({ status: 1, stderr: expect.stringContaining('Choose from') });
});
