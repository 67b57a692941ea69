// Writes the types of the exported record module to dist/types. They refer to zod's, so those go along.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';

const root = resolve(import.meta.dirname, '..');
const target = join(root, 'dist/types');
rmSync(target, { recursive: true, force: true });

const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const emitting = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
const folders = { rootDir: root, outDir: target };
const { diagnostics } = ts
  .createProgram([join(root, 'src/record/index.ts')], { ...options, ...emitting, ...folders })
  .emit();
if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));

for (const name of readdirSync(target, { recursive: true }).filter((each) => each.endsWith('.d.ts'))) {
  const file = join(target, name);
  const zod = relative(dirname(file), join(target, 'zod/index.cjs')).replaceAll('\\', '/');
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<=(?:from |import\()['"])zod(?=['"])/g, zod));
}
for (const part of ['index.d.cts', 'v4/classic', 'v4/core', 'v4/locales']) {
  const filter = (path) => path.endsWith('.d.cts') || (statSync(path).isDirectory() && !path.endsWith('tests'));
  cpSync(join(root, 'node_modules/zod', part), join(target, 'zod', part), { recursive: true, filter });
}
