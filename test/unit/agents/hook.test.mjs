import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Presence } from '../../../src/agents';
import { sessionFile } from '../../../src/agents/sessions/session';
import { loadGoal, placeOf } from '../../../src/record';
import { archiveGoal } from '../../../src/record/store/archive';
import { command, filesUnder, succeed } from '../cli/support.mjs';
import { addWorktree, commitAll, git, scratchRepository } from '../support/git.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { agentSession, create, newGoal } from './support.mjs';

const stopped = /^Stop work on goal report\. The goal is paused: Wrong figures/;
const pause = (folder) => succeed(folder, 'pause', 'report', '--reason', 'Wrong figures');
const resume = (folder) => succeed(folder, 'resume', 'report', '--authorization', 'Go on', '--reason', 'Fixed');

async function working(folder = scratchWorkspace(), client) {
  await create(folder, 'report');
  const agent = agentSession(folder, client);
  await agent.goal('brief', 'report');
  return { folder, agent, record: (name) => join(folder, 'work/goals/report', name) };
}

describe('a session comes onto a goal', () => {
  const note = ['checkpoint', 'report', '--text', 'Half done'];
  const change = (folder) => () => succeed(folder, ...note);

  test.each([
    ['a brief', (agent) => agent.goal('brief')],
    ['an action', (agent) => agent.goal(...note)],
    ['options before the goal', (agent) => agent.goal('--json', 'checkpoint', '--text', 'Half done', 'report')],
    [
      'a chained command',
      (agent, folder) =>
        agent.use('Bash', { command: 'cd work && X=1 mosaic-goal checkpoint report --text a | tail' }, change(folder)),
    ],
    [
      'a full tool',
      (agent, folder) => agent.use('mcp__mosaic_goals__goal_checkpoint', { goal: 'report' }, change(folder)),
    ],
    [
      'a lean tool',
      (agent, folder) =>
        agent.use('mcp_mosaic-goals_goal_act', { action: 'checkpoint', goal: 'report' }, change(folder)),
    ],
    [
      'a patch',
      (agent, folder) =>
        agent.use(
          'apply_patch',
          { command: '*** Begin Patch\n*** Update File: work/goals/report/TASKS.md\n' },
          change(folder),
        ),
    ],
    [
      'an append in the shell',
      (agent, folder) => agent.use('Bash', { command: 'echo x >> work/goals/report/HISTORY.md' }, change(folder)),
    ],
    [
      'a script that names its session',
      async (agent, folder) => {
        await agent.start();
        await command(folder, note, { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: agent.id } });
      },
    ],
  ])('by %s', async (_name, act) => {
    const folder = scratchWorkspace();
    await create(folder, 'report');
    const agent = agentSession(folder);
    await act(agent, folder);
    await pause(folder);
    expect(await agent.shell('make')).toMatch(stopped);
  });

  test('by creating it', async () => {
    const agent = agentSession(scratchWorkspace());
    await agent.goal(...newGoal('report'));
    await pause(agent.cwd);
    expect(await agent.shell('make')).toMatch(stopped);
  });

  test('but not by looking, by a refused action, or by editing a fixture', async () => {
    const folder = scratchWorkspace();
    await create(folder, 'report');
    const agent = agentSession(folder);
    await agent.goal('show', 'report');
    await agent.goal(...note, '--dry-run');
    await agent.use('Bash', { command: 'cat work/goals/report/GOAL.md; echo mosaic-goal brief report' });
    const fixture = 'test/sample/work/goals/report/GOAL.md';
    await agent.use('Write', { file_path: fixture }, () => writeFiles(folder, { [fixture]: 'Broken' }));
    await pause(folder);
    await agent.goal('brief', 'report');
    await agent.goal('intent', 'report', '--text', 'Upload');
    expect(await agent.shell('make')).toBeUndefined();
  });
});

