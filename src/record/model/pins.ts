import type { Pin } from './snapshot';

/** What is pinned of a path that holds nothing, so that its coming back shows. */
export const nothingThere = '0'.repeat(64);

export const spellPin = ({ path, sha256 }: Pin): string => `${path} sha256:${sha256}`;

/** `src/a.ts sha256:9f86d08…` */
const pinPattern = /^(.+) sha256:([\da-f]{64})$/s;

export const parsePins = (texts: readonly string[] = []): Pin[] =>
  texts.flatMap((text) => {
    const [, path, sha256] = pinPattern.exec(text) ?? [];
    return path && sha256 ? { path, sha256 } : [];
  });

export const samePins = (some: readonly Pin[], others: readonly Pin[]): boolean =>
  some.map(spellPin).sort().join('\n') === others.map(spellPin).sort().join('\n');
