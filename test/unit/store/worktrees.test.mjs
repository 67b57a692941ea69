import { appendFileSync, chmodSync, cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  absolutePath,
  allowGit,
  attentionOf,
  findGoals,
  findWorkspace,
  goalExists,
  listRows,
  loadGoal,
  mayWork,
  pauseAll,
  perform,
} from '../../../src/record/index.ts';
import { withDriveAs } from '../../../src/record/store/copies/places.ts';
import { commandJson } from '../cli/support.mjs';
import { addWorktree, commitAll, git, initRepository, scratchRepository } from '../support/git.mjs';
import { writeFiles } from '../support/workspace.mjs';
import {
  act,
  agentEntry,
  codesOf,
  done,
  errorsOf,
  filesOf,
  newGoal,
  newGoalInput,
  pathIn,
  recordNames,
  rewrite,
  setField,
  textOf,
} from './support/goals.mjs';
import { agent, alone, asAgent, checkouts, commitWork, placeIn, reasonsOf, tryAsAgent } from './support/worktrees.mjs';

const stateAt = async (place) => (await loadGoal(place)).state;
const stateInFile = (place) => /^state: (\w+)/m.exec(textOf(place, 'GOAL.md'))[1];
const changesIn = (place) => git(place.root, 'status', '--porcelain');
const namesAt = (root) => findGoals(root).map(({ name }) => name);