describe('while its goal is paused', () => {
  const cleanUp = [];
  let agent;
  beforeAll(async () => {
    ({ agent } = await working(scratchWorkspace({ files: { 'tools/mosaic-goal': '' } }, (step) => cleanUp.push(step))));
    await create(agent.cwd, 'other');
    await pause(agent.cwd);
  });
  afterAll(() => cleanUp.forEach((step) => step()));

  test.each([
    'Edit',
    'NotebookEdit',
    'EnterWorktree',
    'Agent',
    'ToolOfTomorrow',
    'mcp__db__goal_query',
    'mcp__db__Read',
  ])('%s is denied', async (tool) =>
    expect(await agent.before(tool, { command: 'mosaic-goal brief report' })).toMatch(stopped),
  );

  test.each([
    'Read',
    'Grep',
    'read_file',
    'mcp__mosaic-goals__goal_brief',
    'mcp_mosaic-goals_goal_checkpoint',
    'MCP:goal_list',
  ])('%s passes', async (tool) => expect(await agent.before(tool, { goal: 'report' })).toBeUndefined());

  test.each([
    'mosaic-goal brief report',
    'mosaic-goal brief other',
    'mosaic-goal pause other',
    'npx mosaic-goal list 2>&1',
    `mosaic-goal --as me checkpoint report --text 'Ran a && b; $(c) > d'`,
    'mosaic-goal checkpoint report \\\n  --text "Spent $5; said \\"no\\"\nand stopped"',
    'cat work/goals/report/GOAL.md',
    'tail -n 20 work/goals/report/HISTORY.md',
    "sed -n '1,80p' work/goals/report/TASKS.md",
  ])('passes: %s', async (line) => expect(await agent.shell(line)).toBeUndefined());

  test.each([
    'ls',
    '',
    'mosaic-goal brief report && touch x',
    'mosaic-goal brief report; touch x',
    'mosaic-goal brief report\ntouch x',
    'mosaic-goal brief report | tee x',
    'mosaic-goal brief report > x',
    'mosaic-goal brief report & touch x',
    'mosaic-goal note report --text "$(touch x)"',
    'mosaic-goal note report --text "`touch x`"',
    'mosaic-goal note report --text "\\\\$(touch x)"',
    'mosaic-goal note report --text <(touch x)',
    "mosaic-goal note report --text 'unclosed",
    'touch x # mosaic-goal brief',
    'NODE_OPTIONS=--require=./x mosaic-goal brief report',
    'tools/mosaic-goal brief report',
    'mosaic-goal verify report AC1 --run make',
    'mosaic-goal verify report AC1 --run=make',
    'mosaic-goal recheck report',
    'mosaic-goal init --remove',
    'mosaic-goal leave report',
    'mosaic-goal checkpoint other --text x',
    'mosaic-goal create third',
    'cat README.md',
    'sed -i s/paused/active/ work/goals/report/GOAL.md',
    'git restore work/goals/report/GOAL.md',
    'git stash pop',
  ])('is denied: %s', async (line) => expect(await agent.shell(line)).toMatch(stopped));

  test('its record cannot be edited by hand', async () =>
    expect(await agent.before('Edit', { file_path: 'work/goals/report/GOAL.md' })).toMatch(stopped));

  test('a subagent is denied, and another session is not', async () => {
    expect(await agent.before('Bash', { command: 'make' }, { agent_id: 'a1' })).toMatch(stopped);
    expect(await agentSession(agent.cwd).shell('make')).toBeUndefined();
  });
});

test('a held session turns away only after the person has spoken, and the hold stays', async () => {
  const { folder, agent } = await working();
  await create(folder, 'other');
  await agent.prompt('Before the pause');
  await succeed(folder, 'cancel', 'report', '--reason', 'Not needed', '--authorization', 'Drop it');
  const own = { env: { CLAUDE_CODE_SESSION_ID: agent.id } };
  expect((await command(folder, ['leave', 'report'], own)).status).toBe(1);
  await agent.goal('brief', 'other');
  await agent.prompt('<task-notification>done</task-notification>');
  await agent.prompt('Help me', { agent_id: 'a1' });
  expect((await agent.goal('leave', 'report')).denied).toContain('only after the user has spoken');

  expect(await agent.prompt('Fix the typo instead')).toContain('mosaic-goal leave report');
  expect(await agent.shell('make')).toContain('canceled');
  const before = filesUnder(folder);
  expect(await agent.goal('leave', 'report')).toEqual({});
  expect(await agent.shell('make')).toBeUndefined();
  expect(filesUnder(folder)).toEqual(before);
});

