import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { root } from '../harness/system.mjs';
import { median, ms } from './figures.mjs';
import { generateGoals } from './generate.mjs';
import { builtRelease, shareOfRelease } from './release.mjs';
import { inWindow } from './window.mjs';

/** Starts the extension in new hosts, and yields what the probe saw each time. */
async function* starts({ ask, restart }, goals, count) {
  for (let start = 0; start < count; start++) {
    await restart();
    const result = await ask('start');
    assert.equal(result.goals, goals);
    // The caches are written a few seconds after a start.
    if (start === 0) await delay(5000);
    yield result;
  }
}

/** Today's build and then the release, on the same goals. The first start of each fills the caches. */
async function sideBySide({ scratch, patterns }, { work, figure, share, goals, runs }) {
  const times = [];
  for (const build of [root, builtRelease(scratch)]) {
    const fill = (workspace) => generateGoals(workspace, patterns, goals);
    const seen = [];
    for await (const result of inWindow(scratch, fill, (window) => starts(window, goals, runs + 1), build)) {
      seen.push(result[figure]);
    }
    times.push({ first: seen[0], later: median(seen.slice(1)) });
  }
  const [ours, theirs] = times;
  const row = shareOfRelease(work, share, ours.later, theirs.later, runs, ms);
  return [{ ...row, measured: `${row.measured}; ${ms(ours.first)} at first` }];
}

export const activation = (bench) =>
  sideBySide(bench, { work: 'Activation, 20 goals', figure: 'activation', share: 0.5, goals: 20, runs: 5 });

export const secondStart = (bench) =>
  sideBySide(bench, { work: 'All 1,000 goals, second start', figure: 'loaded', share: 0.25, goals: 1000, runs: 3 });