describe('reading', () => {
  test('an agent works in a worktree without adopting, and every checkout reads its copy', async () => {
    const [main, a, b] = await checkouts('a', 'b');
    expect(mayWork(await loadGoal(a))).toEqual({ allowed: true, reasons: [] });
    await asAgent(a, 'task', { title: 'Measure' });
    for (const place of [main, a, b]) {
      const goal = await loadGoal(place);
      expect(goal).toMatchObject({ place, revision: 2, foreign: false, copies: { read: { branch: 'a' } } });
      expect(absolutePath(goal, goal.files.tasks)).toBe(pathIn(a, 'TASKS.md'));
    }
    expect(await listRows(main.root)).toMatchObject([{ revision: 2, branch: 'a', checkout: a.root }]);
    expect(await loadGoal(alone(b))).toMatchObject({ revision: 1, foreign: false });
    expect([main, b].map(changesIn)).toEqual(['', '']);
    expect((await act(b, 'adopt', { authorization: 'Go on' })).ok).toBe(true);
  });

  test('evidence is judged in the checkout of the work', async () => {
    const [main, a] = await checkouts('a');
    writeFiles(main.root, { 'report.txt': 'old' });
    writeFiles(a.root, { 'report.txt': 'new' });
    await asAgent(a, 'verify', { criterion: 'AC1', evidence: 'Read it', covers: ['report.txt'] });
    const freshness = async () => [
      (await loadGoal(main)).criteria[0].freshness,
      (await listRows(main.root))[0].criteria.verified,
    ];
    expect(await freshness()).toEqual(['fresh', 1]);
    writeFiles(a.root, { 'report.txt': 'newer' });
    expect(await freshness()).toEqual(['stale', 0]);
  });

  test('evidence is not taken from another checkout than the caller is in', async () => {
    const [main, a] = await checkouts('a');
    for (const { root } of [main, a]) writeFiles(root, { 'report.txt': root });
    const input = { criterion: 'AC1', evidence: 'Read it', covers: ['report.txt'] };
    const outcome = await perform(main, { action: 'verify', input, actor: agent, cwd: a.root });
    expect(outcome.unmet).toMatchObject([{ code: 'other-checkout', message: expect.stringContaining(a.root) }]);

    const run = ['--run', `node -e "fs.writeFileSync('ran', '')"`, '--as', 'agent-a'];
    const { json } = await commandJson(a.root, ['verify', 'report', 'AC1', ...run, '-C', main.root]);
    expect([json.unmet[0].code, existsSync(join(main.root, 'ran'))]).toEqual(['other-checkout', false]);
  });

  test("worktrees take the open folder's spelling of a drive letter", () => {
    expect(withDriveAs('c:\\shop', 'D:\\Trees\\a')).toBe('d:\\Trees\\a');
    expect(withDriveAs('C:\\shop', 'D:\\Trees\\a')).toBe('D:\\Trees\\a');
  });

  test('other line ends do not make copies diverge, and are kept', async () => {
    const [main, a] = await checkouts('a');
    for (const name of recordNames) writeFileSync(pathIn(a, name), textOf(a, name).replaceAll('\n', '\r\n'));
    await done(main, 'note', { text: 'From main' });
    expect((await loadGoal(a)).copies).toMatchObject({ read: { isMain: true }, diverged: [] });
    await asAgent(a, 'note', { text: 'From a' });
    expect(reasonsOf(await done(main, 'pause'))).toEqual(['From main', 'From a', 'Paused by the user.']);
    for (const name of recordNames) expect(textOf(a, name)).not.toMatch(/[^\r]\n/);
  });

  test('histories longer than a glance are ordered too', async () => {
    const [main] = await checkouts();
    await done(main, 'note', { text: 'word '.repeat(9000) });
    commitAll(main.root);
    const [a, b] = ['a', 'b'].map((branch) => placeIn(addWorktree(main.root, branch)));
    await asAgent(a, 'note', { text: 'more '.repeat(9000) });
    expect((await loadGoal(b)).copies).toMatchObject({ read: { branch: 'a' }, diverged: [] });
    await asAgent(alone(b), 'note', { text: 'else '.repeat(9000) });
    expect((await loadGoal(b)).copies).toMatchObject({ read: { branch: 'b' }, diverged: [{ branch: 'a' }] });
  });

  test('pausing and asking start no git, and Restricted Mode follows nothing', async () => {
    const [main, a] = await checkouts('a');
    await asAgent(a, 'note', { text: 'Started' });
    const bin = join(dirname(main.root), 'bin');
    writeFiles(bin, { git: '#!/bin/sh\n: > "$0.ran"\nexit 1\n' });
    chmodSync(join(bin, 'git'), 0o755);
    vi.stubEnv('PATH', bin);
    onTestFinished(() => (vi.unstubAllEnvs(), allowGit(true)));
    await done(main, 'pause');
    expect(await stateAt(a)).toBe('paused');
    expect(existsSync(join(bin, 'git.ran'))).toBe(false);

    allowGit(false);
    const goal = await loadGoal(main);
    expect([goal.revision, goal.state, goal.copies]).toEqual([1, 'active', undefined]);
  });
});

