// Writers in the worktrees of a real repository race on the same goals, and are killed in the middle of their commits.
// Nothing that was acknowledged may be lost, and no hold lifted. The seed fixes the sequence of random choices; the
// order in which the writers reach the disk is the system's.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { addWorktree, initRepository } from '../harness/git.mjs';
import { makeScratch, removeScratch } from '../harness/scratch.mjs';
import { root } from '../harness/system.mjs';
import { audit } from './audit.mjs';
import { Writer } from './writers.mjs';

const defaults = { changes: '10000', kills: '1000', seed: '1' };
const options = Object.fromEntries(
  Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]),
);
const wanted = Object.fromEntries(
  Object.entries(parseArgs({ options }).values).map(([name, value]) => [name, Number(value)]),
);
if (!Object.values(wanted).every((value) => Number.isSafeInteger(value) && value >= 0)) {
  console.error('Usage: npm run soak -- [--changes N] [--kills N] [--seed N], each a whole number.');
  process.exit(2);
}

const changesPerGoal = 40;
const goalsAtOnce = 3;
/** A commit among worktrees takes about this many steps on disk. */
const mostSteps = 24;

let state = wanted.seed;
/** From 0 to below `limit`, by a linear congruential generator. */
function random(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

execFileSync(process.execPath, [join(root, 'esbuild.config.mjs'), 'record'], { cwd: root, stdio: 'ignore' });
const bundle = join(root, 'dist/record.js');
const { loadGoal, mayWork, placeOf } = createRequire(import.meta.url)(bundle);

const scratch = makeScratch();
const main = join(scratch, 'main');
const newWriter = () => new Writer(bundle, join(scratch, 'code-cache'));
const user = { channel: 'editor', direct: true };
const agent = { channel: 'cli', direct: false, agent: 'agent' };

const figures = { acknowledged: 0, kills: 0, refused: 0, pauses: 0, looks: 0, reconciled: 0, merged: 0 };
const faults = [];
const ledgers = Array.from({ length: Math.ceil(wanted.changes / changesPerGoal) + goalsAtOnce }, (_, index) => ({
  id: `goal-${index}`,
  changes: new Map(),
  /** Stands for one pause, from its acknowledgement until a resume is sent. */
  held: undefined,
}));

async function setUp() {
  mkdirSync(main);
  const writer = newWriter();
  const terms = {
    objective: 'Soak',
    authorization: 'The soak',
    scope: 'None',
    criterion: ['It holds'],
    owner: 'agent',
    writer: 'agent',
  };
  for (const { id } of ledgers) {
    for (const [action, input] of [
      ['create', terms],
      ['budget', { limit: 1e9 }],
    ]) {
      const answer = await writer.run({ place: placeOf(main, id), action, input, actor: user });
      if (!answer.ok) throw new Error(answer.message);
    }
  }
  initRepository(main);
  const worktrees = ['one', 'two'].map((branch) => addWorktree(main, branch));
  const place = placeOf(worktrees[0], ledgers[0].id);
  await writer.run({ place, action: 'task', input: { title: 'Warm up' }, actor: agent });
  await writer.run({ action: 'warm' });
  writer.stop();
  return worktrees;
}

function choose(ledger, actor, token) {
  const common = [
    ['note', { text: token }],
    ['spend', { amount: 1 + random(9), reason: token }],
    ['task', { title: token }],
  ];
  if (actor === agent) return [...common, ['intent', { text: token }]][random(4)];
  if (random(2)) return common[random(3)];
  return [ledger.isPaused ? 'resume' : 'pause', { reason: token }];
}

/** Does what a person would who is told that a change was cut off, or that copies have diverged. */
async function repair(writer, place, { codes = [], diverged }) {
  const action = codes.includes('interrupted')
    ? 'reconcile'
    : (diverged || codes.includes('copies-diverged')) && 'merge';
  const answer = action && (await writer.run({ place, action, input: {}, actor: user }));
  if (answer?.kind === 'failed') faults.push(`${place.name}: ${action} failed: ${answer.message}`);
  if (answer?.ok && answer.kind !== 'nothing') figures[action === 'merge' ? 'merged' : 'reconciled']++;
}

function fateOf(action, answer) {
  if (!answer) return 'killed';
  if (!answer.ok) return 'refused';
  // A pause that meets a pause which was cut off completes that one, says so, and needs no entry of its own.
  return action === 'pause' && answer.message.includes('An interrupted change was finished')
    ? 'completed'
    : 'acknowledged';
}

let sent = 0;
let armed = 0;
let lastProgress = 0;
const isDone = () => figures.acknowledged >= wanted.changes && figures.kills >= wanted.kills;

async function race(checkout, actor) {
  // A new process is several times slower than a warm one, so a change that is to be cut off gets a process of its own.
  const [writer, doomed] = [newWriter(), newWriter()];
  while (!isDone() && faults.length === 0) {
    const first = Math.min(Math.floor(figures.acknowledged / changesPerGoal), ledgers.length - goalsAtOnce);
    const ledger = ledgers[first + random(goalsAtOnce)];
    const place = placeOf(checkout, ledger.id);
    const token = `change ${++sent}`;
    if (sent - lastProgress > 500)
      faults.push(`${ledger.id}: 500 changes in a row were refused, the last with: ${ledger.refusal}`);
    const [action, input] = choose(ledger, actor, token);
    const { held } = ledger;
    if (held && actor === agent && random(3) === 0) {
      const { allowed } = await writer.run({ place, action: 'may-work' });
      figures.looks++;
      if (allowed && ledger.held === held) faults.push(`${ledger.id}: may-work said yes during a pause.`);
    }
    if (action === 'resume') ledger.held = undefined;

    const isDue = figures.kills + armed < wanted.kills * Math.min(1, (figures.acknowledged + 1) / wanted.changes);
    const killAfter = isDue && random(2) ? random(mostSteps) : undefined;
    if (killAfter !== undefined) armed++;
    const answer = await (killAfter === undefined ? writer : doomed).run({ place, action, input, actor, killAfter });
    if (killAfter !== undefined) armed--;

    ledger.changes.set(token, { action, answer: fateOf(action, answer) });
    figures[!answer ? 'kills' : answer.ok ? 'acknowledged' : 'refused']++;
    if (!answer || answer.ok) lastProgress = sent;
    if (!answer) continue;
    ledger.refusal = answer.message;
    if (answer.kind === 'failed') faults.push(`${ledger.id}: ${token} failed: ${answer.message}`);
    if (answer.ok && action === 'intent' && held && ledger.held === held)
      faults.push(`${ledger.id}: ${token}, an intent, was accepted during a pause.`);
    if (answer.ok && action === 'pause') [ledger.held, figures.pauses] = [{}, figures.pauses + 1];
    if (['pause', 'resume'].includes(action) && (answer.ok || answer.codes.includes('wrong-state')))
      ledger.isPaused = action === 'pause';
    await repair(writer, place, answer);
  }
  for (const each of [writer, doomed]) each.stop();
}

async function auditAll(checkouts) {
  const writer = newWriter();
  for (const ledger of ledgers) {
    for (const checkout of checkouts) {
      const place = placeOf(checkout, ledger.id);
      const { interrupted, copies } = await loadGoal(place);
      if (interrupted) await repair(writer, place, { codes: ['interrupted'] });
      if (copies.diverged.length > 0) await repair(writer, place, { diverged: true });
    }
    for (const checkout of checkouts) {
      const found = audit(await loadGoal(placeOf(checkout, ledger.id)), ledger, mayWork);
      faults.push(...found.map((fault) => `${ledger.id}, read from ${checkout}: ${fault}`));
    }
  }
  writer.stop();
}

const started = Date.now();
const [one, two] = await setUp();
const progress = setInterval(() => console.error(`${figures.acknowledged} changes, ${figures.kills} kills`), 30_000);
await Promise.all([race(main, user), race(one, agent), race(one, agent), race(two, agent)]);
clearInterval(progress);
await auditAll([main, one, two]);

console.log(`Seed ${wanted.seed}: 4 writers in 3 checkouts, ${ledgers.length} goals, ${Math.round((Date.now() - started) / 1000)} s
${figures.acknowledged} changes acknowledged, ${figures.pauses} of them pauses; ${figures.refused} refused
${figures.kills} writers killed during a commit; ${figures.reconciled} reconciles, ${figures.merged} merges
${figures.looks} calls of may-work during a pause
${faults.length} faults`);
if (faults.length === 0) removeScratch(scratch);
else {
  console.log([...faults.slice(0, 40), `The repository is kept in ${scratch}.`].join('\n'));
  process.exitCode = 1;
}
