// One long-lived writer. It answers each job of its parent, and kills itself in the middle of one when told to.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const { Script } = require('node:vm');

const [bundle, codeCache] = process.argv.slice(2);
const locks = new Set();
let stepsLeft = Infinity;

/** Dies before a step that changes the disk, or halfway through it if it is a write. */
function die(originals, call, args) {
  if (call === 'writeSync' && Buffer.isBuffer(args[1]))
    originals.writeSync(args[0], args[1], args[2], Math.floor((args[1].length - args[2]) / 2));
  // Others would wait five seconds for these locks to go stale.
  for (const lock of locks) if (fs.existsSync(lock)) fs.utimesSync(lock, 0, 0);
  process.kill(process.pid, 'SIGKILL');
}

const originals = {};
for (const call of ['mkdirSync', 'rmdirSync', 'writeSync', 'fsync', 'renameSync', 'unlinkSync']) {
  originals[call] = fs[call];
  fs[call] = (...args) => {
    const isLock = /\.mosaic-lock$|mosaic-goal-\w+\.lock$/.test(String(args[0]));
    if (!(isLock && call === 'mkdirSync') && --stepsLeft < 0) die(originals, call, args);
    const result = originals[call](...args);
    if (isLock) locks[call === 'mkdirSync' ? 'add' : 'delete'](args[0]);
    return result;
  };
}

// A thousand restarts would each compile the bundle anew.
const cachedData = fs.existsSync(codeCache) ? fs.readFileSync(codeCache) : undefined;
const source = `(function (exports, require, module) {${fs.readFileSync(bundle, 'utf8')}\n})`;
const script = new Script(source, { filename: bundle, cachedData });
const loaded = { exports: {} };
script.runInThisContext()(loaded.exports, createRequire(bundle), loaded);
const { loadGoal, mayWork, mergeGoal, perform } = loaded.exports;

async function work({ place, action, input, actor }) {
  if (action === 'warm') return { ok: true, cache: fs.writeFileSync(codeCache, script.createCachedData()) };
  if (action === 'may-work') return { ok: true, allowed: mayWork(await loadGoal(place)).allowed };
  const outcome = await (action === 'merge' ? mergeGoal(place, { actor }) : perform(place, { action, input, actor }));
  const { ok, kind, message, unmet = [], notices = [], goal } = outcome;
  const told = [message, ...unmet.map((each) => each.message), ...notices].join(' ');
  return { ok, kind, message: told, codes: unmet.map(({ code }) => code), diverged: goal?.copies?.diverged.length > 0 };
}

process.on('message', async (job) => {
  stepsLeft = job.killAfter ?? Infinity;
  const answer = await work(job);
  stepsLeft = Infinity;
  process.send(answer);
});
process.on('disconnect', () => process.exit());