describe('a pause', () => {
  test('goes to the worktree of the work alone, and the branch then merges cleanly', async () => {
    const [main, a, b] = await checkouts('a', 'b');
    await commitWork(a);
    const paused = await act(main, 'pause');
    expect(paused.notices).toEqual([expect.stringContaining(`worktree ${a.root} (a)`)]);
    expect(stateInFile(a)).toBe('paused');
    expect(await Promise.all([main, a, b].map(stateAt))).toEqual(['paused', 'paused', 'paused']);
    expect((await tryAsAgent(a, 'intent', { text: 'Deploy' })).ok).toBe(false);
    await done(main, 'resume', { authorization: 'Go on' });
    await commitWork(a);
    expect([main, b].map(changesIn)).toEqual(['', '']);
    git(main.root, 'merge', 'a');
    expect(await loadGoal(main)).toMatchObject({ revision: 5, copies: { read: { isMain: true } } });
  });

  test('reaches every level copy, and leaves the main checkout clean once it is lifted', async () => {
    const places = await checkouts('a', 'b');
    const [main, a, b] = places;
    for (const round of [1, 2]) {
      await done(main, 'pause');
      expect(places.map(stateInFile), `round ${round}`).toEqual(['paused', 'paused', 'paused']);
      await done(main, 'note', { text: 'Use the staging data' });
      await done(main, 'resume', { authorization: 'Go on' });
      expect(places.map(stateInFile)).toEqual(['active', 'active', 'active']);
      expect(changesIn(main)).toBe('');
      if (round === 1) for (const { root } of [a, b]) git(root, 'checkout', '--', '.');
    }
    // An agent that only edits files.
    appendFileSync(pathIn(b, 'HISTORY.md'), agentEntry(5, 'T1 is under way.'));
    setField(b, 'revision', 5);
    commitAll(b.root);
    git(main.root, 'merge', 'b');
    const goal = await loadGoal(main);
    expect([goal.revision, goal.copies.diverged, errorsOf(goal)]).toEqual([5, [], []]);
  });

  test('is taken back from the copies that turn out to be idle', async () => {
    const [main, a, b] = await checkouts('a', 'b');
    await done(main, 'pause');
    await asAgent(a, 'note', { text: 'Stopped at T1' });
    await done(main, 'resume', { authorization: 'Go on' });
    expect([main, b].map(changesIn)).toEqual(['', '']);
    expect(await loadGoal(b)).toMatchObject({ state: 'active', revision: 4 });
  });

  test("keeps each copy's hand edits, and takes back none that has one", async () => {
    const [main, a] = await checkouts('a');
    setField(main, 'objective', 'Edited in main');
    setField(a, 'objective', 'Edited in a');
    await done(main, 'pause');
    await done(main, 'resume', { authorization: 'Go on' });
    expect(await loadGoal(main)).toMatchObject({ objective: 'Edited in main', revision: 3 });
    expect(await loadGoal(a)).toMatchObject({ objective: 'Edited in a', revision: 3, state: 'active' });
  });

  test("reaches a worktree that lacks only the person's entries, but none that an agent has left behind", async () => {
    const [main, a] = await checkouts('a');
    await done(main, 'note', { text: 'Mind the dates' });
    await done(main, 'pause');
    expect(filesOf(a)).toEqual(filesOf(main));
    await done(main, 'resume', { authorization: 'Go on' });
    await asAgent(main, 'note', { text: 'Working in main' });
    await done(main, 'pause');
    expect([main, a].map(stateInFile)).toEqual(['paused', 'active']);
  });

  test('typed into a copy that is behind holds in all, until a later entry lifts it', async () => {
    const [main, a] = await checkouts('a');
    await asAgent(a, 'note', { text: 'Started' });
    setField(main, 'state', 'paused');
    const goal = await loadGoal(a);
    expect([goal.state, mayWork(goal).allowed]).toEqual(['paused', false]);
    expect(codesOf(goal)).toContain('held-elsewhere');
    await done(main, 'resume', { authorization: 'Go on' });
    expect(await stateAt(a)).toBe('active');
  });

  test('that an old worktree still shows does not come back', async () => {
    const [main] = await checkouts();
    await done(main, 'pause');
    commitAll(main.root);
    const old = placeIn(addWorktree(main.root, 'old'));
    await done(alone(main), 'resume', { authorization: 'Go on' });
    expect([stateInFile(old), await stateAt(old), await stateAt(main)]).toEqual(['paused', 'active', 'active']);
  });

  test('holds although the newest copy cannot be written, which is named', async () => {
    const [main, a] = await checkouts('a');
    await asAgent(a, 'note', { text: 'Started' });
    chmodSync(a.folder, 0o555);
    onTestFinished(() => chmodSync(a.folder, 0o755));
    expect(await act(main, 'note', { text: 'Hello' })).toMatchObject({
      kind: 'failed',
      message: expect.stringMatching(/newest copy is in the worktree .*\(a\).*read-only/),
    });
    const { notices } = await act(main, 'pause');
    expect(notices).toEqual([expect.stringMatching(/^Not written in the worktree .*\(a\).*read-only/)]);
    expect(await stateAt(a)).toBe('paused');
  });

  test('of all goals fails where the files that an agent reads could not be written', async () => {
    const [main, a] = await checkouts('a');
    chmodSync(a.folder, 0o555);
    onTestFinished(() => chmodSync(a.folder, 0o755));
    const { status, json } = await commandJson(main.root, ['pause', '--all']);
    expect([status, await stateAt(a)]).toEqual([1, 'paused']);
    expect(json.notPaused).toMatchObject([{ failed: true, why: expect.stringMatching(/\(a\).*read-only/) }]);
  });
});

