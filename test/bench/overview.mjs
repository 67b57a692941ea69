import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { median, ms, p95, spread, timeRow } from './figures.mjs';
import { generateGoals } from './generate.mjs';
import { entryText, generateLongGoal, snapshotText } from './long-goal.mjs';
import { inWindow, watchFor } from './window.mjs';

const watched = { id: 'a-watched-goal', tasks: 6, entries: 8 };

/** Runs in every frame. The editor loads a webview's page in a hidden frame, and gives that this id as it shows it. */
function noteWhenShown() {
  const look = () => {
    const frame = document.getElementById('active-frame');
    if (!frame?.contentDocument.querySelector('.need, .goal-row, .floor')) return;
    observer.disconnect();
    requestAnimationFrame(() => window.pageShown(Date.now()));
  };
  const observer = new MutationObserver(look);
  if (location.pathname.includes('/webview/')) observer.observe(document, { subtree: true, attributeFilter: ['id'] });
}

async function* firstScreen({ editor, ask }, goals, runs) {
  let shown;
  await editor.page.exposeFunction('pageShown', (time) => shown?.(time));
  await editor.page.addInitScript(noteWhenShown);
  async function timeOf(...request) {
    await ask('closeEditors');
    await delay(1500);
    const [startedAt, shownAt] = await Promise.all([
      ask(...request),
      new Promise((resolve, reject) => {
        shown = resolve;
        setTimeout(() => reject(new Error('The page never showed.')), 60_000).unref();
      }),
    ]);
    return shownAt - startedAt;
  }

  const [times, floors] = [[], []];
  while (times.length < runs) {
    times.push(await timeOf('startCommand', 'mosaicGoals.overview'));
    floors.push(await timeOf('startEmptyPage'));
  }
  yield timeRow(`Overview's first screen, ${goals} goals`, 300, times);
  const measured = `${ms(median(floors))} (${spread(floors)})`;
  yield { work: 'For comparison: a webview of one line', target: '', measured, runs };
}

async function* outsideWrites({ editor, ask }, goals, rounds) {
  await ask('closeEditors');
  await ask('startCommand', 'mosaicGoals.overview');
  await editor.webview().getByRole('rowheader', { name: watched.id }).waitFor();
  await delay(2000);
  const { id, entries } = watched;
  const folder = join(editor.folder, 'work/goals', id);
  const times = [];
  for (let round = 1; round <= rounds; round++) {
    const row = await watchFor(editor.webview().getByRole('table'), '.goal-row', new RegExp(`Round ${round}\\.`));
    const revision = entries + round;
    const snapshot = snapshotText({
      id,
      workspace: editor.folder,
      revision,
      verified: 1,
      objective: `Round ${round}.`,
    });
    const writtenAt = Date.now();
    appendFileSync(join(folder, 'HISTORY.md'), entryText(revision, 'checkpoint', 'T5', 'Checked again.'));
    writeFileSync(join(folder, 'GOAL.md'), snapshot);
    // Asking the browser at once would compete with the update being timed.
    await delay(400);
    times.push((await row.seenAt()) - writtenAt);
  }
  yield timeRow(`Outside write to the Overview, ${goals} goals`, 150, times, { at: p95 });
}

export const overview = ({ scratch, patterns }, { goals = 200, runs = 7, rounds = 40 } = {}) =>
  inWindow(
    scratch,
    (workspace) => {
      generateGoals(workspace, patterns, goals - 1);
      generateLongGoal(workspace, watched.id, watched);
    },
    async function* (window) {
      await window.restart();
      await window.ask('start');
      yield* firstScreen(window, goals, runs);
      yield* outsideWrites(window, goals, rounds);
    },
  );
