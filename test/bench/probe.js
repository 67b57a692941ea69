// Stands in for the extension's entry point inside the real extension host. It starts the real bundle when the
// benchmark says so, watches it from outside, and answers on a loopback port.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { createServer } = require('node:http');
const { dirname, join } = require('node:path');
const { setTimeout: delay } = require('node:timers/promises');
const v8 = require('node:v8');
const vm = require('node:vm');
const vscode = require('vscode');

const bundle = join(__dirname, 'dist/extension.js');
const seen = { messages: 0, diskCalls: 0, processes: 0, keystrokes: [], typedAt: undefined };
let context, api, memoryBefore;

/** Calls `after` with the result of each call of a method, and returns a way to stop. */
function observe(owner, method, after) {
  const original = owner[method];
  owner[method] = Object.assign(function (...args) {
    const result = original.apply(this, args);
    after(result, args);
    return result;
  }, original);
  return () => (owner[method] = original);
}

function observeEditor() {
  const count = () => seen.messages++;
  observe(vscode.window, 'createWebviewPanel', ({ webview }) => observe(webview, 'postMessage', count));
  observe(vscode.window, 'createTreeView', (_, [, { treeDataProvider }]) =>
    treeDataProvider.onDidChangeTreeData(count),
  );
  // Registered first, so it hears of a keystroke before the extension does.
  vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (document.uri.scheme === 'file' && contentChanges.length > 0) seen.typedAt = performance.now();
  });
  observe(vscode.languages, 'createDiagnosticCollection', (collection) =>
    observe(collection, 'set', () => {
      count();
      if (seen.typedAt) seen.keystrokes.push(performance.now() - seen.typedAt);
      seen.typedAt = undefined;
    }),
  );
}

function memoryInUse() {
  v8.setFlagsFromString('--expose-gc');
  const collect = vm.runInNewContext('gc');
  // With a flag changed, Node would reject the compiled code of its own modules and slow the start being timed.
  v8.setFlagsFromString('--no-expose-gc');
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const requests = {
  /** Resolves once the host has had nothing to do for half a second. */
  async settle(tolerated = 0.02) {
    for (let busy = 1; busy > tolerated;) {
      const before = performance.eventLoopUtilization();
      await delay(500);
      busy = performance.eventLoopUtilization(before).utilization;
    }
  },

  async start() {
    observeEditor();
    // The editor's own git extension shares this host.
    const count = () => new Error().stack.includes(dirname(bundle)) && seen.processes++;
    for (const method of ['spawn', 'spawnSync']) observe(childProcess, method, count);
    memoryBefore = memoryInUse();
    await requests.settle();
    const [startedAt, started] = [Date.now(), performance.now()];
    const extension = require(bundle);
    const required = performance.now() - started;
    api = await extension.activate(context);
    const activation = performance.now() - started;

    let [last, stall] = [performance.now(), 0];
    const ticker = setInterval(() => {
      stall = Math.max(stall, performance.now() - last);
      last = performance.now();
    }, 1);
    await api.goals.whenLoaded();
    const loaded = performance.now() - started;
    // The tree, the diagnostics and the watcher go on for a while after the last goal is read.
    await requests.settle(0.15);
    clearInterval(ticker);
    return { required, activation, activatedAt: startedAt + activation, loaded, stall, goals: api.goals.goals.length };
  },

  memory: () => memoryInUse() - memoryBefore,

  /** Counts the bundle's calls to the disk and its messages to the window for a while. */
  async watch(duration) {
    const count = () => new Error().stack.includes(dirname(bundle)) && seen.diskCalls++;
    const stops = [fs, fs.promises].flatMap((owner) =>
      Object.keys(owner)
        .filter((name) => /^[a-z]/.test(name) && typeof owner[name] === 'function')
        .map((name) => observe(owner, name, count)),
    );
    Object.assign(seen, { messages: 0, diskCalls: 0 });
    await delay(duration);
    for (const stop of stops) stop();
    return { messages: seen.messages, diskCalls: seen.diskCalls };
  },

  /** How many the bundle has started. */
  processes: () => seen.processes,

  keystrokes: () => seen.keystrokes.splice(0),

  openPanel: (goal) => vscode.commands.executeCommand('mosaicGoals.openGoal', { goal }),

  /** These two return the time at which they began. */
  startCommand(name) {
    const startedAt = Date.now();
    void vscode.commands.executeCommand(name);
    return startedAt;
  },

  startEmptyPage() {
    const startedAt = Date.now();
    vscode.window.createWebviewPanel('floor', 'Floor', vscode.ViewColumn.Active).webview.html =
      '<p class="floor">.</p>';
    return startedAt;
  },

  async openFile(file, after) {
    const document = await vscode.workspace.openTextDocument(file);
    const cursor = document.positionAt(document.getText().indexOf(after) + after.length);
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor) });
  },

  async closeEditors() {
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  },
};

exports.activate = (extensionContext) => {
  context = extensionContext;
  const server = createServer(async (request, response) => {
    try {
      const [name, ...args] = JSON.parse(decodeURIComponent(request.url.slice(1)));
      response.end(JSON.stringify({ result: await requests[name](...args) }));
    } catch (error) {
      response.end(JSON.stringify({ error: error.stack }));
    }
  });
  server.listen(0, '127.0.0.1', () => fs.writeFileSync(join(__dirname, 'port'), String(server.address().port)));
  context.subscriptions.push({ dispose: () => server.close() });
};
