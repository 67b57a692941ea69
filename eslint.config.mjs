import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const builtins = `^(node:|(${builtinModules.join('|')})$)`;

const noEditor = { regex: '^vscode$', message: 'Only src/extension imports vscode.' };
const recordThroughIndex = {
  regex: '^(\\.\\./)+record/(?!index$)',
  message: 'Hosts import the record module through src/record/index.ts.',
};
const recordThroughIndexInPage = { ...recordThroughIndex, regex: '^(\\.\\./)+record/(?!index$|model/spans$)' };
const recordTypesOnly = {
  regex: '^(\\.\\./)+record(/index)?$',
  allowTypeImports: true,
  message: 'The webview imports only types from the record module.',
};
const noNode = { regex: builtins, message: 'The webview runs in a browser.' };
const noHosts = {
  regex: '^(\\.\\./)+(extension|webview|cli|mcp)(/|$)',
  message: 'Shared code knows no host.',
};
const noSharedAbove = { regex: '^(\\.\\./)+(agents|report)(/|$)', message: 'The record module stands alone.' };
const noOtherHost = (allowed) => ({
  regex: `^(\\.\\./)+(?!${allowed})(extension|webview|cli|mcp)(/|$)`,
  message: 'No host imports another. Move what they share to src/report.',
});
const noInputOutput = {
  regex: `^(?!node:(crypto|path)(/|$))(${builtins}|chokidar$|proper-lockfile$)`,
  message: 'Only src/record/store does I/O. node:crypto and node:path are allowed here.',
};
const noStore = {
  regex: '^(\\.\\./)+store(/|$)',
  allowTypeImports: true,
  message: 'The store calls this code, never the reverse.',
};

const restrictImports = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] });
const noClock = (selector) => ({ selector, message: 'This code reads no clock: take the time as an argument.' });

export default defineConfig(
  globalIgnores(['dist', '.cache', 'test/fixtures']),
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'prefer-const': 'error' },
  },
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: { globals: globals.node },
    rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['test/editor/**'], languageOptions: { globals: globals.mocha } },
  // Callbacks given to Playwright run in the page.
  { files: ['test/{ui,install,bench}/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommended],
    rules: {
      'max-lines': ['error', 300],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      ...restrictImports(noEditor, recordThroughIndex),
    },
  },
  { files: ['src/extension/**/*.ts'], rules: restrictImports(recordThroughIndex, noOtherHost('webview/protocol/')) },
  // The command line starts the server, and uses nothing else of it.
  { files: ['src/cli/**/*.ts'], rules: restrictImports(noEditor, recordThroughIndex, noOtherHost('mcp/main$')) },
  { files: ['src/{mcp,report,agents}/**/*.ts'], rules: restrictImports(noEditor, recordThroughIndex, noHosts) },
  {
    files: ['src/webview/**/*.{ts,tsx}'],
    rules: restrictImports(noEditor, noNode, recordThroughIndexInPage, recordTypesOnly),
  },
  // The entry points run before the main bundles, and take single small files from them.
  { files: ['src/boot/**/*.ts'], rules: restrictImports(noHosts) },
  { files: ['src/record/**/*.ts'], rules: restrictImports(noEditor, noHosts, noSharedAbove) },
  {
    files: ['src/record/{model,format,checks,actions}/**/*.ts'],
    rules: {
      ...restrictImports(noEditor, noHosts, noSharedAbove, noInputOutput, noStore),
      'no-restricted-globals': ['error', 'process', 'performance', 'fetch', 'console', 'setTimeout', 'setInterval'],
      'no-restricted-syntax': [
        'error',
        noClock('MemberExpression[object.name="Date"][property.name="now"]'),
        noClock('NewExpression[callee.name="Date"][arguments.length=0]'),
        noClock('CallExpression[callee.name="Date"]'),
      ],
    },
  },
);
