import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { median, megabytes, p95, timeRow } from './figures.mjs';
import { generateGoals } from './generate.mjs';
import { entryText, generateLongGoal, snapshotText } from './long-goal.mjs';
import { inWindow, until, watchFor } from './window.mjs';

const starts = 5;
const treeRow = '.monaco-list-row';
/** First by name in the first group, so its row is on screen. */
const watched = { id: 'a-watched-goal', tasks: 6, entries: 8 };

async function coldStarts({ editor, ask, restart }, goals) {
  const results = [];
  while (results.length < starts) {
    await restart();
    const rows = await watchFor(editor.sideBar(), treeRow, /-no\d+/);
    const started = ask('start');
    const rowsAt = await rows.seenAt();
    const result = await started;
    assert.equal(result.goals, goals);
    await ask('settle');
    results.push({ ...result, firstRows: rowsAt - result.activatedAt, memory: await ask('memory') });
  }
  return (figure) => results.map((result) => result[figure]);
}

/** Appends an entry and rewrites the snapshot as an agent would, changing what both the tree and the panel show. */
function writeFromOutside(workspace, round) {
  const { id, entries } = watched;
  const [folder, revision] = [join(workspace, 'work/goals', id), entries + round];
  const snapshot = { id, workspace, revision, verified: verifiedIn(round), objective: `Round ${round}.` };
  appendFileSync(join(folder, 'HISTORY.md'), entryText(revision, 'checkpoint', 'T5', 'Checked again.'));
  writeFileSync(join(folder, 'GOAL.md'), snapshotText(snapshot));
}
const verifiedIn = (round) => 1 + (round % 2);

async function* outsideWrites({ editor, ask }) {
  const rounds = 40;
  await ask('openPanel', watched.id);
  await editor.webview().locator('.entry').first().waitFor();
  await delay(2000);
  const times = [];
  for (let round = 1; round <= rounds; round++) {
    const views = [
      await watchFor(editor.sideBar(), treeRow, new RegExp(`${watched.id}.*${verifiedIn(round)}/4`)),
      await watchFor(editor.webview().locator('body'), ':scope > *', new RegExp(`Round ${round}\\.`)),
    ];
    const writtenAt = Date.now();
    writeFromOutside(editor.folder, round);
    // Asking the browser at once would compete with the update being timed.
    await delay(400);
    times.push(Math.max(...(await Promise.all(views.map(({ seenAt }) => seenAt())))) - writtenAt);
  }
  yield timeRow('Outside write to tree and panel', 150, times, { at: p95 });

  await delay(3000);
  const seconds = 15;
  const idle = await ask('watch', seconds * 1000);
  const [control] = await Promise.all([
    ask('watch', 1500),
    delay(300).then(() => writeFromOutside(editor.folder, rounds + 1)),
  ]);
  assert.ok(control.diskCalls > 0 && control.messages > 0, 'The counters missed an outside write.');
  yield {
    work: `Idle for ${seconds} s, with a panel`,
    target: 'nothing',
    measured: `${idle.diskCalls} disk calls, ${idle.messages} messages`,
    runs: 1,
    met: idle.diskCalls + idle.messages === 0,
  };
}

async function keystrokes({ editor, ask }, id, work) {
  const text = 'ly and then some more words typed here';
  // Typing on after the state's word keeps a problem on show, so that every keystroke ends in a new diagnostic.
  await ask('openFile', join(editor.folder, 'work/goals', id, 'GOAL.md'), 'state: active');
  await delay(2000);
  await ask('keystrokes');
  await editor.page.keyboard.type(text.replaceAll(' ', '_'), { delay: 150 });
  await ask('settle');
  const times = await ask('keystrokes');
  assert.ok(times.length > text.length / 2, `Only ${times.length} keystrokes led to diagnostics.`);
  await ask('closeEditors');
  return timeRow(work, 20, times, { at: p95 });
}

export const thousandGoals = ({ scratch, patterns }) =>
  inWindow(
    scratch,
    (workspace) => {
      generateGoals(workspace, patterns, 999);
      generateLongGoal(workspace, watched.id, watched);
    },
    async function* (window) {
      const all = await coldStarts(window, 1000);
      yield timeRow('First rows in the tree, 1,000 goals', 300, all('firstRows'));
      yield timeRow('Longest stall while loading them', 50, all('stall'));
      const heap = median(all('memory'));
      yield { work: 'Heap, 1,000 goals', target: '60 MB', measured: megabytes(heap), runs: starts, met: heap <= 60e6 };
      yield* outsideWrites(window);
      yield await keystrokes(window, watched.id, 'Keystroke in GOAL.md');
    },
  );

/** Scrolls the page a step every frame, down and up again, and returns how long each frame took. */
const scrollFrames = (body) =>
  body.evaluate(async ({ ownerDocument: { scrollingElement } }) => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const times = [];
    let [last, step, travelled] = [await nextFrame(), 60, 0];
    while (times.length < 240) {
      const from = scrollingElement.scrollTop;
      scrollingElement.scrollTop += step;
      if (scrollingElement.scrollTop === from) step = -step;
      travelled += Math.abs(scrollingElement.scrollTop - from);
      const now = await nextFrame();
      times.push(now - last);
      last = now;
    }
    if (travelled === 0) throw new Error('The panel did not scroll.');
    return times;
  });

export const longGoal = ({ scratch }) =>
  inWindow(
    scratch,
    (workspace) => generateLongGoal(workspace, 'long', { tasks: 1000, entries: 10_000 }),
    async function* (window) {
      const { editor, ask, restart } = window;
      const stalls = [];
      while (stalls.length < 3) {
        await restart();
        stalls.push((await ask('start')).stall);
      }
      const newest = editor.webview().locator('.entry', { hasText: 'rev 10000' });
      const times = [];
      while (times.length < starts) {
        await ask('closeEditors');
        await delay(1000);
        const started = performance.now();
        await ask('openPanel', 'long');
        await until('the timeline', () => newest.count().catch(() => 0));
        times.push(performance.now() - started);
      }
      yield timeRow('Panel of the long goal', 1000, times);
      yield timeRow('Longest stall while loading it', 50, stalls);
      await delay(1000);
      yield timeRow('A frame while scrolling it', 34, await scrollFrames(editor.webview().locator('body')), {
        at: p95,
      });
      yield await keystrokes(window, 'long', 'Keystroke in its GOAL.md');
    },
  );