test('what the person said during one pause does not free a session from the next', async () => {
  const { folder, agent } = await working();
  await create(folder, 'other');
  await pause(folder);
  await agent.prompt();
  await resume(folder);
  await pause(folder);
  expect((await agent.goal('leave', 'report')).denied).toMatch(stopped);
  await agent.prompt();
  await agent.goal('brief', 'other');
  expect(await agent.shell('make')).toBeUndefined();
});

test('news comes once, to the agent that keeps the goal, even from hooks that fire together', async () => {
  const { folder, agent } = await working();
  await succeed(folder, 'note', 'report', '--text', 'Use the March figures');
  expect(await agent.shell('make')).toBeUndefined();
  expect(await agent.after('Bash', {}, { agent_id: 'a1' })).toBeUndefined();
  const together = await Promise.all([agent.after(), agent.after(), agent.after()]);
  expect(together.filter(Boolean)).toEqual([expect.stringContaining('Use the March figures')]);

  await succeed(folder, 'amend', 'report', '--scope', 'docs and site', '--authorization', 'Widen it');
  expect(await agent.prompt()).toMatch(/^New from the user on goal report:\n- Amendment[^\n]*$/);
  await pause(folder);
  expect(await agent.after()).toMatch(stopped);
  await resume(folder);
  expect((await agent.use('Edit', {})).told).toMatch(/:\n- Resumed[^\n]*$/);
  expect(await agent.goal('note', 'report', '--text', 'My own note')).toEqual({});
});

test('an answer and an objection reach the agent', async () => {
  const { folder, agent } = await working();
  await agent.goal('ask', 'report', '--question', 'Which month?');
  const [{ id }] = (await succeed(folder, 'show')).obligations;
  await succeed(folder, 'answer', 'report', id, '--text', 'March');
  expect(await agent.prompt()).toMatch(/Answer to .*March/);
  await succeed(folder, 'reject', 'report', '--owner', 'user', '--reason', 'Too long', '--authorization', 'No');
  expect(await agent.after()).toMatch(/:\n- Objection[^\n]*Too long[^\n]*$/);
});

test('a satisfied goal that is archived blocks nobody', async () => {
  const folder = scratchWorkspace();
  await create(folder, 'report');
  const agent = agentSession(folder);
  await agent.goal('brief');
  await succeed(folder, 'verify', 'report', 'AC1', '--evidence', 'Seen');
  await succeed(folder, 'task', 'report', 'T1', '--status', 'done');
  await succeed(folder, 'approve', 'report', '--owner', 'user', '--authorization', 'Good');
  await succeed(folder, 'satisfy', 'report');
  const actor = { channel: 'editor', direct: true };
  expect((await archiveGoal(placeOf(folder, 'report'), { actor })).ok).toBe(true);
  expect(await agent.use('Edit', {})).toEqual({});
});

test('a start gives the brief of its goal, or else the open goals', async () => {
  expect(await agentSession(scratchWorkspace()).start()).toBeUndefined();
  const { folder, agent } = await working();
  await create(folder, 'dropped');
  await succeed(folder, 'cancel', 'dropped', '--reason', 'No', '--authorization', 'Drop it');
  expect(await agentSession(join(folder, 'work')).start()).toMatch(
    /^Open goals.*\n- report \(active\): Ship the report$/,
  );
  expect(await agent.start('compact')).toContain('Goal report: active, revision 1');
});

