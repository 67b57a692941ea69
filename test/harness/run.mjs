// Usage: npm test [-- <part> [file filter...]]
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isolateEnvironment } from './environment.mjs';
import { makeScratch, removeScratch } from './scratch.mjs';
import { build, ensureChromium, ensureCodeServer, ensureDependencies } from './setup.mjs';
import { Missing, runNode } from './system.mjs';

const oneCheck = (ok) => ({ passed: ok ? 1 : 0, failed: ok ? 0 : 1 });

function vitest(args) {
  const scratch = makeScratch();
  const report = join(scratch, 'report.json');
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`];
  const ok = runNode('node_modules/vitest/vitest.mjs', ['run', ...reporters, ...args]);
  const results = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : {};
  removeScratch(scratch);
  const { numPassedTests: passed = 0, numFailedTests: failed = 0, numPendingTests: skipped = 0 } = results;
  // A file that does not load, or a failed hook, fails the run without failing a test.
  return { passed, failed: ok ? failed : Math.max(failed, 1), skipped };
}

function inBrowser(project, filters) {
  ensureCodeServer();
  ensureChromium();
  return vitest(['--config=test/harness/vitest.browser.mjs', `--project=${project}`, ...filters]);
}

const parts = {
  lint: (paths) => oneCheck(runNode('node_modules/eslint/bin/eslint.js', ['--max-warnings=0', ...paths])),
  types: () => oneCheck(runNode('node_modules/typescript/bin/tsc')),
  build: (bundles) => oneCheck(build(...bundles)),
  unit: (filters) => vitest(filters),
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

function describe({ passed, failed, skipped, missing }) {
  if (missing) return `not run. ${missing}`;
  return `${failed > 0 ? 'FAILED' : 'ok'} (${passed} of ${passed + failed}${skipped ? `, ${skipped} skipped` : ''})`;
}

const [chosen, ...filters] = process.argv.slice(2);
if (chosen && !Object.hasOwn(parts, chosen)) {
  console.error(`No part is called "${chosen}". Choose from: ${Object.keys(parts).join(', ')}.`);
  process.exit(2);
}
if (!chosen) ensureDependencies();
process.once('exit', isolateEnvironment());

const results = [];
for (const name of chosen ? [chosen] : Object.keys(parts)) results.push({ name, ...(await runPart(name, filters)) });

const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
console.log(`\n${results.map((result) => `${result.name.padEnd(8)}${describe(result)}`).join('\n')}\n`);
console.log(`${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 ? 1 : 0;
