import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { git, initRepository } from '../harness/git.mjs';
import { writeFiles } from '../harness/scratch.mjs';
import { root } from '../harness/system.mjs';
import { median, ms, rounded } from './figures.mjs';

const [goalCount, packages, rounds] = [20, 50, 9];
const limits = { times: 2, stallMs: 50 };

const pathOf = (number) =>
  `packages/part-${number % packages}/src/area-${Math.floor(number / 1000)}/module-${number}.ts`;

/** Half the goals cover the whole checkout; the others a folder or a glob of their own. */
const coversOf = (number) =>
  [undefined, [`packages/part-${number}`], undefined, [`packages/part-${number}/**/*.ts`]][number % 4];

async function repositoryWithRuns(record, workspace, files) {
  for (let number = 0; number < files; number++)
    writeFiles(workspace, { [pathOf(number)]: `export default ${number};\n` });
  initRepository(workspace);
  const actor = { channel: 'cli', direct: false };
  const input = {
    objective: 'Pass',
    authorization: 'Asked',
    scope: 'packages/',
    criterion: ['It passes'],
    owner: 'user',
  };
  for (let number = 0; number < goalCount; number++) {
    const place = record.placeOf(workspace, `goal-${number}`);
    await record.perform(place, { action: 'create', input, actor });
    const run = { criterion: 'AC1', run: 'exit 0', covers: coversOf(number) };
    assert.ok((await record.runCriterion(place, { action: 'verify', input: run, actor })).ok);
  }
  // Git reads every file that is as new as the index, so both sides would be timed on that.
  await sleep(1100);
  git(workspace, 'status');
}

const stampsUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => `${path} ${lstatSync(join(folder, path)).ctimeMs}`)
    .sort();

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Times the index that the extension holds, in this process: a change to a file, then a new look at all 20 goals. */
export async function* runs({ scratch }, files = 50_000) {
  const record = createRequire(import.meta.url)(join(root, 'dist/record.js'));
  const workspace = join(scratch, 'runs');
  await repositoryWithRuns(record, workspace, files);
  const index = new record.GoalIndex({ onError: assert.ifError });
  const staleCount = () => index.goals.filter(({ criteria }) => criteria[0].freshness === 'stale').length;
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const [statuses, looks, stalls] = [[], [], []];
  let untouched = true;
  try {
    index.setRoots([{ root: workspace, goalFolders: record.defaultGoalFolders }]);
    await index.whenLoaded();
    assert.equal(index.goals.filter(({ criteria }) => criteria[0].freshness === 'fresh').length, goalCount);
    for (let round = 0; round < rounds; round++) {
      writeFiles(workspace, { [pathOf(1)]: `export default 'round ${round}';\n` });
      const before = round === 0 && stampsUnder(workspace);
      statuses.push(await timed(() => execFileSync('git', ['--no-optional-locks', '-C', workspace, 'status'])));
      delay.reset();
      delay.enable();
      looks.push(await timed(() => index.lookAgainAt(workspace)));
      await sleep(5);
      delay.disable();
      stalls.push(delay.max / 1e6);
      assert.equal(staleCount(), goalCount / 2 + 1);
      if (before) untouched = before.join() === stampsUnder(workspace).join();
    }
  } finally {
    await index.dispose();
  }

  const times = median(looks) / median(statuses);
  const work = `Judge ${goalCount} goals' runs, ${rounded(files)} files`;
  const measured = `${times.toFixed(1)} times: ${ms(median(looks))} against ${ms(median(statuses))}`;
  yield { work, target: `${limits.times} times \`git status\``, measured, runs: rounds, met: times <= limits.times };
  const stall = Math.max(...stalls);
  yield {
    work: 'The same: longest stall',
    target: ms(limits.stallMs),
    measured: ms(stall),
    runs: rounds,
    met: stall <= limits.stallMs,
  };
  yield {
    work: 'The same: files written',
    target: 'none',
    measured: untouched ? 'none' : 'some',
    runs: 1,
    met: untouched,
  };
}
