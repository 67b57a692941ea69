import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { addWorktree, initRepository } from '../harness/git.mjs';
import { root } from '../harness/system.mjs';
import { median, ms, p95, timeRow } from './figures.mjs';
import { generateGoals, loadRecord } from './generate.mjs';
import { entryText, generateLongGoal, snapshotText } from './long-goal.mjs';
import { timeNode } from './time-node.mjs';
import { inWindow, watchFor } from './window.mjs';

const sizes = { worktrees: 20, goals: 50, runs: 9, writes: 40, idleSeconds: 15 };
/** First by name in the first group, so its row is on screen. */
const watched = { id: 'a-watched-goal', tasks: 6, entries: 8 };

function addWorktrees(main, count) {
  initRepository(main);
  return Array.from({ length: count }, (_, index) => addWorktree(main, `agent-${index + 1}`, `${main}-${index + 1}`));
}

/** Each worktree's agent has gone ahead on one active goal. Every other copy is level with the main checkout's. */
async function workOn(ids, folders) {
  const { perform, placeOf } = loadRecord();
  for (const [index, id] of ids.entries()) {
    const request = { action: 'note', input: { text: 'Started.' }, actor: { channel: 'cli', direct: false } };
    const outcome = await perform(placeOf(folders[index % folders.length], id), request);
    assert.ok(outcome.ok, outcome.message);
  }
}

/** The active goals that may be worked on. */
async function workable(workspace, goals) {
  const { loadGoal, mayWork, placeOf } = loadRecord();
  const loaded = await Promise.all(goals.map(({ id }) => loadGoal(placeOf(workspace, id))));
  return loaded.filter((goal) => mayWork(goal).allowed).map(({ id }) => id);
}

export async function* commandsInWorktrees({ scratch, patterns }, { worktrees, goals, runs } = sizes) {
  const [alone, main] = ['alone', 'main'].map((name) => join(scratch, `worktrees-${name}`));
  const generated = [alone, main].map((workspace) => generateGoals(workspace, patterns, goals));
  initRepository(alone);
  const folders = addWorktrees(main, worktrees);
  const [level, ...ahead] = await workable(alone, generated[0]);
  await workOn(ahead, [alone]);
  await workOn(ahead, folders);

  const mosaic = (workspace, ...args) => timeNode([join(root, 'dist/cli.js'), ...args], workspace).time;
  function compare(work, limit, time) {
    // The two run in turn, so that both meet the same load. The first round only fills the caches.
    const rounds = Array.from({ length: runs + 1 }, () => [main, alone].map(time)).slice(1);
    const [many, one] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    return {
      work: `${work}, ${worktrees} worktrees`,
      target: `${limit} of one checkout`,
      measured: `${(many / one).toFixed(2)}: ${ms(many)} against ${ms(one)}`,
      runs,
      met: many / one <= limit,
    };
  }
  const pausing = (id) => (workspace) => {
    const time = mosaic(workspace, 'pause', id);
    mosaic(workspace, 'resume', id, '--authorization', 'Go on');
    return time;
  };
  yield compare('`list`', 2, (workspace) => mosaic(workspace, 'list'));
  yield compare('`may-work`', 1.3, (workspace) => mosaic(workspace, 'may-work', ahead[0]));
  yield compare('`pause` where one agent works', 1.3, pausing(ahead[0]));
  yield compare('`pause` written in every copy', 1.3, pausing(level));
}

export async function* editorWithWorktrees({ scratch, patterns }, { worktrees, goals, writes, idleSeconds }) {
  const fill = (workspace) => {
    generateGoals(workspace, patterns, goals - 1);
    generateLongGoal(workspace, watched.id, watched);
    const folders = addWorktrees(workspace, worktrees);
    // Git is asked whether a goal that only a worktree has is new, which shows that its starts are counted.
    generateLongGoal(folders[0], 'only-in-a-worktree', watched);
    return folders.at(-1);
  };
  async function* measure({ editor, ask, restart, filled: worktree }) {
    await restart();
    await ask('start');
    assert.ok((await ask('processes')) > 0, 'The counter missed a start of git.');
    await ask('openPanel', watched.id);
    await editor.webview().locator('.entry').first().waitFor();
    await ask('settle');
    const times = [];
    for (let round = 1; round <= writes; round++) {
      const [{ id, entries }, verified] = [watched, 1 + (round % 2)];
      const views = [
        await watchFor(editor.sideBar(), '.monaco-list-row', new RegExp(`${id}.*${verified}/4.*agent-`)),
        await watchFor(editor.webview().locator('body'), ':scope > *', new RegExp(`Round ${round}\\.`)),
      ];
      const [folder, revision, writtenAt] = [join(worktree, 'work/goals', id), entries + round, Date.now()];
      const snapshot = { id, workspace: editor.folder, revision, verified, objective: `Round ${round}.` };
      appendFileSync(join(folder, 'HISTORY.md'), entryText(revision, 'checkpoint', 'T5', 'Checked again.'));
      writeFileSync(join(folder, 'GOAL.md'), snapshotText(snapshot));
      // Asking the browser at once would compete with the update being timed.
      await delay(400);
      times.push(Math.max(...(await Promise.all(views.map(({ seenAt }) => seenAt())))) - writtenAt);
    }
    yield timeRow(`A write in 1 of ${worktrees} worktrees to the screen`, 150, times, { at: p95 });

    await delay(3000);
    const settled = await ask('processes');
    const { diskCalls } = await ask('watch', idleSeconds * 1000);
    const starts = (await ask('processes')) - settled;
    yield {
      work: `Idle, ${worktrees} worktrees and a panel`,
      target: 'no git process',
      measured: `${starts} of git, ${diskCalls} disk calls in ${idleSeconds} s`,
      runs: 1,
      met: starts === 0,
    };
  }
  yield* inWindow(scratch, fill, measure);
}

export async function* worktrees(bench, size = sizes) {
  yield* commandsInWorktrees(bench, size);
  yield* editorWithWorktrees(bench, size);
}