test('a hand edit that cannot be read comes back at once, and only its repair passes', async () => {
  const { agent, record } = await working();
  const file_path = record('GOAL.md');
  const sound = readFileSync(file_path, 'utf8');
  const write = (text) => agent.use('Edit', { file_path }, () => writeFileSync(file_path, text));

  expect((await write(sound.replace('state: active', 'state: sleeping'))).told).toMatch(
    /GOAL\.md:\d+: error: .*\[state-unknown\]/,
  );
  expect(await agent.shell('make')).toContain('cannot be read');
  expect(await agent.before('Write', { file_path: 'src/app.js' })).toContain('cannot be read');
  const both = '*** Update File: work/goals/report/GOAL.md\n*** Add File: app.js';
  expect(await agent.before('apply_patch', { command: both })).toContain('cannot be read');
  expect(await agent.shell('git restore -- work/goals/report/GOAL.md')).toBeUndefined();
  expect(await agent.shell('git restore .')).toContain('cannot be read');
  expect(await write(sound)).toEqual({});
  expect(await agent.shell('make')).toBeUndefined();

  const tasks = readFileSync(record('TASKS.md'), 'utf8').replace('ready', 'nearly');
  const { told } = await agent.use('Bash', { command: 'sed -i s/ready/nearly/ work/goals/report/TASKS.md' }, () =>
    writeFileSync(record('TASKS.md'), tasks),
  );
  expect(told).toMatch(/TASKS\.md:\d+: warning: .*\[status-unknown\]/);
  expect(await agent.use('Bash', { command: 'make' })).toEqual({});
});

test('removing a paused goal does not free its session', async () => {
  const { folder, agent, record } = await working();
  await pause(folder);
  rmSync(record(''), { recursive: true });
  expect(await agent.shell('make')).toContain('cannot be read');
});

test.each([
  ['a stash', ['stash --include-untracked'], 'stash pop'],
  ['a change of branch', ['switch --create report', 'add --all', 'commit --message Goal', 'switch -'], 'switch -'],
])('a session whose record went with %s can bring it back, and then work on', async (_name, away, back) => {
  const { folder, agent } = await working(scratchRepository());
  for (const words of away) git(folder, ...words.split(' '));
  expect(await agent.shell('make')).toContain(`\`git ${back}\``);
  expect(await agent.shell(`git ${back} && make`)).toContain('cannot be read');
  const { denied } = await agent.use('Bash', { command: `git ${back}` }, () => git(folder, ...back.split(' ')));
  expect(denied).toBeUndefined();
  expect(await agent.shell('make')).toBeUndefined();
});

test('a pause in any worktree holds, in one that was made or removed meanwhile too', async () => {
  const { folder, agent } = await working(scratchRepository());
  commitAll(folder);
  await agent.shell('make');
  const [first, second] = [addWorktree(folder, 'first'), addWorktree(folder, 'second')];
  agent.cwd = first;
  await agent.use('Bash', { command: 'make' });
  await succeed(second, 'pause', 'report', '--reason', 'Wrong figures');
  expect(await agent.shell('make')).toMatch(stopped);
  git(folder, 'worktree', 'remove', '--force', first);
  agent.cwd = folder;
  expect(await agent.shell('make')).toMatch(stopped);
  expect(new Presence().on(placeOf(second, 'report'))).toMatchObject([{ agent: 'claude-code' }]);
});

test('a conflict in the record stops the session, and merge passes', async () => {
  const { agent, record } = await working();
  const text = readFileSync(record('GOAL.md'), 'utf8');
  writeFileSync(record('GOAL.md'), text.replace(/^revision.*\n/m, '<<<<<<< HEAD\n$&=======\n$&>>>>>>> side\n'));
  expect(await agent.shell('make')).toContain('cannot be read');
  expect(await agent.shell('mosaic-goal merge report')).toBeUndefined();
});

test('the answer is remembered only while nothing has changed', async () => {
  const { folder, agent } = await working();
  const next = async () => [await agent.shell('make'), agent.fromMemory];
  expect(await next()).toEqual([undefined, true]);
  await pause(folder);
  expect(await next()).toEqual([expect.stringMatching(stopped), false]);
  expect(await next()).toEqual([expect.stringMatching(stopped), true]);
  await resume(folder);
  expect(await next()).toEqual([undefined, false]);
});

test('state that is damaged or cannot be written blocks nobody, and no command fails for it', async () => {
  const { folder, agent } = await working();
  await pause(folder);
  for (const text of ['{"client', 'null', '{"client":"codex","goal":{}}']) {
    writeFileSync(sessionFile(agent.id), text);
    expect(await agent.shell('make')).toBeUndefined();
  }
  vi.stubEnv('MOSAIC_GOALS_STATE', join(folder, 'work/goals/report/GOAL.md'));
  onTestFinished(vi.unstubAllEnvs);
  expect(await agent.shell('make')).toBeUndefined();
  expect((await command(folder, ['note', '--text', 'Stopped'], { env: { CODEX_THREAD_ID: 't1' } })).status).toBe(0);
});

