/** Eight hex digits for a text (FNV-1a). It tells texts apart, cheaply enough for every entry, and guards nothing. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** The same for a wording, whatever a formatter does to its spacing, emphasis and escapes. */
export const wordingDigest = (text: string): string => digest(text.normalize('NFC').replace(/[\s*_\\]+/g, ''));
