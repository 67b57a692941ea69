// Usage: npm test [-- quick | <part> [file filter...]]
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isolateEnvironment } from './environment.mjs';
import { makeScratch, removeScratch } from './scratch.mjs';
import { build, ensureChromium, ensureClients, ensureCodeServer, ensureDependencies } from './setup.mjs';
import { Missing, root, runNode } from './system.mjs';

const oneCheck = (ok) => ({ passed: ok ? 1 : 0, failed: ok ? 0 : 1 });

function vitest(args) {
  const scratch = makeScratch();
  const report = join(scratch, 'report.json');
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`];
  const ok = runNode('node_modules/vitest/vitest.mjs', ['run', ...reporters, ...args]);
  const results = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : {};
  removeScratch(scratch);
  const {
    numPassedTests: passed = 0,
    numFailedTests: failed = 0,
    numPendingTests: skipped = 0,
    testResults = [],
  } = results;
  const failedFiles = testResults.filter(({ status }) => status === 'failed').map(({ name }) => relative(root, name));
  // A file that does not load, or a failed hook, fails the run without failing a test.
  return { passed, failed: ok ? failed : Math.max(failed, 1), skipped, failedFiles, testResults };
}

const passedIn = (files) =>
  files.flatMap(({ assertionResults }) => assertionResults).filter(({ status }) => status === 'passed').length;

/**
 * A click can miss a row that the workbench redraws, so in a whole run the files that failed get one more window.
 * Each must then pass from start to end, and the summary names it.
 */
function inBrowser(project, filters) {
  ensureCodeServer();
  ensureChromium();
  const run = (files) => vitest(['--config=test/harness/vitest.browser.mjs', `--project=${project}`, ...files]);
  const first = run(filters);
  if (filters.length > 0 || first.failedFiles.length === 0) return first;
  const second = run(first.failedFiles);
  const passed = passedIn(first.testResults.filter(({ status }) => status !== 'failed')) + second.passed;
  return { ...second, passed, repeated: first.failedFiles };
}

function withClients(filters) {
  ensureClients();
  return vitest(['--config=test/harness/vitest.browser.mjs', '--project=clients', ...filters]);
}

const lint = (paths) =>
  [runNode('node_modules/eslint/bin/eslint.js', ['--max-warnings=0', ...paths]), runNode('scripts/cycles.mjs')].every(
    Boolean,
  );

/** The tests of the rules, which start no process. */
const quickTests = ['test/unit/checks', 'test/unit/manifest', 'test/unit/format/samples', 'test/unit/actions/states'];

const parts = {
  lint: (paths) => oneCheck(lint(paths)),
  types: () => oneCheck(runNode('node_modules/typescript/bin/tsc')),
  build: (bundles) => oneCheck(build(...bundles)),
  unit: (filters) => vitest(filters),
  clients: withClients,
  // Loaded late, because it needs the dependencies.
  editor: async (filters) => (await import('./editor-part.mjs')).runEditorPart(filters),
  ui: (filters) => inBrowser('ui', filters),
  install: (filters) => inBrowser('install', filters),
};

async function runPart(name, filters) {
  console.log(`\n== ${name}`);
  try {
    return await parts[name](filters);
  } catch (error) {
    if (!(error instanceof Missing)) {
      console.error(error);
      return oneCheck(false);
    }
    console.error(error.message);
    const required = process.env.CI === 'true' || name === chosen;
    return { passed: 0, failed: required ? 1 : 0, missing: error.message };
  }
}

function describe({ passed, failed, skipped, missing, repeated }) {
  if (missing) return `not run. ${missing}`;
  const again = repeated ? `. Failed at first, and ran again: ${repeated.join(', ')}` : '';
  return `${failed > 0 ? 'FAILED' : 'ok'} (${passed} of ${passed + failed}${skipped ? `, ${skipped} skipped` : ''})${again}`;
}

const [chosen, ...filters] = process.argv.slice(2);
const quick = { lint: [], types: [], unit: quickTests };
if (chosen && chosen !== 'quick' && !Object.hasOwn(parts, chosen)) {
  console.error(`No part is called "${chosen}". Choose from: quick, ${Object.keys(parts).join(', ')}.`);
  process.exit(2);
}
if (!chosen || chosen === 'quick') ensureDependencies();
const everything = Object.fromEntries(Object.keys(parts).map((name) => [name, []]));
const plan = chosen === 'quick' ? quick : chosen ? { [chosen]: filters } : everything;
process.once('exit', isolateEnvironment());

const results = [];
for (const [name, args] of Object.entries(plan)) {
  const started = performance.now();
  results.push({ name, ...(await runPart(name, args)), seconds: Math.round((performance.now() - started) / 1000) });
}

const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
console.log(
  `\n${results.map((result) => `${result.name.padEnd(8)}${`${result.seconds} s`.padStart(6)}  ${describe(result)}`).join('\n')}\n`,
);
console.log(`${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 ? 1 : 0;