describe('an agent that is behind', () => {
  test('catches up before its write, and writes nowhere else', async () => {
    const [main, a, b] = await checkouts('a', 'b');
    await done(main, 'task', { title: 'From main' });
    const before = filesOf(main);
    expect((await tryAsAgent(a, 'task', { id: 'T9', status: 'done' })).ok).toBe(false);
    expect(changesIn(a)).toBe('');
    writeFiles(main.folder, { 'evidence/run.log': 'Passed' });
    for (const place of [a, b, a]) await asAgent(place, 'task', { title: 'More' });
    expect((await loadGoal(alone(a))).tasks.map(({ id }) => id)).toEqual(['T1', 'T2', 'T3', 'T4', 'T5']);
    expect(textOf(a, 'evidence/run.log')).toBe('Passed');
    rmSync(pathIn(main, 'evidence'), { recursive: true });
    expect(filesOf(main)).toEqual(before);
  });

  test('keeps a hand edit', async () => {
    const [main, a] = await checkouts('a');
    await done(main, 'note', { text: 'From main' });
    rewrite(a, 'TASKS.md', 'Plan the work', 'Plan it by hand');
    setField(a, 'scope', 'Typed by hand');
    const goal = await asAgent(a, 'note', { text: 'From a' });
    expect(reasonsOf(goal)).toEqual(['From main', 'From a']);
    expect(textOf(a, 'TASKS.md')).toContain('Plan it by hand');
    expect(textOf(a, 'GOAL.md')).toContain('scope: Typed by hand');
  });

  test('is refused where its hand edit clashes, but can still pause', async () => {
    const [main, a] = await checkouts('a');
    await done(main, 'amend', { objective: 'From main', reason: 'Changed', authorization: 'Asked' });
    setField(a, 'objective', 'By hand');
    const before = filesOf(a);
    expect((await tryAsAgent(a, 'note', { text: 'Hi' })).unmet).toMatchObject([{ code: 'cannot-catch-up' }]);
    expect(filesOf(a)).toEqual(before);
    expect(await asAgent(a, 'pause')).toMatchObject({ objective: 'By hand' });
    expect(await stateAt(main)).toBe('paused');
  });

  test('racing writers in three checkouts do not diverge', async () => {
    const [main, a, b] = await checkouts('a', 'b');
    const round = (n) => [
      done(main, 'note', { text: `${n}` }),
      ...[a, b].map((at) => asAgent(at, 'task', { title: `${n}` })),
    ];
    await Promise.all([1, 2, 3].flatMap(round));
    const goal = await loadGoal(main);
    expect([goal.revision, goal.tasks.length, goal.copies.diverged]).toEqual([10, 7, []]);
  });
});

