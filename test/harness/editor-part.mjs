import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from './browser.mjs';
import { stateFlags, startCodeServer, windowAddress, writeSettings } from './code-server.mjs';
import { makeScratch, makeWorkspace, makeWorkspaceFile, removeScratch } from './scratch.mjs';
import { ensureChromium, ensureCodeServer, ensureDesktop, firstAvailable } from './setup.mjs';
import { root } from './system.mjs';

const suite = join(import.meta.dirname, 'editor-suite.js');
/** Longer than an editor takes to start or mocha allows one test, so silence this long means a dead host. */
const silenceLimit = 180_000;

function testFiles(filters) {
  const folder = join(root, 'test/editor');
  return readdirSync(folder, { recursive: true })
    .filter((path) => /\.test\.m?js$/.test(path))
    .filter((path) => filters.length === 0 || filters.some((text) => join('test/editor', path).includes(text)))
    .sort()
    .map((path) => join(folder, path));
}

/** Prints the suite's results as they arrive. */
function followReport(report) {
  const events = [];
  let lastHeard = Date.now();
  const read = () => {
    for (const line of readFileSync(report, 'utf8').split('\n').slice(events.length, -1)) {
      const event = JSON.parse(line);
      events.push(event);
      lastHeard = Date.now();
      if (event.outcome) console.log(`  ${event.outcome}: ${event.title}`);
      if (event.detail) console.log(event.detail.replace(/^/gm, '      '));
    }
  };
  let timer;
  const silence = new Promise((resolve) => {
    timer = setInterval(() => {
      read();
      if (Date.now() - lastHeard > silenceLimit) resolve();
    }, 250);
  });
  const stop = () => {
    clearInterval(timer);
    read();
  };
  return { events, silence, stop };
}

async function onCodeServer({ home, workspace, env }, silence) {
  const server = await startCodeServer({ home, env });
  let browser;
  try {
    browser = await launchBrowser();
    const page = await browser.newPage();
    let exit;
    const exited = new Promise((resolve) => (exit = resolve));
    await page.exposeFunction('codeAutomationExit', exit);
    await page.exposeFunction('codeAutomationLog', (type, args) => type === 'error' && console.error(...args));
    await page.goto(windowAddress(server.address, { workspace, extension: root, suite }), { timeout: silenceLimit });
    await Promise.race([exited, silence]);
  } finally {
    await browser?.close();
    await server.stop();
  }
}

async function onDesktop({ home, workspace, env }, vscodeExecutablePath) {
  const { runTests } = await import('@vscode/test-electron');
  await runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: root,
    extensionTestsPath: suite,
    extensionTestsEnv: env,
    launchArgs: [workspace, ...stateFlags(home)],
  });
}

async function chooseEditor() {
  const codeServer = () => {
    ensureCodeServer();
    ensureChromium();
    return onCodeServer;
  };
  const desktop = async () => {
    const executable = await ensureDesktop();
    return (options) => onDesktop(options, executable);
  };
  return process.env.TEST_EDITOR === 'desktop' ? desktop() : firstAvailable(codeServer, desktop);
}

/** Runs test/editor inside a real extension host and counts the results. */
export async function runEditorPart(filters) {
  const files = testFiles(filters);
  if (files.length === 0) throw new Error('No test file in test/editor matches.');
  const launch = await chooseEditor();

  const home = makeScratch();
  const report = join(home, 'report.jsonl');
  writeFileSync(report, '');
  // In a browser the editor would save a second after each edit, under the tests of unsaved text.
  writeSettings(home, { 'security.workspace.trust.enabled': false, 'files.autoSave': 'off' });
  // In a workspace file, tests can add and remove further folders without restarting the extension host.
  const workspace = makeWorkspaceFile(home, [makeWorkspace(join(home, 'first'))]);
  const env = { MOSAIC_EDITOR_SUITE: JSON.stringify({ files, report }) };
  const { events, silence, stop } = followReport(report);
  try {
    await launch({ home, workspace, env }, silence);
  } finally {
    stop();
    removeScratch(home);
  }

  if (!events.some((event) => event.finished)) throw new Error('The extension host stopped before the suite ended.');
  const count = (outcome) => events.filter((event) => event.outcome === outcome).length;
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
}