test('presence says who is on a goal, and whom a pause has reached', async () => {
  const { folder, agent } = await working();
  const [twin, codex] = [agentSession(folder), agentSession(folder, 'codex')];
  for (const each of [twin, codex]) await each.goal('brief');
  const place = placeOf(folder, 'report');
  const reach = async () => new Presence().reachOf(await loadGoal(place))?.text;
  expect(
    new Presence()
      .on(place)
      .map(({ agent, sessions }) => `${agent} ${sessions}`)
      .sort(),
  ).toEqual(['claude-code 2', 'codex 1']);
  expect(await reach()).toBeUndefined();
  await pause(folder);
  await agent.before('Read');
  expect(await reach()).toBe('No agent has seen this pause yet');
  await agent.shell('make');
  expect(await reach()).toMatch(/^Reached claude-code after \d+ s \(1 of 2 sessions\); not yet codex$/);
  await resume(folder);
  await pause(folder);
  expect(await reach()).toBe('No agent has seen this pause yet');
});

test('a pause that an agent recorded is not called unseen', async () => {
  const folder = scratchWorkspace();
  const reach = async (id) => new Presence().reachOf(await loadGoal(placeOf(folder, id)))?.text;
  await working(folder);
  await create(folder, 'alone');
  for (const id of ['report', 'alone']) await succeed(folder, 'pause', id, '--as', 'backend-agent');
  expect([await reach('report'), await reach('alone')]).toEqual(['No other agent has seen this pause yet', undefined]);
});

test('a session that ended long ago is not awaited, and one that has left was still reached', async () => {
  const { folder, agent } = await working();
  const yesterday = new Date(Date.now() - 24 * 60 * 60 * 1000);
  for (const ended of [agentSession(folder), agentSession(folder, 'codex')]) {
    await ended.goal('brief');
    utimesSync(sessionFile(ended.id), yesterday, yesterday);
  }
  const place = placeOf(folder, 'report');
  const reach = async () => new Presence().reachOf(await loadGoal(place));
  const complete = { reached: true, text: expect.stringMatching(/^Reached claude-code after \d+ s$/) };
  expect(new Presence().on(place)[0]).toMatchObject({ agent: 'claude-code', sessions: 1 });
  await pause(folder);
  await agent.prompt('Do something else');
  expect(await reach()).toEqual(complete);
  await agent.goal('leave', 'report');
  expect(await agent.shell('make')).toBeUndefined();
  expect(await reach()).toEqual(complete);
  expect(new Presence().on(place)[0].lastSeen.getTime()).toBeLessThan(yesterday.getTime() + 2000);
});

test("each client gets its own dialect, and another client's hooks find the same session", async () => {
  const { folder, agent } = await working();
  await pause(folder);
  mkdirSync(join(folder, 'src'));
  const reason = expect.stringMatching(stopped);
  const as = (client, event) => agentSession(join(folder, 'src'), client).raw({ session_id: agent.id, ...event });
  expect(await as('gemini', { hook_event_name: 'BeforeTool', tool_name: 'replace' })).toEqual({
    decision: 'deny',
    reason,
  });
  expect(
    await as('cursor', {
      hook_event_name: 'preToolUse',
      session_id: undefined,
      conversation_id: agent.id,
      tool_name: 'Shell',
    }),
  ).toMatchObject({ permission: 'deny', agent_message: reason });
  const copilot = { session_id: undefined, sessionId: agent.id, toolName: 'bash' };
  expect(await as('vscode', { ...copilot, toolArgs: '{"command":"make"}' })).toMatchObject({
    permissionDecision: 'deny',
    hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: reason },
  });
  expect(await as('vscode', { ...copilot, toolArgs: '{"command":"mosaic-goal brief"}' })).toBeUndefined();
  expect(await as('codex', { hook_event_name: 'Stop' })).toBeUndefined();
});
