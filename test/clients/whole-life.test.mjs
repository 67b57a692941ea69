import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addWorktree, commitAll } from '../harness/git.mjs';
import { newPerson, realClients, startAgent } from './support/index.mjs';

const assignment = { authorization: 'Please', scope: 'docs', owner: 'user', criterion: ['The report exists'] };
const stopped = 'Stop work on goal report. The goal is paused: The figures are wrong';
const timesIn = (text, part) => text.split(part).length - 1;

describe.each(realClients)('$id', (client) => {
  test('keeps a goal in a worktree from set-up to sign-off, and a pause stops it and its subagent', async () => {
    // One client finds the command on PATH, and the others use the copy that init makes.
    const installed = client.id === 'claude-code';
    const mosaicGoal = installed ? 'mosaic-goal' : '~/.local/share/mosaic-goals/bin/mosaic-goal';
    const person = newPerson({ installed, files: { 'CLAUDE.md': '# House rules\n' } });
    await person.goal('init');
    await person.goal(
      'create',
      'older',
      '--objective',
      'Tidy the index',
      '--authorization',
      'Please',
      '--scope',
      'docs',
      '--owner',
      'user',
      '--criterion',
      'Tidy',
    );
    commitAll(person.project);
    const cwd = addWorktree(person.project, 'report');
    const made = (file) => existsSync(join(cwd, file));
    const act = (agent, action, input) => agent.tool('goal_act', { action, goal: 'report', input });

    let agent = await startAgent(client, person, { cwd, prompt: 'Publish the report, as a goal.' });
    expect(timesIn(agent.context(), 'Long assignments are tracked with Mosaic Goals'), 'the instructions').toBe(1);
    expect(agent.context(), 'the skill').toMatch(/mosaic-goals\/SKILL\.md|Keep the record of a long assignment/);
    expect(agent.context()).toContain('older (active): Tidy the index');

    await agent.serverReady();
    expect(await act(agent, 'create', { objective: 'Publish the report', ...assignment })).toContain('active');
    await person.goal('note', 'report', '--text', 'Use the March figures');
    expect(await agent.write(join(cwd, 'report.md'), 'March\n')).toContain('Use the March figures');
    const misspell = `node -e 'const [f] = process.argv.slice(1); fs.writeFileSync(f, String(fs.readFileSync(f)).replace("ready", "nearly"))'`;
    expect(await agent.shell(`${misspell} work/goals/report/TASKS.md`)).toContain('[status-unknown]');
    await agent.shell(`${mosaicGoal} task report T1 --status in-flight`);
    expect(timesIn(agent.context(), 'New from the user')).toBe(1);

    if (client.isCompaction) {
      await agent.overflow('echo filled');
      expect(agent.context()).not.toContain('[status-unknown]');
      expect(agent.context()).toMatch(/This session is on a goal[^]*Goal report: active/);
    }

    await agent.withSubagent(async (helper) => {
      await helper.shell('touch by-helper');
      await person.goal('pause', 'report', '--reason', 'The figures are wrong');
      expect(await helper.shell('touch too-late')).toContain(stopped);
    });
    expect(await agent.write(join(cwd, 'too-late'), 'x\n')).toContain(stopped);
    expect(await agent.shell(`${mosaicGoal} brief report && touch too-late`)).toContain('by itself');
    expect(await agent.shell(`${mosaicGoal} leave report`)).toContain('only after the user has spoken');
    expect(await agent.shell(`${mosaicGoal} checkpoint report --text 'Stopped at page 3'`)).toContain(
      'Recorded checkpoint',
    );
    expect(await agent.tool('goal_brief', { goal: 'report' })).toContain('Do not work on this goal now');
    await agent.stop();
    expect([made('by-helper'), made('too-late')]).toEqual([true, false]);

    await person.goal('resume', 'report', '--authorization', 'Go on', '--reason', 'The figures are fixed');
    agent = await startAgent(client, person, { cwd, prompt: 'Carry on.', again: true });
    expect(agent.news()).toContain('The figures are fixed');
    expect(await agent.shell(`${mosaicGoal} verify report AC1 --run 'test -s report.md'`)).toContain('AC1 verified');
    await agent.serverReady();
    await act(agent, 'task', { id: 'T1', status: 'done' });
    expect(await act(agent, 'satisfy', {})).toMatch(/approv/);
    // Without a terminal, a client that offers to ask the person cancels the question itself.
    expect(await act(agent, 'approve', { owner: 'user', authorization: 'They said: looks good' })).toContain('relayed');
    await act(agent, 'satisfy', {});
    await agent.stop();

    const { state, history } = await person.goal('show', 'report');
    expect(state).toBe('satisfied');
    const byPerson = history.filter(({ own }) => own.actor !== client.id).map(({ own }) => own.action);
    expect(byPerson).toEqual(['note', 'pause', 'resume']);
    expect(readFileSync(join(cwd, 'work/goals/report/HISTORY.md'), 'utf8')).toContain('Stopped at page 3');
    const { findings } = (await person.goal('doctor')).clients.find((each) => each.client === client.id);
    expect(findings.filter(({ status }) => status !== 'ok')).toEqual([]);
  });

  test('works on for a teammate who has the files and not the tool', async () => {
    const owner = newPerson({ installed: true });
    await owner.goal('init');
    const agent = await startAgent(client, { ...newPerson(), project: owner.project }, { prompt: 'Say hello.' });
    expect(await agent.shell('echo hello-$((6 * 7))')).toContain('hello-42');
    await agent.stop();
  });
});
