import { hasMarkers } from '../../merge/markers';
import { type Content, historyEssence, sha256 } from '../read/content';

/**
 * Tells appending from rewriting. It keeps only the length and hash of the history as last seen, and asks whether the
 * new text begins with that. After "A B", the text "A B C" is an append, while "A" and "A X C" are rewrites, and
 * stay so until the text begins with "A B" again.
 */
export class HistoryWitness {
  #seen?: { length: number; hash: string };
  #lastHash?: string;
  isRewritten = false;

  /** Whether this is the text that later ones are compared with. */
  isSound({ hash }: Content): boolean {
    return !this.isRewritten && hash === this.#lastHash;
  }

  observe({ text, hash }: Content): void {
    if (text === undefined || hash === this.#lastHash || hasMarkers(text)) return;
    this.#lastHash = hash;
    const now = historyEssence(text);
    this.isRewritten = this.#seen !== undefined && sha256(now.slice(0, this.#seen.length)) !== this.#seen.hash;
    if (!this.isRewritten) this.#seen = { length: now.length, hash: sha256(now) };
  }
}