describe('diverged copies', () => {
  async function diverged() {
    const places = await checkouts('a', 'b');
    for (const place of places.slice(1)) await asAgent(alone(place), 'task', { title: `In ${place.root}` });
    return places;
  }

  test('need the person, and keep the goal from being satisfied', async () => {
    const [main, a, b] = await diverged();
    for (const place of [main, a, b])
      expect(attentionOf(await loadGoal(place), new Date())).toMatchObject([
        { kind: 'diverged', steps: [{ action: 'merge' }] },
      ]);
    expect((await asAgent(b, 'verify', { criterion: 'AC1', evidence: 'Seen' })).copies.read.branch).toBe('b');
    expect((await tryAsAgent(b, 'satisfy')).unmet.map(({ code }) => code)).toContain('copies-diverged');
  });

  test('are both paused, and both resumed', async () => {
    const [main, a, b] = await diverged();
    await done(main, 'pause');
    expect([a, b].map(stateInFile)).toEqual(['paused', 'paused']);
    const { notices } = await act(main, 'resume', { authorization: 'Go on' });
    expect(notices).toContainEqual(expect.stringMatching(/^Also written in the checkout of [ab]/));
    expect([a, b].map(stateInFile)).toEqual(['active', 'active']);
  });

  test.each([
    ['block', { blocker: 'No data', recovery: 'Ask for it' }],
    ['pause', {}],
  ])('are all paused by pausing all goals, after a %s of the one that is shown', async (action, input) => {
    const [main, a] = await checkouts('a');
    await asAgent(alone(a), 'note', { text: 'Working' });
    await asAgent(alone(main), 'task', { id: 'T1', status: 'blocked' });
    await asAgent(alone(main), action, input);
    const { paused, notPaused } = await pauseAll([main], { actor: { channel: 'editor', direct: true } });
    expect([paused.length, notPaused, ...[main, a].map(stateInFile)]).toEqual([1, [], 'paused', 'paused']);
  });

  test('a hold in either holds', async () => {
    const places = await diverged();
    const [, a, b] = places;
    await done(alone(b), 'pause', { reason: 'Wait for legal' });
    expect(await Promise.all(places.map(stateAt))).toEqual(['paused', 'paused', 'paused']);
    expect(mayWork(await loadGoal(a)).reasons.join()).toContain('Wait for legal');
    await done(b, 'pause');
    expect(stateInFile(a)).toBe('paused');
    await done(a, 'resume', { authorization: 'Go on' });
    expect(await Promise.all(places.map(stateAt))).toEqual(['active', 'active', 'active']);
  });

  test('a goal that was satisfied stays so', async () => {
    const [main, old] = await checkouts('old');
    await asAgent(alone(old), 'pause');
    await asAgent(alone(main), 'task', { id: 'T1', status: 'done', evidence: 'Planned' });
    await asAgent(alone(main), 'verify', { criterion: 'AC1', evidence: 'Seen' });
    await asAgent(alone(main), 'satisfy');
    expect(await Promise.all([main, old].map(stateAt))).toEqual(['satisfied', 'satisfied']);
    expect(attentionOf(await loadGoal(main), new Date())).toEqual([]);
  });
});

