// The `mosaic-goal` command. It stays tiny, because a hook runs it before every tool call of an agent.
import { join } from 'node:path';
import { answerFromMemory } from '../agents/hook/remembered';

const frequent = ['hook', 'list', 'may-work', 'pause', 'brief', 'show'];

async function start(words: string[]): Promise<void> {
  const { loadCompiled } = await import('./compiled');
  const use = words.find((word) => frequent.includes(word)) ?? 'other';
  const { remember } = loadCompiled(join(__dirname, 'cli-main.js'), use, require);
  // Help and mistakes run too little of the code to be worth keeping.
  if (!words.some((word) => /^(?:-[hV]|-{0,2}help|--version)$/.test(word))) {
    process.once('exit', (status) => status !== 2 && remember());
  }
}

const given = process.argv.slice(2);
if (!answerFromMemory(given)) void start(given);
