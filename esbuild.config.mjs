// Usage: node esbuild.config.mjs [--dev] [bundle...]
import { mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';

const root = import.meta.dirname;
const dist = join(root, 'dist');
const shebang = '#!/usr/bin/env node\n';

/** Keeps the MCP server out of the command line's bundle, so that only `mosaic-goal mcp` pays to load it. */
const lazyMcp = {
  name: 'lazy-mcp',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\/(\.\.\/)*mcp\/main(\.[jt]s)?$/ }, () => ({
      path: './mcp.js',
      external: true,
    }));
  },
};

/** Every `import * as vscode` would get its own copy of the editor's large namespace, at each start. They share one. */
const sharedVscode = {
  name: 'shared-vscode',
  setup(bundler) {
    bundler.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'shared' ? { path, external: true } : { path, namespace: 'shared' },
    );
    bundler.onLoad({ filter: /^vscode$/, namespace: 'shared' }, () => ({ contents: "export * from 'vscode';" }));
  },
};

// yaml's build for Node looks up LOG_TOKENS and LOG_STREAM at every token, and prints to stdout if either is set.
const alias = { yaml: './node_modules/yaml/browser/index.js' };

const node = { platform: 'node', format: 'cjs', target: 'node20.19', mainFields: ['module', 'main'], alias };
// Without dynamic import, esbuild emits a lazy require() and Node's ES module loader never starts.
const cached = { ...node, supported: { 'dynamic-import': false } };
const page = {
  platform: 'browser',
  format: 'iife',
  target: 'es2023',
  loader: { '.ttf': 'file' },
  assetNames: '[name]',
};
const bundles = {
  // The two entry points are tiny, and load their main bundles with V8's compiled code from an earlier start.
  extension: { ...cached, entry: 'src/boot/extension.ts' },
  cli: { ...cached, entry: 'src/boot/cli.ts', executable: true },
  // zod probes `navigator`, and the extension host logs any read of it as an error.
  'extension-main': {
    ...cached,
    entry: 'src/extension/main.ts',
    plugins: [sharedVscode],
    define: { navigator: 'undefined' },
  },
  'cli-main': { ...cached, entry: 'src/cli/main.ts', plugins: [lazyMcp] },
  mcp: { ...node, entry: 'src/mcp/main.ts' },
  webview: { ...page, entry: 'src/webview/main.tsx' },
  overview: { ...page, entry: 'src/webview/overview/main.tsx' },
  'new-goal': { ...page, entry: 'src/webview/new-goal/main.tsx' },
  record: { ...cached, entry: 'src/record/index.ts' },
};

/** A running editor or test never sees half a file. */
function replaceFile(path, contents, mode = 0o644) {
  const staged = `${path}.${process.pid}.tmp`;
  writeFileSync(staged, contents, { mode });
  renameSync(staged, path);
}

/** Writes one bundle and returns the source files that ship in it. */
async function writeBundle(name, dev) {
  const { entry, executable = false, ...options } = bundles[name];
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: root,
    entryPoints: { [name]: entry },
    outdir: dist,
    bundle: true,
    minify: !dev,
    sourcemap: dev,
    legalComments: 'none',
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  for (const { path, contents, text } of outputFiles) {
    if (executable && path.endsWith('.js')) replaceFile(path, text.startsWith('#!') ? text : shebang + text, 0o755);
    else replaceFile(path, contents);
  }
  return Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

function writeNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].sort().map((folder) => noticeOf(join(root, folder)));
  const text = ['Mosaic Goals includes the following software.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`);
  replaceFile(join(dist, 'THIRD-PARTY-NOTICES'), `${text}\n`);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { dev: { type: 'boolean' } } });
const choices = Object.keys(bundles).filter((name) => !name.endsWith('-main'));
const unknown = positionals.find((name) => !choices.includes(name));
if (unknown) {
  console.error(`No bundle is called "${unknown}". Choose from: ${choices.join(', ')}.`);
  process.exit(2);
}

mkdirSync(dist, { recursive: true });
const isWanted = (name) => positionals.length === 0 || positionals.includes(name.replace(/-main$/, ''));
const names = Object.keys(bundles).filter(isWanted);
const results = await Promise.allSettled(names.map((name) => writeBundle(name, values.dev ?? false)));
results.forEach(({ status, reason }, index) => {
  if (status === 'fulfilled') return;
  // esbuild has already printed its own errors.
  console.error(`Could not build ${names[index]}.`, reason.errors ? '' : reason);
  process.exitCode = 1;
});
// The notices cover every bundle, so only a complete build can write them.
if (positionals.length === 0 && !process.exitCode) writeNotices(results.flatMap(({ value }) => value));