describe('finding goals', () => {
  test('one that a worktree creates is seen from all, and outlives that worktree', async () => {
    const [main, a] = await checkouts('a');
    await newGoal(a.root, 'fresh');
    const fresh = placeIn(main.root, 'fresh');
    expect(namesAt(main.root)).toEqual(['fresh', 'report']);
    expect((await act(fresh, 'create', newGoalInput)).unmet[0].message).toContain('another worktree');
    await done(fresh, 'note', { text: 'Seen' });
    expect([existsSync(fresh.folder), goalExists(alone(fresh))]).toEqual([false, false]);
    commitAll(a.root);
    expect(namesAt(main.root)).toEqual(['fresh', 'report']);
    git(main.root, 'merge', 'a');
    git(main.root, 'worktree', 'remove', a.root);
    expect(await loadGoal(fresh)).toMatchObject({ revision: 2, foreign: false });
  });

  test('one that was removed stays so, and its id can be used again', async () => {
    const [main, old] = await checkouts('old');
    await newGoal(old.root, 'squashed');
    await commitWork(old);
    git(main.root, 'merge', '--squash', 'old');
    commitAll(main.root);
    expect(await listRows(main.root)).toHaveLength(2);
    rmSync(join(main.root, 'work'), { recursive: true });
    expect(namesAt(main.root)).toEqual([]);
    commitAll(main.root);
    const later = addWorktree(main.root, 'later');
    expect([namesAt(main.root), namesAt(later), await listRows(main.root)]).toEqual([[], [], []]);
    expect((await act(main, 'pause')).unmet).toMatchObject([{ code: 'goal-missing' }]);
    await newGoal(later);
    expect(namesAt(main.root)).toEqual(['report']);
  });

  test('an agent gets its own copy of an uncommitted goal, but not of one that git ignores', async () => {
    const root = scratchRepository({ files: { '.gitignore': 'work/goals/private/\n.trees/\n' } });
    const tree = addWorktree(root, 'a', join(root, '.trees/a'));
    await newGoal(root, 'shared');
    await newGoal(root, 'private');
    mkdirSync(join(tree, 'src'));
    expect(findWorkspace(join(tree, 'src'))).toBe(tree);
    writeFiles(tree, { 'src/report.txt': 'Done' });
    for (const id of ['shared', 'private']) {
      await asAgent(placeIn(tree, id), 'verify', { criterion: 'AC1', evidence: 'Seen', covers: ['src/report.txt'] });
      expect((await loadGoal(placeIn(root, id))).criteria).toMatchObject([{ freshness: 'fresh' }]);
    }
    expect(['shared', 'private'].map((id) => existsSync(placeIn(tree, id).folder))).toEqual([true, false]);
    expect(findGoals(root, ['work/goals', '.trees/*/work/goals'])).toHaveLength(2);
  });

  test('detached, locked, deleted and damaged worktrees, and a copied repository', async () => {
    const [main, gone, away, broken] = await checkouts('gone', 'away', 'broken');
    const detached = join(dirname(main.root), 'detached');
    git(main.root, 'worktree', 'add', '--detach', detached);
    await asAgent(placeIn(detached), 'note', { text: 'Started' });
    git(main.root, 'worktree', 'lock', away.root);
    for (const { root } of [gone, away]) rmSync(root, { recursive: true });
    rmSync(pathIn(broken, 'HISTORY.md'));

    const { copies, problems } = await loadGoal(main);
    expect(copies.read.branch).toBe(git(main.root, 'rev-parse', '--short=7', 'HEAD'));
    expect(problems.filter(({ code }) => code === 'copy-unread').map(({ message }) => message)).toEqual([
      expect.stringMatching(/\(away\).*locked/),
      expect.stringMatching(/\(broken\).*HISTORY.md is missing/),
    ]);
    expect(errorsOf(await loadGoal(broken))).toContain('file-missing');

    cpSync(main.root, `${main.root}-copy`, { recursive: true });
    expect(await loadGoal(placeIn(`${main.root}-copy`))).toMatchObject({ revision: 1, foreign: true });
  });

  test('a worktree whose repository is hidden, as by a sandbox, says so and works on', async () => {
    const [main, a] = await checkouts('a');
    rmSync(main.root, { recursive: true });
    const goal = await asAgent(a, 'note', { text: 'Alone' });
    expect(goal.foreign).toBe(false);
    expect(goal.problems.find(({ code }) => code === 'copy-unread').message).toMatch(/main checkout.*not visible/);
  });

  test('the worktrees of a bare repository, and of a submodule, are one workspace each', async () => {
    const [origin] = await checkouts();
    const bare = `${origin.root}.git`;
    git(origin.root, 'clone', '--bare', '.', bare);
    const [a, b] = ['a', 'b'].map((branch) => placeIn(addWorktree(bare, branch)));
    expect((await loadGoal(a)).foreign).toBe(true);
    await done(a, 'adopt', { authorization: 'Go on' });
    expect(await loadGoal(b)).toMatchObject({ foreign: false, revision: 2 });

    const outer = join(dirname(origin.root), 'outer');
    mkdirSync(outer);
    git(initRepository(outer), '-c', 'protocol.file.allow=always', 'submodule', 'add', origin.root, 'lib');
    const lib = placeIn(join(outer, 'lib'));
    const side = placeIn(addWorktree(lib.root, 'side'));
    await done(lib, 'note', { text: 'In the submodule' });
    expect((await loadGoal(side)).copies.read).toMatchObject({ checkout: lib.root, isMain: true });
  });
});
