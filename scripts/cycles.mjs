// Fails when files in src import each other, directly or through others. Imports of types count too.
import { parseCircular, parseDependencyTree } from 'dpdm';

const cycles = parseCircular(await parseDependencyTree('src/**/*.{ts,tsx}', { exclude: /node_modules/ }));
for (const cycle of cycles) console.error(`Import cycle: ${[...cycle, cycle[0]].join(' -> ')}`);
process.exitCode = cycles.length > 0 ? 1 : 0;
