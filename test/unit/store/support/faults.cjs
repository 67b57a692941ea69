// Preloaded into a writer: wraps the calls of node:fs that change the disk, and injects the faults in $FAULTS.
// A fault is { call, path, skip, times, ...effect }. It strikes the calls that match `call` and the pattern `path`
// (all, by default), after `skip` of them, `times` times (once, by default). Its effects, in this order:
//   append, write: [file, text]   replace: [file, from, to]   remove: file   as a direct writer would
//   part: a write takes only this many bytes, or 'half'
//   stall: blocks for this many milliseconds   freeze: makes this file, and blocks until it is removed
//   error: fails with this code   kill: SIGKILL
const fs = require('node:fs');

const faults = JSON.parse(process.env.FAULTS);
const paths = new Map();
let isInjecting = false;

function strikes(fault, call, path) {
  if ((fault.call ?? call) !== call || !new RegExp(fault.path ?? '').test(path)) return false;
  fault.seen = (fault.seen ?? 0) + 1;
  const turn = fault.seen - (fault.skip ?? 0);
  return turn > 0 && turn <= (fault.times ?? 1);
}

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function inject({ append, write, replace, remove, part, stall, freeze, error, kill }, call, args) {
  if (append) fs.appendFileSync(...append);
  if (write) fs.writeFileSync(...write);
  if (replace) fs.writeFileSync(replace[0], fs.readFileSync(replace[0], 'utf8').replace(replace[1], replace[2]));
  if (remove) fs.rmSync(remove, { recursive: true });
  let written;
  if (part && call === 'writeSync') {
    const [descriptor, bytes, offset] = args;
    const left = bytes.length - offset;
    written = fs.writeSync(descriptor, bytes, offset, part === 'half' ? Math.ceil(left / 2) : Math.min(part, left));
  }
  if (stall) block(stall);
  if (freeze) fs.writeFileSync(freeze, '');
  while (freeze && fs.existsSync(freeze)) block(10);
  if (error) throw Object.assign(new Error(`${error}: injected`), { code: error });
  if (kill) process.kill(process.pid, 'SIGKILL');
  return written;
}

function pathOf(call, [first, second]) {
  if (call === 'openSync') return second === 'wx' || (typeof second === 'number' && second & 3) ? first : undefined;
  if (call === 'renameSync') return second;
  return typeof first === 'number' ? paths.get(first) : first;
}

for (const call of ['mkdirSync', 'openSync', 'writeSync', 'fsync', 'renameSync', 'unlinkSync', 'rmdirSync']) {
  const original = fs[call];
  fs[call] = (...args) => {
    const path = isInjecting ? undefined : pathOf(call, args);
    const fault = path && faults.filter((each) => strikes(each, call, path))[0];
    if (fault) {
      isInjecting = true;
      try {
        const written = inject(fault, call, args);
        if (written !== undefined) return written;
      } finally {
        isInjecting = false;
      }
    }
    const result = original(...args);
    if (call === 'openSync') paths.set(result, args[0]);
    return result;
  };
}
