// This runs before `npm ci`, so it imports nothing from node_modules.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Missing, cache, findProgram, root, run, runNode } from './system.mjs';

const codeServerVersion = '4.114.0';
/** The VS Code inside that code-server, so that both ways of running the suite test the same editor. */
export const desktopVersion = '1.114.0';

const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

function dependenciesMatchLock() {
  const { packages } = readJson('package-lock.json');
  return Object.entries(packages)
    .filter(([folder, { optional }]) => folder !== '' && !optional)
    .every(([folder, { version }]) => {
      const manifest = join(folder, 'package.json');
      return existsSync(join(root, manifest)) && readJson(manifest).version === version;
    });
}

export function ensureDependencies() {
  if (dependenciesMatchLock()) return;
  console.log('Installing dependencies.');
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  if (!run(findProgram('npm') ?? 'npm', ['ci', ...flags])) throw new Error('`npm ci` failed.');
}

export const build = (...args) => runNode('esbuild.config.mjs', args);

/** Returns code-server's entry script and the Node that it was built for. */
export function ensureCodeServer() {
  const prefix = join(cache, 'code-server');
  const program = { node: join(prefix, 'bin/node'), entry: join(prefix, 'share/code-server/out/node/entry.js') };
  const isInstalled = () => existsSync(program.node) && existsSync(program.entry);
  if (isInstalled()) return program;

  const micromamba = findProgram('micromamba');
  if (!micromamba) throw new Missing('code-server is missing. Put micromamba on PATH and it will be installed.');
  console.log(`Installing code-server ${codeServerVersion} into ${prefix}.`);
  const source = ['--override-channels', '-c', 'conda-forge', `code-server=${codeServerVersion}`];
  if (run(micromamba, ['create', '-y', '-q', '-p', prefix, ...source]) && isInstalled()) return program;
  rmSync(prefix, { recursive: true, force: true });
  throw new Missing(`code-server is missing: micromamba could not install ${codeServerVersion} from conda-forge.`);
}

const clientVersions = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.3',
};
export const clientModules = join(cache, 'clients/node_modules');

/** Installs the real agent clients. The tests never use one that the machine already has. */
export function ensureClients() {
  if (process.platform === 'win32') throw new Missing('The agent clients are tested on Linux and macOS only.');
  const isInstalled = ([name, version]) => {
    const manifest = join(clientModules, name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  };
  const wanted = Object.entries(clientVersions);
  // npm writes this file last.
  if (wanted.every(isInstalled) && existsSync(join(clientModules, '.package-lock.json'))) return;
  console.log(`Installing Claude Code, Codex and Gemini CLI into ${clientModules}.`);
  const flags = ['--prefix', join(cache, 'clients'), '--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];
  if (!run(findProgram('npm') ?? 'npm', ['install', ...flags, ...wanted.map((each) => each.join('@'))])) {
    throw new Missing('The agent clients are missing: npm could not install them.');
  }
}

/** Returns the browser's path. */
export function ensureChromium() {
  const find = () =>
    process.env.CHROMIUM_PATH || findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');
  if (!find() && process.getuid?.() === 0 && findProgram('apt-get')) {
    console.log("Installing Chromium from the system's packages.");
    const apt = (...args) => run('apt-get', ['-qq', ...args], { DEBIAN_FRONTEND: 'noninteractive' });
    apt('update');
    apt('install', '-y', '--no-install-recommends', 'chromium', 'fonts-liberation');
  }
  const path = find();
  if (!path) throw new Missing('Chromium is missing. Put chromium or google-chrome on PATH, or set CHROMIUM_PATH.');
  return path;
}

/** Returns the executable of a desktop VS Code, downloaded once into the cache. */
export async function ensureDesktop() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Missing('Desktop VS Code needs a display.');
  }
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  try {
    return await downloadAndUnzipVSCode({ version: desktopVersion, cachePath: join(cache, 'vscode') });
  } catch (error) {
    throw new Missing(`Desktop VS Code ${desktopVersion} could not be downloaded: ${error.message ?? error}`);
  }
}

/** Returns the result of the first way that this machine can take, or says what each one lacks. */
export async function firstAvailable(...ways) {
  const reasons = [];
  for (const way of ways) {
    try {
      return await way();
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      reasons.push(error.message);
    }
  }
  throw new Missing(reasons.join(' '));
}
