import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeFiles } from './scratch.mjs';
import { ensureCodeServer } from './setup.mjs';

/** Keeps welcome pages, tips and chat out of the way. */
const quietSettings = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'telemetry.telemetryLevel': 'off',
  // The fixtures' dates are fixed, so their active goals would turn quiet as the calendar moves on.
  'mosaicGoals.quietAfter': '0d',
};

/** Replaces the user settings of the editor whose state is kept in `home`. */
export function writeSettings(home, settings) {
  writeFiles(home, { 'data/User/settings.json': JSON.stringify({ ...quietSettings, ...settings }, null, 2) });
}

export const stateFlags = (home) => [
  `--user-data-dir=${join(home, 'data')}`,
  `--extensions-dir=${join(home, 'extensions')}`,
];

// conda-forge's launcher splits arguments at spaces and takes any Node from PATH, so we start the entry script.
// A `program` that the person installed is started as it is, with the Node that may lie beside it first on PATH.
function command(home, args, extraEnv, program) {
  const { node, entry } = program ? { node: program } : ensureCodeServer();
  const env = {
    ...process.env,
    PATH: dirname(node) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    // Inherited from a terminal or a host, these would override the flags or hand the folder to another editor.
    PORT: undefined,
    CODE_SERVER_HOST: undefined,
    PASSWORD: undefined,
    HASHED_PASSWORD: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
    ...extraEnv,
  };
  return [
    node,
    [...(entry ? [entry] : []), `--config=${join(home, 'config.yaml')}`, ...stateFlags(home), ...args],
    env,
  ];
}

export function installExtension(home, vsix) {
  const [node, args, env] = command(home, ['--install-extension', vsix]);
  const { status, stdout, stderr } = spawnSync(node, args, { env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`code-server could not install ${vsix}:\n${stdout}${stderr}`);
}

function addressOf(child) {
  return new Promise((resolve, reject) => {
    let output = '';
    const fail = (what) => reject(new Error(`code-server ${what}:\n${output}`));
    setTimeout(() => fail('did not start in two minutes'), 120_000).unref();
    child.once('error', reject).once('exit', () => fail('stopped'));
    const read = (chunk) => {
      output = (output + chunk).slice(-10_000);
      const address = /HTTP server listening on (http:\/\/[\d.]+:\d+)\//.exec(output)?.[1];
      if (address) resolve(address);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
  });
}

/** The home and state folders of the person who uses a test's editor. Give them to that person's agents too. */
export const userFolders = (home) => ({ HOME: join(home, 'user'), MOSAIC_GOALS_STATE: join(home, 'user/state') });

/** Starts code-server on a free loopback port, with all its state in `home`. Only tests go without a password. */
export async function startCodeServer({ home, password, folder, env: extraEnv, program }) {
  const flags = [
    `--auth=${password ? 'password' : 'none'}`,
    '--bind-addr=127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-proxy',
    '--ignore-last-opened',
    ...(folder ? [folder] : []),
  ];
  const [node, args, env] = command(
    home,
    flags,
    {
      ...(!password && userFolders(home)),
      ...extraEnv,
      PASSWORD: password,
    },
    program,
  );
  // In a process group of its own, it can be ended together with its extension hosts.
  const child = spawn(node, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const kill = () => {
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const interrupt = () => process.exit(130);
  // First, so that the server is gone before anyone removes its state.
  process.prependOnceListener('exit', kill);
  for (const signal of signals) process.once(signal, interrupt);
  const stop = async () => {
    process.off('exit', kill);
    for (const signal of signals) process.off(signal, interrupt);
    kill();
    await exited;
  };
  try {
    return { address: await addressOf(child), home, exited, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** The address that opens a folder or workspace file, with an extension loaded from source and a suite to run in it. */
export function windowAddress(address, { workspace, extension, suite }) {
  const url = new URL(address);
  const remote = (path) => `vscode-remote://${url.host}${pathToFileURL(path).pathname}`;
  if (workspace) url.searchParams.set(workspace.endsWith('.code-workspace') ? 'workspace' : 'folder', workspace);
  else url.searchParams.set('ew', 'true');
  const payload = Object.entries({ extensionDevelopmentPath: extension, extensionTestsPath: suite })
    .filter(([, path]) => path)
    .map(([key, path]) => [key, remote(path)]);
  if (payload.length > 0) url.searchParams.set('payload', JSON.stringify(payload));
  return url.href;
}
